//! Telling when a level has changed.

use std::hash::{BuildHasher, Hash, Hasher};

use anyup::gravity::{Field, FieldId};
use anyup::surface::{Layers, Shape};
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;

use crate::Placement;

/// A hash of what a graph depends on. A count of edits would not do: a rollback makes edits too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub(crate) fn of_ground(id: u64, shapes: &[Shape], layers: Layers) -> Self {
        let points = shapes.iter().flat_map(|shape| {
            let corners = shape.as_mesh().into_iter().flat_map(|mesh| mesh.triangles()).flatten();
            corners.chain([shape.bounds().min, shape.bounds().max])
        });
        Self::of((id, layers), points)
    }

    pub(crate) fn of_field(id: FieldId, field: &Field) -> Self {
        /// A field's shape can only be known by asking it, at points of no special direction.
        const PROBES: [Vec3; 2] = [Vec3::new(0.4, 0.9, -0.3), Vec3::new(-31.0, 17.0, 23.0)];
        let bearings = PROBES.map(|probe| field.shape.bearing(probe));
        let points = bearings.into_iter().flat_map(|it| [it.up, Vec3::splat(it.distance)]);
        Self::of((id, format!("{:?}", field.config)), points)
    }

    /// Adds one body or field, in any order.
    pub(crate) fn add(&mut self, part: Self, placement: &Placement) {
        self.0 = self.0.wrapping_add(part.0.rotate_left(placement.is_moving().into()));
    }

    fn of(settings: impl Hash, points: impl Iterator<Item = Vec3>) -> Self {
        let mut hasher = FixedHasher.build_hasher();
        settings.hash(&mut hasher);
        points.for_each(|point| point.to_array().map(f32::to_bits).hash(&mut hasher));
        Self(hasher.finish())
    }
}
