//! Finding a ship on the route.

use glam::Vec3;

use crate::race::scout::{Scout, Ship};

/// The place on one way round the route that is nearest to a ship.
#[derive(Clone, Copy)]
pub(in crate::race) struct RouteMatch {
    pub(in crate::race) branch: Option<u32>,
    /// Along that way.
    pub(in crate::race) distance: f32,
    pub(in crate::race) progress: f32,
    /// How far from there the ship is, in metres.
    pub(in crate::race) gap: f32,
}

impl RouteMatch {
    /// Within `window` metres of `distance` on the way of the `scout`.
    pub(in crate::race) fn near(ship: Ship, distance: f32, window: f32, scout: Scout) -> Self {
        let window = window.min(0.25 * scout.route.length());
        let distance =
            scout.route.nearest_within(ship.position, distance - window, distance + window);
        Self {
            branch: scout.way.branch(),
            distance,
            progress: scout.way.progress(distance),
            gap: ship.position.distance(scout.route.point(distance)),
        }
    }

    /// Anywhere on the route or its branches, in any lap. Where the route crosses itself, it is
    /// the part that is level with the ship and runs the way that it faces.
    pub(in crate::race) fn anywhere(ship: Ship, scout: Scout) -> Self {
        let (stride, main) = (scout.stride(), scout.way.main());
        let penalty = |point: Vec3, direction: Vec3| {
            let height = (ship.position - point).dot(ship.frame.up()) - scout.config.hover_height;
            2.0 * height.abs() + stride * (1.0 - direction.dot(ship.frame.forward())).max(0.0)
        };
        let (mut branch, mut best) = (None, main.best_match(ship.position, penalty));
        for way in main.detours() {
            let found = way.line().best_match(ship.position, penalty);
            if found.cost < best.cost && way.fork_behind(way.progress(found.distance)).is_some() {
                (branch, best) = (way.branch(), found);
            }
        }
        // The penalty picks the part of the route, but must not move the place along it.
        Self::near(ship, best.distance, best.cost.min(4.0 * stride), scout.on(branch))
    }
}
