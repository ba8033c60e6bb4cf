//! Finding the edges that only split a quad in two.

use glam::Vec3;

use super::super::faces::Faces;
use super::super::topology::{Topology, next};
use super::flats::is_coplanar;

/// For each face, the edge across which the other half of its quad may lie.
pub(super) struct Diagonals(Vec<Option<u8>>);

impl Diagonals {
    /// A face's diagonal is its only edge that splits a flat parallelogram, or else the one
    /// opposite a square corner.
    pub(super) fn of(faces: &Faces, topology: &Topology) -> Self {
        let diagonal = |face: usize| {
            let half_edge = |edge: u8| 3 * face + usize::from(edge);
            let mut level =
                (0..3).filter(|&edge| splits_flat_quad(faces, topology, half_edge(edge)));
            match [level.next(), level.next()] {
                [Some(only), None] => Some(only),
                _ => (0..3).find(|&edge| is_hypotenuse(faces, half_edge(edge))),
            }
        };
        Self((0..faces.len()).map(diagonal).collect())
    }

    pub(super) fn has(&self, half_edge: usize) -> bool {
        self.0[half_edge / 3] == Some((half_edge % 3) as u8)
    }
}

/// If the faces on both sides of a half-edge lie in one plane, how far the quad that they make is
/// from a parallelogram: twice the offset between the middles of its diagonals.
pub(super) fn flat_quad_skew(faces: &Faces, topology: &Topology, half_edge: usize) -> Option<Vec3> {
    let twin =
        topology.smooth_twin(half_edge).filter(|_| is_coplanar(faces, topology, half_edge))?;
    let apex = |half_edge: usize| faces.corner(next(next(half_edge)));
    Some(apex(half_edge) + apex(twin) - faces.corner(half_edge) - faces.corner(next(half_edge)))
}

fn splits_flat_quad(faces: &Faces, topology: &Topology, half_edge: usize) -> bool {
    flat_quad_skew(faces, topology, half_edge).is_some_and(|skew| {
        4.0 * skew.length_squared()
            < faces.corner(half_edge).distance_squared(faces.corner(next(half_edge)))
    })
}

/// Whether a half-edge is the longest of its face, and lies opposite a corner that is about square.
fn is_hypotenuse(faces: &Faces, half_edge: usize) -> bool {
    /// The cosine of 70°.
    const SQUARE: f32 = 0.34;
    let corners = faces.corners(half_edge / 3);
    let [a, b] =
        [half_edge, half_edge + 1].map(|end| corners[end % 3] - corners[(half_edge + 2) % 3]);
    let (dot, lengths) = (a.dot(b), [a, b].map(|edge| edge.length_squared()));
    dot * dot < SQUARE * SQUARE * lengths[0] * lengths[1] && 2.0 * dot < lengths[0].min(lengths[1])
}
