//! Shortest ways through a graph: forward from one walker, or back from a goal for all of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::graph::{Graph, Link, NodeId};
use super::table::Table;
use crate::frame::direction::angle;

/// A walk that ends beside a wall or an edge counts for this much more, which keeps paths off them.
const RIM_TOLL: f32 = 1.4;

/// How a search got to a node.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    cost: f32,
    /// The node before it in the search. The first node is its own.
    pub(super) parent: NodeId,
    /// The place of the link between the two, unless that is a walk.
    link: Option<u32>,
    /// Whether no shorter way to it is left to find.
    settled: bool,
}

impl Visit {
    pub(super) fn link(self, graph: &Graph) -> Option<Link> {
        self.link.map(|place| graph.link(place))
    }
}

/// A best-first search that can be paused. Ties go to the node found first, so it takes the same
/// course however often it is paused and whatever was built before.
pub(super) struct Search {
    visits: Table<NodeId, Visit>,
    /// The bits of a positive priority, which sort as it does, and the order of finding.
    open: BinaryHeap<Reverse<(u32, u32, NodeId)>>,
    offers: u32,
    settled: u32,
    neighbours: Vec<NodeId>,
    arrivals: Vec<u32>,
}

impl Search {
    pub(super) fn from(origin: NodeId) -> Self {
        let mut visits = Table::default();
        visits.insert(origin, Visit { cost: 0.0, parent: origin, link: None, settled: false });
        let open = BinaryHeap::from([Reverse((0, 0, origin))]);
        Self { visits, open, offers: 0, settled: 0, neighbours: Vec::new(), arrivals: Vec::new() }
    }

    /// How many nodes have their shortest way known.
    pub(super) fn settled(&self) -> u32 {
        self.settled
    }

    /// How the search got to `node`, once no shorter way is left to find.
    pub(super) fn visit(&self, node: NodeId) -> Option<Visit> {
        self.visits.get(&node).copied().filter(|visit| visit.settled)
    }

    /// Settles the node that looks best on the way to `goal`, where `up` is the up there.
    pub(super) fn forward(
        &mut self,
        graph: &mut Graph,
        goal: Vec3,
        up: Option<Vec3>,
    ) -> Option<NodeId> {
        /// A little greed spares most of the search, and smoothing takes out what it costs.
        const GREED: f32 = 1.2;
        let (node, cost) = self.settle()?;
        let mut offer = |graph: &Graph, next: NodeId, step: f32, link| {
            let guess = GREED * arc_length(graph, next, goal, up);
            self.offer(
                next,
                Visit { cost: cost + step, parent: node, link, settled: false },
                guess,
            );
        };
        for place in graph.walks_from(node) {
            let next = graph.walk(place);
            let step = walk_cost(graph, node, next);
            offer(graph, next, step, None);
        }
        for place in graph.links_from(node) {
            let link = graph.link(place);
            offer(graph, link.to, link.cost, Some(place));
        }
        Some(node)
    }

    /// Settles the next nearest node from which the search's origin can be reached.
    pub(super) fn backward(&mut self, graph: &mut Graph) -> Option<NodeId> {
        let (node, cost) = self.settle()?;
        graph.neighbours(node, &mut self.neighbours);
        for index in 0..self.neighbours.len() {
            let before = self.neighbours[index];
            if self.visit(before).is_none() && graph.can_walk(before, node) {
                let cost = cost + walk_cost(graph, before, node);
                self.offer(before, Visit { cost, parent: node, link: None, settled: false }, 0.0);
            }
        }
        graph.links_to(node, &mut self.arrivals);
        while let Some(place) = self.arrivals.pop() {
            let link = graph.link(place);
            let visit =
                Visit { cost: cost + link.cost, parent: node, link: Some(place), settled: false };
            self.offer(link.from, visit, 0.0);
        }
        Some(node)
    }

    fn settle(&mut self) -> Option<(NodeId, f32)> {
        loop {
            let Reverse((.., node)) = self.open.pop()?;
            if let Some(visit) = self.visits.get_mut(&node).filter(|visit| !visit.settled) {
                visit.settled = true;
                self.settled += 1;
                return Some((node, visit.cost));
            }
        }
    }

    fn offer(&mut self, node: NodeId, visit: Visit, guess: f32) {
        let known = self.visits.get(&node);
        if known.is_none_or(|known| !known.settled && visit.cost < known.cost) {
            self.visits.insert(node, visit);
            self.offers += 1;
            self.open.push(Reverse(((visit.cost + guess).to_bits(), self.offers, node)));
        }
    }
}

fn walk_cost(graph: &mut Graph, from: NodeId, to: NodeId) -> f32 {
    let toll = if graph.is_rim(to) { RIM_TOLL } else { 1.0 };
    toll * graph.node(from).position.distance(graph.node(to).position)
}

/// The length of the arc from `node` to `goal` that turns as far as up does: a straight line on a
/// plain, and the great circle on a sphere.
pub(super) fn arc_length(graph: &Graph, node: NodeId, goal: Vec3, up: Option<Vec3>) -> f32 {
    let node = graph.node(node);
    let half = up.map_or(0.0, |up| 0.5 * angle(node.up, up));
    let bow = if half > 1e-3 { half / libm::sinf(half) } else { 1.0 };
    node.position.distance(goal) * bow
}
