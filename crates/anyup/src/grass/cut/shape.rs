//! The shapes that cut.

use glam::Vec3;

use crate::frame::Pose;
use crate::frame::direction::flatten;
use crate::grass::batch::{BLADES, BladeBatch, Row};

/// A shape that cuts grass, in world space. One that is not finite cuts nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cut {
    pub(super) center: Vec3,
    pub(super) radius: f32,
    pub(super) swing: Option<Swing>,
}

/// What makes an arc of a cut.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Swing {
    pub(super) up: Vec3,
    pub(super) facing: Vec3,
    pub(super) degrees: f32,
    pub(super) thickness: f32,
}

impl Cut {
    /// A ball, such as a blast or a mower.
    pub fn sphere(center: Vec3, radius: f32) -> Self {
        Self { center, radius, swing: None }
    }

    /// A sword's swing round `center`, in the plane square to `up`: `radius` metres long, and
    /// `degrees` wide about `facing`. It is half a metre thick unless set, so that a swing at knee
    /// height mows uneven ground too.
    pub fn arc(center: Vec3, up: Vec3, facing: Vec3, radius: f32, degrees: f32) -> Self {
        let up = up.normalize();
        let swing = Swing { up, facing: flatten(facing, up), degrees, thickness: 0.5 };
        Self { center, radius, swing: Some(swing) }
    }

    /// Sets the whole thickness of an arc, in metres. It does nothing to a sphere.
    #[must_use]
    pub fn with_thickness(self, thickness: f32) -> Self {
        Self { swing: self.swing.map(|swing| Swing { thickness, ..swing }), ..self }
    }

    pub(super) fn placed(self, pose: Pose) -> Self {
        let turned = |swing: Swing| Swing {
            up: pose.vector(swing.up),
            facing: pose.vector(swing.facing),
            ..swing
        };
        Self { center: pose.point(self.center), swing: self.swing.map(turned), ..self }
    }

    /// How far it reaches from its centre, in metres.
    pub(super) fn reach(&self) -> f32 {
        libm::hypotf(self.radius, self.swing.map_or(0.0, |swing| 0.5 * swing.thickness))
    }

    /// From where it must see a blade to cut it: its centre, or the top of an arc's axis.
    pub(super) fn eye(&self) -> Vec3 {
        self.center + self.swing.map_or(Vec3::ZERO, |swing| swing.up * (0.5 * swing.thickness))
    }

    pub(super) fn is_sound(&self) -> bool {
        let is_sound = |it: Swing| (it.up + it.facing).is_finite() && it.degrees >= 0.0;
        self.radius > 0.0
            && (self.center.length_squared() + self.reach() * self.reach()).is_finite()
            && self.swing.is_none_or(is_sound)
    }

    /// How far from its root the line of each blade enters it, or infinity.
    #[inline(always)]
    pub(super) fn entries(&self, batch: &BladeBatch) -> Row {
        let (mut entries, squared) = ([f32::INFINITY; BLADES], self.radius * self.radius);
        let Some(swing) = self.swing else {
            for (lane, entry) in entries.iter_mut().enumerate() {
                let (offset, up) = (batch.roots.get(lane) - self.center, batch.ups.get(lane));
                let nearest = -offset.dot(up);
                // A miss makes NaN, which fails the comparison.
                let length = nearest - (squared - (offset + up * nearest).length_squared()).sqrt();
                let outside = if length >= 0.0 { length } else { f32::INFINITY };
                *entry = if offset.length_squared() <= squared { 0.0 } else { outside };
            }
            return entries;
        };
        let (half, facing) = (0.5 * swing.thickness, swing.facing.normalize_or_zero());
        let is_round = swing.degrees >= 360.0 || facing == Vec3::ZERO;
        let cosine = if is_round { -2.0 } else { libm::cosf((0.5 * swing.degrees).to_radians()) };
        for (lane, entry) in entries.iter_mut().enumerate() {
            let (offset, up) = (batch.roots.get(lane) - self.center, batch.ups.get(lane));
            let above = offset.dot(swing.up);
            let outside = (half.copysign(above) - above) / up.dot(swing.up);
            let length = if above.abs() <= half { 0.0 } else { outside };
            let point = flatten(offset + up * length, swing.up);
            let inside = (length >= 0.0)
                & (point.length_squared() <= squared)
                & (point.dot(facing) >= cosine * point.length());
            *entry = if inside { length } else { f32::INFINITY };
        }
        entries
    }
}
