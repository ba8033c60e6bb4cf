//! Shortest ways through a graph: forward from one walker, or back from a goal for all of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec3, Vec4};

use super::budget::Tally;
use super::graph::{Area, Graph, NodeId};
use super::mark::Mark;
use super::route::Ending;
use super::table::Table;
use crate::frame::direction::angle;
use crate::geometry::Aabb;

/// A walk that begins beside a wall or an edge counts for this much more, which keeps paths off them.
const RIM_TOLL: f32 = 1.4;

/// A search toward a far goal ends when it has gained this many spacings.
const STAGE: f32 = 400.0;

/// How a search got to a node.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    cost: f32,
    /// The node before it in the search. The first node is its own.
    pub(super) parent: NodeId,
    /// The place of the leap between the two, unless that is a walk.
    pub(super) link: Option<u32>,
    /// Whether no shorter way to it is left to find.
    settled: bool,
}

/// Where a forward search is going, and how near it has come.
#[derive(Clone, Copy)]
pub(super) struct Quest {
    /// Its up is zero if the goal is at no node.
    goal: Mark,
    to: Option<NodeId>,
    /// The distance from the goal at which this stage ends, in metres.
    stage_end: f32,
    /// The nearest node so far, or the one that it ended at.
    last: NodeId,
    pub(super) ending: Ending,
}

/// A best-first search that can be paused. Ties go to the node found first, so it takes the same
/// course however often it is paused and whatever was built before.
pub(super) struct Search {
    /// With none, it runs backward.
    pub(super) quest: Option<Quest>,
    visits: Table<NodeId, Visit>,
    /// The bits of a positive priority, which sort as it does, and the order of finding.
    open: BinaryHeap<Reverse<(u32, u32, NodeId)>>,
    offers: u32,
    /// How many nodes have their shortest way known.
    pub(super) settled: u32,
    pub(super) area: Area,
    /// The nodes that were within a spacing of being the nearest to the goal, as they were settled.
    closest: Vec<NodeId>,
    neighbours: Vec<NodeId>,
    /// The ways on from the node that is being settled.
    edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
struct Edge {
    other: NodeId,
    cost: f32,
    link: Option<u32>,
}

impl Search {
    /// A search for all the nodes from which `origin` can be reached.
    pub(super) fn back_from(origin: NodeId, graph: &Graph) -> Self {
        let mut visits = Table::default();
        visits.insert(origin, Visit { cost: 0.0, parent: origin, link: None, settled: false });
        Self {
            quest: None,
            visits,
            open: BinaryHeap::from([Reverse((0, 0, origin))]),
            offers: 0,
            settled: 0,
            area: Area { tiles: vec![graph.node(origin).tile], ..Area::default() },
            closest: Vec::new(),
            neighbours: Vec::new(),
            edges: Vec::new(),
        }
    }

    /// A search from `from` for `goal`, which is at `to` or above it.
    pub(super) fn toward(from: NodeId, goal: Vec3, to: Option<NodeId>, graph: &Graph) -> Self {
        let goal = to.map_or(Mark::loose(goal), |to| graph.node(to).mark());
        let stage_end = arc_length(graph.node(from).mark(), goal) - STAGE * graph.spacing();
        let quest = Quest { goal, to, stage_end, last: from, ending: Ending::Short };
        let mut search = Self { quest: Some(quest), ..Self::back_from(from, graph) };
        to.into_iter().for_each(|to| search.area.add(graph.node(to).tile));
        search
    }

    /// How the search got to `node`, once no shorter way is left to find.
    pub(super) fn visit(&self, node: NodeId) -> Option<Visit> {
        self.visits.get(&node).copied().filter(|visit| visit.settled)
    }

    /// Whether it has found its goal, or has nowhere left to look.
    pub(super) fn is_over(&self) -> bool {
        self.open.is_empty() || self.quest.is_some_and(|quest| quest.ending != Ending::Short)
    }

    /// Settles one more node. Returns `false`, with nothing done, if it is over or the meter refuses.
    pub(super) fn step(&mut self, graph: &mut Graph) -> bool {
        let next = self.open.peek().filter(|_| !self.is_over() && graph.meter.allows());
        let Some(&Reverse((.., node))) = next else { return false };
        self.edges.clear();
        match self.quest {
            Some(_) => self.list_edges_from(node, graph),
            None => self.list_edges_to(node, graph),
        }
        if graph.meter.is_starved() {
            return false;
        }
        graph.meter.spend(if self.quest.is_some() { Tally::STEP } else { 2 * Tally::STEP });
        self.cover(node, graph);
        self.settle(node, graph);
        true
    }

    fn list_edges_from(&mut self, node: NodeId, graph: &mut Graph) {
        for place in graph.walks_from(node) {
            let other = graph.walk(place);
            if self.visit(other).is_none() {
                self.edges
                    .extend(walk_cost(graph, node, other).map(|cost| Edge::walk(other, cost)));
            }
        }
        for place in graph.links_from(node) {
            if let Some(link) = graph.link(place).filter(|link| graph.is_free(link)) {
                self.edges.push(Edge { other: link.to, cost: link.cost, link: Some(place) });
            }
        }
    }

    fn list_edges_to(&mut self, node: NodeId, graph: &mut Graph) {
        graph.neighbours(node, &mut self.neighbours);
        for &other in &self.neighbours {
            if self.visit(other).is_none() && graph.can_walk(other, node) {
                self.edges
                    .extend(walk_cost(graph, other, node).map(|cost| Edge::walk(other, cost)));
            }
        }
        graph.links_to(node, |place, link| {
            self.edges.push(Edge { other: link.from, cost: link.cost, link: Some(place) });
        });
    }

    /// Adds to its area what the edges of `node` depend on.
    fn cover(&mut self, node: NodeId, graph: &mut Graph) {
        if self.quest.is_none() {
            self.area.flooded =
                self.area.flooded.union(Aabb::around(graph.node(node).position, 0.0));
            return;
        }
        self.area.add(graph.node(node).tile);
        for place in graph.links_from(node) {
            self.area.add(graph.build.lattice().tile_at(graph.landing(place)));
        }
    }

    fn settle(&mut self, node: NodeId, graph: &Graph) {
        /// A little greed spares most of the search, and smoothing takes out what it costs.
        const GREED: f32 = 1.2;
        let Some(visit) = self.visits.get_mut(&node) else { return };
        visit.settled = true;
        self.settled += 1;
        let so_far = visit.cost;
        for &Edge { other, cost, link } in &self.edges {
            let cost = so_far + cost;
            if self.visits.get(&other).is_none_or(|known| !known.settled && cost < known.cost) {
                let to_go =
                    self.quest.map_or(0.0, |it| arc_length(graph.node(other).mark(), it.goal));
                self.visits.insert(other, Visit { cost, parent: node, link, settled: false });
                self.offers += 1;
                self.open.push(Reverse(((cost + GREED * to_go).to_bits(), self.offers, other)));
            }
        }
        while self.open.peek().is_some_and(|&Reverse((.., next))| self.visit(next).is_some()) {
            self.open.pop();
        }
        if let Some(quest) = &mut self.quest {
            quest.note(node, graph);
            self.closest.extend(Some(node).filter(|&node| quest.closeness(node, graph) > 0.0));
        }
    }

    /// Where the route of a forward search ends. If that is short of the goal, it is in the middle
    /// of the nodes that are about as near as any: which is the very nearest is down to chance.
    pub(super) fn end(&self, graph: &Graph) -> Option<NodeId> {
        let quest = self.quest?;
        let closest = self.closest.iter().map(|&node| (node, quest.closeness(node, graph)));
        let closest = closest.filter(|&(_, weight)| weight > 0.0 && quest.ending == Ending::Short);
        let offset = |node| graph.node(node).position - graph.node(quest.last).position;
        let sum: Vec4 =
            closest.clone().map(|(node, weight)| offset(node).extend(1.0) * weight).sum();
        let off_middle = |node| offset(node).distance(sum.truncate() / sum.w);
        let nodes = closest.map(|(node, _)| node);
        nodes.min_by(|&a, &b| off_middle(a).total_cmp(&off_middle(b))).or(Some(quest.last))
    }
}

impl Quest {
    /// By how many metres `node` is within a spacing of being the nearest to the goal.
    fn closeness(&self, node: NodeId, graph: &Graph) -> f32 {
        let away = |node| graph.node(node).position.distance(self.goal.point);
        away(self.last) + graph.spacing() - away(node)
    }

    fn note(&mut self, node: NodeId, graph: &Graph) {
        let away = |node| graph.node(node).position.distance(self.goal.point);
        if Some(node) == self.to {
            (self.last, self.ending) = (node, Ending::AtGoal);
        } else if arc_length(graph.node(node).mark(), self.goal) < self.stage_end {
            (self.last, self.ending) = (node, Ending::OnTheWay);
        } else if away(node) < away(self.last) {
            self.last = node;
        }
    }
}

impl Edge {
    fn walk(other: NodeId, cost: f32) -> Self {
        Self { other, cost, link: None }
    }
}

/// The cost of a walk, unless a barrier is across it.
#[inline]
fn walk_cost(graph: &mut Graph, from: NodeId, to: NodeId) -> Option<f32> {
    let toll = if graph.is_rim(from) { RIM_TOLL } else { 1.0 };
    let (from, to) = (graph.node(from).mark(), graph.node(to).position);
    (!graph.barriers.block(from, to, &graph.build.config)).then(|| toll * from.point.distance(to))
}

/// The length of the arc from `from` to `goal` that turns as far as up does: a straight line on a
/// plain, and the great circle on a sphere.
fn arc_length(from: Mark, goal: Mark) -> f32 {
    let half = if goal.up == Vec3::ZERO || goal.up == from.up {
        0.0
    } else {
        0.5 * angle(from.up, goal.up)
    };
    let bow = if half > 1e-3 { half / libm::sinf(half) } else { 1.0 };
    from.point.distance(goal.point) * bow
}
