//! Where a forward search is going, and how near it has come.

use glam::{Vec3, Vec4};

use crate::frame::direction::angle;
use crate::nav::graph::{Graph, NodeId};
use crate::nav::ground_point::GroundPoint;
use crate::nav::route::Ending;

/// A search toward a far goal ends when it has gained this many spacings.
const STAGE: f32 = 400.0;

pub(in crate::nav) struct ForwardGoal {
    /// Its up is zero if the goal is at no node.
    goal: GroundPoint,
    to: Option<NodeId>,
    /// The distance from the goal at which this stage ends, in metres.
    stage_end: f32,
    /// The nearest node so far, or the one that it ended at.
    last: NodeId,
    /// The nearest that is safe to set off for before the search is over.
    pub(in crate::nav) lead: NodeId,
    /// The nodes that were within a spacing of being the nearest, as they were settled.
    closest: Vec<NodeId>,
    pub(in crate::nav) ending: Ending,
}

impl ForwardGoal {
    pub(super) fn new(from: NodeId, goal: Vec3, to: Option<NodeId>, graph: &Graph) -> Self {
        let goal = to.map_or(GroundPoint::loose(goal), |to| graph.node(to).ground_point());
        let stage_end = arc_length(graph.node(from).ground_point(), goal) - STAGE * graph.spacing();
        let (closest, ending) = (Vec::new(), Ending::Short);
        Self { goal, to, stage_end, last: from, lead: from, closest, ending }
    }

    /// A guess at the metres from `spot` to the goal.
    #[inline]
    pub(super) fn to_go(&self, spot: GroundPoint) -> f32 {
        arc_length(spot, self.goal)
    }

    /// Notes a node that is settled, and whether the way there `may_strand` the walker.
    pub(super) fn note(&mut self, node: NodeId, may_strand: bool, graph: &Graph) {
        let is_nearer_than = |other| self.away(node, graph) < self.away(other, graph);
        let (is_nearest, leads) = (is_nearer_than(self.last), is_nearer_than(self.lead));
        if Some(node) == self.to {
            (self.last, self.ending) = (node, Ending::AtGoal);
        } else if self.to_go(graph.node(node).ground_point()) < self.stage_end {
            (self.last, self.ending) = (node, Ending::OnTheWay);
        } else if is_nearest {
            self.last = node;
        }
        // No way leads to a goal that is at no node, so there is none to lose.
        if leads && (!may_strand || self.to.is_none()) {
            self.lead = node;
        }
        if self.closeness(node, graph) > 0.0 {
            self.closest.push(node);
        }
    }

    /// Where its route ends. If that is short of the goal, it is in the middle of the nodes that
    /// are about as near as any: which is the very nearest is down to chance.
    pub(in crate::nav) fn end(&self, graph: &Graph) -> NodeId {
        let closest = self.closest.iter().map(|&node| (node, self.closeness(node, graph)));
        let closest = closest.filter(|&(_, weight)| weight > 0.0 && self.ending == Ending::Short);
        let offset = |node| graph.node(node).position - graph.node(self.last).position;
        let sum: Vec4 =
            closest.clone().map(|(node, weight)| offset(node).extend(1.0) * weight).sum();
        let off_middle = |node| offset(node).distance(sum.truncate() / sum.w);
        let nodes = closest.map(|(node, _)| node);
        nodes.min_by(|&a, &b| off_middle(a).total_cmp(&off_middle(b))).unwrap_or(self.last)
    }

    /// By how many metres `node` is within a spacing of being the nearest to the goal.
    fn closeness(&self, node: NodeId, graph: &Graph) -> f32 {
        self.away(self.last, graph) + graph.spacing() - self.away(node, graph)
    }

    fn away(&self, node: NodeId, graph: &Graph) -> f32 {
        graph.node(node).position.distance(self.goal.point)
    }
}

/// The length of the arc from `from` to `goal` that turns as far as up does: a straight line on a
/// plain, and the great circle on a sphere.
fn arc_length(from: GroundPoint, goal: GroundPoint) -> f32 {
    let half = if goal.up == Vec3::ZERO || from.up == Vec3::ZERO || goal.up == from.up {
        0.0
    } else {
        0.5 * angle(from.up, goal.up)
    };
    let bow = if half > 1e-3 { half / libm::sinf(half) } else { 1.0 };
    from.point.distance(goal.point) * bow
}
