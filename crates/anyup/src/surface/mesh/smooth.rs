//! Smooth normals: at each corner, the mean over the faces that reach it with no crease between.

use glam::Vec3;

use super::clean::Face;
use super::topology::{Topology, next, start};
use crate::frame::direction::angle;
use crate::surface::Facet;

/// One of the corners that meet at a vertex.
#[derive(Clone, Copy)]
struct Corner {
    index: usize,
    /// -1 if its face is wound against the first of the fan, as across a Möbius strip's seam.
    side: f32,
}

pub(super) fn facets(faces: &[Face], topology: &Topology) -> Vec<Facet> {
    let mut facets: Vec<Facet> = faces.iter().map(|face| Facet::lone(face.triangle)).collect();
    let mut seen = vec![false; 3 * faces.len()];
    let mut fan = Vec::new();
    for first in 0..seen.len() {
        facets[first / 3].hard[first % 3] = topology.softly_across(first).is_none();
        if seen[first] {
            continue;
        }
        gather_fan(faces, topology, first, &mut seen, &mut fan);
        let sum: Vec3 =
            fan.iter().map(|corner| weighted_normal(faces, corner.index) * corner.side).sum();
        if let Some(normal) = sum.try_normalize() {
            for corner in &fan {
                facets[corner.index / 3].normals[corner.index % 3] = normal * corner.side;
            }
        }
    }
    facets
}

/// Fills `fan` with the corners that are joined to `first` by soft edges round its vertex.
fn gather_fan(
    faces: &[Face],
    topology: &Topology,
    first: usize,
    seen: &mut [bool],
    fan: &mut Vec<Corner>,
) {
    let vertex = start(faces, first);
    fan.clear();
    fan.push(Corner { index: first, side: 1.0 });
    seen[first] = true;
    let mut reached = 0;
    while let Some(&Corner { index, side }) = fan.get(reached) {
        for half in [index, next(next(index))] {
            let Some(twin) = topology.softly_across(half) else {
                continue;
            };
            let index = if start(faces, twin) == vertex { twin } else { next(twin) };
            if !std::mem::replace(&mut seen[index], true) {
                let alike = start(faces, half) != start(faces, twin);
                fan.push(Corner { index, side: if alike { side } else { -side } });
            }
        }
        reached += 1;
    }
}

/// A face's normal times its angle at `corner`, so that it does not matter how a face is split.
fn weighted_normal(faces: &[Face], corner: usize) -> Vec3 {
    let triangle = &faces[corner / 3].triangle;
    let [here, ahead, behind] = [0, 1, 2].map(|step| triangle.corners[(corner + step) % 3]);
    triangle.normal * angle(ahead - here, behind - here)
}
