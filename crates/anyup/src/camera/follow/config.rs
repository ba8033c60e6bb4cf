//! The settings and input of a camera that follows someone on foot.

use glam::Vec3;

use crate::config::{ConfigError, settings};
use crate::surface::Layers;

/// From where a [`FollowCamera`](super::FollowCamera) looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum FollowMode {
    /// From behind and above. The player swings it round.
    #[default]
    Orbit,
    /// Through the eyes.
    FirstPerson,
    /// Along the normal of a ring. It turns to face the ring, and then only rolls.
    SideOn,
    /// Down a cube's diagonal, from far away through a long lens. The player can only turn it.
    Isometric,
}

crate::config::choices!(FollowMode { Orbit = "orbit", FirstPerson = "first_person", SideOn = "side_on", Isometric = "isometric" });

settings! {
    /// How a camera follows someone on foot. In a scene file each name starts with `camera_`.
    pub struct FollowConfig {
        /// From where it looks.
        mode: FollowMode = FollowMode::Orbit,
        /// Where it rests from the feet, in metres, in the own axes of a mover that faces the
        /// camera's heading. With none, the mode decides: in orbit, 2 m above and 5 m behind. It
        /// does nothing in first person.
        offset: Option<Vec3> = None,
        /// The field of view from bottom to top, in degrees. With none, the mode decides.
        fov: Option<f32> = None => 1.0..=170.0,
        /// How fast its up eases to that of whom it follows, per second. With zero it never rolls.
        rate: f32 = 5.0 => 0.0..=1e6,
        /// How fast it catches up with the feet, per second. Low rates hide steps and jumps.
        follow_rate: f32 = 15.0 => 0.1..=1e6,
        /// How fast it swings round behind the body, per second. With zero, only the player turns it.
        recenter_rate: f32 = 0.0 => 0.0..=1e6,
        /// Whether it comes closer when something is in the way.
        pull_in: bool = true,
        /// How fast it backs out again, per second.
        return_rate: f32 = 4.0 => 0.0..=1e6,
        /// How far it keeps from the surface, in metres. Keep it above the near plane's distance.
        clearance: f32 = 0.25 => 0.01..=1e3,
        /// It does not come closer for things thinner than this, such as poles, in metres.
        see_past: f32 = 0.25 => 0.0..=1e3,
        /// How long it takes to glide to a new mode or target, in seconds.
        blend_seconds: f32 = 0.8 => 0.0..=1e3,
        /// The layers that it keeps out of.
        layers: Layers = Layers::ALL,
    }
    check FollowConfig::check;
}

impl FollowConfig {
    pub(super) fn offset_or_usual(&self) -> Vec3 {
        self.offset.unwrap_or(match self.mode {
            FollowMode::Orbit | FollowMode::FirstPerson => Vec3::new(0.0, 2.0, 5.0),
            FollowMode::SideOn => Vec3::new(0.0, 0.0, 14.0),
            FollowMode::Isometric => Vec3::splat(18.0),
        })
    }

    pub(super) fn fov_or_usual(&self) -> f32 {
        self.fov.filter(|fov| fov.is_finite()).unwrap_or(match self.mode {
            FollowMode::Orbit => 60.0,
            FollowMode::FirstPerson => 70.0,
            FollowMode::SideOn => 45.0,
            FollowMode::Isometric => 22.0,
        })
    }

    fn check(&self) -> Result<(), ConfigError> {
        ConfigError::unless_finite("offset", self.offset.unwrap_or_default())
    }
}

settings! {
    /// How far the player turns a camera in one step.
    pub struct FollowInput {
        /// To the right, in degrees.
        yaw: f32 = 0.0,
        /// Upward, in degrees.
        pitch: f32 = 0.0,
    }
}
