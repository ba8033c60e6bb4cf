//! Whether a walker can head straight for a point: along a great circle, on a sphere.

use glam::Vec3;

use super::{Graph, NodeId};
use crate::frame::direction::{carry, flatten};
use crate::nav::mark::Mark;

/// How far a straight line is followed, in spacings.
const HORIZON: f32 = 200.0;

/// How far to the side of a node its ground is known, in spacings: for an open node, for another
/// that has ground on that side, and for one that has not.
const OPEN_WIDTH: f32 = 2.0;
const TIGHT_WIDTH: f32 = 1.2;
const RIM_WIDTH: f32 = 0.25;

/// Between ups with a lower cosine the ground has an edge.
const SHARP: f32 = 0.9;

/// How a straight line ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::nav) enum Sight {
    /// At its goal.
    Reaches,
    /// At the horizon, with nothing in the way so far.
    Clear,
    /// At this node, before something in the way or under the point.
    Ends(NodeId),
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
        self.trace(here, position, point, goal, |_| {})
    }

    /// The same, and visits the points of the line on the way.
    pub(in crate::nav) fn trace(
        &mut self,
        mut here: NodeId,
        mut position: Vec3,
        point: Vec3,
        goal: Option<NodeId>,
        mut visit: impl FnMut(Vec3),
    ) -> Sight {
        let target = self.mark_at(point, goal);
        let mut last = Vec3::ZERO;
        let mut travelled = 0.0;
        while travelled < HORIZON * self.spacing {
            let is_close = position.distance(point) < 3.0 * OPEN_WIDTH * self.spacing;
            if goal.is_some_and(|goal| goal == here || (is_close && self.can_walk(here, goal))) {
                return Sight::Reaches;
            }
            let up = self.node(here).up;
            let way = Mark { point: position, up }.way_to(target, self.config.radius);
            let heading = way.normalize_or(up.any_orthonormal_vector());
            // A walker turns back right under the point, so the line must not step round an edge beyond it.
            let furthest = way.length();
            let next = self
                .next_along(here, position, heading, furthest)
                .filter(|_| heading.dot(last) >= 0.0);
            let Some(next) = next else { return Sight::Ends(here) };
            let side = heading.cross(up);
            let reached = position + flatten(self.node(next).position - position, side);
            visit(reached);
            travelled += reached.distance(position);
            (here, position, last) = (next, reached, carry(heading, up, self.node(next).up));
        }
        Sight::Clear
    }

    /// The neighbour of `here` that best stands for the ground along `heading` from `position`.
    fn next_along(
        &mut self,
        here: NodeId,
        position: Vec3,
        heading: Vec3,
        furthest: f32,
    ) -> Option<NodeId> {
        let from = self.mark_at(position, Some(here));
        let side = heading.cross(from.up);
        let mut best: Option<(f32, NodeId)> = None;
        for place in self.walks_from(here) {
            let next = self.walk(place);
            let node = self.node(next).mark();
            let along = from.way_to(node, self.config.radius).dot(heading);
            let aside = (node.point - position).dot(side);
            let score = aside.abs() - 0.3 * along;
            let turns = node.up.dot(from.up) < SHARP;
            if along > 0.2 * self.spacing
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
        let width = offset.length() / self.spacing;
        match self.node(id).open {
            true => width <= OPEN_WIDTH,
            false if width <= RIM_WIDTH => true,
            false if width > TIGHT_WIDTH => false,
            false => !self.barred(id).any(|way| way.dot(offset) > 0.8 * offset.length()),
        }
    }
}
