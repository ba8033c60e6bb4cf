//! The settings of a camera that follows a ship.

use glam::Vec3;

use crate::camera::View;
use crate::config::{ConfigError, settings};
use crate::surface::Layers;

/// Where a [`ChaseCamera`](super::ChaseCamera) looks from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum ChaseMode {
    /// Behind and above the ship.
    #[default]
    Chase,
    /// Fixed to the hull.
    Cockpit,
}

crate::config::choices!(ChaseMode { Chase = "chase", Cockpit = "cockpit" });

settings! {
    /// How a [`ChaseCamera`](super::ChaseCamera) follows its ship.
    pub struct ChaseConfig {
        /// Behind the ship, or in it.
        mode: ChaseMode = ChaseMode::Chase,
        /// How fast it eases toward the ship's rotation, per second. Keep it under the hull's.
        rate: f32 = 7.0 => 0.0..=1e6,
        /// Its place from the ship's centre, in metres in the ship's own axes: above and behind it.
        offset: Vec3 = Vec3::new(0.0, 2.2, 6.0),
        /// The pilot's eye from the hull's centre, in metres in the hull's own axes.
        cockpit: Vec3 = Vec3::new(0.0, 0.4, -0.3),
        /// Its field of view at rest, from bottom to top, in degrees.
        fov: f32 = 62.0 => 1.0..=170.0,
        /// The most that speed adds to the field of view, in degrees.
        fov_gain: f32 = 36.0 => 0.0..=90.0,
        /// The speed at which half of that is added, in m/s.
        fov_speed: f32 = 120.0 => 0.1..=1e5,
        /// How far it keeps from the track and from walls, in metres.
        clearance: f32 = 0.3 => 0.0..=100.0,
        /// It does not come closer for things thinner than this, such as poles, in metres.
        see_past: f32 = 0.25 => 0.0..=1e3,
        /// How long it takes to glide to a new mode or target, in seconds.
        blend_seconds: f32 = 0.8 => 0.0..=1e3,
        /// The layers that it keeps out of.
        layers: Layers = Layers::ALL,
    }
    check offsets_are_finite;
}

fn offsets_are_finite(config: &ChaseConfig) -> Result<(), ConfigError> {
    ConfigError::unless_finite("offset", config.offset)?;
    ConfigError::unless_finite("cockpit", config.cockpit)
}

impl ChaseConfig {
    pub(super) fn fov_at(&self, speed: f32) -> f32 {
        (self.fov + self.fov_gain * speed / (speed + self.fov_speed)).min(View::WIDEST_FOV)
    }
}
