//! What a mover of any kind is asked, and what is done to it.

use glam::Vec3;

use super::Result;
use super::error::{finite, finite_number};
use crate::config::{Config, ConfigError, Value};
use crate::frame::{Frame, Pose};
use crate::grass::Cut;
use crate::prop::PropEvents;
use crate::race::RaceEvents;
use crate::racer::{RacerEvents, RacerInput};
use crate::walker::{WalkerEvents, WalkerInput};

/// What a mover is asked in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Input {
    /// For a walker.
    Walker(WalkerInput),
    /// For a racer.
    Racer(RacerInput),
    /// For a prop, which takes none.
    Prop,
}

/// What happened to a mover in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Events {
    /// To a walker.
    Walker(WalkerEvents),
    /// To a racer, on the track and in the race.
    Racer(RacerEvents, RaceEvents),
    /// To a prop.
    Prop(PropEvents),
}

/// Something that a game does to a mover in one tick. Vectors are in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Action {
    /// Throws it with this velocity, in m/s: a spring, or a cannon.
    Launch(Vec3),
    /// Throws it, and takes away its control for a while.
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
    /// Adds to its velocity, in m/s. A walker stays in control.
    Shove(Vec3),
    /// Makes its speed along this velocity equal to it, in m/s, as after a stomp. A walker gets its
    /// air jumps back.
    Bounce(Vec3),
    /// Speeds it up by this many m/s² during the tick.
    Accelerate(Vec3),
    /// Moves a walker at this velocity during the tick, on top of its own move: root motion, or wind.
    Drift(Vec3),
}

impl From<WalkerInput> for Input {
    fn from(input: WalkerInput) -> Self {
        Self::Walker(input)
    }
}

impl From<RacerInput> for Input {
    fn from(input: RacerInput) -> Self {
        Self::Racer(input)
    }
}

impl Input {
    /// A stick that is past its end is clamped by the step, so only what is not finite is refused.
    pub(super) fn check(&self) -> Result<()> {
        fn all_finite(input: &impl Config) -> Result<()> {
            let is_finite = |value: &Value| match value {
                Value::Number(number) => number.is_finite(),
                Value::Vector(vector) => vector.is_finite(),
                _ => true,
            };
            match input
                .validate()
                .err()
                .and_then(|_| input.changes().find(|(_, it)| !is_finite(it)))
            {
                Some((name, value)) => {
                    Err(ConfigError::new(name, format!("must be finite, but is {value}")).into())
                }
                None => Ok(()),
            }
        }
        match self {
            Self::Walker(input) => all_finite(input),
            Self::Racer(input) => all_finite(input),
            Self::Prop => Ok(()),
        }
    }
}

impl Action {
    /// What it cuts from every lawn, for a mover that has stepped to `pose`.
    pub fn cut(self, pose: Pose) -> Option<Cut> {
        let Self::Cut { radius, degrees } = self else { return None };
        let frame = Frame::from_rotation(pose.rotation);
        Some(Cut::arc(pose.position, frame.up(), frame.forward(), radius, degrees))
    }

    pub(super) fn check(self) -> Result<()> {
        match self {
            Self::Launch(velocity) | Self::Velocity(velocity) => _ = finite("velocity", velocity)?,
            Self::Shove(velocity) | Self::Bounce(velocity) | Self::Drift(velocity) => {
                finite("velocity", velocity)?;
            }
            Self::Accelerate(acceleration) => _ = finite("acceleration", acceleration)?,
            Self::KnockBack { velocity, seconds } => {
                finite("velocity", velocity)?;
                finite_number("seconds", seconds)?;
            }
            Self::Teleport(position) => _ = finite("position", position)?,
            Self::Cut { radius, degrees } => {
                finite_number("radius", radius)?;
                finite_number("degrees", degrees)?;
            }
        }
        Ok(())
    }
}
