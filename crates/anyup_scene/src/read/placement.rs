//! `position`, `rotation` and `scale`.

use anyup::frame::{Frame, Pose};
use anyup::glam::{Affine3A, Mat3, Quat, Vec3};

use super::syntax::{Item, Keys, Value};
use crate::error::Result;
use crate::limits;

/// Where something stands, and how much it is stretched along its own axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub(super) pose: Pose,
    pub(super) scale: Vec3,
}

impl Default for Placement {
    fn default() -> Self {
        Self { pose: Pose::IDENTITY, scale: Vec3::ONE }
    }
}

impl Placement {
    pub(super) fn read(keys: &mut Keys) -> Result<Self> {
        let position = keys.get("position", Item::vector)?.unwrap_or_default();
        let rotation = keys.get("rotation", rotation)?.unwrap_or_default();
        let scale = keys.get("scale", scale)?.unwrap_or(Vec3::ONE);
        Ok(Self { pose: Pose::new(position, rotation), scale })
    }

    /// The keys that [`read`](Self::read) would make it of.
    pub(super) fn keys(self) -> [(&'static str, Vec<f32>); 3] {
        [
            ("position", self.pose.position.to_array().into()),
            ("rotation", self.pose.rotation.to_array().into()),
            ("scale", self.scale.to_array().into()),
        ]
    }

    /// The nearest placement to a transform that may also shear or mirror. Its Y axis is kept
    /// exactly, because that is the one that fields and movers stand along. `unflattened` are its
    /// axes, had no scale of zero taken their directions away.
    pub(super) fn of(transform: Affine3A, unflattened: Mat3) -> Self {
        let axes = Mat3::from(transform.matrix3);
        let frame = Frame::new(unflattened.y_axis, -unflattened.z_axis);
        let scale = Vec3::from([axes.x_axis, axes.y_axis, axes.z_axis].map(Vec3::length));
        Self { pose: Pose::new(transform.translation.into(), frame.rotation()), scale }
    }

    pub(super) fn point(self, local: Vec3) -> Vec3 {
        self.pose.point(local * self.scale)
    }

    pub(super) fn transform(self) -> Affine3A {
        let [x, y, z] = Vec3::AXES.map(|axis| self.pose.vector(axis * self.scale));
        Affine3A::from_mat3_translation(Mat3::from_cols(x, y, z), self.pose.position)
    }
}

fn rotation(item: &Item) -> Result<Quat> {
    const FORM: &str = "three angles in degrees, or a quaternion [x, y, z, w]";
    if matches!(&item.value, Value::List(list) if list.len() == 3) {
        let degrees = item.vector()?;
        let turn = |pose: Pose, axis: &Vec3| pose.spun(*axis * degrees.dot(*axis).to_radians());
        return Ok(Vec3::AXES.iter().fold(Pose::IDENTITY, turn).rotation);
    }
    let parts: [f32; 4] = item.numbers(FORM, Item::coordinate)?;
    match parts.iter().map(|part| part * part).sum::<f32>().sqrt() {
        length if length.is_normal() => Ok(Quat::from_array(parts.map(|part| part / length))),
        _ => Err(item.error("is a quaternion of no length").with_cure("[0, 0, 0, 1] is no turn")),
    }
}

fn scale(item: &Item) -> Result<Vec3> {
    match item.value {
        Value::Number(number) if number < 0.0 => {
            Err(item.must_be("more than 0").with_cure("to mirror, write one such as [-1, 1, 1]"))
        }
        Value::Number(_) => item.size().map(Vec3::splat),
        _ => {
            let stretch = |item: &Item| match item.coordinate()? {
                stretch if f64::from(stretch.abs()) < *limits::SIZES.start() => {
                    Err(item.error("must not be 0 along any axis"))
                }
                stretch => Ok(stretch),
            };
            item.numbers("a number or [x, y, z]", stretch).map(Vec3::from)
        }
    }
}
