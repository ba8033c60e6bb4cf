//! The surface of ground that is made of several shapes.

use glam::Vec3;

use super::Surface;
use crate::geometry::Aabb;
use crate::gravity::{Bearing, FieldShape};
use crate::surface::Shape;

/// Pulls as the nearest of several [`Surface`]s does. With none, it pulls nothing.
#[derive(Clone, Debug)]
pub struct Compound(Vec<Surface>);

impl Compound {
    /// Toward the nearest of `parts`, each smoothed over 2 m.
    pub fn new(parts: impl IntoIterator<Item = Shape>) -> Self {
        Self(parts.into_iter().map(Surface::new).collect())
    }

    fn nearest(&self, bearing: impl Fn(&Surface) -> Bearing) -> Bearing {
        let nearest = self.0.iter().map(bearing).min_by(|a, b| a.distance.total_cmp(&b.distance));
        nearest.unwrap_or(Bearing::new(Vec3::ZERO, f32::INFINITY))
    }
}

impl FieldShape for Compound {
    fn bearing(&self, point: Vec3) -> Bearing {
        self.nearest(|part| part.bearing(point))
    }

    fn inverted_bearing(&self, point: Vec3) -> Bearing {
        self.nearest(|part| part.inverted_bearing(point))
    }

    fn bounds(&self) -> Aabb {
        self.0.iter().map(FieldShape::bounds).reduce(Aabb::union).unwrap_or(Aabb::EVERYTHING)
    }
}
