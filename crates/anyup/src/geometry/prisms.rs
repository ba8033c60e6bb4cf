//! Eight triangles, each as the plane of its face and three planes that stand on its edges.
//!
//! That takes more memory than their corners, but [separators](super::Separators) follow from it in
//! a third of the work.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3;

use super::separators::nearest_shares;
use super::{LANES, Vec3x8, WideSeparators};

/// Eight triangles near a segment, measured from the start of that.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Prisms {
    face: Planes,
    /// Each faces outward.
    edges: [Planes; 3],
    /// How far along the segment (0 to 1) it is nearest to the middle of each triangle.
    shares: [f32; LANES],
    /// How far rounding may put each triangle out of its planes, in metres.
    errors: [f32; LANES],
}

#[derive(Clone, Copy, Debug, Default)]
struct Planes {
    normals: [[f32; LANES]; 3],
    offsets: [f32; LANES],
}

/// The normals of eight planes, and how far in front of each a point is.
#[derive(Clone, Copy)]
struct Heights<S: Simd> {
    normals: Vec3x8<S>,
    heights: f32x8<S>,
}

impl Planes {
    /// The planes with these `normals` that have all `corners` just behind them.
    #[inline(always)]
    fn before<S: Simd>(normals: Vec3x8<S>, [a, b, c]: [Vec3x8<S>; 3]) -> Self {
        let offsets = normals.dot(a).max(normals.dot(b)).max(normals.dot(c));
        Self { normals: normals.to_arrays(), offsets: *offsets }
    }

    #[inline(always)]
    fn heights_of<S: Simd>(&self, simd: S, points: Vec3x8<S>) -> Heights<S> {
        let normals = Vec3x8::load(simd, &self.normals);
        let offsets: f32x8<S> = self.offsets.simd_into(simd);
        Heights { normals, heights: normals.dot(points) - offsets }
    }
}

impl<S: Simd> Heights<S> {
    #[inline(always)]
    fn higher(self, other: Self) -> Self {
        let is_higher = self.heights.simd_gt(other.heights);
        let normals = Vec3x8::select(is_higher, self.normals, other.normals);
        Self { normals, heights: is_higher.select(self.heights, other.heights) }
    }
}

impl Prisms {
    /// The triangles with these `corners` and unit `normals`, near the segment that runs from the
    /// origin along `span`.
    #[inline(always)]
    pub(crate) fn new<S: Simd>(
        simd: S,
        corners: [Vec3x8<S>; 3],
        normals: Vec3x8<S>,
        span: Vec3,
    ) -> Self {
        /// The planes and the exact tests may together be out by this share of a triangle's size.
        const ROUNDING: f32 = 32.0 * f32::EPSILON;
        let [a, b, c] = corners;
        let (ab, bc, ca) = (b - a, c - b, a - c);
        Self {
            face: Planes::before(normals, corners),
            edges: [
                Planes::before(ab.cross(normals).normalize_or_zero(), corners),
                Planes::before(bc.cross(normals).normalize_or_zero(), corners),
                Planes::before(ca.cross(normals).normalize_or_zero(), corners),
            ],
            shares: *nearest_shares(simd, (a + b + c) * f32x8::splat(simd, 1.0 / 3.0), span),
            errors: *((ab.dot(ab) + bc.dot(bc) + a.dot(a)).sqrt() * ROUNDING),
        }
    }

    /// Planes that part the triangles from the segment that runs from `start` along `span`. They
    /// stand at least `margin` metres clear of them, and are measured from `start`.
    #[inline(always)]
    pub(crate) fn separators<S: Simd>(
        &self,
        simd: S,
        start: Vec3,
        span: Vec3,
        margin: f32,
    ) -> WideSeparators<S> {
        let along = Vec3x8::splat(simd, span) * self.shares.simd_into(simd);
        let points = Vec3x8::splat(simd, start) + along;
        let ([ab, bc, ca], face) = (&self.edges, self.face.heights_of(simd, points));
        let edge = ab.heights_of(simd, points).higher(bc.heights_of(simd, points));
        let edge = edge.higher(ca.heights_of(simd, points));

        // A triangle lies in its face and behind each edge, so it is behind any mix of the two.
        let (over, beyond) = (face.heights, edge.heights.max(0.0));
        let away = face.normals * over + edge.normals * beyond;
        let scale = away.length_recip();
        let (normals, distances) = (away * scale, (over * over + beyond * beyond) * scale);
        let errors: f32x8<S> = self.errors.simd_into(simd);
        WideSeparators { normals, offsets: normals.dot(along) - distances + errors + margin }
    }
}
