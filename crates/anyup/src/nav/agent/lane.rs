//! The stretch ahead on which an agent need not take care.

use glam::Vec3;

use super::Situation;
use super::footing::skid;
use crate::frame::direction::flatten;
use crate::nav::graph::Graph;

/// A straight stretch of open ground, in the space of the graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lane {
    pub(super) start: Vec3,
    /// Both are level unit directions at its start.
    pub(super) forward: Vec3,
    pub(super) side: Vec3,
    pub(super) length: f32,
}

impl Lane {
    /// The lane from the walker toward a world `point`, as far as it goes before the next thought.
    pub(super) fn toward(point: Vec3, graph: &mut Graph, now: Situation) -> Option<Self> {
        /// It looks ahead by this many seconds of running.
        const SECONDS: f32 = 0.8;
        /// How far from the line an open node vouches for the lane, in spacings.
        const ASIDE: f32 = 1.3;
        let (from, point) = (now.ground_point(), now.island_frame.pose.local_point(point));
        let forward = flatten(point - from.point, from.up).try_normalize()?;
        let (side, most, aside) =
            (forward.cross(from.up), SECONDS * now.config.speed, ASIDE * graph.spacing());
        let here = graph.locate(from).filter(|&here| graph.node(here).open);
        let mut length = 0.0;
        here.map(|here| {
            graph.trace(here, from.point, from.point + forward * most, None, |passed, node| {
                let is_open = node.open && node.position.distance(passed) < aside;
                length = if is_open { passed.distance(from.point) } else { length };
                is_open
            })
        });
        (!graph.meter.clear_over_budget() && length > 0.0).then_some(Self {
            start: from.point,
            forward,
            side,
            length,
        })
    }

    /// Whether a walker that heads `toward` is in it, and stays so for as long as it needs to stop.
    pub(super) fn holds(&self, toward: Vec3, now: Situation) -> bool {
        /// Its half width, in radii, and the sine of the most that it may head off its line.
        const WIDTH: f32 = 0.75;
        const ASKEW: f32 = 0.25;
        let (pose, radius) = (now.island_frame.pose, now.config.radius);
        let (offset, toward) = (now.position() - self.start, pose.local_vector(toward));
        let velocity = pose.local_vector(now.walker.relative_velocity());
        let reach = skid(now.config.speed.max(now.pace()), now);
        offset.dot(self.side).abs() < WIDTH * radius
            && offset.length() + reach < self.length
            && [toward, velocity].into_iter().all(|way| {
                way.dot(self.forward) > 0.0 && way.dot(self.side).abs() < ASKEW * way.length()
            })
    }
}
