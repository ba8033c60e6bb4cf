//! Planes that stand between a capsule and the pieces round it, eight at a time.
//!
//! A piece lies wholly behind its plane, so whatever stays in front of the plane cannot touch it.
//! That holds for any normal. A poor one only lets more through to the exact tests.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::{Quat, Vec3};

use super::{LANES, Vec3x8};

/// Eight planes, measured from the start of the capsule that they were made for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Separators {
    normals: [[f32; LANES]; 3],
    /// How far along its normal each plane is.
    offsets: [f32; LANES],
}

/// The same in registers.
#[derive(Clone, Copy)]
pub(crate) struct WideSeparators<S: Simd> {
    pub(crate) normals: Vec3x8<S>,
    pub(super) offsets: f32x8<S>,
}

impl Separators {
    pub(crate) fn set(&mut self, lane: usize, normal: Vec3, offset: f32) {
        for (axis, part) in self.normals.iter_mut().zip(normal.to_array()) {
            axis[lane] = part;
        }
        self.offsets[lane] = offset;
    }

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> WideSeparators<S> {
        let normals = Vec3x8::load(simd, &self.normals);
        WideSeparators { normals, offsets: self.offsets.simd_into(simd) }
    }
}

impl<S: Simd> WideSeparators<S> {
    /// Planes that part triangles from the segment that runs from the origin along `span`, and
    /// that stand at least `margin` metres clear of them.
    ///
    /// Each faces the point of the segment that is nearest to the middle of its triangle.
    #[inline(always)]
    pub(crate) fn of_triangles(simd: S, corners: [Vec3x8<S>; 3], span: Vec3, margin: f32) -> Self {
        /// Tests of a triangle may be out by this share of its size.
        const ROUNDING: f32 = 16.0 * f32::EPSILON;
        let [a, b, c] = corners;
        let middle = (a + b + c) * f32x8::splat(simd, 1.0 / 3.0);
        let point = Vec3x8::splat(simd, span) * nearest_shares(simd, middle, span);

        let (ab, bc, ca) = (b - a, c - b, a - c);
        let from_rim = shorter(from_edge(point - a, ab), from_edge(point - b, bc));
        let from_rim = shorter(from_rim, from_edge(point - c, ca));
        // From over the face, the way from the rim leads inward.
        let is_over_face = from_rim.dot(middle - point + from_rim).simd_gt(0.0);
        let across = ab.cross(bc);
        let from_face = across * f32x8::splat(simd, 1.0).copysign(across.dot(point - a));
        let away = Vec3x8::select(is_over_face, from_face, from_rim);

        let normals = away.normalize_or_zero();
        let fronts = normals.dot(a).max(normals.dot(b)).max(normals.dot(c));
        let size = (ab.dot(ab) + bc.dot(bc)).sqrt();
        Self { normals, offsets: fronts + size * ROUNDING + margin }
    }

    /// How far in front of each plane the segment from the origin along `span` stays.
    #[inline(always)]
    pub(crate) fn height_of_span(self, span: Vec3x8<S>) -> f32x8<S> {
        self.normals.dot(span).min(0.0) - self.offsets
    }

    /// How far in front of each plane the segment from `start` along `span` stays.
    #[inline(always)]
    pub(crate) fn height_of(self, start: Vec3x8<S>, span: Vec3x8<S>) -> f32x8<S> {
        self.normals.dot(start) + self.height_of_span(span)
    }

    #[inline(always)]
    pub(crate) fn rotated(self, simd: S, rotation: Quat) -> Self {
        let axis = Vec3x8::splat(simd, rotation.xyz());
        let once = axis.cross(self.normals);
        let twice = once + once;
        let normals = self.normals + twice * f32x8::splat(simd, rotation.w) + axis.cross(twice);
        Self { normals, ..self }
    }

    #[inline(always)]
    pub(crate) fn store(self) -> Separators {
        Separators { normals: self.normals.to_arrays(), offsets: *self.offsets }
    }
}

/// How far along the segment from the origin along `span` (0 to 1) it comes nearest to `points`.
#[inline(always)]
pub(super) fn nearest_shares<S: Simd>(simd: S, points: Vec3x8<S>, span: Vec3) -> f32x8<S> {
    let pace = Vec3x8::splat(simd, span / span.length_squared().max(f32::MIN_POSITIVE));
    points.dot(pace).max(0.0).min(1.0)
}

/// The shortest way from an `edge` to the point at `offset` from its start.
#[inline(always)]
fn from_edge<S: Simd>(offset: Vec3x8<S>, edge: Vec3x8<S>) -> Vec3x8<S> {
    let share = offset.dot(edge) / edge.dot(edge).max(f32::MIN_POSITIVE);
    offset - edge * share.max(0.0).min(1.0)
}

#[inline(always)]
fn shorter<S: Simd>(one: Vec3x8<S>, other: Vec3x8<S>) -> Vec3x8<S> {
    Vec3x8::select(one.dot(one).simd_le(other.dot(other)), one, other)
}
