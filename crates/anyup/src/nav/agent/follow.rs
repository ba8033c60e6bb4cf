//! Choosing the way to a goal: straight if it can, or else along a route.

use glam::Vec3;

use super::board::stepping_stone;
use super::{Agent, Aim, Situation};
use crate::Scratch;
use crate::nav::Status;
use crate::nav::graph::{Graph, Link, NodeId, Sight};
use crate::nav::leap::Leaping;
use crate::nav::mark::Mark;
use crate::nav::route::{Ending, Route, Router};

/// A route is kept until its goal has moved by this share of the distance to it.
const DRIFT: f32 = 0.2;

/// How long it waits before it looks again for a way that it failed to find, in seconds.
const SULK: f32 = 1.5;

/// The two ends of a route, from which the navigator gives the same route every time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Plan {
    from: Mark,
    to: Vec3,
    /// The step last headed for.
    step: u32,
    /// How many more seconds it is kept, however far its goal moves.
    kept: f32,
}

impl Agent {
    pub(super) fn choose_way(&mut self, goal: Vec3, now: Situation) {
        if self.try_boarding(goal, now) {
            return;
        }
        let goal = stepping_stone(goal, now).unwrap_or(goal);
        let (position, goal) = (now.position(), now.berth.pose.local_point(goal));
        now.with_router(|router, scratch| {
            let graph = &mut router.graph;
            let Some(here) = graph.locate(now.mark()) else {
                self.aim = Aim::Goal { up: Vec3::ZERO };
                return;
            };
            let to = graph.locate_below(goal);
            let sight = graph.sight(here, position, goal, to);
            // A clear horizon is no reason to leave a route, which may be leading out of a dead end.
            if sight == Sight::Reaches || (sight == Sight::Clear && self.plan.is_none()) {
                (self.aim, self.plan) = (Aim::Goal { up: graph.mark_at(goal, to).up }, None);
                return;
            }
            let slack = (DRIFT * position.distance(goal)).max(2.0 * graph.spacing());
            let kept =
                self.plan.take().filter(|plan| plan.kept > 0.0 || plan.to.distance(goal) < slack);
            let fresh = Plan { from: graph.node(here).mark(), to: goal, step: 0, kept: SULK };
            self.aim = Aim::Hold;
            for plan in kept.into_iter().chain([fresh]) {
                if self.follow(plan, here, router, scratch, now).is_some() {
                    break;
                }
            }
        });
    }

    /// Takes up `plan` and aims along it, unless it is over or out of sight.
    fn follow(
        &mut self,
        plan: Plan,
        here: NodeId,
        router: &mut Router,
        scratch: &mut Scratch,
        now: Situation,
    ) -> Option<()> {
        let from = router.graph.locate(plan.from)?;
        let route = router.route(from, plan.to);
        let (graph, position) = (&mut router.graph, now.position());
        let first = (plan.step as usize).min(route.steps.len() - 1);
        let mut index = route.furthest_in_sight(graph, here, position, first)?;
        let step = route.steps[index];
        let mark = graph.node(step.node).mark();
        let is_last = index + 1 == route.steps.len();
        let is_there = position.distance(mark.point) < graph.spacing();
        self.aim = match step.link {
            Some(link) => take_link(link, graph, scratch, now),
            None if is_last && is_there && route.ending != Ending::Short => return None,
            None if is_last && is_there => Aim::Hold,
            None if is_delicate(&route, index, graph) => Aim::Onto(mark),
            None => Aim::Past(mark),
        };
        match self.aim {
            Aim::Leap(..) => index += 1,
            Aim::Past(mark) | Aim::Onto(mark) => self.think_halfway_to(mark.point, now),
            _ => {}
        }
        let is_short = route.ending == Ending::Short;
        self.status = if is_short { Status::Unreachable } else { Status::Moving };
        let kept = if is_short { plan.kept - self.wait } else { 0.0 };
        self.plan = Some(Plan { step: index as u32, kept, ..plan });
        Some(())
    }

    /// So that it rounds a corner before it gets there.
    fn think_halfway_to(&mut self, point: Vec3, now: Situation) {
        /// Thinking more often than this, in seconds, gains nothing.
        const SOONEST: f32 = 0.04;
        let seconds = now.position().distance(point) / now.config.speed;
        self.wait = self.wait.min((0.5 * seconds).max(SOONEST));
    }
}

/// Whether running past a step could take the walker over an edge, or past where it should stop.
fn is_delicate(route: &Route, index: usize, graph: &mut Graph) -> bool {
    match index + 1 == route.steps.len() {
        true => route.ending == Ending::Short,
        false => graph.is_rim(route.steps[index].node),
    }
}

/// Leaps at once if a trial shows that it would work from here, at this speed. If not, goes to
/// stand where the link was proven from.
fn take_link(link: Link, graph: &mut Graph, scratch: &mut Scratch, now: Situation) -> Aim {
    /// How near to a link it begins to try, in spacings.
    const NEAR: f32 = 4.0;
    /// Within this many spacings and this share of its speed, it is at rest at the start.
    const EXACT: f32 = 0.2;
    let (position, pose) = (now.position(), now.berth.pose);
    let brink = graph.node(link.from).mark();
    if position.distance(brink.point) > NEAR * graph.spacing() {
        return Aim::Past(brink);
    }
    let is_ready = position.distance(link.start) < EXACT * graph.spacing()
        && now.pace() < EXACT * now.config.speed;
    let mut works = || {
        let down = now.trial(scratch).leap(*now.walker, link.leap.placed(pose))?;
        let down = Mark::of(&down.walker).placed(pose.inverse());
        let landing = down.point;
        let (node, end) = (graph.locate(down)?, graph.node(link.to).position);
        let gains = landing.distance(end) < position.distance(end);
        Some(gains && graph.sight(node, landing, end, Some(link.to)) == Sight::Reaches)
    };
    match is_ready || works() == Some(true) {
        true => Aim::Leap(link.leap, Leaping::default()),
        false => Aim::Onto(Mark { point: link.start, ..brink }),
    }
}
