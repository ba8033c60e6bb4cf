//! Telling when a ship has lost the track for good.

use glam::Vec3;

use super::{Entrant, Foothold};
use crate::race::RaceConfig;
use crate::race::scout::{Scout, Ship, Spot};
use crate::racer::Racer;

/// How long a ship that is wrecked or crushed, or has landed off the track, stays there, in seconds.
const STRANDED_FOR: f32 = 1.0;

impl Entrant {
    /// Keeps note of where it holds the track, and returns whether it has lost it for good.
    pub(in crate::race) fn is_lost(
        &mut self,
        racer: &Racer,
        ship: Ship,
        rules: &RaceConfig,
        scout: Scout,
    ) -> bool {
        let (progress, scout) = (self.standing.progress, scout.on(self.branch));
        let beside =
            |position, progress| position - scout.route.point(scout.way.distance(progress));
        let from_route: Vec3 = beside(ship.position, progress);
        let left_at = || beside(self.foothold.position, self.foothold.progress);
        let gravity_up = || {
            let pull = scout.context.gravity.pull(racer.position(), racer.field());
            pull.up().map(|up| scout.probe.local_vector(up))
        };
        let landed = ship.is_grounded && !self.was_grounded;
        let is_stranded = racer.health() <= 0.0
            || racer.is_crushed()
            || (landed && self.is_astray(ship, from_route, left_at(), gravity_up(), scout));
        let has_fallen = !ship.is_grounded && {
            let (gravity_up, left_at) = (gravity_up(), left_at());
            let depth = gravity_up.map_or(from_route.length(), |up| -from_route.dot(up));
            let allowed = gravity_up.map_or(left_at.length(), |up| (-left_at.dot(up)).max(0.0));
            depth > allowed + rules.fall_depth || racer.air_time() > rules.longest_flight
        };
        self.was_grounded = ship.is_grounded;
        // With no respawning, a ship that is stranded has to be followed wherever it goes.
        if is_stranded && rules.respawn {
            self.seconds_stranded.get_or_insert(0.0);
        }
        if let Some(seconds) = &mut self.seconds_stranded {
            *seconds += scout.context.dt;
            return *seconds >= STRANDED_FOR;
        }
        if ship.is_grounded {
            let Ship { position, frame, .. } = ship;
            self.foothold = Foothold { progress, position, frame };
            // Up the side of a pipe, its own up says nothing of the deck under the route.
            let height = from_route.dot(frame.up()) - scout.config.hover_height;
            if height.abs() < 0.5 * scout.stride() {
                self.spot = Spot { distance: progress, up: frame.up() };
            }
        }
        has_fallen
    }

    /// Whether it has come down on something other than its stretch of the track: well under the
    /// route, or far beside it. `before` is how it stood to the route when it took off.
    fn is_astray(
        &self,
        ship: Ship,
        from_route: Vec3,
        before: Vec3,
        gravity_up: Option<Vec3>,
        scout: Scout,
    ) -> bool {
        let lowest = before.dot(self.foothold.frame.up()).min(0.0) - scout.stride();
        let up = ship.frame.up();
        let deck = scout.probe.deck(ship.position - from_route, up, 0.4 * scout.stride());
        let is_under = |up: Vec3| {
            from_route.dot(up) < lowest
                || deck.is_some_and(|deck| (ship.position - deck.point).dot(up) < 0.0)
        };
        (is_under(up) && gravity_up.is_none_or(is_under))
            || from_route.length() > before.length() + scout.probe.widest()
    }
}
