//! A shape under a scale.

use std::sync::Arc;

use glam::{Mat3, Vec3};

use crate::geometry::Aabb;
use crate::gravity::{Bearing, FieldShape};

/// Another shape under a scale or a shear, for the field of a level that has been scaled. Up stays
/// square to the shape's surface.
#[derive(Clone, Debug)]
pub struct Scaled {
    shape: Arc<dyn FieldShape>,
    scale: Mat3,
    inverse: Mat3,
}

impl Scaled {
    /// `shape` under `scale`. A scale that would flatten it leaves it as it is.
    pub fn of(shape: Arc<dyn FieldShape>, scale: Mat3) -> Arc<dyn FieldShape> {
        let inverse = scale.inverse();
        match scale == Mat3::IDENTITY || !inverse.is_finite() {
            true => shape,
            false => Arc::new(Self { shape, scale, inverse }),
        }
    }

    /// Takes a bearing from the inner shape's frame to the field's.
    fn scale_bearing(&self, Bearing { up, distance }: Bearing) -> Bearing {
        let normal = self.inverse.transpose() * up;
        Bearing::new(normal, if up == Vec3::ZERO { distance } else { distance / normal.length() })
    }
}

impl FieldShape for Scaled {
    fn bearing(&self, point: Vec3) -> Bearing {
        self.scale_bearing(self.shape.bearing(self.inverse * point))
    }

    fn inverted_bearing(&self, point: Vec3) -> Bearing {
        self.scale_bearing(self.shape.inverted_bearing(self.inverse * point))
    }

    fn bounds(&self) -> Aabb {
        let bounds = self.shape.bounds();
        let (center, half) = (self.scale * bounds.center(), self.scale.abs() * bounds.size() / 2.0);
        if half.is_finite() { Aabb::of([center - half, center + half]) } else { Aabb::EVERYTHING }
    }

    fn ground_distance(&self) -> f32 {
        let axes = Vec3::AXES.map(|axis| (self.scale * axis).length());
        self.shape.ground_distance() * Vec3::from(axes).min_element()
    }
}
