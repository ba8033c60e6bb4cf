//! Shutting cracks, by merging the vertices of rims that nearly meet.

use glam::Vec3;

use super::MeshConfig;
use super::clean::rounding;
use super::faces::Faces;
use super::topology::{Topology, next, start};
use crate::geometry::Triangle;
use crate::sort::Sort;

/// How far a vertex may move, as a share of the width of its narrowest face, which then tilts by
/// about 3°.
const SHARE_OF_WIDTH: f32 = 0.05;
/// Vertices are sorted along this unit direction, to which no wall is likely to be square.
const SWEEP: Vec3 = Vec3::new(0.439_57, 0.565_16, 0.698_12);
/// How many later vertices each is compared with at most, so that no mesh takes quadratic time.
const MOST_COMPARED: usize = 512;

/// A vertex on an edge that has no neighbour.
#[derive(Clone, Copy)]
struct Loose {
    vertex: u32,
    position: Vec3,
    /// How far along [`SWEEP`] it is.
    along: f32,
    /// How far from it another may be, and still be merged with it.
    reach: f32,
}

/// Merges the loose vertices that are near each other, by renumbering `vertices`, and counts those
/// that move.
pub(super) fn cracks(
    faces: &Faces,
    topology: &Topology,
    config: MeshConfig,
    vertices: &mut [u32],
) -> usize {
    let mut loose = loose_vertices(faces, topology, config);
    let mut merged: Vec<u32> = (0..faces.places.len() as u32).collect();
    loose.sort_distinct_by(|a, b| a.along.total_cmp(&b.along).then(a.vertex.cmp(&b.vertex)));
    let mut taken = vec![false; loose.len()];
    let mut group = Vec::new();
    let mut moved = 0;
    for (rank, leader) in loose.iter().enumerate() {
        if taken[rank] {
            continue;
        }
        group.clear();
        let ahead = loose[rank..].iter().zip(&mut taken[rank..]).take(MOST_COMPARED);
        let limit = leader.along + leader.reach;
        for (other, taken) in ahead.take_while(|(other, _)| other.along <= limit) {
            let reach = leader.reach.min(other.reach);
            if !*taken && other.position.distance_squared(leader.position) <= reach * reach {
                *taken = true;
                group.push(other.vertex);
            }
        }
        // The first in the mesh stays, so that the same one does however the mesh is turned.
        let first = group.iter().copied().fold(leader.vertex, u32::min);
        for &vertex in group.iter().filter(|&&vertex| vertex != first) {
            merged[vertex as usize] = first;
            moved += 1;
        }
    }
    vertices.iter_mut().for_each(|vertex| *vertex = merged[*vertex as usize]);
    moved
}

fn loose_vertices(faces: &Faces, topology: &Topology, config: MeshConfig) -> Vec<Loose> {
    const NOT_LOOSE: u32 = u32::MAX;
    let mut places = vec![NOT_LOOSE; faces.places.len()];
    let mut loose = Vec::new();
    for half_edge in (0..3 * faces.len()).filter(|&half_edge| topology.twin(half_edge).is_none()) {
        for corner in [half_edge, next(half_edge)] {
            let (vertex, position) = (start(faces, corner), faces.corner(corner));
            if places[vertex as usize] == NOT_LOOSE {
                places[vertex as usize] = loose.len() as u32;
                let along = position.dot(SWEEP);
                loose.push(Loose { vertex, position, along, reach: config.crack_width });
            }
        }
    }
    for (index, face) in faces.list.iter().enumerate() {
        for place in face.vertices.map(|vertex| places[vertex as usize]) {
            if let Some(loose) = loose.get_mut(place as usize) {
                let allowed = loose.reach.min(SHARE_OF_WIDTH * width(&faces.triangle(index)));
                loose.reach = allowed.max(2.0 * rounding(loose.position));
            }
        }
    }
    loose
}

/// The least distance across a face.
fn width(face: &Triangle) -> f32 {
    let lengths = face.edges().map(|edge| edge.span().length_squared());
    2.0 * face.area() / Vec3::from(lengths).max_element().sqrt()
}
