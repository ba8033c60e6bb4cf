//! Shutting cracks, by merging the vertices of rims that nearly meet.

use glam::Vec3;

use super::MeshConfig;
use super::clean::{Face, rounding};
use super::groups::settle;
use super::topology::{Topology, next};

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

/// Makes `welded` merge the loose vertices that are near each other, and counts those that move.
pub(super) fn cracks(
    faces: &[Face],
    topology: &Topology,
    config: MeshConfig,
    welded: &mut [u32],
) -> usize {
    let mut loose = loose_vertices(faces, topology, config, welded.len());
    loose.sort_unstable_by(|a, b| a.along.total_cmp(&b.along).then(a.vertex.cmp(&b.vertex)));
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
            welded[vertex as usize] = first;
            moved += 1;
        }
    }
    settle(welded);
    moved
}

fn loose_vertices(
    faces: &[Face],
    topology: &Topology,
    config: MeshConfig,
    vertices: usize,
) -> Vec<Loose> {
    const NOT_LOOSE: u32 = u32::MAX;
    let mut places = vec![NOT_LOOSE; vertices];
    let mut loose = Vec::new();
    for half in (0..3 * faces.len()).filter(|&half| topology.across(half).is_none()) {
        let face = &faces[half / 3];
        for corner in [half % 3, next(half) % 3] {
            let (vertex, position) = (face.vertices[corner], face.triangle.corners[corner]);
            if places[vertex as usize] == NOT_LOOSE {
                places[vertex as usize] = loose.len() as u32;
                let along = position.dot(SWEEP);
                loose.push(Loose { vertex, position, along, reach: config.crack_width });
            }
        }
    }
    for face in faces {
        for place in face.vertices.map(|vertex| places[vertex as usize]) {
            if let Some(loose) = loose.get_mut(place as usize) {
                let allowed = loose.reach.min(SHARE_OF_WIDTH * width(face));
                loose.reach = allowed.max(2.0 * rounding(loose.position));
            }
        }
    }
    loose
}

/// The least distance across a face.
fn width(face: &Face) -> f32 {
    let lengths = face.triangle.edges().map(|edge| edge.span().length_squared());
    2.0 * face.triangle.area() / Vec3::from(lengths).max_element().sqrt()
}
