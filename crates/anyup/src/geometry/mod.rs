//! Boxes, rays, capsules and triangles, and the distances between them.

mod aabb;
mod bvh;
mod capsule;
mod catalog;
mod lanes;
mod planes;
mod prefetch;
mod prisms;
mod segment;
mod separators;
mod simd;
mod triangle;

pub use aabb::Aabb;
pub(crate) use bvh::{Bvh, PackedBvh};
pub use capsule::Capsule;
pub(crate) use catalog::{Bounded, Catalog};
pub(crate) use lanes::Vec3x4;
pub(crate) use planes::{Planes, slide_along};
pub(crate) use prefetch::{prefetch, prefetch_all, prefetch_item};
pub(crate) use prisms::Prisms;
pub(crate) use segment::Segment;
pub(crate) use separators::{Separators, WideSeparators};
pub(crate) use simd::{LANES, LaneSet, Vec3x8, with_best_simd};
pub(crate) use triangle::Triangle;

use glam::Vec3;

/// A stretch of a straight line, from a point onward.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Its unit direction, or zero.
    pub direction: Vec3,
    /// How far it reaches, in metres.
    pub length: f32,
}

impl Ray {
    /// From `origin` along `direction`, which need not be of unit length, for `length` metres.
    #[inline]
    pub fn new(origin: Vec3, direction: Vec3, length: f32) -> Self {
        Self { origin, direction: direction.normalize_or_zero(), length }
    }

    /// From one point to another.
    pub fn between(start: Vec3, end: Vec3) -> Self {
        Self::new(start, end - start, start.distance(end))
    }

    /// The point `distance` metres along.
    #[inline]
    pub fn at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// The reciprocal of its direction, for slab tests. Every part is finite.
    #[inline]
    fn inverse_direction(self) -> Vec3 {
        /// Stands in for a zero component, so that no slab of a box gives `0 * inf`.
        const TINY: f32 = 1e-20;
        self.direction.abs().max(Vec3::splat(TINY)).copysign(self.direction).recip()
    }

    /// By how much a box must grow, in metres, for rounding not to make it miss.
    #[inline]
    fn rounding(self) -> f32 {
        8.0 * f32::EPSILON * (1.0 + self.origin.abs().max_element())
    }
}

/// Where a shape comes nearest to a point or a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ClosestPoint {
    /// The nearest point of the shape.
    pub(crate) point: Vec3,
    /// The unit direction in which to move away from the shape.
    pub(crate) normal: Vec3,
    /// The distance between them; negative where they overlap.
    pub(crate) gap: f32,
}

impl ClosestPoint {
    /// From the shape's `point` to `other`; `fallback` is the normal where the two coincide.
    #[inline]
    fn between(point: Vec3, other: Vec3, fallback: impl FnOnce() -> Vec3) -> Self {
        Self { point, ..Self::from_offset(other, other - point, fallback) }
    }

    /// To `other`, which is at `offset` from the shape's nearest point.
    #[inline]
    fn from_offset(other: Vec3, offset: Vec3, fallback: impl FnOnce() -> Vec3) -> Self {
        /// A shorter offset, in metres, has no direction that can be trusted.
        const COINCIDENT: f32 = 1e-7;
        let gap = offset.length();
        let normal = if gap > COINCIDENT { offset / gap } else { fallback() };
        Self { point: other - offset, normal, gap }
    }
}
