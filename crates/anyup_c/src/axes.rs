//! Between the caller's axes and units, and anyup's.

use anyup::config::{ConfigError, Setting, Unit, Value};
use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::glam::{Quat, Vec3};

use crate::call::Result;
use crate::pointers::choice;

/// The axes and units of a world. A mover faces the forward axis, and stands along the up axis.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyupAxes {
    /// Right-handed, in metres: +X is right, +Y up and -Z forward. Fronts run anticlockwise.
    Gltf = 0,
    /// Left-handed, in metres: +X is right, +Y up and +Z forward. Fronts run clockwise.
    Unity = 1,
    /// Left-handed, in centimetres: +X is forward, +Y right and +Z up. Fronts run anticlockwise.
    Unreal = 2,
}

/// A point or a direction.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AnyupVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A rotation, as a unit quaternion.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnyupQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// A position and a rotation.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnyupPose {
    pub position: AnyupVec3,
    pub rotation: AnyupQuat,
}

/// All that is within `radius` of the line from `start` to `end`. With the two alike, it is a ball.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnyupCapsule {
    pub start: AnyupVec3,
    pub end: AnyupVec3,
    pub radius: f32,
}

impl AnyupPose {
    pub(crate) const IDENTITY: Self = Self {
        position: AnyupVec3 { x: 0.0, y: 0.0, z: 0.0 },
        rotation: AnyupQuat { x: 0.0, y: 0.0, z: 0.0, w: 1.0 },
    };
}

/// A method named `*_in` takes a value to anyup's axes, and one named `*_out` to the caller's.
impl AnyupAxes {
    pub(crate) fn of(axes: i32) -> Result<Self> {
        choice(&[Self::Gltf, Self::Unity, Self::Unreal], axes, "AnyupAxes")
    }

    /// How many of its units make a metre.
    fn per_metre(self) -> f32 {
        if self == Self::Unreal { 100.0 } else { 1.0 }
    }

    /// What an axis of rotation is multiplied by, beyond what a direction is.
    fn handedness(self) -> f32 {
        if self == Self::Gltf { 1.0 } else { -1.0 }
    }

    /// Whether the corners of a triangle run the other way round than anyup's.
    pub(crate) fn winds_clockwise(self) -> bool {
        self == Self::Unity
    }

    // A sign is changed by taking from zero, so that no zero turns negative.
    pub(crate) fn direction_in(self, AnyupVec3 { x, y, z }: AnyupVec3) -> Vec3 {
        match self {
            Self::Gltf => Vec3::new(x, y, z),
            Self::Unity => Vec3::new(x, y, 0.0 - z),
            Self::Unreal => Vec3::new(y, z, 0.0 - x),
        }
    }

    pub(crate) fn direction_out(self, Vec3 { x, y, z }: Vec3) -> AnyupVec3 {
        match self {
            Self::Gltf => AnyupVec3 { x, y, z },
            Self::Unity => AnyupVec3 { x, y, z: 0.0 - z },
            Self::Unreal => AnyupVec3 { x: 0.0 - z, y: x, z: y },
        }
    }

    /// For a point, a velocity or an acceleration, which must be finite.
    pub(crate) fn vector_in(self, vector: AnyupVec3, name: &'static str) -> Result<Vec3> {
        let AnyupVec3 { x, y, z } = vector;
        [x, y, z].into_iter().try_for_each(|part| finite(part, name).map(drop))?;
        Ok(self.direction_in(vector) / self.per_metre())
    }

    /// For a direction of any length, which must be finite.
    pub(crate) fn heading_in(self, direction: AnyupVec3, name: &'static str) -> Result<Vec3> {
        self.vector_in(direction, name).map(|_| self.direction_in(direction))
    }

    pub(crate) fn points_in(self, points: &[AnyupVec3], name: &'static str) -> Result<Vec<Vec3>> {
        points.iter().map(|&point| self.vector_in(point, name)).collect()
    }

    pub(crate) fn vector_out(self, vector: Vec3) -> AnyupVec3 {
        self.direction_out(vector * self.per_metre())
    }

    /// For a length or a speed, which must be finite.
    pub(crate) fn length_in(self, length: f32, name: &'static str) -> Result<f32> {
        Ok(finite(length, name)? / self.per_metre())
    }

    /// For how far to look, which may be infinite.
    pub(crate) fn reach_in(self, reach: f32, name: &'static str) -> Result<f32> {
        match reach >= 0.0 {
            true => Ok(reach / self.per_metre()),
            false => {
                Err(ConfigError::new(name, format!("must be 0 or more, but is {reach}")).into())
            }
        }
    }

    /// For a radius, say, which must be finite and 0 or more.
    pub(crate) fn size_in(self, size: f32, name: &'static str) -> Result<f32> {
        finite(self.reach_in(size, name)?, name)
    }

    pub(crate) fn length_out(self, metres: f32) -> f32 {
        metres * self.per_metre()
    }

    /// The world checks what comes of it.
    pub(crate) fn rotation_in(self, AnyupQuat { x, y, z, w }: AnyupQuat) -> Quat {
        let axis = self.direction_in(AnyupVec3 { x, y, z }) * self.handedness() + 0.0;
        Quat::from_xyzw(axis.x, axis.y, axis.z, w)
    }

    pub(crate) fn pose_in(self, pose: AnyupPose) -> Result<Pose> {
        let rotation = self.rotation_in(pose.rotation);
        Ok(Pose::new(self.vector_in(pose.position, "position")?, rotation).checked()?)
    }

    pub(crate) fn pose_out(self, Pose { position, rotation }: Pose) -> AnyupPose {
        let AnyupVec3 { x, y, z } = self.direction_out(rotation.xyz() * self.handedness());
        AnyupPose {
            position: self.vector_out(position),
            rotation: AnyupQuat { x, y, z, w: rotation.w },
        }
    }

    pub(crate) fn capsule_in(self, capsule: AnyupCapsule) -> Result<Capsule> {
        let radius = self.size_in(capsule.radius, "radius")?;
        Ok(Capsule::new(
            self.vector_in(capsule.start, "start")?,
            self.vector_in(capsule.end, "end")?,
            radius,
        ))
    }

    /// What a value of `setting` is multiplied by on its way out.
    pub(crate) fn factor(self, setting: &Setting) -> f64 {
        let per_metre = f64::from(self.per_metre());
        match setting.unit().map_or(0, Unit::length_power) {
            1 => per_metre,
            -2 => 1.0 / (per_metre * per_metre),
            _ => 1.0,
        }
    }

    /// What a vector of `setting` is multiplied by, either way.
    fn sign(self, setting: &Setting) -> f32 {
        if setting.unit() == Some(Unit::DegreesPerSecond) { self.handedness() } else { 1.0 }
    }

    /// A vector has been through [`direction_in`](Self::direction_in) already.
    pub(crate) fn setting_in(self, setting: &Setting, value: Value) -> Value {
        match value {
            Value::Number(number) => Value::Number(number / self.factor(setting)),
            Value::Vector(vector) => {
                Value::Vector(vector * self.sign(setting) / self.factor(setting) as f32 + 0.0)
            }
            other => other,
        }
    }

    /// A vector is yet to go through [`direction_out`](Self::direction_out).
    pub(crate) fn setting_out(self, setting: &Setting, value: Value) -> Value {
        match value {
            Value::Number(number) => Value::Number(number * self.factor(setting)),
            Value::Vector(vector) => {
                Value::Vector(vector * self.sign(setting) * self.factor(setting) as f32 + 0.0)
            }
            other => other,
        }
    }
}

pub(crate) fn finite(number: f32, name: &'static str) -> Result<f32> {
    match number.is_finite() {
        true => Ok(number),
        false => Err(ConfigError::new(name, format!("must be finite, but is {number}")).into()),
    }
}
