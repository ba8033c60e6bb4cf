//! One solid piece near the grass, and which of 64 lines pass through it.

use glam::Vec3;

use super::batch::{BLADES, Points, Row};
use crate::geometry::{Aabb, Capsule, Ray, Triangle, with_best_simd};
use crate::surface::{Form, Piece};

/// Stands for a line that passes through nothing.
pub(super) const CLEAR: f32 = 2.0;

/// A triangle or a capsule, in the lawn's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Occluder {
    Flat(Triangle),
    Round(Capsule),
}

impl Occluder {
    pub(super) fn of(piece: &Piece) -> Self {
        match &piece.form {
            Form::Facet(facet) => Self::Flat(facet.triangle),
            Form::Round(capsule) => Self::Round(*capsule),
        }
    }

    #[inline]
    pub(super) fn bounds(&self) -> Aabb {
        match self {
            Self::Flat(triangle) => triangle.bounds(),
            Self::Round(capsule) => capsule.bounds(),
        }
    }

    /// The height of its highest point, along `up` from `origin`. `up` is at most 1 long.
    #[inline]
    pub(super) fn top(&self, origin: Vec3, up: Vec3) -> f32 {
        let height = |point: Vec3| (point - origin).dot(up);
        match *self {
            Self::Flat(Triangle { corners: [a, b, c], .. }) => {
                height(a).max(height(b)).max(height(c))
            }
            Self::Round(it) => height(it.start).max(height(it.end)) + it.radius.abs(),
        }
    }

    /// Lowers each share of a line from `starts` to `ends` that is `free` to where it meets this.
    pub(super) fn narrow(&self, free: &mut Row, starts: &Points, ends: &Points) {
        if let Some(shares) = self.crossings(starts, ends, 0.0) {
            for (free, share) in free.iter_mut().zip(shares) {
                *free = if share < *free { share } else { *free };
            }
        }
    }

    /// The share of the way at which each line from `starts` to `ends` meets it, or [`CLEAR`].
    /// `None` says quickly that all are clear. A start that is within `slack` metres of a triangle
    /// counts as in front of it, and one inside a capsule never meets it.
    pub(super) fn crossings(&self, starts: &Points, ends: &Points, slack: f32) -> Option<Row> {
        with_best_simd(
            #[inline(always)]
            || match self {
                Self::Flat(triangle) => cross_triangle(triangle, starts, ends, slack),
                Self::Round(capsule) => cross_capsule(*capsule, starts, ends),
            },
        )
    }
}

#[inline(always)]
fn cross_triangle(triangle: &Triangle, starts: &Points, ends: &Points, slack: f32) -> Option<Row> {
    let (mut shares, mut crossing) = ([CLEAR; BLADES], 0_u32);
    for (lane, share) in shares.iter_mut().enumerate() {
        let (start, end) = (triangle.height(starts.get(lane)), triangle.height(ends.get(lane)));
        let start = if start.abs() < slack { slack } else { start };
        let crosses = start * end < 0.0;
        *share = if crosses { start / (start - end) } else { CLEAR };
        crossing |= u32::from(crosses);
    }
    if crossing == 0 {
        return None;
    }
    // Edges are widened a little, so that no line slips between two triangles.
    let seam = -8.0 * f32::EPSILON * (1.0 + triangle.bounds().max.abs().max_element())
        - 8.0 * f32::EPSILON * triangle.bounds().size().max_element();
    let [a, b, c] = triangle.corners;
    let inward = |span: Vec3| triangle.normal.cross(span).normalize_or_zero();
    let (ab, bc, ca) = (inward(b - a), inward(c - b), inward(a - c));
    for (lane, share) in shares.iter_mut().enumerate() {
        let point = starts.get(lane) + (ends.get(lane) - starts.get(lane)) * *share;
        let inside = ((point - a).dot(ab) >= seam)
            & ((point - b).dot(bc) >= seam)
            & ((point - c).dot(ca) >= seam);
        *share = if inside { *share } else { CLEAR };
    }
    Some(shares)
}

#[inline(always)]
fn cross_capsule(capsule: Capsule, starts: &Points, ends: &Points) -> Option<Row> {
    let (span, projector) = (capsule.axis().span(), capsule.axis().projector());
    // A line that stays outside the tangent plane under its start is clear.
    let mut dips = [0_u32; BLADES];
    for (lane, dips) in dips.iter_mut().enumerate() {
        let start = starts.get(lane);
        let spine = capsule.start + span * (start - capsule.start).dot(projector).clamp(0.0, 1.0);
        let distance = start.distance(spine);
        let under = (ends.get(lane) - spine).dot(start - spine) < capsule.radius * distance;
        *dips = u32::from(under & (distance > capsule.radius));
    }
    if dips == [0; BLADES] {
        return None;
    }
    let mut shares = [CLEAR; BLADES];
    for lane in (0..BLADES).filter(|&lane| dips[lane] != 0) {
        let ray = Ray::between(starts.get(lane), ends.get(lane));
        shares[lane] = capsule.cast(ray).map_or(CLEAR, |distance| distance / ray.length);
    }
    Some(shares)
}
