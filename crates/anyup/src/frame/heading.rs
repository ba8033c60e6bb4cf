//! An up with a heading square to it.

use glam::{Mat3, Quat, Vec3};

use super::direction::{self, DEGENERATE, flatten};
use super::rotation;

/// An orientation, kept as a unit up and a unit forward at right angles.
///
/// When up changes, the heading is carried along by the least turn. It is never derived from a
/// world axis, so there is no pole at which it flips.
///
/// ```
/// use anyup::{frame::Frame, glam::Vec3};
///
/// let crate_on_top = Frame::new(Vec3::Y, Vec3::NEG_Z);
/// let crate_on_the_side = crate_on_top.stood_up(Vec3::X);
/// assert!(crate_on_the_side.forward().abs_diff_eq(Vec3::NEG_Z, 1e-6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Frame {
    up: Vec3,
    forward: Vec3,
}

impl Default for Frame {
    /// The frame of no rotation.
    fn default() -> Self {
        Self { up: Vec3::Y, forward: Vec3::NEG_Z }
    }
}

impl Frame {
    /// Stands along `up`, with `facing` made square to it. If `facing` lies along `up`, any
    /// heading serves; if `up` has no direction, it is +Y.
    #[inline]
    pub fn new(up: Vec3, facing: Vec3) -> Self {
        let up = up.normalize_or(Vec3::Y);
        let level = flatten(facing.normalize_or_zero(), up);
        let forward = match level.length_squared() {
            // A short remainder is not quite square to up, so it is flattened once more.
            length if length > DEGENERATE => flatten(level, up).normalize(),
            _ => up.any_orthonormal_vector(),
        };
        Self { up, forward }
    }

    /// The frame whose up and forward are +Y and -Z turned by `rotation`.
    pub fn from_rotation(rotation: Quat) -> Self {
        Self::default().rotated(rotation::normalize(rotation))
    }

    /// The unit up.
    #[inline]
    pub fn up(self) -> Vec3 {
        self.up
    }

    /// The unit heading.
    #[inline]
    pub fn forward(self) -> Vec3 {
        self.forward
    }

    /// The unit right-hand side.
    #[inline]
    pub fn right(self) -> Vec3 {
        self.forward.cross(self.up)
    }

    /// The rotation that takes +Y to up and -Z to forward.
    pub fn rotation(self) -> Quat {
        let axes = Mat3::from_cols(self.right(), self.up, -self.forward);
        rotation::normalize(Quat::from_mat3(&axes))
    }

    /// Stands along `up` at once, carrying the heading. An exact flip keeps the heading, and an
    /// `up` with no direction changes nothing.
    #[inline]
    #[must_use]
    pub fn stood_up(self, up: Vec3) -> Self {
        match direction::unit(up) {
            Some(up) if up != self.up => {
                let carried = direction::carry(self.forward, self.up, up);
                // Short of a flip, the heading arrives all but square to up and of unit length.
                match up.dot(self.up) > 0.0 {
                    true => Self { up, forward: flatten(carried, up).normalize() },
                    false => Self::new(up, carried),
                }
            }
            _ => self,
        }
    }

    /// Like [`stood_up`](Self::stood_up) along the unit `up`, for the course of a body that faces
    /// `yaw` radians to the left of it.
    ///
    /// In a flip the least turn could be about any axis. The course then rolls about the way that
    /// the body faces, so a runner keeps its direction in the world.
    #[inline]
    #[must_use]
    pub(crate) fn flipped_or_stood_up(self, up: Vec3, yaw: f32) -> Self {
        /// The cosine of 135°. A larger change of up is a flip.
        const FLIP: f32 = -0.707;
        match up.dot(self.up) < FLIP {
            true => Self::new(up, self.turned(yaw).forward).turned(-yaw),
            false => self.stood_up(up),
        }
    }

    /// Like [`stood_up`](Self::stood_up), but turns by at most `max_angle` radians. An exact flip
    /// rolls about the heading.
    #[must_use]
    pub fn rolled_toward(self, up: Vec3, max_angle: f32) -> Self {
        let up = up.normalize_or(self.up);
        if direction::angle(self.up, up) <= max_angle {
            return self.stood_up(up);
        }
        let axis = match self.up.cross(up) {
            axis if axis.length_squared() > DEGENERATE => axis.normalize(),
            _ if self.up.dot(up) > 0.0 => return self,
            _ => self.forward,
        };
        self.rotated(rotation::from_scaled_axis(axis * max_angle))
    }

    /// Turns the heading about up by `angle` radians; positive is to the left.
    #[inline]
    #[must_use]
    pub fn turned(self, angle: f32) -> Self {
        Self::new(self.up, direction::turn(self.forward, self.up, angle))
    }

    /// The turn about up that would face `direction`, in radians; positive is to the left.
    #[inline]
    pub fn angle_to(self, direction: Vec3) -> f32 {
        direction::signed_angle(self.forward, flatten(direction, self.up), self.up)
    }

    /// The whole frame turned by the unit `rotation`.
    #[inline]
    #[must_use]
    pub(crate) fn rotated(self, rotation: Quat) -> Self {
        Self::new(rotation::rotate(rotation, self.up), rotation::rotate(rotation, self.forward))
    }
}
