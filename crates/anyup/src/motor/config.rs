//! What a motor is told: the capsule's size, and how to take a stride.

use glam::Vec3;

use crate::config::{ConfigError, choices, settings};
use crate::frame::direction::flatten;
use crate::surface::Layers;

/// What a walker stands along.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Up {
    /// Against gravity.
    #[default]
    Gravity,
    /// The ground's normal, so it walks up walls and across ceilings. In the air, gravity has it.
    Surface,
}

choices!(Up { Gravity = "gravity", Surface = "surface" });

/// The settings of a walker that its motor needs. Get them from
/// [`WalkerConfig::motor`](crate::walker::WalkerConfig::motor), where each is described.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MotorConfig {
    /// The radius of the capsule, in metres.
    pub radius: f32,
    /// From feet to head, in metres.
    pub height: f32,
    /// The height in a crouch, in metres.
    pub crouch_height: f32,
    /// The highest step that it walks up, in metres.
    pub step_height: f32,
    /// The steepest ground that it stands on, in degrees.
    pub max_slope: f32,
    /// How far below the feet the ground is still followed, in metres.
    pub snap_distance: f32,
    /// How fast the body rolls over after a jump in gravity, in degrees per second.
    pub roll_speed: f32,
    /// What it stands along.
    pub up: Up,
    /// The normal of a plane that it stays in.
    pub ring: Option<Vec3>,
    /// The layers that it collides with.
    pub layers: Layers,
}

impl MotorConfig {
    /// The unit normal of its [`ring`](Self::ring), or `None` if it has none or that has no
    /// direction.
    #[inline]
    pub fn ring_normal(&self) -> Option<Vec3> {
        self.ring.and_then(Vec3::try_normalize)
    }

    /// The up that it stands along in gravity whose unit up is `up`. One that clings in a ring
    /// never leans out of it.
    #[inline]
    pub(super) fn upright(&self, up: Vec3) -> Vec3 {
        match self.ring {
            Some(normal) if self.up == Up::Surface => {
                flatten(up, normal.normalize_or_zero()).normalize_or(up)
            }
            _ => up,
        }
    }

    /// The radius when it is not squashed, made usable if it is nonsense.
    #[inline]
    pub(super) fn full_radius(&self) -> f32 {
        /// A person's radius, in metres.
        const USUAL: f32 = 0.4;
        if self.radius.is_normal() { self.radius.abs() } else { USUAL }
    }

    /// The cosine of the steepest slope that it stands on: a face is ground if the dot product of
    /// its unit normal and up is at least this. It allows for rounding, and never makes a wall
    /// ground.
    #[inline]
    pub fn min_ground_cosine(&self) -> f32 {
        /// A slope of exactly `max_slope` is walkable, whatever the rounding.
        const LENIENCE: f32 = 1e-4;
        /// No ground is steeper than this cosine, about 87°: a wall is never a floor.
        const STEEPEST: f32 = 0.05;
        (libm::cosf(self.max_slope.to_radians()) - LENIENCE).max(STEEPEST)
    }

    /// The highest step that it walks up, which is never over its own head.
    #[inline]
    pub(super) fn highest_step(&self) -> f32 {
        self.step_height.min(self.height)
    }
}

settings! {
    /// How a motor takes a stride. By default it runs on the ground, and falls in the air.
    pub struct Stride {
        /// A velocity that is added to the move and is not kept, in m/s.
        drift: Vec3 = Vec3::ZERO,
        /// The share of gravity that acts on it in the air.
        gravity_scale: f32 = 1.0 => -1e3..=1e3,
        /// The speed, in m/s, beyond which gravity does not add to a fall. With none, there is no limit.
        fall_limit: Option<f32> = None => 0.0..=1e6,
        /// How fast a quicker fall slows to that limit, per second: the excess shrinks by
        /// `exp(-fall_braking * t)`.
        fall_braking: f32 = 0.0 => 0.0..=1e9,
    }
    check Stride::check;
}

impl Stride {
    fn check(&self) -> Result<(), ConfigError> {
        ConfigError::unless_finite("drift", self.drift)
    }
}
