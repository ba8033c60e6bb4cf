//! Godot's vectors and transforms, and anyup's. Both are right-handed and in metres.

use anyup::frame::{Frame, Pose};
use anyup::geometry::Capsule;
use anyup::glam::{Affine3A, Mat3, Quat, Vec3};
use godot::prelude::*;

use crate::problem::{Problem, Result};

pub(crate) fn vec3(vector: Vector3) -> Vec3 {
    Vec3::new(vector.x, vector.y, vector.z)
}

pub(crate) fn finite(name: &str, vector: Vector3) -> Result<Vec3> {
    let refusal = || Problem::new(format!("`{name}` must be finite, but is {vector}"));
    Some(vec3(vector)).filter(|it| it.length().is_finite()).ok_or_else(refusal)
}

pub(crate) fn finite_number(name: &str, number: f32) -> Result<f32> {
    let refusal = || Problem::new(format!("`{name}` must be finite, but is {number}"));
    Some(number).filter(|it| it.is_finite()).ok_or_else(refusal)
}

pub(crate) fn vector3(vector: Vec3) -> Vector3 {
    Vector3::new(vector.x, vector.y, vector.z)
}

pub(crate) fn mat3(basis: Basis) -> Mat3 {
    let [x, y, z] = basis.to_cols().map(vec3);
    Mat3::from_cols(x, y, z)
}

pub(crate) fn affine(transform: Transform3D) -> Affine3A {
    Affine3A::from_mat3_translation(mat3(transform.basis), vec3(transform.origin))
}

pub(crate) fn transform3d(affine: Affine3A) -> Transform3D {
    let Affine3A { matrix3: axes, translation } = affine;
    let [x, y, z, origin] =
        [axes.x_axis, axes.y_axis, axes.z_axis, translation].map(|it| vector3(it.into()));
    Transform3D::from_cols(x, y, z, origin)
}

pub(crate) fn rigid(pose: Pose) -> Affine3A {
    Affine3A::from_rotation_translation(pose.rotation, pose.position)
}

/// The pose of a capsule that is centred on its origin, and lies along its Y axis.
pub(crate) fn pose_of_capsule(capsule: Capsule) -> Pose {
    let axis = (capsule.end - capsule.start).normalize_or(Vec3::Y);
    let rotation = Frame::new(axis, axis.any_orthonormal_vector()).rotation();
    Pose::new(capsule.start.midpoint(capsule.end), rotation)
}

/// A transform, as a stretch and then a rigid move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placement {
    pub(crate) pose: Pose,
    pub(crate) stretch: Stretch,
}

impl Placement {
    pub(crate) fn of(transform: Affine3A) -> Result<Self> {
        if !transform.is_finite() {
            return Err(Problem::new("its transform is NaN or infinite"));
        }
        let flat = || Problem::new("its scale is zero along some axis");
        let axes = Mat3::from(transform.matrix3);
        let y = axes.y_axis.try_normalize().filter(|_| axes.determinant().is_normal());
        let y = y.ok_or_else(flat)?;
        let x = y.cross(axes.z_axis).try_normalize().ok_or_else(flat)?;
        let turn = Mat3::from_cols(x, y, x.cross(y));
        let pose = Pose::new(transform.translation.into(), Quat::from_mat3(&turn)).checked()?;
        Ok(Self { pose, stretch: Stretch(turn.transpose() * axes) })
    }

    pub(crate) fn transform(self) -> Transform3D {
        transform3d(rigid(self.pose) * Affine3A::from_mat3(self.stretch.0))
    }
}

/// The scale, mirroring and shear of a transform.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stretch(pub(crate) Mat3);

impl Stretch {
    /// Taking a turn out of a transform leaves less than this share of its scale behind.
    const ROUNDING: f32 = 1e-4;

    /// How much each axis is lengthened. A mirrored one counts as negative.
    pub(crate) fn scale(self) -> Vec3 {
        Vec3::new(self.0.x_axis.x, self.0.y_axis.y, self.0.z_axis.z)
    }

    pub(crate) fn is_like(self, other: Self) -> bool {
        (0..3).all(|axis| {
            let own = self.0.col(axis);
            own.distance(other.0.col(axis)) <= Self::ROUNDING * own.length()
        })
    }

    /// Whether a box stays a box.
    pub(crate) fn keeps_right_angles(self) -> bool {
        self.is_like(Self(Mat3::from_diagonal(self.scale())))
    }

    /// Its one factor, if a ball stays a ball.
    pub(crate) fn uniform(self) -> Option<f32> {
        let factor = self.0.y_axis.y;
        self.is_like(Self(Mat3::from_diagonal(self.scale().signum() * factor))).then_some(factor)
    }
}
