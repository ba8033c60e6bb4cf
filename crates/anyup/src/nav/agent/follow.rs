//! Choosing the way to a goal: straight if it can, or else along a route.

use glam::Vec3;

use super::along::Going;
use super::board::stepping_stone;
use super::lane::Lane;
use super::{Agent, Aim, Situation};
use crate::Scratch;
use crate::nav::Status;
use crate::nav::graph::{NodeId, Sight};
use crate::nav::ground_point::GroundPoint;
use crate::nav::level::IslandId;
use crate::nav::router::Router;

/// How long it waits before it looks again for a way that it failed to find, in seconds.
const RETRY_SECONDS: f32 = 1.5;

/// It stops this many radii short of a dead end.
pub(super) const STAND_OFF: f32 = 1.5;

/// A request for a route. The same request always gives the same route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Plan {
    pub(super) from: GroundPoint,
    pub(super) to: Vec3,
    pub(super) is_shared: bool,
    /// The step last headed for.
    pub(super) step: u32,
    /// How many more seconds it is kept, however far its goal moves.
    pub(super) kept: f32,
    /// Where its route ends, if that is short of the goal.
    pub(super) dead_end: Option<Vec3>,
    /// While it is waited for: the place nearest to its goal that is known to be safe to go to.
    pub(super) lead: Option<Vec3>,
    /// Whether it only goes to the best place known so far, while the real search runs.
    pub(super) is_interim: bool,
}

impl Plan {
    fn new(from: GroundPoint, to: Vec3) -> Self {
        let (is_shared, is_interim) = (false, false);
        Self {
            from,
            to,
            is_shared,
            step: 0,
            kept: RETRY_SECONDS,
            dead_end: None,
            lead: None,
            is_interim,
        }
    }
}

/// What a point that an agent walks to is.
#[derive(Clone, Copy)]
pub(super) enum Target {
    /// The task's own goal, which it follows between thoughts.
    Goal,
    /// A place on the way, such as the dock of a ferry.
    Waypoint,
}

impl Agent {
    pub(super) fn choose_way(&mut self, goal: Vec3, now: Situation) {
        self.keep_up_with_movers(now);
        let is_whole = self.think(now, |agent, router, scratch| {
            if !agent.travel(goal, router, scratch, now) {
                agent.make_for(goal, router, scratch, now);
            }
            if !router.graph.meter.is_over_budget() {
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
            Some(stone) => self.walk_to(stone, Target::Waypoint, router, scratch, now),
            None => self.walk_to(goal, Target::Goal, router, scratch, now),
        }
        if is_elsewhere && self.island != IslandId::STILL {
            self.status = Status::Moving;
        } else if !router.graph.meter.is_over_budget() {
            self.look_for_ferry(goal, wanted, router, now);
        }
    }

    /// Aims along the way to a world `point`.
    pub(super) fn walk_to(
        &mut self,
        point: Vec3,
        target: Target,
        router: &mut Router,
        scratch: &mut Scratch,
        now: Situation,
    ) {
        let (graph, position) = (&mut router.graph, now.position());
        let point = graph.profile.confined(now.island_frame.pose.local_point(point));
        let straight = |spot: GroundPoint| match target {
            Target::Goal => Aim::Goal(spot.up),
            Target::Waypoint => Aim::Onto(spot),
        };
        let Some(here) = graph.locate(now.ground_point()).filter(|_| !graph.meter.is_over_budget())
        else {
            self.aim = straight(GroundPoint::loose(point));
            return;
        };
        let (to, mut seen) = (graph.locate_below(point), position);
        let sight = graph.trace(here, position, point, to, |passed, _| {
            seen = passed;
            true
        });
        let is_planning = self.plan.or(self.asked).is_some();
        let is_unknown = is_planning && graph.meter.clear_over_budget();
        // A clear horizon is no reason to leave a route, which may be leading out of a dead end.
        if graph.meter.is_over_budget()
            || !is_unknown && (sight == Sight::Reaches || (sight == Sight::Clear && !is_planning))
        {
            (self.aim, self.status) = (straight(graph.ground_point_at(point, to)), Status::Moving);
            self.change_obstacles(|obstacles| obstacles.forget(|_| true));
            (self.plan, self.asked) = (None, None);
            return;
        }
        let obstacles = self.obstacles;
        let going =
            self.plan.map_or(Going::Over, |plan| self.follow(plan, here, router, scratch, now));
        if going == Going::Over {
            self.plan = None;
        }
        if going != Going::Waiting {
            self.set_off(point, here, router, scratch, now);
        }
        if self.obstacles != obstacles {
            return;
        }
        let serves = |plan: Plan| plan.kept > 0.0 || plan.to.distance(point) < slack(point, now);
        if !self.aim.is_leap() && (self.asked.is_some() || !self.plan.is_some_and(serves)) {
            self.ask(point, here, router, scratch, now);
        }
        if self.asked.is_some() && self.plan.is_none() || going == Going::Waiting {
            // While it waits, it goes as far as it can see, or to where it was going.
            self.aim = match self.aim {
                Aim::Past(spot) | Aim::Onto(spot) => Aim::Onto(spot),
                Aim::Goal(_) | Aim::Hold if !is_planning => Aim::DeadEnd(GroundPoint::loose(seen)),
                Aim::DeadEnd(spot) => Aim::DeadEnd(spot),
                _ => Aim::Hold,
            };
        }
    }

    /// While it waits for a route to `point`, takes the way to the best place that is known so far.
    fn set_off(
        &mut self,
        point: Vec3,
        here: NodeId,
        router: &mut Router,
        scratch: &mut Scratch,
        now: Situation,
    ) {
        /// A place must be this many radii nearer to be worth the way.
        const GAIN: f32 = 2.5;
        let bound_for = match self.plan {
            None => now.position(),
            Some(plan) if plan.is_interim && matches!(self.aim, Aim::DeadEnd(_)) => plan.to,
            Some(_) => return,
        };
        let gains = |lead: &Vec3| {
            lead.distance(point) < bound_for.distance(point) - GAIN * now.config.radius
        };
        if let Some(lead) = self.asked.and_then(|asked| asked.lead).filter(gains) {
            let plan = Plan {
                is_interim: true,
                ..Plan::new(router.graph.node(here).ground_point(), lead)
            };
            self.follow(plan, here, router, scratch, now);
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
        // Keep the pending request while the target moves a little. Drop it if the goal has jumped.
        let is_current = |plan: &Plan| plan.to.distance(point) < now.position().distance(point);
        let plan = self.asked.take().filter(is_current).unwrap_or_else(|| {
            let is_alone = self.obstacles.iter().next().is_some();
            let shared = router.shared_goal(point, 0.5 * slack(point, now)).filter(|_| !is_alone);
            let (from, to) = (router.graph.node(here).ground_point(), shared.unwrap_or(point));
            Plan { is_shared: shared.is_some(), ..Plan::new(from, to) }
        });
        router.lead = None;
        match self.follow(plan, here, router, scratch, now) {
            Going::Along => {}
            Going::Waiting => self.asked = Some(Plan { lead: router.lead.or(plan.lead), ..plan }),
            Going::Over => {
                // It has moved on since it asked. It stands still for the next answer.
                (self.aim, self.plan) = (Aim::Hold, None);
                let has_moved = plan.from != router.graph.node(here).ground_point();
                self.asked = has_moved.then(|| Plan {
                    from: router.graph.node(here).ground_point(),
                    lead: None,
                    ..plan
                });
                self.wait = if has_moved { 0.0 } else { self.wait };
            }
        }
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
