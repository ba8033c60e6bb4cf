//! Moving a ship's progress on with it, and telling when it cuts the course.

use super::corridor::least_reach;
use super::{CorridorState, Entrant, RouteMatch};
use crate::race::RaceConfig;
use crate::race::scout::{Scout, Ship};

/// On the inside of a bend, progress may be this many times the distance driven.
const INSIDE_LINE: f32 = 3.0;
/// How many strides a ship may gain outside the corridor, or an eighth of a lap if that is less.
const TOLERANCE: f32 = 6.0;
/// How long a ship that is cutting the course has to turn back, in seconds.
const WARNING: f32 = 2.0;
/// A stretch that is left out costs as much as driving it at this share of top speed.
const PENALTY_PACE: f32 = 0.25;

/// Whether a ship was caught cutting the course in a tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::race) enum Verdict {
    Fair,
    Cut,
}

impl Entrant {
    /// Follows a ship through its step, and returns whether it cut the course. If the `rules` have
    /// respawning, it must then be put back. `lap_start` is the progress at which its lap began.
    pub(in crate::race) fn follow(
        &mut self,
        ship: Ship,
        lap_start: f32,
        rules: &RaceConfig,
        scout: Scout,
    ) -> Verdict {
        let (moved, speed) = (
            ship.position.distance(self.position),
            self.velocity.length().max(ship.velocity.length()),
        );
        if moved > 2.0 * speed * scout.context.dt + scout.stride() {
            self.find_after_teleport(ship, lap_start, scout);
            return Verdict::Fair;
        }
        let near = self.nearby(ship, moved, scout);
        let verdict = self.advance(near, ship, moved, rules, scout.on(self.branch));
        self.measure(ship, scout);
        self.watch_direction(ship, scout);
        verdict
    }

    /// A ship that the game has put elsewhere stays in its lap, unless a short hop crosses the line.
    fn find_after_teleport(&mut self, ship: Ship, lap_start: f32, scout: Scout) {
        let (route, found) = (scout.way.main(), RouteMatch::anywhere(ship, scout));
        let hop = route.gap(self.standing.progress, found.progress);
        let progress = match route.is_closed() && hop.abs() > 0.25 * route.length() {
            true => lap_start + route.wrap(found.progress - lap_start),
            false => self.standing.progress + hop,
        };
        // The grid is behind the line, so a ship that is moved about on it still drives a whole lap.
        self.lap_is_whole &= progress <= self.standing.progress.max(lap_start + scout.stride());
        self.restart(progress, ship, scout.on(found.branch));
    }

    /// Its nearest place near its last one, so that a crossing does not move it. Past a fork, it
    /// changes to the way that it is clearly nearer to.
    fn nearby(&mut self, ship: Ship, moved: f32, scout: Scout) -> RouteMatch {
        /// The most, in strides, that is searched on account of being beside the route.
        const WIDEST: f32 = 20.0;
        let (progress, own) = (self.standing.progress, scout.on(self.branch));
        let distance = own.way.distance(progress);
        let aside = ship.position.distance(own.route.point(distance));
        let window = INSIDE_LINE * moved + (2.0 * aside).min(WIDEST * scout.stride());
        let mut near = RouteMatch::near(ship, distance, window, own);
        let main = scout.way.main();
        let others = main.detours().filter(|_| self.branch.is_none());
        for way in others.chain(self.branch.map(|_| main.way(None))) {
            let Some(abreast) = own.way.abreast(progress, way) else { continue };
            let other = RouteMatch::near(ship, abreast, window, scout.on(way.branch()));
            let is_apart = own.way.abreast(other.progress, way).is_some();
            if is_apart && other.gap + scout.lane_width() < near.gap {
                near = other;
            }
        }
        if near.branch != own.way.branch() {
            (self.branch, self.standing.progress, self.corridor) =
                (near.branch, near.progress, None);
        }
        near
    }

    fn advance(
        &mut self,
        near: RouteMatch,
        ship: Ship,
        moved: f32,
        rules: &RaceConfig,
        scout: Scout,
    ) -> Verdict {
        let (progress, is_inside) = (self.standing.progress, self.is_inside(near, ship, scout));
        let distance = scout.way.distance(progress);
        let toward =
            |most: f32| scout.way.progress(near.distance.max(distance - most).min(distance + most));
        let left_at = match self.corridor_state {
            CorridorState::Inside if is_inside => {
                self.standing.progress = toward(INSIDE_LINE * moved);
                return Verdict::Fair;
            }
            CorridorState::Inside => progress,
            CorridorState::Outside { left_at } | CorridorState::Cutting { left_at, .. } => left_at,
        };
        self.corridor_state = match self.corridor_state {
            CorridorState::Cutting { seconds, .. } => {
                CorridorState::Cutting { left_at, seconds: seconds + scout.context.dt }
            }
            _ => {
                self.standing.progress = toward(moved);
                CorridorState::Outside { left_at }
            }
        };
        // Cuts are not judged in the tick of a landing. `is_lost` decides first, and puts it back at
        // its foothold.
        if !(ship.is_grounded && self.was_grounded) || self.seconds_stranded.is_some() {
            return Verdict::Fair;
        }
        let tolerance = (TOLERANCE * scout.stride()).min(0.125 * scout.route.length());
        let is_ahead = near.distance - distance > tolerance + moved;
        if is_inside && !is_ahead {
            self.corridor_state = CorridorState::Inside;
            return Verdict::Fair;
        }
        let found = Some(near).filter(|_| is_inside).or_else(|| {
            let found = RouteMatch::anywhere(ship, scout);
            (found.gap < least_reach(scout.on(found.branch))).then_some(found)
        });
        match (found, self.corridor_state) {
            (Some(found), _) => self.rejoin(found, tolerance, left_at, ship, rules, scout),
            (None, CorridorState::Cutting { seconds, .. })
                if seconds >= WARNING && rules.respawn =>
            {
                Verdict::Cut
            }
            (None, CorridorState::Outside { .. })
                if is_ahead && self.standing.finish_time.is_none() =>
            {
                self.corridor_state = CorridorState::Cutting { left_at, seconds: 0.0 };
                Verdict::Fair
            }
            (None, _) => Verdict::Fair,
        }
    }

    /// Counts a ship that has come back to the route at `found`, or has it put back.
    fn rejoin(
        &mut self,
        found: RouteMatch,
        tolerance: f32,
        left_at: f32,
        ship: Ship,
        rules: &RaceConfig,
        scout: Scout,
    ) -> Verdict {
        let (route, progress) = (scout.way.main(), self.standing.progress);
        let gain = route.gap(progress, found.progress);
        if gain <= tolerance || self.standing.finish_time.is_some() {
            self.restart(progress + gain, ship, scout.on(found.branch));
            return Verdict::Fair;
        }
        if rules.respawn {
            self.corridor_state = CorridorState::Cutting { left_at, seconds: WARNING };
        } else if route.is_closed() {
            self.restart(progress + gain - route.length(), ship, scout.on(found.branch));
        } else {
            // An open route has no lap to lose, so it loses time.
            self.penalty += gain / (PENALTY_PACE * scout.config.top_speed).max(1.0);
            self.restart(progress + gain, ship, scout.on(found.branch));
        }
        Verdict::Cut
    }
}
