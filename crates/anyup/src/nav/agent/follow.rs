//! Choosing the way to a goal: straight if it can, or else along a route.

use glam::Vec3;

use super::board::stepping_stone;
use super::footing::Lane;
use super::{Agent, Aim, Situation};
use crate::Scratch;
use crate::nav::Status;
use crate::nav::graph::{Graph, Link, NodeId, Sight};
use crate::nav::leap::Leaping;
use crate::nav::level::IslandId;
use crate::nav::mark::Mark;
use crate::nav::obstacle::Obstacle;
use crate::nav::route::{Ending, Route};
use crate::nav::router::Router;

/// How long it waits before it looks again for a way that it failed to find, in seconds.
const SULK: f32 = 1.5;

/// It stops this many radii short of a dead end.
const STAND_OFF: f32 = 1.5;

/// A question to which the navigator gives the same route every time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Plan {
    pub(super) from: Mark,
    pub(super) to: Vec3,
    pub(super) is_shared: bool,
    /// The step last headed for.
    pub(super) step: u32,
    /// How many more seconds it is kept, however far its goal moves.
    pub(super) kept: f32,
    /// Where its route ends, if that is short of the goal.
    pub(super) dead_end: Option<Vec3>,
}

/// What came of following a plan.
#[derive(PartialEq)]
enum Going {
    Along,
    /// The budget has not allowed its route yet.
    Waiting,
    /// It is at an end, or out of sight.
    Over,
}

impl Agent {
    pub(super) fn choose_way(&mut self, goal: Vec3, now: Situation) {
        self.keep_up_with_movers(now);
        let is_whole = self.think(now, |agent, router, scratch| {
            if !agent.travel(goal, router, scratch, now) {
                agent.make_for(goal, router, scratch, now);
            }
            if !router.graph.meter.is_starved() {
                agent.lane =
                    Lane::toward(agent.waypoint(now).unwrap_or(goal), &mut router.graph, now);
            }
        });
        // Until it knows better, it sets off in a straight line.
        if !is_whole
            && self.aim == Aim::Hold
            && self.plan.or(self.asked).is_none()
            && self.trip.is_none()
        {
            self.aim = Aim::Goal(Vec3::ZERO);
        }
    }

    fn make_for(&mut self, goal: Vec3, router: &mut Router, scratch: &mut Scratch, now: Situation) {
        let wanted = now.island_under(goal);
        let is_elsewhere = wanted != self.island;
        let dead_end = self.plan.and_then(|plan| plan.dead_end);
        let is_stuck = dead_end.is_some_and(|end| is_beside(end, now));
        if (is_elsewhere || is_stuck) && self.cross_toward(goal, wanted, scratch, now) {
            return;
        }
        match stepping_stone(goal, wanted, now) {
            Some(stone) => self.walk_to(stone, false, router, scratch, now),
            None => self.walk_to(goal, true, router, scratch, now),
        }
        if is_elsewhere && self.island != IslandId::STILL {
            self.status = Status::Moving;
        } else if !router.graph.meter.is_starved() {
            self.look_for_ferry(goal, wanted, router, now);
        }
    }

    /// Aims along the way to a world `point`, which may be the task's own goal.
    pub(super) fn walk_to(
        &mut self,
        point: Vec3,
        is_goal: bool,
        router: &mut Router,
        scratch: &mut Scratch,
        now: Situation,
    ) {
        let (graph, position) = (&mut router.graph, now.position());
        let point = graph.build.confined(now.berth.pose.local_point(point));
        let straight = |mark: Mark| if is_goal { Aim::Goal(mark.up) } else { Aim::Onto(mark) };
        let Some(here) = graph.locate(now.mark()).filter(|_| !graph.meter.is_starved()) else {
            self.aim = straight(Mark::loose(point));
            return;
        };
        let (to, mut seen) = (graph.locate_below(point), position);
        let sight = graph.trace(here, position, point, to, |passed, _| {
            seen = passed;
            true
        });
        let is_planning = self.plan.or(self.asked).is_some();
        let is_unknown = is_planning && graph.meter.recover();
        // A clear horizon is no reason to leave a route, which may be leading out of a dead end.
        if graph.meter.is_starved()
            || !is_unknown && (sight == Sight::Reaches || (sight == Sight::Clear && !is_planning))
        {
            (self.aim, self.status) = (straight(graph.mark_at(point, to)), Status::Moving);
            self.change_obstacles(|obstacles| obstacles.forget(|_| true));
            (self.plan, self.asked) = (None, None);
            return;
        }
        let obstacles = self.obstacles;
        let going =
            self.plan.map_or(Going::Over, |plan| self.follow(plan, here, router, scratch, now));
        if self.obstacles != obstacles {
            return;
        }
        if going == Going::Over {
            self.plan = None;
        }
        let is_near_goal = |plan: Plan| plan.to.distance(point) < slack(point, now);
        if !self.aim.is_leap() && !self.plan.is_some_and(|it| it.kept > 0.0 || is_near_goal(it)) {
            self.ask(point, here, router, scratch, now);
        }
        if self.asked.is_some() && self.plan.is_none() || going == Going::Waiting {
            // While it waits, it goes as far as it can see, or to where it was going.
            self.aim = match self.aim {
                Aim::Past(mark) | Aim::Onto(mark) => Aim::Onto(mark),
                Aim::Goal(_) | Aim::Hold if !is_planning => Aim::DeadEnd(Mark::loose(seen)),
                Aim::DeadEnd(mark) => Aim::DeadEnd(mark),
                _ => Aim::Hold,
            };
        }
    }

    /// Asks for a route to `point` unless it has already, and takes that up once it comes.
    fn ask(
        &mut self,
        point: Vec3,
        here: NodeId,
        router: &mut Router,
        scratch: &mut Scratch,
        now: Situation,
    ) {
        let plan = self.asked.take().unwrap_or_else(|| {
            let is_alone = self.obstacles.iter().next().is_some();
            let shared = router.shared_goal(point, 0.5 * slack(point, now)).filter(|_| !is_alone);
            let (from, to) = (router.graph.node(here).mark(), shared.unwrap_or(point));
            Plan { from, to, is_shared: shared.is_some(), step: 0, kept: SULK, dead_end: None }
        });
        match self.follow(plan, here, router, scratch, now) {
            Going::Along => {}
            Going::Waiting => self.asked = Some(plan),
            Going::Over => {
                // It has moved on since it asked. It stands still for the next answer.
                (self.aim, self.plan) = (Aim::Hold, None);
                let has_moved = plan.from != router.graph.node(here).mark();
                self.asked =
                    has_moved.then(|| Plan { from: router.graph.node(here).mark(), ..plan });
                self.wait = if has_moved { 0.0 } else { self.wait };
            }
        }
    }

    /// Takes up `plan` and aims along it, if it can.
    fn follow(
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
        if router.graph.meter.recover() {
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
        let mark = graph.node(step.node).mark();
        let aim = match step.link {
            Some(link) => take_link(link, graph, scratch, now),
            None if index < last => Ok(Aim::Past(mark)),
            None if is_short => Ok(Aim::DeadEnd(inland_of(step.node, graph))),
            None if is_there => return None,
            None => Ok(Aim::Past(mark)),
        };
        self.status = if is_short { Status::Unreachable } else { Status::Moving };
        let kept = if is_short { (plan.kept - self.wait).max(0.0) } else { 0.0 };
        let step = (index + usize::from(aim.is_ok_and(|aim| aim.is_leap()))) as u32;
        self.plan = Some(Plan { step, kept, dead_end: is_short.then(|| route.end(graph)), ..plan });
        self.aim = aim.unwrap_or_default();
        match aim {
            Ok(Aim::Past(mark) | Aim::Onto(mark)) => self.think_halfway_to(mark.point, now),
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

/// How far a goal at this `point` of the graph may move before its route is dropped, in metres.
pub(super) fn slack(point: Vec3, now: Situation) -> f32 {
    /// The share of the distance to it.
    const DRIFT: f32 = 0.2;
    (DRIFT * now.position().distance(point)).max(2.5 * now.config.radius)
}

fn is_beside(point: Vec3, now: Situation) -> bool {
    now.position().distance(point) < 2.0 * STAND_OFF * now.config.radius
}

/// A place to stand near `node`, back from any wall or brink that is beside it.
fn inland_of(node: NodeId, graph: &mut Graph) -> Mark {
    let (mark, out) = (graph.node(node).mark(), graph.barred(node).sum::<Vec3>());
    let back = out.clamp_length_max(1.0) * (STAND_OFF * graph.build.config.radius);
    Mark { point: mark.point - back, ..mark }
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
    let (position, pose, spacing) = (now.position(), now.berth.pose, graph.spacing());
    let (brink, end) = (graph.node(link.from).mark(), graph.node(link.to).position);
    if position.distance(brink.point) > NEAR * spacing {
        return Ok(Aim::Past(brink));
    }
    let is_ready =
        position.distance(link.start) < EXACT * spacing && now.pace() < EXACT * now.config.speed;
    let down = now.trial(scratch, |trial, walker| trial.leap(walker, link.leap.placed(pose)));
    let works = down.is_some_and(|down| {
        let down = Mark::of(&down.walker).placed(pose.inverse());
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
        (false, false) => Ok(Aim::Onto(Mark { point: link.start, ..brink })),
    }
}
