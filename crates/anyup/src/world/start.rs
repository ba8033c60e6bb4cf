//! Where and how a mover begins.

use glam::Vec3;

use super::Result;
use super::error::{finite, finite_number};
use crate::frame::Pose;

/// Where and how a mover begins. A position or a pose is one.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Start {
    /// A walker's feet, or the centre of a racer or a prop.
    pub position: Vec3,
    /// The way that it faces, which need not be square to its up.
    pub facing: Vec3,
    /// The up of a racer or a prop. A walker stands up in the gravity that it finds.
    pub up: Vec3,
    /// Its speed along `facing`, in m/s.
    pub speed: f32,
    /// A name that no other mover has, for saves, recordings and [`find`](super::World::find).
    pub name: Option<String>,
    /// The seed of its agent's chance choices. With none, its id is.
    pub seed: Option<u64>,
}

impl Start {
    /// At rest at `position`, facing -Z.
    pub const fn at(position: Vec3) -> Self {
        Self { position, facing: Vec3::NEG_Z, up: Vec3::Y, speed: 0.0, name: None, seed: None }
    }

    /// Sets the way that it faces.
    #[must_use]
    pub fn with_facing(self, facing: Vec3) -> Self {
        Self { facing, ..self }
    }

    /// Sets its up.
    #[must_use]
    pub fn with_up(self, up: Vec3) -> Self {
        Self { up, ..self }
    }

    /// Sets its speed along its facing, in m/s.
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Has it face along `velocity`, and move at that, in m/s.
    #[must_use]
    pub fn with_velocity(self, velocity: Vec3) -> Self {
        let facing = if velocity == Vec3::ZERO { self.facing } else { velocity };
        Self { facing, speed: velocity.length(), ..self }
    }

    /// Sets its name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets its seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    pub(super) fn check(&self) -> Result<()> {
        finite("position", self.position)?;
        finite("facing", self.facing)?;
        finite("up", self.up)?;
        finite_number("speed", self.speed).map(drop)
    }
}

impl From<Vec3> for Start {
    fn from(position: Vec3) -> Self {
        Self::at(position)
    }
}

impl From<Pose> for Start {
    fn from(pose: Pose) -> Self {
        Self::at(pose.position).with_facing(pose.vector(Vec3::NEG_Z)).with_up(pose.vector(Vec3::Y))
    }
}
