//! The shapes that cut.

use glam::Vec3;

use crate::frame::Pose;
use crate::frame::direction::{angle, flatten};
use crate::geometry::{Aabb, Capsule, Ray};

/// A shape that cuts grass, in world space. One that is not finite cuts nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cut {
    center: Vec3,
    radius: f32,
    swing: Option<Swing>,
}

/// What makes an arc of a cut.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Swing {
    up: Vec3,
    facing: Vec3,
    degrees: f32,
    thickness: f32,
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

    pub(super) fn bounds(&self) -> Aabb {
        Aabb::around(self.center, self.radius + self.swing.map_or(0.0, |it| 0.5 * it.thickness))
    }

    pub(super) fn is_sound(&self) -> bool {
        self.radius > 0.0 && self.bounds().size().is_finite()
    }

    /// How far from its `root` a line along the unit `up` enters it.
    pub(super) fn entered_by(&self, root: Vec3, up: Vec3) -> Option<f32> {
        let Some(swing) = self.swing else {
            let ray = Ray { origin: root, direction: up, length: f32::INFINITY };
            return Capsule::sphere(self.center, self.radius).cast(ray);
        };
        let offset = root - self.center;
        let (above, half) = (offset.dot(swing.up), 0.5 * swing.thickness);
        let length = match above - above.max(-half).min(half) {
            0.0 => 0.0,
            outside => -outside / up.dot(swing.up),
        };
        let entry = flatten(offset + up * length, swing.up);
        let inside = length >= 0.0
            && entry.length() <= self.radius
            && angle(entry, swing.facing).to_degrees() <= 0.5 * swing.degrees;
        inside.then_some(length)
    }
}
