//! The corridor round the route, within which a ship cannot be cutting the course.

use super::{Corridor, Entrant, RouteMatch};
use crate::race::scout::{Scout, Ship};
use crate::track::{Edges, Foot};

/// How far from the route the corridor reaches at least, in strides.
const NARROWEST: f32 = 3.0;

impl Entrant {
    /// Whether it is in the corridor: near the route, or on a deck that has edges and carries it.
    pub(super) fn is_inside(&mut self, near: RouteMatch, ship: Ship, scout: Scout) -> bool {
        /// A measurement holds for this many strides along the route.
        const LASTS: f32 = 4.0;
        if near.gap <= least_reach(scout) {
            return true;
        }
        if !ship.is_grounded {
            return false;
        }
        let is_fresh = |it: &Corridor| (it.progress - near.progress).abs() < LASTS * scout.stride();
        let corridor = self.corridor.filter(is_fresh).unwrap_or_else(|| {
            let Edges { left, right } = self.edges(near.distance, scout);
            let [left, right] =
                [left, right].map(|edge| edge.map_or(0.0, |it| it + scout.stride()));
            Corridor { progress: near.progress, left, right }
        });
        self.corridor = Some(corridor);
        let up = scout.route.up(near.distance).unwrap_or(self.spot.up);
        let is_left = scout.offset(ship.position, up, near.distance) < 0.0;
        near.gap <= if is_left { corridor.left } else { corridor.right }
    }

    /// The edges of the deck at `distance`: as the route knows them, or else as a probe finds them.
    fn edges(&self, distance: f32, scout: Scout) -> Edges {
        if scout.route.up(distance).is_some() {
            return scout.route.edges(distance);
        }
        scout.walk(&mut self.spot_on(scout), distance).map_or_else(Edges::default, |deck| {
            let foot = Foot::on(deck, scout.route.direction(distance));
            scout.probe.edges(foot, scout.route, scout.probe.widest())
        })
    }
}

/// How far from the route a ship is always in the corridor, in metres. On a short circuit, that is
/// a quarter of the radius of a circle of its length.
pub(super) fn least_reach(scout: Scout) -> f32 {
    let quarter = 0.04 * scout.route.length();
    (NARROWEST * scout.stride()).min(if scout.route.is_closed() { quarter } else { f32::MAX })
}
