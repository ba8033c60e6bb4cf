//! Turning a task into a walker's input, tick by tick.
//!
//! An agent thinks a few times a second, which settles what it aims for. In the ticks between it
//! only heads for that, at almost no cost.

mod aim;
mod board;
mod dice;
mod follow;
mod ring;
mod roam;
mod unstick;

use glam::Vec3;

use super::island::Berth;
use super::mark::Mark;
use super::route::Router;
use super::task::Kind;
use super::trial::Trial;
use super::{Navigator, Status, Task};
use crate::config::Config;
use crate::frame::direction::flatten;
use crate::geometry::Aabb;
use crate::surface::BodyId;
use crate::walker::{Walker, WalkerConfig, WalkerInput};
use crate::{Context, Scratch};
use aim::Aim;
use dice::Dice;

/// The usual time between thoughts, in seconds.
const THINKING: f32 = 0.4;

/// Trials run at the game's own tick, down to this many seconds.
const FINEST_TICK: f32 = 1.0 / 120.0;

/// The mind of one walker. It is all that must be saved to replay what the walker does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Agent {
    dice: Dice,
    status: Status,
    /// Seconds until it thinks again.
    wait: f32,
    /// The body that it last stood on. Its points are in the space of that body's graph.
    ground: Option<BodyId>,
    aim: Aim,
    plan: Option<follow::Plan>,
    /// The point of a patrol that is next.
    post: u32,
    /// For how many seconds it has been trying to move and failing.
    stalled: f32,
    /// Where its capsule was a tick ago. A crowd can hold a walker back and leave its velocity as it was.
    last_center: Vec3,
}

/// An agent's walker and world in this tick.
#[derive(Clone, Copy)]
struct Situation<'a> {
    walker: &'a Walker,
    config: &'a WalkerConfig,
    navigator: &'a Navigator,
    context: &'a Context<'a>,
    berth: Berth,
}

impl Agent {
    /// An agent whose chance choices follow from `seed`. Give each agent its own.
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed), ..Self::default() }
    }

    /// How its task was going at the last tick.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The input with which `walker` goes about `task` in this tick. Call it before the walker's step.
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
        self.note_ground(walker, navigator);
        let berth = navigator.berth(self.ground, context);
        let now = Situation { walker, config, navigator, context, berth };
        self.wait -= context.dt;
        if let Some(input) = self.carry_on(now) {
            return input;
        }
        match task.kind {
            Kind::Reach(goal) => self.reach(goal, task.distance, now),
            Kind::Patrol(posts) => self.patrol(posts, task.distance, now),
            Kind::Flee(threat) => self.flee(threat, task.distance, now),
            Kind::Wander(home) => self.wander(home, task.distance, now),
        }
    }

    /// On stepping onto another island, forgets the points that it had on the last.
    fn note_ground(&mut self, walker: &Walker, navigator: &Navigator) {
        let Some(ground) = walker.ground() else { return };
        let islands = &navigator.level.islands;
        if islands.island_of(self.ground) != islands.island_of(Some(ground.body)) {
            self.rest(self.status);
        }
        self.ground = Some(ground.body);
    }

    fn reach(&mut self, goal: Vec3, distance: f32, now: Situation) -> WalkerInput {
        /// Stopping this far inside the distance leaves room for a nudge.
        const WELL_WITHIN: f32 = 0.95;
        let way = goal - now.walker.position();
        let is_beneath = matches!(self.aim, Aim::Goal { .. })
            && flatten(way, now.walker.up()).length() < distance.min(now.config.radius)
            && way.dot(now.walker.up()) > 0.0
            && way.length() < now.config.height + now.config.jump_height;
        if is_beneath {
            self.status = Status::Arrived;
            return WalkerInput::default();
        }
        if way.length() < WELL_WITHIN * distance {
            return self.rest(Status::Arrived);
        }
        if !way.is_finite() {
            return self.rest(Status::Unreachable);
        }
        if matches!(self.aim, Aim::Queue(last) if way.length() > last + now.config.radius) {
            self.wait = 0.0;
        }
        if self.is_due(now) {
            self.status = Status::Moving;
            match now.config.ring {
                Some(normal) => self.choose_way_round(goal, distance, normal, now),
                None => self.choose_way(goal, now),
            }
        }
        let input = self.head(goal, distance, now);
        self.unstick(input, Some(way.length()), now)
    }

    fn patrol(&mut self, posts: &[Vec3], distance: f32, now: Situation) -> WalkerInput {
        let Some(&post) = posts.get(self.post as usize % posts.len().max(1)) else {
            return self.rest(Status::Arrived);
        };
        let input = self.reach(post, distance, now);
        if self.status != Status::Moving {
            self.post = (self.post + 1) % posts.len() as u32;
            self.rest(self.status);
            self.status = Status::Moving;
        }
        input
    }

    /// Stands still, and thinks afresh as soon as there is something to do.
    fn rest(&mut self, status: Status) -> WalkerInput {
        *self = Self { status, wait: 0.0, aim: Aim::Hold, plan: None, stalled: 0.0, ..*self };
        WalkerInput::default()
    }

    /// Whether it is time to think. If so, the next time is set too.
    fn is_due(&mut self, now: Situation) -> bool {
        let is_due = self.wait <= 0.0 && now.walker.is_grounded() && now.config.validate().is_ok();
        if is_due {
            // Uneven, so that a crowd's thoughts spread over the ticks.
            self.wait = THINKING * (0.75 + 0.5 * self.dice.roll());
        }
        is_due
    }
}

impl Situation<'_> {
    /// The walker's feet in its graph's space.
    fn position(self) -> Vec3 {
        self.berth.pose.local_point(self.walker.position())
    }

    fn mark(self) -> Mark {
        Mark { point: self.position(), up: self.berth.pose.local_vector(self.walker.up()) }
    }

    fn with_router<T>(self, work: impl FnOnce(&mut Router, &mut Scratch) -> T) -> T {
        self.navigator.with_router(self.config, self.berth.island, work)
    }

    /// Tries a move in the world as it is now.
    fn trial<'t>(&'t self, scratch: &'t mut Scratch) -> Trial<'t> {
        /// A leap that would take the walker further, in metres, is not seen through.
        const RANGE: f32 = 40.0;
        let trial = Trial::new(self.context.surface, self.context.gravity, *self.config, scratch);
        Trial {
            tick: self.context.dt.max(FINEST_TICK),
            bounds: Aabb::around(self.walker.position(), RANGE),
            ..trial
        }
    }

    /// The walker's speed over the ground, in m/s.
    fn pace(self) -> f32 {
        self.walker.relative_velocity().length()
    }
}
