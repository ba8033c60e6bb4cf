//! What a camera shows.

use crate::frame::Pose;

/// What a camera shows. It looks along its own -Z, with +Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct View {
    /// Where it is and how it is turned.
    pub pose: Pose,
    /// Its field of view from bottom to top, in degrees.
    pub fov: f32,
}

impl View {
    /// A wider field of view than this, in degrees, cannot be projected.
    pub(super) const WIDEST_FOV: f32 = 175.0;

    /// A view from `pose` with a vertical field of view of `fov` degrees.
    pub const fn new(pose: Pose, fov: f32) -> Self {
        Self { pose, fov }
    }

    /// The view a `share` of the way to `other`. The share is kept between 0 and 1.
    pub(super) fn toward(self, other: Self, share: f32) -> Self {
        if share.is_nan() || share >= 1.0 {
            return other;
        }
        let share = share.max(0.0);
        Self::new(self.pose.blend(other.pose, share), self.fov + (other.fov - self.fov) * share)
    }

    /// Whether it is finite, and near enough for sums with it to stay so.
    pub(super) fn is_finite(self) -> bool {
        (self.pose.position.length_squared() + self.fov).is_finite()
            && self.pose.rotation.is_finite()
    }
}

/// What a rig shows at the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The view.
    pub view: View,
    /// Whether it does not follow on from the last view, so that nothing should be eased or blurred
    /// between the two. Only the first shot and a teleport are cuts.
    pub cut: bool,
}
