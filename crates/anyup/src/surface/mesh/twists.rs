//! Finding ribbons whose quads twist so much that their triangles fold past the crease angle.
//!
//! Such a fold comes of cutting a quad in two, and is no edge of the surface. The quads themselves
//! go on from each other gently.

use glam::Vec3;

use super::faces::Faces;
use super::topology::{Topology, flatness, next};

/// A quad folds by less than this cosine (75°). Any sharper bend is a rim.
const FOLD: f32 = 0.26;

/// Two faces that lie from rim to rim, and share their longest edge.
struct Quad {
    diagonal: usize,
    /// The half-edges by which the ribbon goes on.
    rungs: [usize; 2],
    /// On the front side of the face that it was found from.
    normal: Vec3,
}

/// The hard half-edges that lie within a twisted ribbon. `crease` is a cosine.
pub(super) fn folds(faces: &Faces, topology: &Topology, crease: f32) -> Vec<usize> {
    let is_hard = |half_edge: usize| topology.smooth_twin(half_edge).is_none();
    let mut folds = Vec::new();
    for half_edge in (0..3 * faces.len()).filter(|&half_edge| is_hard(half_edge)) {
        let Some(own) = bends_gently(faces, topology, half_edge)
            .and_then(|_| quad(faces, topology, half_edge / 3))
            .filter(|quad| quad.diagonal == half_edge)
        else {
            continue;
        };
        let goes_on = |rung: &usize| {
            let other = topology.twin(*rung).and_then(|twin| quad(faces, topology, twin / 3));
            other.is_some_and(|other| other.normal.dot(own.normal).abs() >= crease)
        };
        if own.rungs.iter().all(goes_on) {
            folds.extend([half_edge, own.rungs[0], own.rungs[1]]);
        }
    }
    folds
}

/// The twin of `half_edge`, unless it is a rim.
fn bends_gently(faces: &Faces, topology: &Topology, half_edge: usize) -> Option<usize> {
    topology.manifold_twin(half_edge).filter(|&twin| flatness(faces, half_edge, twin) > FOLD)
}

fn quad(faces: &Faces, topology: &Topology, face: usize) -> Option<Quad> {
    let longest = |face: usize| {
        let lengths = faces.triangle(face).edges().map(|edge| edge.span().length_squared());
        3 * face + Vec3::from(lengths).max_position()
    };
    let diagonal = longest(face);
    let twin = bends_gently(faces, topology, diagonal).filter(|&twin| longest(twin / 3) == twin)?;
    let rung = |diagonal: usize| {
        let sides = [next(diagonal), next(next(diagonal))];
        match sides.map(|side| bends_gently(faces, topology, side)) {
            [Some(_), None] => Some(sides[0]),
            [None, Some(_)] => Some(sides[1]),
            _ => None,
        }
    };
    let [own, other] = [face, twin / 3].map(|face| faces.normal(face));
    let normal = (own + other * 1f32.copysign(own.dot(other))).normalize();
    Some(Quad { diagonal, rungs: [rung(diagonal)?, rung(twin)?], normal })
}
