//! An entity's local space, split into a rigid pose and the rest.

use anyup::frame::Pose;
use bevy::prelude::*;

/// A rigid pose, and the scale and shear that are applied before it.
///
/// `GlobalTransform` holds the same, but its products differ between processors, and taking it
/// apart again gives a scale that trembles as a body turns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Space {
    pub(crate) pose: Pose,
    pub(crate) stretch: Mat3,
}

impl Space {
    pub(crate) fn at(pose: Pose) -> Self {
        Self { pose, stretch: Mat3::IDENTITY }
    }

    pub(crate) fn of(transform: &Transform) -> Self {
        Self { stretch: Mat3::from_diagonal(transform.scale), ..Self::at(pose_of(transform)) }
    }

    /// The space of a child with this `transform`.
    pub(crate) fn child(self, transform: &Transform) -> Self {
        let local = Self::of(transform);
        if self == Self::default() {
            return local;
        }
        let (rotation, inherited) = match self.mirrored(transform.rotation) {
            Some(rotation) => (rotation, self.stretch),
            None => {
                let turn = Mat3::from_quat(transform.rotation);
                (transform.rotation, turn.transpose() * self.stretch * turn)
            }
        };
        let offset = Pose::new(self.stretch * transform.translation, rotation);
        Self { pose: self.pose.pose(offset), stretch: inherited * local.stretch }
    }

    pub(crate) fn local_point(self, world: Vec3) -> Vec3 {
        self.stretch.inverse() * self.pose.local_point(world)
    }

    /// The pose that a child needs in order to be at `world`.
    pub(crate) fn local_pose(self, world: Pose) -> Pose {
        if self == Self::default() {
            return world;
        }
        let rotation = self.pose.inverse().pose(world).rotation;
        Pose::new(self.local_point(world.position), self.mirrored(rotation).unwrap_or(rotation))
    }

    /// How much longer each of its axes is than a metre.
    pub(crate) fn scale(self) -> Vec3 {
        let Mat3 { x_axis, y_axis, z_axis } = self.stretch;
        Vec3::new(x_axis.length(), y_axis.length(), z_axis.length())
    }

    pub(crate) fn is_finite(self) -> bool {
        self.pose.position.is_finite() && self.pose.rotation.is_finite() && self.stretch.is_finite()
    }

    /// `rotation` as it looks through this space's minus signs, if its scale is otherwise even. A
    /// child's scale then stays the same as it turns. Doing this twice undoes it.
    fn mirrored(self, rotation: Quat) -> Option<Quat> {
        let scale = self.stretch.diagonal();
        let is_even =
            self.stretch == Mat3::from_diagonal(scale) && scale.abs() == Vec3::splat(scale.x.abs());
        let axis = rotation.xyz() * scale.signum() * scale.signum().element_product();
        is_even.then(|| Quat::from_vec4(axis.extend(rotation.w)))
    }
}

pub(crate) fn pose_of(transform: &Transform) -> Pose {
    Pose::new(transform.translation, transform.rotation)
}

/// Leaves the scale alone, and does not mark a `Transform` as changed if it is not.
pub(crate) fn set_pose(mut transform: Mut<Transform>, pose: Pose) {
    if pose_of(&transform) != pose {
        (transform.translation, transform.rotation) = (pose.position, pose.rotation);
    }
}

/// A `Transform` with no scale.
pub(crate) fn transform_at(pose: Pose) -> Transform {
    Transform::from_translation(pose.position).with_rotation(pose.rotation)
}
