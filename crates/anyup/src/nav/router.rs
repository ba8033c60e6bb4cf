//! Answers questions about routes, and keeps the searches that agents share.
//!
//! A route depends on its question and the island alone. What is kept here only spares the work of
//! finding it again, and may be thrown away at any time.

use std::hash::Hasher;
use std::sync::Arc;

use glam::Vec3;

use super::budget::PaidSearch;
use super::graph::{Area, Graph, NodeId};
use super::level::Island;
use super::obstacle::Barriers;
use super::route::{Ending, Route};
use super::search::Search;
use super::table::{Fingerprint, Table};

/// Walkers within this many spacings of their goal can share one search back from it.
const SHARED_RANGE: f32 = 100.0;

/// The most nodes that a search back from a goal settles: a plain about 80 m in radius, for a
/// usual walker.
const SHARED_NODES: u32 = 20_000;

/// How many nodes a search toward a goal and one back from it settle, by turns. If the one back
/// runs out of ground first, there is no way, and the other need not cover the whole level.
const TURNS: [(u32, u32); 3] = [(12_000, 1_500), (36_000, 5_000), (72_000, SHARED_NODES)];

/// The most nodes that a search toward a goal settles: enough to find one gap in a wall round a
/// planet of radius 100 m.
const LONE_NODES: u32 = 250_000;

/// How many searches and routes are kept.
const KEPT_SEARCHES: usize = 64;
const KEPT_ROUTES: usize = 8192;

/// A graph with what has been found out about it.
pub(super) struct Router {
    pub(super) graph: Graph,
    /// Both by the fingerprint of their question.
    searches: Table<u64, Kept<Search>>,
    routes: Table<u64, Kept<Arc<Route>>>,
    /// All that the searches for the present question have used.
    area: Area,
    /// The best place to set off for, as far as the last search that had to wait had got.
    pub(super) lead: Option<Vec3>,
}

struct Kept<T> {
    value: T,
    area: Area,
    barriers: Barriers,
}

#[derive(Clone, Copy)]
struct Question {
    from: NodeId,
    goal: Vec3,
    to: Option<NodeId>,
}

/// How a search back from a goal ends.
enum Flood {
    Finds(Route),
    /// Little ground leads to the goal, and the walker is not on it.
    Enclosed,
    Spreads,
}

impl Router {
    pub(super) fn new(graph: Graph) -> Self {
        let (searches, routes, area) = Default::default();
        Self { graph, searches, routes, area, lead: None }
    }

    /// Drops what is not true of `island`.
    pub(super) fn move_to(&mut self, island: &Arc<Island>) {
        if let Some(stale) = self.graph.move_to(island) {
            self.searches.retain(|_, kept| !stale.has_search(&kept.area));
            self.routes.retain(|_, kept| !stale.has_search(&kept.area));
        }
    }

    /// The goal of a shared search that a walker bound for `goal` had best join, if there is one.
    /// The two may be `slack` metres apart.
    pub(super) fn shared_goal(&self, goal: Vec3, slack: f32) -> Option<Vec3> {
        /// One search for all is cheaper than this many of their own.
        const CROWD: usize = 24;
        let Some(account) = &self.graph.meter.account else { return Some(goal) };
        let alike = || account.searches.values().filter(|it| it.goal.distance(goal) < slack);
        let rank =
            |point: &Vec3| (point.distance(goal).to_bits(), point.to_array().map(f32::to_bits));
        let shared = alike().filter(|it| it.is_shared).map(|it| it.goal).min_by_key(rank);
        shared.or_else(|| (alike().filter(|it| !it.is_done).count() >= CROWD).then_some(goal))
    }

    /// The route from `from` to `goal`, or `None` if the meter has not allowed all the work yet.
    pub(super) fn route(
        &mut self,
        from: NodeId,
        goal: Vec3,
        is_shared: bool,
    ) -> Option<Arc<Route>> {
        let question = Question { from, goal, to: self.graph.locate_below(goal) };
        if self.graph.meter.is_over_budget() {
            return None;
        }
        let key = self.fingerprint(question).word(is_shared).finish();
        let paid = self.graph.meter.search(key).is_some() || self.graph.meter.account.is_none();
        let kept =
            self.routes.get(&key).filter(|it| it.barriers.share_islands(&self.graph.barriers));
        if let Some(kept) = kept.filter(|_| paid) {
            return Some(kept.value.clone());
        }
        self.area = Area::default();
        let route = Arc::new(if paid {
            let meter = std::mem::take(&mut self.graph.meter);
            let route = self.find(question, is_shared);
            self.graph.meter = meter;
            route?
        } else {
            let route = self.find(question, is_shared)?;
            self.graph.meter.settle_search(
                key,
                PaidSearch { is_done: true, ..PaidSearch::new(goal, self.area.clone()) },
            );
            route
        });
        if self.routes.len() >= KEPT_ROUTES {
            self.routes.clear();
        }
        let (area, barriers) = (std::mem::take(&mut self.area), self.graph.barriers.clone());
        self.routes.insert(key, Kept { value: route.clone(), area, barriers });
        Some(route)
    }

    fn find(&mut self, question: Question, is_shared: bool) -> Option<Route> {
        let (graph, start) = (&self.graph, self.graph.node(question.from).position);
        let is_near = |to| graph.node(to).position.distance(start) < SHARED_RANGE * graph.spacing();
        if is_shared
            && question.to.is_some_and(is_near)
            && let Flood::Finds(route) = self.flood(question, SHARED_NODES)?
        {
            return Some(route);
        }
        for (forward, backward) in TURNS {
            let (route, is_over) = self.search_alone(question, forward)?;
            if is_over {
                return Some(route);
            }
            match self.flood(question, backward)? {
                Flood::Finds(route) => return Some(route),
                Flood::Enclosed => return Some(route),
                Flood::Spreads => {}
            }
        }
        self.search_alone(question, LONE_NODES).map(|(route, _)| route)
    }

    /// Searches from the walker through `most` nodes, and says whether that was enough.
    fn search_alone(&mut self, question: Question, most: u32) -> Option<(Route, bool)> {
        let Question { from, goal, to } = question;
        let key = self.fingerprint(question).finish();
        let begin = |graph: &Graph| Search::toward(from, goal, to, graph);
        self.run(
            key,
            goal,
            begin,
            |search| search.settled >= most,
            |search, graph| {
                let last = search
                    .forward_goal
                    .as_ref()
                    .map_or(from, |forward_goal| forward_goal.end(graph));
                (Route::along(search, last, graph), search.is_over_within(most))
            },
        )
    }

    /// Searches back from the goal through `most` nodes. Others may have taken that search further.
    fn flood(&mut self, Question { from, goal, to }: Question, most: u32) -> Option<Flood> {
        let Some(to) = to else { return Some(Flood::Enclosed) };
        let key = self.with_node(self.graph.barriers.fingerprint(), to).finish();
        let is_enough = |it: &Search| it.settled >= most || it.visit(from).is_some();
        self.run(
            key,
            goal,
            |graph| Search::back_from(to, graph),
            is_enough,
            |search, graph| match search.visit(from).filter(|visit| visit.rank <= most) {
                Some(_) => Flood::Finds(Route::along(search, from, graph)),
                None if search.is_over_within(most) => Flood::Enclosed,
                None => Flood::Spreads,
            },
        )
    }

    /// Takes a search on from where it was paid up to, and reads it once it has done enough.
    fn run<T>(
        &mut self,
        key: u64,
        goal: Vec3,
        begin: impl FnOnce(&Graph) -> Search,
        is_enough: impl Fn(&Search) -> bool,
        read: impl FnOnce(&Search, &mut Graph) -> T,
    ) -> Option<T> {
        let graph = &mut self.graph;
        let paid = graph.meter.search(key).unwrap_or(0);
        // After a rollback, the search that was kept may have gone further than is paid for.
        let is_usable = |kept: &Kept<Search>| {
            (kept.value.steps <= paid || graph.meter.account.is_none())
                && kept.barriers.share_islands(&graph.barriers)
        };
        let kept = self.searches.remove(&key).filter(is_usable);
        let mut search = kept.map_or_else(|| begin(graph), |kept| kept.value);
        graph.free_of_charge(|graph| while search.steps < paid && search.step(graph) {});
        while !is_enough(&search) && search.step(graph) {}

        let result = (!graph.meter.is_over_budget()).then(|| read(&search, graph));
        let (area, steps, is_shared) =
            (search.area.clone(), search.steps, search.forward_goal.is_none());
        let is_done = result.is_some();
        let forward_goal = search.forward_goal.as_ref().filter(|_| !is_done);
        self.lead = forward_goal.map(|forward_goal| self.graph.node(forward_goal.lead).position);
        self.graph.meter.settle_search(
            key,
            PaidSearch { steps, is_shared, is_done, ..PaidSearch::new(goal, area.clone()) },
        );
        self.area.extend(&area);
        if steps > 0 && search.ending().is_none_or(|ending| ending == Ending::Short) {
            if self.searches.len() >= KEPT_SEARCHES {
                let least = self.searches.iter().min_by_key(|(_, kept)| kept.value.steps);
                least.map(|(&key, _)| key).and_then(|key| self.searches.remove(&key));
            }
            let barriers = self.graph.barriers.clone();
            self.searches.insert(key, Kept { value: search, area, barriers });
        }
        result
    }

    fn fingerprint(&self, Question { from, goal, to }: Question) -> Fingerprint {
        let begun = self.with_node(self.graph.barriers.fingerprint(), from);
        to.map_or(begun.vector(goal), |to| self.with_node(begun, to))
    }

    /// A node counts by where it is, since its number depends on the cache.
    fn with_node(&self, fingerprint: Fingerprint, id: NodeId) -> Fingerprint {
        fingerprint.vector(self.graph.node(id).position).vector(self.graph.node(id).up)
    }
}
