//! Going along a route: from corner to corner, and into its leaps.

use glam::Vec3;

use super::follow::{Plan, STAND_OFF};
use super::{Agent, Aim, Situation};
use crate::Scratch;
use crate::nav::Status;
use crate::nav::graph::{Graph, Link, NodeId, Sight};
use crate::nav::ground_point::GroundPoint;
use crate::nav::leap::Leaping;
use crate::nav::obstacle::Obstacle;
use crate::nav::route::{Ending, Route};
use crate::nav::router::Router;

/// What came of following a plan.
#[derive(PartialEq)]
pub(super) enum Going {
    Along,
    /// The budget has not allowed its route yet.
    Waiting,
    /// It is at an end, or out of sight.
    Over,
}

impl Agent {
    /// Takes up `plan` and aims along it, if it can.
    pub(super) fn follow(
        &mut self,
        plan: Plan,
        here: NodeId,
        router: &mut Router,
        scratch: &mut Scratch,
        now: Situation,
    ) -> Going {
        let before = *self;
        let from = router.graph.locate(plan.from);
        let route = from.and_then(|from| router.route(from, plan.to, plan.is_shared));
        let went =
            route.and_then(|it| self.go_along(&it, plan, here, &mut router.graph, scratch, now));
        if router.graph.meter.clear_over_budget() {
            *self = before;
            return Going::Waiting;
        }
        went.map_or(Going::Over, |()| Going::Along)
    }

    fn go_along(
        &mut self,
        route: &Route,
        plan: Plan,
        here: NodeId,
        graph: &mut Graph,
        scratch: &mut Scratch,
        now: Situation,
    ) -> Option<()> {
        let (position, last) = (now.position(), route.steps.len() - 1);
        let is_short = route.ending == Ending::Short;
        if is_short && plan.is_interim {
            return None;
        }
        // With no way round a jam, it goes back to pushing through.
        let is_jam = |obstacle| matches!(obstacle, Obstacle::Jam(_));
        if is_short && self.change_obstacles(|obstacles| obstacles.forget(is_jam)) {
            return Some(());
        }
        let first = match plan.step {
            0 => route.nearest_from(graph, position, 0),
            step => (step as usize).min(last),
        };
        let seen = route.furthest_in_sight(graph, here, position, first);
        let is_at = |index: usize, spacings: f32| {
            position.distance(graph.node(route.steps[index].node).position)
                < spacings * graph.spacing()
        };
        // A corner may hide a step that is near. The graph's walk slides round it, and so does the walker.
        let mut index = seen.max(Some(first).filter(|_| plan.step > 0 && is_at(first, 3.0)))?;
        index += usize::from(index < route.end_of_walk(index) && is_at(index, 0.7));
        let (step, is_there) = (route.steps[index], is_at(index, 1.0));
        let spot = graph.node(step.node).ground_point();
        let aim = match step.link {
            Some(link) => take_link(link, graph, scratch, now),
            None if index < last => Ok(Aim::Past(spot)),
            None if is_short || plan.is_interim => Ok(Aim::DeadEnd(inland_of(step.node, graph))),
            None if is_there => return None,
            None => Ok(Aim::Past(spot)),
        };
        self.status = if is_short { Status::Unreachable } else { Status::Moving };
        let kept = if is_short { (plan.kept - self.wait).max(0.0) } else { 0.0 };
        let step = (index + usize::from(aim.is_ok_and(|aim| aim.is_leap()))) as u32;
        self.plan = Some(Plan { step, kept, dead_end: is_short.then(|| route.end(graph)), ..plan });
        self.aim = aim.unwrap_or_default();
        match aim {
            Ok(Aim::Past(spot) | Aim::Onto(spot)) => self.think_halfway_to(spot.point, now),
            Err(obstacle) => self.avoid(obstacle),
            _ => {}
        }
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

/// A place to stand near `node`, back from any wall or brink that is beside it.
fn inland_of(node: NodeId, graph: &mut Graph) -> GroundPoint {
    let (spot, out) = (graph.node(node).ground_point(), graph.barred(node).sum::<Vec3>());
    let back = out.clamp_length_max(1.0) * (STAND_OFF * graph.profile.config.radius);
    GroundPoint { point: spot.point - back, ..spot }
}

/// Leaps at once if a trial shows that it would work from here, at this speed. If not, goes to
/// stand where the link was proven from. If it would not work from there either, it is an obstacle.
fn take_link(
    link: Link,
    graph: &mut Graph,
    scratch: &mut Scratch,
    now: Situation,
) -> Result<Aim, Obstacle> {
    /// How near to a link it begins to try, and how near to its end is on the mark, in spacings.
    const NEAR: f32 = 4.0;
    /// Within this many spacings and this share of its speed, it is at rest at the start.
    const EXACT: f32 = 0.2;
    let (position, pose, spacing) = (now.position(), now.island_frame.pose, graph.spacing());
    let (brink, end) = (graph.node(link.from).ground_point(), graph.node(link.to).position);
    if position.distance(brink.point) > NEAR * spacing {
        return Ok(Aim::Past(brink));
    }
    let is_ready =
        position.distance(link.start) < EXACT * spacing && now.pace() < EXACT * now.config.speed;
    let down = now.trial(scratch, |trial, walker| trial.leap(walker, link.leap.placed(pose)));
    let works = down.is_some_and(|down| {
        let down = GroundPoint::of(&down.walker).placed(pose.inverse());
        let mut sees_end = || {
            let node = graph.locate(down);
            node.is_some_and(|it| graph.sight(it, down.point, end, Some(link.to)) == Sight::Reaches)
        };
        let miss = down.point.distance(end);
        miss < position.distance(end) && ((is_ready && miss < 0.5 * NEAR * spacing) || sees_end())
    });
    match (works, is_ready) {
        (true, _) => Ok(Aim::Leap(link.leap, Leaping::default())),
        (false, true) => Err(Obstacle::Leaps(link.start)),
        (false, false) => Ok(Aim::Onto(GroundPoint { point: link.start, ..brink })),
    }
}
