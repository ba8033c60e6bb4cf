//! Cameras with an eased up of their own. They follow a pose, so they suit any mover.

mod chase;
mod follow;

pub use chase::*;
pub use follow::*;

use crate::frame::Pose;

/// What a camera shows. It looks along its own -Z, with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct View {
    /// Where it is and how it is turned.
    pub pose: Pose,
    /// Its field of view from bottom to top, in degrees.
    pub fov: f32,
}

impl View {
    /// A view from `pose` with a vertical field of view of `fov` degrees.
    pub const fn new(pose: Pose, fov: f32) -> Self {
        Self { pose, fov }
    }
}
