//! Turning a task into a walker's input, tick by tick.
//!
//! An agent thinks a few times a second, which settles what it aims for. In the ticks between it
//! only heads for that, and keeps clear of walls and edges.

mod aim;
mod along;
mod board;
mod bump;
mod deck;
mod ferry;
mod follow;
mod footing;
mod forecast;
mod lane;
mod movers;
mod reach;
mod roam;
#[cfg(feature = "serde")]
mod stored;
mod think;
mod unstick;
mod walls;

use std::f32::consts::TAU;

use glam::Vec3;

use super::leap::is_borne;
use super::level::IslandId;
use super::obstacle::Obstacles;
use super::task::Kind;
use super::{Navigator, Status, Task};
use crate::Context;
use crate::random::Rng;
use crate::walker::{Walker, WalkerConfig, WalkerInput};
use aim::Aim;
use think::Situation;

/// The mind of one walker. A copy is a snapshot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Agent {
    dice: Rng,
    status: Status,
    /// Seconds until it thinks again.
    wait: f32,
    /// For how many ticks it has been waiting for the navigator's budget, if it is.
    waited: Option<u32>,
    /// The island that it last stood on. Its points are in the space of that island's graph.
    island: IslandId,
    aim: Aim,
    /// The stretch ahead that is known to have no wall or edge.
    lane: Option<lane::Lane>,
    /// The route that it follows, and the one that it waits for.
    plan: Option<follow::Plan>,
    asked: Option<follow::Plan>,
    obstacles: Obstacles,
    trip: Option<ferry::Trip>,
    /// Seconds until it may look for a ferry again.
    scouting: f32,
    /// The point of a patrol that is next.
    post: u32,
    stall: unstick::Stall,
    bump: bump::Bump,
    /// Where its capsule was a tick ago. A crowd can move a walker and leave its velocity as it was.
    last_center: Vec3,
    /// For how many seconds it has been falling.
    fallen: f32,
}

impl Agent {
    /// An agent whose chance choices follow from `seed`. Give each agent its own.
    pub fn new(seed: u64) -> Self {
        Self { dice: Rng(seed), ..Self::default() }
    }

    /// How its task was going at the last tick.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The input with which `walker` goes about `task` in this tick. Call it before the walker's
    /// step. A game may add to it, as with `input.with_jump(true)`.
    pub fn steer(
        &mut self,
        task: Task,
        walker: &Walker,
        config: &WalkerConfig,
        navigator: &Navigator,
        context: &Context,
    ) -> WalkerInput {
        if !context.advances() || config.speed <= 0.0 {
            return WalkerInput::default();
        }
        let now = self.look_round(walker, config, navigator, context);
        self.count_down(context.dt);
        let input = self.carry_on(now).unwrap_or_else(|| {
            let input = self.pursue(task, now);
            self.take_care(input, now)
        });
        self.mind_fall(now);
        input
    }

    fn count_down(&mut self, dt: f32) {
        self.wait = (self.wait - dt).max(0.0);
        self.scouting = (self.scouting - dt).max(0.0);
        self.trip.iter_mut().for_each(|trip| trip.patience -= dt);
    }

    fn pursue(&mut self, task: Task, now: Situation) -> WalkerInput {
        let (radius, place) = (now.config.radius, |point| task.space.point(point));
        let size = task.target_radius.unwrap_or(0.0);
        let near = reach::Near { distance: task.distance(radius), stop: task.stop(radius), size };
        match task.kind {
            Kind::Chase(goal) | Kind::GoTo(goal) => self.reach(place(goal), near, now),
            Kind::Patrol(posts) => self.patrol(posts, task.space, near, now),
            Kind::Flee(threat) => self.flee(place(threat), near.distance, now),
            Kind::Wander(home) => self.wander(place(home), near.distance, now),
        }
    }

    /// One that is in the air has not arrived.
    fn mind_fall(&mut self, now: Situation) {
        /// Longer than the way down from a usual jump, in seconds.
        const FALL: f32 = 0.6;
        let (walker, is_leaping) = (now.walker, self.aim.is_leap());
        let sinks = !walker.is_grounded()
            && !is_borne(walker)
            && walker.relative_velocity().dot(walker.up()) < 0.0;
        self.fallen = if sinks && !is_leaping { self.fallen + now.context.dt } else { 0.0 };
        self.status = match self.status {
            _ if self.fallen > FALL => Status::Falling,
            Status::Falling => Status::Moving,
            Status::Arrived if !walker.is_grounded() && !is_borne(walker) => Status::Moving,
            status => status,
        };
    }

    /// A random unit direction that is level for `walker`.
    fn random_direction(&mut self, walker: &Walker) -> Vec3 {
        walker.frame().turned(TAU * self.dice.next_f32()).forward()
    }

    /// Stands still, and thinks afresh as soon as there is something to do.
    fn rest(&mut self, status: Status) -> WalkerInput {
        let Self { dice, island, post, last_center, fallen, .. } = *self;
        *self = Self { dice, status, island, post, last_center, fallen, ..Self::default() };
        WalkerInput::default()
    }
}
