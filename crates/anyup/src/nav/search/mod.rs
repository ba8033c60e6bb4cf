//! Shortest ways through a graph: forward from one walker, or back from a goal for all of them.

mod forward_goal;
mod leaps;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::budget::Work;
use super::graph::{Area, Graph, NodeId};
use super::ground_point::GroundPoint;
use super::route::Ending;
use super::table::Table;
use crate::geometry::Aabb;
use forward_goal::ForwardGoal;

/// A walk that begins beside a wall or an edge counts for this much more, which keeps paths off them.
const EDGE_PENALTY: f32 = 1.4;

/// The weight of the A* heuristic. Above 1 it expands far fewer nodes, and smoothing the path
/// takes out most of the length that this adds.
const HEURISTIC_WEIGHT: f32 = 1.8;

/// How a search got to a node.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    cost: f32,
    /// The node before it in the search. The first node is its own.
    pub(super) parent: NodeId,
    /// The place of the leap between the two, unless that is a walk.
    pub(super) link: Option<u32>,
    /// Whether a leap on the way there may have no way back.
    may_strand: bool,
    /// How many nodes were settled with it, once no shorter way to it is left to find. Until then, 0.
    pub(super) rank: u32,
}

/// What a search has yet to look at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Next {
    Node(NodeId),
    /// The leap at this place, which has not been tried.
    Leap(u32),
    /// The same, if it has been put off.
    LongShot(u32),
}

/// A way on from a node that is settled.
#[derive(Clone, Copy)]
struct Edge {
    other: NodeId,
    cost: f32,
    link: Option<u32>,
    may_strand: bool,
}

/// A best-first search that can be paused. Ties go to what was found first, so it takes the same
/// course however often it is paused and whatever was built before.
#[derive(Default)]
pub(super) struct Search {
    /// With none, it runs backward.
    pub(super) forward_goal: Option<ForwardGoal>,
    visits: Table<NodeId, Visit>,
    /// The bits of a positive priority, which sort as it does, and the order of finding.
    open: BinaryHeap<Reverse<(u32, u32, Next)>>,
    offers: u32,
    pub(super) steps: u32,
    /// How many nodes have their shortest way known.
    pub(super) settled: u32,
    pub(super) area: Area,
    /// Leaps that a backward search has tried, by the node that they end at, until that is settled.
    early: Table<NodeId, Vec<Edge>>,
    /// These three are of the node that is being settled.
    neighbours: Vec<NodeId>,
    edges: Vec<Edge>,
    leaps: Vec<u32>,
}

impl Search {
    /// A search for all the nodes from which `origin` can be reached.
    pub(super) fn back_from(origin: NodeId, graph: &Graph) -> Self {
        let mut search = Self::default();
        let visit = Visit { cost: 0.0, parent: origin, link: None, may_strand: false, rank: 0 };
        search.visits.insert(origin, visit);
        search.open.push(Reverse((0, 0, Next::Node(origin))));
        search.area.add(graph.node(origin).tile);
        search
    }

    /// A search from `from` for `goal`, which is at `to` or above it.
    pub(super) fn toward(from: NodeId, goal: Vec3, to: Option<NodeId>, graph: &Graph) -> Self {
        let forward_goal = Some(ForwardGoal::new(from, goal, to, graph));
        let mut search = Self { forward_goal, ..Self::back_from(from, graph) };
        to.into_iter().for_each(|to| search.area.add(graph.node(to).tile));
        search
    }

    /// How the search got to `node`, once no shorter way is left to find.
    pub(super) fn visit(&self, node: NodeId) -> Option<Visit> {
        self.visits.get(&node).copied().filter(|visit| visit.rank > 0)
    }

    /// How its route ends, as things stand. A backward search has one for each node.
    pub(super) fn ending(&self) -> Option<Ending> {
        self.forward_goal.as_ref().map(|forward_goal| forward_goal.ending)
    }

    /// Whether it has found its goal, or has nowhere left to look.
    fn is_over(&self) -> bool {
        self.open.is_empty() || self.ending().is_some_and(|ending| ending != Ending::Short)
    }

    /// Whether it was over before it had settled `most` nodes.
    pub(super) fn is_over_within(&self, most: u32) -> bool {
        self.is_over() && self.settled < most
    }

    /// Settles a node or tries a leap. Returns `false`, with nothing done, if it is over or the
    /// meter refuses.
    pub(super) fn step(&mut self, graph: &mut Graph) -> bool {
        let next = self.open.peek().filter(|_| !self.is_over() && graph.meter.allows());
        let Some(&Reverse((.., next))) = next else { return false };
        let is_done = match next {
            Next::Node(node) => self.settle(node, graph),
            Next::Leap(place) if self.forward_goal.is_some() && graph.aim_of(place).is_none() => {
                self.put_off(place, graph)
            }
            Next::Leap(place) | Next::LongShot(place) => self.try_leap(place, graph),
        };
        if is_done.is_none() {
            return false;
        }
        let is_plain = self.forward_goal.is_some() && matches!(next, Next::Node(_));
        graph.meter.spend(Work::Visit.units(if is_plain { 1 } else { 2 }));
        self.steps += 1;
        while let Some(&Reverse((.., Next::Node(next)))) = self.open.peek()
            && self.visit(next).is_some()
        {
            self.open.pop();
        }
        true
    }

    /// Pops the open list, unless the budget ran out during this expansion.
    fn take_first(&mut self, graph: &Graph) -> Option<()> {
        (!graph.meter.is_over_budget()).then(|| _ = self.open.pop())
    }

    fn settle(&mut self, node: NodeId, graph: &mut Graph) -> Option<()> {
        self.edges.clear();
        self.leaps.clear();
        match self.forward_goal {
            Some(_) => self.list_ways_from(node, graph),
            None => self.list_ways_to(node, graph),
        }
        self.take_first(graph)?;
        let visit = self.visits.get_mut(&node)?;
        self.settled += 1;
        visit.rank = self.settled;
        let visit = *visit;
        match &mut self.forward_goal {
            Some(forward_goal) => {
                forward_goal.note(node, visit.may_strand, graph);
                self.area.add(graph.node(node).tile);
            }
            None => {
                self.edges.extend(self.early.remove(&node).into_iter().flatten());
                let here = Aabb::around(graph.node(node).position, 0.0);
                self.area.flooded = self.area.flooded.union(here);
            }
        }
        for index in 0..self.edges.len() {
            self.offer(node, visit, self.edges[index], graph);
        }
        for index in 0..self.leaps.len() {
            self.list_leap(self.leaps[index], visit, graph);
        }
        Some(())
    }

    fn list_ways_from(&mut self, node: NodeId, graph: &mut Graph) {
        for place in graph.walks_from(node) {
            let other = graph.walk(place);
            if self.visit(other).is_none() {
                self.edges
                    .extend(walk_cost(graph, node, other).map(|cost| Edge::walk(other, cost)));
            }
        }
        self.leaps.extend(graph.leaps_from(node));
    }

    fn list_ways_to(&mut self, node: NodeId, graph: &mut Graph) {
        graph.neighbours(node, &mut self.neighbours);
        for &other in &self.neighbours {
            if self.visit(other).is_none() && graph.can_walk(other, node) {
                self.edges
                    .extend(walk_cost(graph, other, node).map(|cost| Edge::walk(other, cost)));
            }
        }
        graph.leaps_to(node, &mut self.leaps);
    }

    /// Keeps the way along `edge` from `parent`, which was settled as `via`, if none is shorter.
    fn offer(&mut self, parent: NodeId, via: Visit, edge: Edge, graph: &Graph) {
        let (cost, may_strand) = (via.cost + edge.cost, via.may_strand || edge.may_strand);
        if self.visits.get(&edge.other).is_none_or(|known| known.rank == 0 && cost < known.cost) {
            let visit = Visit { cost, parent, link: edge.link, may_strand, rank: 0 };
            self.visits.insert(edge.other, visit);
            self.put_on_list(Next::Node(edge.other), cost, graph.node(edge.other).ground_point());
        }
    }

    /// Lists what leads to `spot` at this `cost`.
    fn put_on_list(&mut self, next: Next, cost: f32, spot: GroundPoint) {
        let to_go = self.forward_goal.as_ref().map_or(0.0, |forward_goal| forward_goal.to_go(spot));
        self.offers += 1;
        self.open.push(Reverse(((cost + HEURISTIC_WEIGHT * to_go).to_bits(), self.offers, next)));
    }
}

impl Edge {
    fn walk(other: NodeId, cost: f32) -> Self {
        Self { other, cost, link: None, may_strand: false }
    }
}

/// The cost of a walk, unless a barrier is across it.
#[inline]
fn walk_cost(graph: &mut Graph, from: NodeId, to: NodeId) -> Option<f32> {
    let toll = if graph.is_rim(from) { EDGE_PENALTY } else { 1.0 };
    let (from, to) = (graph.node(from).ground_point(), graph.node(to).position);
    (!graph.barriers.block(from, to, &graph.profile.config)).then(|| toll * from.point.distance(to))
}
