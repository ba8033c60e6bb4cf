//! Input that is written down in advance.

use std::sync::Arc;

use anyup::Context;
use anyup::camera::FollowInput;
use anyup::frame::{Frame, Pose};
use anyup::glam::{Vec2, Vec3};
use anyup::grass::Cut;
use anyup::racer::{Racer, RacerConfig};
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use serde::{Deserialize, Serialize};

/// The first tick, counted from 0, that starts at or after `seconds`.
pub(crate) fn first_tick(seconds: f64, hz: f64) -> u64 {
    /// In ticks. 0.07 s at 100 Hz is 7.000000000000001 ticks, and means 7.
    const ROUNDING: f64 = 1e-6;
    (seconds * hz - ROUNDING).ceil() as u64
}

/// What a mover is asked at each time. It has no state, so it needs no snapshot, and its clones
/// share their memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script<T> {
    held: Arc<Vec<(f64, T)>>,
    actions: Arc<Vec<(f64, Action)>>,
}

impl<T: Copy + Default> Script<T> {
    /// Holds `controls` from `seconds` on, until the next.
    pub fn hold(&mut self, seconds: f64, controls: T) {
        insert_in_order(Arc::make_mut(&mut self.held), seconds, controls);
    }

    /// Does `action` once, at `seconds`.
    pub fn act(&mut self, seconds: f64, action: Action) {
        insert_in_order(Arc::make_mut(&mut self.actions), seconds, action);
    }

    /// Whether it asks for nothing.
    pub fn is_empty(&self) -> bool {
        self.held.is_empty() && self.actions.is_empty()
    }

    /// The controls in force during `tick`, counted from 0, at `hz` ticks a second.
    pub fn controls(&self, tick: u64, hz: f64) -> T {
        let begun = self.held.partition_point(|&(at, _)| first_tick(at, hz) <= tick);
        self.held[..begun].last().map_or_else(T::default, |&(_, controls)| controls)
    }

    /// The actions of `tick`.
    pub fn actions(&self, tick: u64, hz: f64) -> impl Iterator<Item = Action> {
        let past = self.actions.partition_point(|&(at, _)| first_tick(at, hz) < tick);
        let due =
            self.actions[past..].iter().take_while(move |&&(at, _)| first_tick(at, hz) == tick);
        due.map(|&(_, action)| action)
    }

    /// Each change of the controls, with its time in seconds.
    pub fn changes(&self) -> impl Iterator<Item = (f64, T)> {
        self.held.iter().copied()
    }
}

fn insert_in_order<T>(list: &mut Vec<(f64, T)>, seconds: f64, value: T) {
    list.insert(list.partition_point(|&(at, _)| at <= seconds), (seconds, value));
}

/// All that a script can hold down for a walker: its own input, and a player's two sticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gamepad {
    /// What goes to the walker as it is.
    pub input: WalkerInput,
    /// A push to the right and up the screen, each from -1 to 1.
    pub stick: Vec2,
    /// The camera's yaw and pitch, in degrees per second.
    pub look: Vec2,
}

impl From<WalkerInput> for Gamepad {
    fn from(input: WalkerInput) -> Self {
        Self { input, ..Self::default() }
    }
}

impl Gamepad {
    /// The input of a walker whose errand asks for `steered`. The buttons still count.
    pub fn beside(self, steered: WalkerInput) -> WalkerInput {
        steered
            .with_jump(steered.jump || self.input.jump)
            .with_crouch(steered.crouch || self.input.crouch)
            .with_dash(steered.dash || self.input.dash)
    }

    /// The input of its camera in a tick of `dt` seconds.
    pub fn camera_input(self, dt: f32) -> FollowInput {
        FollowInput::default().with_yaw(self.look.x * dt).with_pitch(self.look.y * dt)
    }
}

/// Something that a game does to a mover in one tick. Vectors are in world space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Throws it with this velocity, in m/s: a spring, or a cannon.
    Launch(Vec3),
    /// Throws it, and takes away a walker's control for a while.
    KnockBack {
        /// In m/s.
        velocity: Vec3,
        /// How long it is stunned.
        seconds: f32,
    },
    /// Sets its velocity, in m/s.
    Velocity(Vec3),
    /// Puts it at this position, at rest.
    Teleport(Vec3),
    /// Cuts the grass in front of it.
    Cut {
        /// In metres.
        radius: f32,
        /// The width of the swing, in degrees.
        degrees: f32,
    },
}

impl Action {
    /// Does it to a walker, before that steps.
    #[doc(hidden)]
    pub fn on_walker(self, walker: &mut Walker, config: &WalkerConfig, context: &Context) {
        match self {
            Self::Launch(velocity) => walker.launch(velocity),
            Self::KnockBack { velocity, seconds } => walker.knock_back(velocity, seconds),
            Self::Velocity(velocity) => walker.set_velocity(velocity),
            Self::Teleport(feet) => {
                walker.teleport(feet, walker.frame().forward(), config, context)
            }
            Self::Cut { .. } => {}
        }
    }

    /// Does it to a racer, before that steps.
    #[doc(hidden)]
    pub fn on_racer(self, racer: &mut Racer, config: &RacerConfig, context: &Context) {
        match self {
            Self::Launch(velocity) | Self::KnockBack { velocity, .. } => racer.launch(velocity),
            Self::Velocity(velocity) => racer.set_velocity(velocity),
            Self::Teleport(position) => racer.teleport(position, racer.frame(), config, context),
            Self::Cut { .. } => {}
        }
    }

    /// What it cuts from every lawn, for a mover that has stepped to `pose`.
    pub fn cut(self, pose: Pose) -> Option<Cut> {
        let Self::Cut { radius, degrees } = self else { return None };
        let frame = Frame::from_rotation(pose.rotation);
        Some(Cut::arc(pose.position, frame.up(), frame.forward(), radius, degrees))
    }
}
