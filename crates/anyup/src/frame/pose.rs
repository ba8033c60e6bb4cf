//! Where a rigid body is, and how it moved in a tick.

use glam::{Quat, Vec3};

use super::rotation::{self, compose, rotate};
use crate::config::ConfigError;

/// A position and a rotation. Scale is not part of it: that is baked into shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
pub struct Pose {
    /// The origin, in metres.
    pub position: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
}

impl Pose {
    /// At the origin and unturned.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// At `position`, turned by the unit `rotation`.
    pub const fn new(position: Vec3, rotation: Quat) -> Self {
        Self { position, rotation }
    }

    /// At `position`, unturned.
    pub const fn at(position: Vec3) -> Self {
        Self::new(position, Quat::IDENTITY)
    }

    /// It with a unit rotation, unless it is not finite. One that has that already keeps its bits.
    pub fn checked(self) -> Result<Self, ConfigError> {
        /// A squared length that is off by more than this is more than rounding.
        const ROUNDING: f32 = 1e-5;
        ConfigError::unless_finite("position", self.position)?;
        match self.rotation.to_array().iter().map(|part| part * part).sum::<f32>() {
            squared if (squared - 1.0).abs() < ROUNDING => Ok(self),
            squared if squared.is_normal() => {
                Ok(Self::new(self.position, rotation::normalize(self.rotation)))
            }
            _ => Err(ConfigError::new(
                "rotation",
                format!("must be a unit quaternion, but is {}", self.rotation),
            )),
        }
    }

    /// A local point in world space.
    #[inline]
    pub fn point(self, local: Vec3) -> Vec3 {
        self.position + self.vector(local)
    }

    /// A local vector in world space.
    #[inline]
    pub fn vector(self, local: Vec3) -> Vec3 {
        rotate(self.rotation, local)
    }

    /// A world point in local space.
    #[inline]
    pub fn local_point(self, world: Vec3) -> Vec3 {
        self.local_vector(world - self.position)
    }

    /// A world vector in local space.
    #[inline]
    pub fn local_vector(self, world: Vec3) -> Vec3 {
        rotate(self.rotation.conjugate(), world)
    }

    /// A local pose in world space.
    #[must_use]
    pub fn pose(self, local: Self) -> Self {
        let rotation = rotation::normalize(compose(self.rotation, local.rotation));
        Self::new(self.point(local.position), rotation)
    }

    /// The pose that takes world space to local space.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self::new(self.local_vector(-self.position), self.rotation.conjugate())
    }

    /// Turned about its own origin: about the world `axis`, by that vector's length in radians.
    #[must_use]
    pub fn spun(self, axis: Vec3) -> Self {
        let rotation = compose(rotation::from_scaled_axis(axis), self.rotation);
        Self::new(self.position, rotation::normalize(rotation))
    }

    /// The pose a `share` (0 to 1) of the way to `other`.
    #[must_use]
    pub fn blend(self, other: Self, share: f32) -> Self {
        Self::new(
            self.position + (other.position - self.position) * share,
            rotation::slerp(self.rotation, other.rotation, share),
        )
    }
}

/// A body's pose at the last tick and now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Motion {
    /// At the end of the last tick.
    pub before: Pose,
    /// At the end of this tick.
    pub now: Pose,
}

impl Motion {
    /// A move from `before` to `now` in one tick.
    pub const fn new(before: Pose, now: Pose) -> Self {
        Self { before, now }
    }

    /// At rest at `pose`.
    pub const fn still(pose: Pose) -> Self {
        Self::new(pose, pose)
    }

    /// Whether the body stayed where it was.
    #[inline]
    pub fn is_still(self) -> bool {
        self.before == self.now
    }

    /// Where a world point that was fixed to the body is now. Unlike a step along the point's
    /// velocity, this does not drift outward on a turntable.
    #[inline]
    pub fn carry(self, point: Vec3) -> Vec3 {
        if self.is_still() { point } else { self.now.point(self.before.local_point(point)) }
    }

    /// How the body turned, in world axes.
    pub fn turn(self) -> Quat {
        rotation::normalize(compose(self.now.rotation, self.before.rotation.conjugate()))
    }

    /// The velocity, in m/s, of the body's point that is now at `point`, for a tick of `dt` seconds.
    /// In a tick of no length it is zero.
    #[inline]
    pub fn velocity_at(self, point: Vec3, dt: f32) -> Vec3 {
        if !self.is_still() && dt > 0.0 { self.moving_velocity_at(point, dt) } else { Vec3::ZERO }
    }

    fn moving_velocity_at(self, point: Vec3, dt: f32) -> Vec3 {
        let swing = rotation::to_scaled_axis(self.turn()).cross(point - self.now.position);
        (self.now.position - self.before.position + swing) / dt
    }
}
