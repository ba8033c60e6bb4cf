//! What a game or a server does to a race: ships come and go, and are put elsewhere.

use super::entrant::{Entrant, RouteMatch, is_taken};
use super::scout::Scout;
use super::start_line::StartLine;
use super::{Race, RaceConfig, Standing, grid};
use crate::Context;
use crate::racer::{Racer, RacerConfig};
use crate::track::Route;

impl Race {
    /// Adds a ship, and returns its index: the lowest that is free. If there is a grid, the ship is
    /// moved to the slot of that number.
    ///
    /// With no grid, it is found on the route where it stands. One that joins in the second half of
    /// a lap counts as behind the starting line.
    pub fn enter(
        &mut self,
        route: &Route,
        racer: &mut Racer,
        config: &RacerConfig,
        context: &Context,
    ) -> usize {
        let (index, mut scout) = (self.entrants.free_index(), Scout::new(route, config, context));
        let progress = if self.config.grid {
            self.line = StartLine::Fixed(self.line.progress());
            grid::line_up(racer, index, &self.config, scout)
        } else {
            let found = RouteMatch::anywhere(scout.observe(racer), scout);
            let progress = self.line.admit(found.progress, scout);
            scout = scout.on(found.branch);
            progress
        };
        let lap_start = self.time().max(0.0);
        let standing = Standing { lap: 1, progress, lap_start, ..Standing::default() };
        let mut entrant = Entrant::new(standing, scout.observe(racer), scout);
        entrant.lap_is_whole =
            !route.is_closed() || progress <= self.line.progress() + scout.stride();
        // Once the race is on, another ship may be passing over its slot.
        let is_taken = |at| is_taken(at, config.radius, self.entrants.iter());
        if self.config.grid && self.time() > 0.0 && is_taken(entrant.position) {
            entrant.put_back(racer, &is_taken, scout);
        }
        self.entrants.insert(index, entrant);
        index
    }

    /// Takes a ship out for good. Those behind it move up a rank, and the next ship to enter may
    /// get its index and its slot on the grid.
    pub fn leave(&mut self, index: usize) {
        self.entrants.remove(index);
        if self.entrants.ranking.is_empty() {
            (self.line, self.won_at) = (StartLine::Unset, None);
        }
    }

    /// Retires a ship, or lets it back in. One that has retired keeps its standing, but drivers do
    /// not see it, and the race can be over without it.
    pub fn set_retired(&mut self, index: usize, retired: bool) {
        if let Some(entrant) = self.entrants.get_mut(index) {
            entrant.standing.retired = retired;
        }
    }

    /// Changes its rules, such as the number of laps. Ships that have finished keep their results.
    pub fn set_config(&mut self, config: RaceConfig) {
        if self.time() > 0.0 {
            self.elapsed += f64::from(config.countdown) - f64::from(self.config.countdown);
        }
        self.config = config;
    }

    /// Puts a ship back on the route now, as a player's reset button would.
    pub fn respawn(
        &mut self,
        index: usize,
        route: &Route,
        racer: &mut Racer,
        config: &RacerConfig,
        context: &Context,
    ) {
        let Some(mut entrant) = self.entrants.get(index).copied() else { return };
        let is_racing = entrant.standing.finish_time.is_none();
        entrant.standing.respawns = entrant.standing.respawns.saturating_add(is_racing.into());
        self.put_back(index, entrant, racer, Scout::new(route, config, context));
    }

    /// Sets how many laps of a circuit a ship has done, and leaves it where it is. If that is all
    /// of them, it finishes now.
    pub fn set_laps(&mut self, index: usize, laps_done: u32, route: &Route) {
        let (laps, time) = (self.laps(route), self.time().max(0.0));
        let Some(entrant) = self.entrants.get_mut(index) else { return };
        if route.is_closed() {
            let added = i64::from(laps_done) - i64::from(entrant.standing.laps_done);
            entrant.folded += added as f64 * f64::from(route.length());
        }
        let had_won = self.won_at.is_some() && entrant.standing.finish_time == self.won_at;
        entrant.standing.set_laps(laps_done, laps, time);
        let finish_time = entrant.standing.finish_time;
        if had_won {
            let finishes = self.entrants.iter().filter_map(|ship| ship.standing.finish_time);
            self.won_at = finishes.reduce(f32::min);
        }
        self.note_finish(finish_time);
    }

    /// Puts a ship at rest on the main line at `progress`, in metres over all laps, or at the
    /// nearest place that is safe and free. Its laps are counted to match.
    pub fn set_progress(
        &mut self,
        index: usize,
        progress: f32,
        route: &Route,
        racer: &mut Racer,
        config: &RacerConfig,
        context: &Context,
    ) {
        if !progress.is_finite() {
            return;
        }
        let driven = progress - self.line.progress();
        self.set_laps(index, (driven / route.length()) as u32, route);
        let Some(mut entrant) = self.entrants.get(index).copied() else { return };
        let (scout, progress) =
            (Scout::new(route, config, context), entrant.progress_at(progress.into()));
        // The side of the deck that is ridden there is carried over from where the ship is.
        let mut spot = entrant.spot;
        let distance = spot.distance + route.gap(spot.distance, progress);
        let deck = scout.walk(&mut spot, distance);
        let (position, frame) =
            scout.hover_pose(deck.map_or(route.point(progress), |deck| deck.point), spot);
        scout.put(racer, position, frame);
        entrant.restart(progress, scout.observe(racer), scout);
        entrant.lap_is_whole = driven <= scout.stride();
        self.put_back(index, entrant, racer, scout);
    }

    fn put_back(&mut self, index: usize, mut entrant: Entrant, racer: &mut Racer, scout: Scout) {
        let is_taken = |at| is_taken(at, scout.config.radius, self.entrants.rivals(index));
        entrant.put_back(racer, &is_taken, scout);
        self.entrants.slots[index] = Some(entrant);
    }
}
