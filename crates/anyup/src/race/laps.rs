//! Counting and timing laps.

use super::entrant::Entrant;
use super::{Race, RaceEvents};
use crate::track::Route;

/// The total progress of a ship that has done so many `laps` of a circuit from the starting `line`.
pub(super) fn line_after(laps: u32, line: f32, route: &Route) -> f64 {
    f64::from(line) + f64::from(laps) * f64::from(route.length())
}

impl Race {
    /// Ends a ship's lap if it has crossed the line since its progress was `before`.
    pub(super) fn count_lap(
        &mut self,
        index: usize,
        before: f32,
        route: &Route,
        dt: f32,
    ) -> RaceEvents {
        let (time, laps, deadline) =
            (self.exact_time_after(0.0), self.laps(route), self.deadline());
        let timed_out = self.time() < deadline && deadline <= self.time_after(dt);
        let is_racing = |ship: &&mut Entrant| ship.standing.finish_time.is_none();
        let Some(entrant) = self.entrants.get_mut(index).filter(is_racing) else {
            return RaceEvents::default();
        };
        let (progress, next) =
            (entrant.standing.progress, entrant.standing.laps_done.saturating_add(1));
        let line = match route.is_closed() {
            true => entrant.progress_at(line_after(next, self.line.progress(), route)),
            // Progress stops at an open route's end, so its line is a little before that.
            false => route.length() * (1.0 - 1e-5),
        };
        let share = if before < line { (line - before) / (progress - before) } else { 0.0 };
        let crossed_at = time + f64::from(share * dt);
        let has_crossed = progress >= line && crossed_at as f32 <= deadline;
        let lap_time = has_crossed.then(|| entrant.complete_lap(crossed_at, laps));
        let finish_time = entrant.standing.finish_time;
        self.note_finish(finish_time);
        let finished = finish_time.is_some();
        RaceEvents {
            lap_time,
            finished,
            timed_out: timed_out && !finished,
            ..RaceEvents::default()
        }
    }

    pub(super) fn note_finish(&mut self, time: Option<f32>) {
        self.won_at = self.won_at.into_iter().chain(time).reduce(f32::min);
    }
}

impl Entrant {
    /// Ends a lap of a race over `laps` of them, and returns how long it took. Only one that was
    /// driven whole can be its best.
    fn complete_lap(&mut self, crossed_at: f64, laps: u32) -> f32 {
        let (time, standing) = (crossed_at + f64::from(self.penalty), &mut self.standing);
        let seconds = (time - std::mem::replace(&mut self.lap_start, time)) as f32;
        if std::mem::replace(&mut self.lap_is_whole, true) {
            standing.best_lap = Some(standing.best_lap.map_or(seconds, |best| best.min(seconds)));
        }
        standing.complete_lap(seconds, time as f32, laps);
        seconds
    }
}
