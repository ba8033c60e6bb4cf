//! Telling when a ship is stuck, and when its driver should give up.

use glam::Vec3;

use super::OwnShip;
use crate::race::entrant::Entrant;
use crate::race::scout::Scout;

/// How long a ship has been getting nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct StuckTimer {
    /// A place that it has not left for `seconds_still`.
    pub(super) anchor: Vec3,
    pub(super) seconds_still: f32,
    /// A progress that it has not bettered for `seconds_stalled`.
    pub(super) best_progress: f32,
    pub(super) seconds_stalled: f32,
}

impl StuckTimer {
    /// Counts `seconds` more without progress. With `None` the ship should not move, and it starts
    /// afresh. Returns whether it has now gone for `patience` seconds with no progress.
    pub(super) fn gives_up(
        &mut self,
        own: &Entrant,
        seconds: Option<f32>,
        patience: f32,
        scout: Scout,
    ) -> bool {
        let was_moved = own.position.distance(self.anchor) > scout.stride();
        // A long race takes whole laps off every progress.
        let has_lost_laps =
            own.standing.progress < self.best_progress - 0.5 * scout.way.main().length();
        if self.seconds_stalled == 0.0 || has_lost_laps {
            self.best_progress = self.best_progress.min(own.standing.progress);
        }
        let gain = own.standing.progress - self.best_progress;
        let enough = scout.stride().min(0.05 * scout.config.top_speed * patience);
        let is_out = patience > 0.0 && self.seconds_stalled >= patience;
        match seconds.filter(|_| !is_out && gain < enough && !was_moved) {
            Some(seconds) => self.seconds_stalled += seconds,
            None => (self.best_progress, self.seconds_stalled) = (own.standing.progress, 0.0),
        }
        is_out
    }

    /// Whether it has now stood still for long enough to be up against something.
    pub(super) fn is_held(&mut self, own: &OwnShip, should_move: bool, scout: Scout) -> bool {
        /// In seconds.
        const HELD: f32 = 0.6;
        let is_held = self.seconds_still >= HELD;
        let has_moved = own.ship.position.distance(self.anchor) > scout.config.radius;
        if !should_move || is_held || has_moved || !own.ship.is_grounded {
            (self.anchor, self.seconds_still) = (own.ship.position, 0.0);
        } else {
            self.seconds_still += scout.context.dt;
        }
        is_held
    }
}
