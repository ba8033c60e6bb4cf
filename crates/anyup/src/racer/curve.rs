//! The curve that one facet stands for.

use glam::Vec3;

use crate::frame::direction::flatten;
use crate::surface::Facet;

/// Normals whose squared distance is under this (0.02°) are those of one plane.
pub(super) const COPLANAR: f32 = 1.2e-7;

/// How far in front of a facet its curve lies: half of Phong's projection, which fits a circle.
#[inline]
pub(super) fn bulge(facet: &Facet, weights: Vec3) -> f32 {
    let (corners, normals) = (facet.triangle.corners, facet.normals);
    let edge = |i: usize, j: usize| {
        weights[i] * weights[j] * (corners[i] - corners[j]).dot(normals[i] - normals[j])
    };
    0.5 * (edge(0, 1) + edge(1, 2) + edge(2, 0))
}

#[inline]
pub(super) fn is_flat(facet: &Facet) -> bool {
    facet.normals.iter().all(|normal| normal.distance_squared(facet.triangle.normal) < COPLANAR)
}

/// Whether a facet is a bevel narrower than `length`, or curves with a radius under twice that.
pub(super) fn is_detail(facet: &Facet, length: f32) -> bool {
    let squared = facet.triangle.edges().map(|edge| edge.span().length_squared());
    if is_flat(facet) {
        return 2.0 * facet.triangle.area() < length * Vec3::from(squared).max_element().sqrt();
    }
    let turn = |edge: usize| facet.normals[edge].distance_squared(facet.normals[(edge + 1) % 3]);
    (0..3).any(|edge| turn(edge) * 4.0 * length * length > squared[edge])
}

/// Whether the curve of a facet bends one way about as much as it bends the other.
#[inline]
pub(super) fn is_saddle(facet: &Facet) -> bool {
    let ([a, b, c], [n, o, p]) = (facet.triangle.corners, facet.normals);
    let (edges, turns, face) = ([b - a, c - a], [o - n, p - n], facet.triangle.normal);
    // How its normal turns along it, as a matrix: a twist has a large one whose trace is small.
    let slopes = [edges[1].cross(face), face.cross(edges[0])];
    let trace = turns[0].dot(slopes[0]) + turns[1].dot(slopes[1]);
    let term = |i: usize, j: usize| turns[i].dot(turns[j]) * slopes[i].dot(slopes[j]);
    term(0, 0) + term(1, 1) + 2.0 * term(0, 1) > 3.0 * trace * trace
}

/// How fast a straight line at `point` bends away from the middle of a ribbon that twists, in
/// radians per metre and toward the side. It is zero unless the facet spans the whole ribbon.
///
/// Lines on a surface part at the rate of its negative Gaussian curvature, times their distance.
/// So each whole turn of a twist multiplies an offset from the middle by hundreds.
#[inline]
pub(super) fn spread(facet: &Facet, point: Vec3, up: Vec3) -> Vec3 {
    let Some(rim) = facet.rim_of_ribbon() else { return Vec3::ZERO };
    let ([a, b, c], [n, o, p]) = (facet.triangle.corners, facet.normals);
    let curvature = (o - n).cross(p - n).dot(up) / (b - a).cross(c - a).dot(up);
    // Rounding may leave a sliver with no area, and so with no curvature.
    if !(f32::MIN..0.0).contains(&curvature) {
        return Vec3::ZERO;
    }
    let (edge, apex) = (facet.triangle.edges()[rim], (rim + 2) % 3);
    let across =
        flatten(facet.triangle.corners[apex] - edge.start, edge.span().normalize_or_zero());
    across * (curvature * (0.5 - facet.triangle.weights(point)[apex]))
}
