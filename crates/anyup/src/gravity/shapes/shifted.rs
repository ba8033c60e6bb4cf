//! A shape away from its field's origin.

use std::sync::Arc;

use glam::Vec3;

use crate::geometry::Aabb;
use crate::gravity::{Bearing, FieldRecipe, FieldShape};

/// Another shape with its origin moved, to fit a mesh whose own origin is not in its middle.
#[derive(Clone, Debug)]
pub(crate) struct Shifted {
    shape: Arc<dyn FieldShape>,
    center: Vec3,
}

impl Shifted {
    /// `shape` with its origin at `center`.
    pub(crate) fn of(shape: Arc<dyn FieldShape>, center: Vec3) -> Arc<dyn FieldShape> {
        if center == Vec3::ZERO { shape } else { Arc::new(Self { shape, center }) }
    }
}

impl FieldShape for Shifted {
    fn bearing(&self, point: Vec3) -> Bearing {
        self.shape.bearing(point - self.center)
    }

    fn inverted_bearing(&self, point: Vec3) -> Bearing {
        self.shape.inverted_bearing(point - self.center)
    }

    fn bounds(&self) -> Aabb {
        let Aabb { min, max } = self.shape.bounds();
        Aabb::of([min + self.center, max + self.center])
    }

    fn ground_distance(&self) -> f32 {
        self.shape.ground_distance()
    }

    fn recipe(&self) -> Option<FieldRecipe> {
        self.shape.recipe().map(|inner| FieldRecipe { center: inner.center + self.center, ..inner })
    }
}
