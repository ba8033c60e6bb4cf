//! One blade, as the game sees it.

use glam::{Quat, Vec3};

use crate::frame::{Pose, rotation};

/// A blade as it stands now, in world space and without wind.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blade {
    /// Where it grows.
    pub root: Vec3,
    /// Its unit direction at rest.
    pub up: Vec3,
    /// Its unit direction now.
    pub direction: Vec3,
    /// Its length now, in metres: less than `full_height` after a cut.
    pub height: f32,
    /// Its length when fully grown, in metres.
    pub full_height: f32,
}

impl Blade {
    /// Where it ends.
    pub fn tip(&self) -> Vec3 {
        self.root + self.direction * self.height
    }

    /// The turn from its direction at rest to its direction now, in world axes. Apply it to a
    /// flower or a bush, and that tilts with the grass.
    pub fn tilt(&self) -> Quat {
        let axis = self.up.cross(self.direction);
        let halfway = 1.0 + self.up.dot(self.direction);
        rotation::normalize(Quat::from_xyzw(axis.x, axis.y, axis.z, halfway))
    }

    pub(super) fn placed(self, pose: Pose) -> Self {
        Self {
            root: pose.point(self.root),
            up: pose.vector(self.up),
            direction: pose.vector(self.direction),
            ..self
        }
    }
}

/// The unit direction of a blade that stands along `up`, under `tilt`: a vector square to that,
/// which is as long as the sine of the angle.
#[inline(always)]
pub(super) fn tilted(up: Vec3, tilt: Vec3) -> Vec3 {
    up * (1.0 - tilt.length_squared()).sqrt() + tilt
}
