//! The field of a level that the game has scaled.

use std::sync::Arc;

use anyup::geometry::Aabb;
use anyup::gravity::{Bearing, FieldShape};
use bevy::prelude::*;

/// `shape`, under the scale and shear of `stretch`.
pub(super) fn of(shape: &Arc<dyn FieldShape>, stretch: Mat3) -> Arc<dyn FieldShape> {
    let (shape, inverse) = (shape.clone(), stretch.inverse());
    match stretch == Mat3::IDENTITY || !inverse.is_finite() {
        true => shape,
        false => Arc::new(Scaled { shape, stretch, inverse }),
    }
}

#[derive(Debug)]
struct Scaled {
    shape: Arc<dyn FieldShape>,
    stretch: Mat3,
    inverse: Mat3,
}

impl Scaled {
    /// Up stays square to the shape's skin.
    fn outward(&self, Bearing { up, distance, .. }: Bearing) -> Bearing {
        let normal = self.inverse.transpose() * up;
        Bearing::new(normal, if up == Vec3::ZERO { distance } else { distance / normal.length() })
    }
}

impl FieldShape for Scaled {
    fn bearing(&self, point: Vec3) -> Bearing {
        self.outward(self.shape.bearing(self.inverse * point))
    }

    fn inverted_bearing(&self, point: Vec3) -> Bearing {
        self.outward(self.shape.inverted_bearing(self.inverse * point))
    }

    fn bounds(&self) -> Aabb {
        let bounds = self.shape.bounds();
        let (center, half) =
            (self.stretch * bounds.center(), self.stretch.abs() * bounds.size() / 2.0);
        if half.is_finite() { Aabb::of([center - half, center + half]) } else { Aabb::EVERYTHING }
    }

    fn ground_distance(&self) -> f32 {
        let axes = Vec3::AXES.map(|axis| (self.stretch * axis).length());
        self.shape.ground_distance() * Vec3::from(axes).min_element()
    }
}
