//! Whether a walker can head straight for a point: along a great circle, on a sphere.

use glam::Vec3;

use super::{Graph, Node, NodeId};
use crate::frame::direction::{carry, flatten};
use crate::nav::ground_point::GroundPoint;
use crate::surface::{Hit, Surface};

/// How far a straight line is followed, in spacings.
const HORIZON: f32 = 200.0;

/// How far to the side of a node its ground is known, in spacings: for an open node, for another
/// that has ground on that side, and for one that has not.
const OPEN_WIDTH: f32 = 2.0;
const TIGHT_WIDTH: f32 = 1.2;
const RIM_WIDTH: f32 = 0.25;

/// For how far the walker's body is swept past corners, which lie between nodes, in spacings.
const NEARBY: f32 = 12.0;

/// Between ups with a lower cosine the ground has an edge.
const SHARP: f32 = 0.9;

/// How a straight line ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::nav) enum Sight {
    /// At its goal.
    Reaches,
    /// At the horizon, with nothing in the way so far.
    Clear,
    /// Before something in the way, or under the point.
    Ends,
}

impl Graph {
    /// Follows the line from `position`, which is at `here`, toward `point`, which is at `goal`.
    pub(in crate::nav) fn sight(
        &mut self,
        here: NodeId,
        position: Vec3,
        point: Vec3,
        goal: Option<NodeId>,
    ) -> Sight {
        self.trace(here, position, point, goal, |_, _| true)
    }

    /// The same, and visits the points of the line and their nodes for as long as `visit` says so.
    pub(in crate::nav) fn trace(
        &mut self,
        mut here: NodeId,
        position: Vec3,
        point: Vec3,
        goal: Option<NodeId>,
        mut visit: impl FnMut(Vec3, &Node) -> bool,
    ) -> Sight {
        let (mut position, point) = (self.profile.confined(position), self.profile.confined(point));
        let target = self.ground_point_at(point, goal);
        let mut last = Vec3::ZERO;
        let mut travelled = 0.0;
        while travelled < HORIZON * self.spacing() {
            let is_nearby = travelled < NEARBY * self.spacing();
            let is_close = position.distance(point) < 3.0 * OPEN_WIDTH * self.spacing();
            if let Some(goal) = goal
                && (goal == here
                    || is_close
                        && self.can_walk(here, goal)
                        && self.has_room(here, position, goal, self.node(goal).position, is_nearby))
            {
                return Sight::Reaches;
            }
            let up = self.node(here).up;
            let way =
                GroundPoint { point: position, up }.way_to(target, self.profile.config.radius);
            let heading = self.profile.turned_in(way.normalize_or(up.any_orthonormal_vector()));
            // A walker turns back right under the point, so the line must not step round an edge beyond it.
            let furthest = way.length();
            let next = self
                .next_along(here, position, heading, furthest)
                .filter(|_| heading.dot(last) >= 0.0);
            let Some(next) = next else { return Sight::Ends };
            let side = heading.cross(up);
            let reached = position + flatten(self.node(next).position - position, side);
            if !self.has_room(here, position, next, reached, is_nearby)
                || !visit(reached, self.node(next))
            {
                return Sight::Ends;
            }
            travelled += reached.distance(position);
            (here, position, last) = (next, reached, carry(heading, up, self.node(next).up));
        }
        Sight::Clear
    }

    /// Whether the way from `start`, which is at `from`, to `end`, which is at `to`, is free of
    /// barriers and, if it `is_nearby`, of corners.
    fn has_room(&self, from: NodeId, start: Vec3, to: NodeId, end: Vec3, is_nearby: bool) -> bool {
        /// Nodes may touch a wall, so the body that is swept has only this share of its width.
        const SLIM: f32 = 0.9;
        let (from, to, config) = (self.node(from), self.node(to), &self.profile.config);
        let spot = GroundPoint { point: start, up: from.up };
        let may_clip = is_nearby && !from.open && !to.open && from.up.dot(to.up) > SHARP;
        let trunk = || spot.trunk(config, SLIM * config.radius);
        let clips = |hit: Hit| !self.island().bodies.terrain(hit.piece.body).one_way;
        let hit = || self.island().bodies.sweep(trunk(), end - start, config.layers);
        !(self.barriers.block(spot, end, config) || may_clip && hit().is_some_and(clips))
    }

    /// The neighbour of `here` that best stands for the ground along `heading` from `position`.
    fn next_along(
        &mut self,
        here: NodeId,
        position: Vec3,
        heading: Vec3,
        furthest: f32,
    ) -> Option<NodeId> {
        let from = self.ground_point_at(position, Some(here));
        let side = heading.cross(from.up);
        let mut best: Option<(f32, NodeId)> = None;
        for place in self.walks_from(here) {
            let next = self.walk(place);
            let node = self.node(next).ground_point();
            let along = from.way_to(node, self.profile.config.radius).dot(heading);
            let aside = (node.point - position).dot(side);
            let score = aside.abs() - 0.3 * along;
            let turns = node.up.dot(from.up) < SHARP;
            if along > 0.2 * self.spacing()
                && !(turns && along > furthest)
                && best.is_none_or(|(least, _)| score < least)
                && self.has_ground_at(next, side * -aside)
            {
                best = Some((score, next));
            }
        }
        best.map(|(_, next)| next)
    }

    fn has_ground_at(&mut self, id: NodeId, offset: Vec3) -> bool {
        let width = offset.length() / self.spacing();
        match self.node(id).open {
            true => width <= OPEN_WIDTH,
            false if width <= RIM_WIDTH => true,
            false if width > TIGHT_WIDTH => false,
            false => !self.barred(id).any(|way| way.dot(offset) > 0.8 * offset.length()),
        }
    }
}
