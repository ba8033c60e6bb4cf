//! The settings of a trigger.

use glam::Vec3;

use crate::config::{ConfigError, choices, settings};
use crate::surface::Layers;

/// What a trigger is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum TriggerRole {
    /// It reports who enters and leaves.
    #[default]
    Zone,
    /// It also remembers who reached it first.
    Goal,
    /// It goes to whoever reaches it first, and then reports nothing more.
    Pickup,
}

choices!(TriggerRole { Zone = "zone", Goal = "goal", Pickup = "pickup" });

settings! {
    /// A volume that movers pass through: all that is within `radius` of a box. Each mover's whole
    /// move is tested, so none is too fast for it.
    pub struct Trigger {
        /// How far it reaches round its box, in metres.
        radius: f32 = 1.0 => 0.0..=1e7,
        /// The full size of its box, in metres. With zero, it is a ball.
        size: Vec3 = Vec3::ZERO,
        /// Whether it is a plain zone, a goal or a pickup.
        role: TriggerRole = TriggerRole::Zone,
        /// It sees the movers that are in one of these layers.
        layers: Layers = Layers::ALL,
    }
    check Trigger::check;
}

impl Trigger {
    /// A ball of this radius, in metres.
    pub fn sphere(radius: f32) -> Self {
        Self::default().with_radius(radius)
    }

    /// A box of this full size, in metres.
    pub fn cuboid(size: Vec3) -> Self {
        Self::sphere(0.0).with_size(size)
    }

    /// It on a node or an entity that has this `scale`. Its rounding stays round.
    #[must_use]
    pub fn scaled(self, scale: Vec3) -> Self {
        let scale = scale.abs();
        self.with_size(self.size * scale).with_radius(self.radius * scale.max_element())
    }

    fn check(&self) -> Result<(), ConfigError> {
        ConfigError::unless_finite("size", self.size)
    }
}
