//! A whole path at once, for drawing and for a game's own AI.

use glam::Vec3;

use super::Navigator;
use super::graph::{AgentProfile, Graph, NodeId, Sight};
use super::ground_point::GroundPoint;
use super::navigator::Client;
use super::obstacle::Obstacles;
use super::route::Ending;
use super::router::Router;
use crate::Context;
use crate::config::Config;
use crate::frame::direction::flatten;
use crate::walker::WalkerConfig;

/// A way over the ground, in world space at the tick in which it was asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    waypoints: Vec<Waypoint>,
    reaches_goal: bool,
}

/// A point of a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// Where the feet are.
    pub position: Vec3,
    /// Whether it is reached from the one before by a drop or a jump.
    pub by_air: bool,
}

impl Path {
    /// Its waypoints, near enough together for straight lines between them to follow the ground.
    /// There are none if it would begin where a walker cannot stand.
    pub fn waypoints(&self) -> &[Waypoint] {
        &self.waypoints
    }

    /// The positions of its waypoints.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.waypoints.iter().map(|waypoint| waypoint.position)
    }

    /// Whether it gets to the goal. If not, it ends at the nearest place that it can get to.
    pub fn reaches_goal(&self) -> bool {
        self.reaches_goal
    }

    /// Its length in metres, with each leap as a straight line.
    pub fn length(&self) -> f32 {
        self.points().zip(self.points().skip(1)).map(|(from, to)| from.distance(to)).sum()
    }

    fn push(&mut self, position: Vec3, by_air: bool) {
        self.waypoints.push(Waypoint { position, by_air });
    }

    /// Goes on by one stage from `position`, which is at `here`, and says where that ends.
    fn extend(&mut self, router: &mut Router, here: NodeId, goal: Vec3) -> Option<NodeId> {
        let graph = &mut router.graph;
        let to = graph.locate_below(goal);
        let position = self.waypoints.last()?.position;
        if graph.sight(here, position, goal, to) == Sight::Reaches {
            self.head_for(graph, here, goal, to);
            self.reaches_goal = true;
            return None;
        }
        let route = router.route(here, goal, false)?;
        let graph = &mut router.graph;
        let mut index = 0;
        while index + 1 < route.steps.len() {
            let (step, position) = (route.steps[index], self.waypoints.last()?.position);
            let seen = route.furthest_in_sight(graph, step.node, position, index);
            index = seen.unwrap_or(index).max(index + 1);
            let next = route.steps[index].node;
            match step.link {
                Some(_) => self.push(graph.node(next).position, true),
                None => self.head_for(graph, step.node, graph.node(next).position, Some(next)),
            }
        }
        let last = route.steps[index].node;
        if route.ending == Ending::AtGoal {
            self.head_for(graph, last, goal, to);
            self.reaches_goal = true;
        }
        (route.ending == Ending::OnTheWay).then_some(last)
    }

    /// Adds the straight way to `point`, which is at the node `to` or above it.
    fn head_for(&mut self, graph: &mut Graph, here: NodeId, point: Vec3, to: Option<NodeId>) {
        let Some(position) = self.waypoints.last().map(|last| last.position) else { return };
        graph.trace(here, position, point, to, |passed, _| {
            self.push(passed, false);
            true
        });
        let node = graph.node(to.unwrap_or(here));
        let offset = point - node.position;
        let is_aloft = offset.dot(node.up) > graph.spacing();
        self.push(if is_aloft { node.position + flatten(offset, node.up) } else { point }, false);
    }
}

impl Navigator {
    /// The path that a walker would take from the ground at or under `from` to that at or under
    /// `to`. It stays on bodies that move together, and is found at once, whatever the budget.
    pub fn path(&self, config: &WalkerConfig, from: Vec3, to: Vec3, context: &Context) -> Path {
        let mut path = Path::default();
        if config.validate().is_err() || !to.is_finite() {
            return path;
        }
        let island_frame = self.island_frame_under(from, config.layers, context);
        let (from, to) = (island_frame.pose.local_point(from), island_frame.pose.local_point(to));
        let profile = AgentProfile::of_agent(config, from, island_frame.pose);
        let client = Client {
            island: island_frame.island,
            profile,
            obstacles: Obstacles::default(),
            waited: None,
        };
        self.with_router(client, |router, _| {
            let beside = router.graph.locate(GroundPoint::loose(from));
            let mut here = beside.or_else(|| router.graph.locate_below(from));
            let start = here.map(|here| beside.map_or(router.graph.node(here).position, |_| from));
            start.into_iter().for_each(|start| path.push(start, false));
            while let Some(node) = here {
                here = path.extend(router, node, to);
            }
        });
        for waypoint in &mut path.waypoints {
            waypoint.position = island_frame.pose.point(waypoint.position);
        }
        path
    }
}
