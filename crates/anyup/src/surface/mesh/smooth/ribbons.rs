//! Strips that are one face wide, as many tracks are.
//!
//! All their vertices lie on a rim, with faces to one side only. Where the cross edges lie askew,
//! the mean of those faces leans sideways, so the normal is taken from the rim's own curve.

use glam::Vec3;

use super::super::faces::Faces;
use super::super::topology::{Topology, next, start};
use super::Corner;
use super::quads::flat_quad_skew;

/// For each face, whether it has one edge on a rim, and its third corner on a rim too.
pub(super) fn spanning(faces: &Faces, across: impl Fn(usize) -> Option<usize>) -> Vec<bool> {
    /// More faces than this round a vertex are a fan, not a strip.
    const MOST_AT_A_VERTEX: usize = 4;
    // Goes round the vertex at which `half_edge` starts, from one face to the next.
    let reaches_rim = |half_edge: usize| {
        let vertex = start(faces, half_edge);
        let onward = |&half_edge: &usize| {
            across(half_edge).map(|twin| match start(faces, twin) == vertex {
                true => next(next(twin)),
                false => next(twin),
            })
        };
        std::iter::successors(Some(half_edge), onward).nth(MOST_AT_A_VERTEX).is_none()
    };
    let spans = |face: usize| {
        let mut rims = (3 * face..3 * face + 3).filter(|&half_edge| across(half_edge).is_none());
        matches!([rims.next(), rims.next()], [Some(rim), None] if reaches_rim(next(next(rim))))
    };
    (0..faces.len()).map(spans).collect()
}

/// The normal at the vertex of a `fan` on a ribbon: square to the rim, and to the line from there
/// straight across. The sides of a flat parallelogram lie in the true surface, as on a band that is
/// wound round a drum, so a fan with one needs no help.
pub(super) fn rim_normal(
    faces: &Faces,
    topology: &Topology,
    across: impl Fn(usize) -> Option<usize>,
    fan: &[Corner],
) -> Option<Vec3> {
    /// A rim that turns by more than this cosine (45°) at a vertex has a corner there.
    const IN_LINE: f64 = 0.7;
    let at = |half_edge: usize| faces.corner(half_edge).as_dvec3();
    let vertex = at(fan[0].index);
    let edges = fan.iter().flat_map(|corner| {
        let [forth, back] = corner.half_edges();
        [(forth, at(next(forth)) - vertex), (back, at(back) - vertex)]
    });
    let half_edges =
        fan.iter().flat_map(|corner| [0, 1, 2].map(|edge| corner.index / 3 * 3 + edge));
    if half_edges.into_iter().any(|half_edge| splits_parallelogram(faces, topology, half_edge)) {
        return None;
    }
    let mut rim =
        edges.clone().filter(|&(half_edge, _)| across(half_edge).is_none()).map(|(_, edge)| edge);
    let (ahead, behind) = (rim.next()?, rim.next()?);
    if -ahead.normalize().dot(behind.normalize()) < IN_LINE {
        return None;
    }
    // The circle through the three vertices of the rim, which sags by `bow` times a chord squared.
    let tangent = (ahead / ahead.length_squared() - behind / behind.length_squared()).normalize();
    let bow = ahead.reject_from_normalized(tangent) / ahead.length_squared();
    let rungs = edges.filter(|&(half_edge, _)| across(half_edge).is_some()).map(|(_, edge)| {
        let along = edge.dot(tangent);
        let cosine = (1.0 - 4.0 * along * along * bow.length_squared()).max(0.0).sqrt();
        let sag = bow * (2.0 * along * along / (1.0 + cosine));
        (along, (edge - tangent * along - sag).normalize_or_zero())
    });
    let (first, from) = rungs.clone().min_by(|a, b| a.0.total_cmp(&b.0))?;
    let (last, to) = rungs.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let square =
        if last > first { from.lerp(to, (first / (first - last)).clamp(-2.0, 3.0)) } else { from };
    let normal = tangent.cross(square).try_normalize()?.as_vec3();
    Some(normal * 1f32.copysign(normal.dot(faces.normal(fan[0].index / 3))))
}

fn splits_parallelogram(faces: &Faces, topology: &Topology, half_edge: usize) -> bool {
    flat_quad_skew(faces, topology, half_edge).is_some_and(|skew| {
        let [from, to, apex] =
            [half_edge, next(half_edge), next(next(half_edge))].map(|it| faces.corner(it));
        skew.length() < 0.1 * apex.distance(from).min(apex.distance(to))
    })
}
