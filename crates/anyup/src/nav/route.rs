//! Routes from node to node, and the searches that agents share to find them.
//!
//! A route depends on its two ends alone. What is kept here only spares the work of finding it
//! again, and may be thrown away at any time.

use std::sync::Arc;

use glam::Vec3;

use super::graph::{Graph, Link, NodeId, Sight};
use super::search::{Search, arc_length};
use super::table::Table;

/// Walkers within this many spacings of their goal share one search back from it.
const SHARED_RANGE: f32 = 100.0;

/// The most nodes that a shared search settles: a plain about 80 m in radius, for a usual walker.
const SHARED_NODES: u32 = 20_000;

/// The most nodes that one walker's search settles: enough to find one gap in a wall round a
/// planet of radius 100 m.
const LONE_NODES: u32 = 250_000;

/// The same when no walk or short leap leads to the goal, so that only a long flight could.
const FORLORN_NODES: u32 = 12_000;

/// A search toward a far goal ends when it has gained this many spacings.
const STAGE: f32 = 400.0;

/// How many shared searches and routes are kept.
const KEPT_SEARCHES: usize = 32;
const KEPT_ROUTES: usize = 8192;

/// A node of a route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) node: NodeId,
    /// The leap to the next step, unless that is a walk.
    pub(super) link: Option<Link>,
}

/// Where a route's last step is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    AtGoal,
    /// Well on the way to a far goal.
    OnTheWay,
    /// As near to the goal as it gets.
    Short,
}

#[derive(Debug)]
pub(super) struct Route {
    /// Never empty.
    pub(super) steps: Vec<Step>,
    pub(super) ending: Ending,
}

/// A graph with what has been found out about it.
pub(super) struct Router {
    pub(super) graph: Graph,
    shared: Table<NodeId, Search>,
    /// By their first node and the bits of their goal.
    routes: Table<(NodeId, [u32; 3]), Arc<Route>>,
}

impl Router {
    pub(super) fn new(graph: Graph) -> Self {
        Self { graph, shared: Table::default(), routes: Table::default() }
    }

    pub(super) fn route(&mut self, from: NodeId, goal: Vec3) -> Arc<Route> {
        let key = (from, goal.to_array().map(f32::to_bits));
        if let Some(route) = self.routes.get(&key) {
            return route.clone();
        }
        if self.routes.len() >= KEPT_ROUTES {
            self.routes.clear();
        }
        let route = Arc::new(self.find(from, goal));
        self.routes.insert(key, route.clone());
        route
    }

    fn find(&mut self, from: NodeId, goal: Vec3) -> Route {
        let Some(to) = self.graph.locate_below(goal) else {
            return self.search_alone(from, goal, None, FORLORN_NODES);
        };
        if self.graph.node(from).position.distance(goal) > SHARED_RANGE * self.graph.spacing() {
            return self.search_alone(from, goal, Some(to), LONE_NODES);
        }
        if self.shared.len() >= KEPT_SEARCHES && !self.shared.contains_key(&to) {
            self.shared.clear();
        }
        let search = self.shared.entry(to).or_insert_with(|| Search::from(to));
        while search.visit(from).is_none() {
            if search.settled() >= SHARED_NODES {
                return self.search_alone(from, goal, Some(to), LONE_NODES);
            }
            if search.backward(&mut self.graph).is_none() {
                return self.search_alone(from, goal, Some(to), FORLORN_NODES);
            }
        }
        Route { steps: lineage(search, &self.graph, from), ending: Ending::AtGoal }
    }

    fn search_alone(&mut self, from: NodeId, goal: Vec3, to: Option<NodeId>, most: u32) -> Route {
        let graph = &mut self.graph;
        let (aim, up) =
            to.map_or((goal, None), |to| (graph.node(to).position, Some(graph.node(to).up)));
        let stage_end = arc_length(graph, from, aim, up) - STAGE * graph.spacing();
        let away = |graph: &Graph, node| graph.node(node).position.distance(goal);
        let (mut search, mut last, mut ending) = (Search::from(from), from, Ending::Short);
        while ending == Ending::Short
            && search.settled() < most
            && let Some(node) = search.forward(graph, aim, up)
        {
            if Some(node) == to {
                (last, ending) = (node, Ending::AtGoal);
            } else if arc_length(graph, node, aim, up) < stage_end {
                (last, ending) = (node, Ending::OnTheWay);
            } else if away(graph, node) < away(graph, last) {
                last = node;
            }
        }
        // A forward search keeps each link with the node that it ends at.
        let mut steps = lineage(&search, graph, last);
        steps.reverse();
        for index in 1..steps.len() {
            steps[index - 1].link = steps[index].link.take();
        }
        Route { steps, ending }
    }
}

/// The nodes from `node` to where `search` began.
fn lineage(search: &Search, graph: &Graph, mut node: NodeId) -> Vec<Step> {
    let mut steps = Vec::new();
    while let Some(visit) = search.visit(node) {
        steps.push(Step { node, link: visit.link(graph) });
        if visit.parent == node {
            break;
        }
        node = visit.parent;
    }
    steps
}

impl Route {
    /// The last step that can be walked to from step `first`.
    pub(super) fn end_of_walk(&self, first: usize) -> usize {
        let last = self.steps.len() - 1;
        (first..last).find(|&index| self.steps[index].link.is_some()).unwrap_or(last)
    }

    /// A step of the walk that step `first` is in, as far along it as can be headed straight for
    /// from `position`, which is at `here`.
    pub(super) fn furthest_in_sight(
        &self,
        graph: &mut Graph,
        here: NodeId,
        position: Vec3,
        first: usize,
    ) -> Option<usize> {
        let mut sees = |index: usize| {
            let node = self.steps[index].node;
            graph.sight(here, position, graph.node(node).position, Some(node)) == Sight::Reaches
        };
        let last = self.end_of_walk(first);
        let leap_before = self.steps[..first].iter().rposition(|step| step.link.is_some());
        let earliest = leap_before.map_or(0, |index| index + 1);
        let behind = [0, 1, 2, 4, 8, 16, 32, 64].map(|back| first.checked_sub(back));
        let behind = behind.into_iter().flatten().filter(|&index| index >= earliest);
        let mut seen =
            [(first + 1).min(last)].into_iter().chain(behind).find(|&index| sees(index))?;
        // Twice as far each time while that is in sight, and then back by halves.
        let (mut stride, mut growing) = (1, true);
        while stride > 0 && seen < last {
            let next = (seen + stride).min(last);
            match sees(next) {
                true => seen = next,
                false => growing = false,
            }
            stride = if growing { stride * 2 } else { stride / 2 };
        }
        Some(seen)
    }
}
