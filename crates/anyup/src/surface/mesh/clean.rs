//! Welding vertices, and dropping triangles that add nothing.

use glam::Vec3;

use super::faces::{Face, Faces};
use super::groups::{by_vertex, first_alike};
use super::{MeshError, MeshReport};
use crate::geometry::Triangle;

/// The positions that were given, with those at one place made one vertex.
pub(super) struct Welded {
    /// Where each vertex is, in the order in which they were first given.
    pub(super) places: Vec<Vec3>,
    /// The vertex of each position.
    pub(super) vertices: Vec<u32>,
}

pub(super) fn check(positions: &[Vec3], triangles: &[[u32; 3]]) -> Result<(), MeshError> {
    for (corner, &vertex) in triangles.as_flattened().iter().enumerate() {
        match positions.get(vertex as usize) {
            None => {
                return Err(MeshError::MissingVertex {
                    triangle: corner / 3,
                    vertex,
                    vertices: positions.len(),
                });
            }
            Some(position) if !position.is_finite() => return Err(MeshError::NotFinite { vertex }),
            Some(_) => {}
        }
    }
    Ok(())
}

/// The triangles that have an area and repeat no other, in the order given.
pub(super) fn faces<'a>(
    places: &'a [Vec3],
    vertices: &[u32],
    triangles: &[[u32; 3]],
    report: &mut MeshReport,
) -> Faces<'a> {
    let count = triangles.len();
    let mut faces =
        Faces { places, list: Vec::with_capacity(count), sources: Vec::with_capacity(count) };
    for &sources in triangles {
        let vertices = sources.map(|source| vertices[source as usize]);
        if let Some(triangle) = Triangle::new(vertices.map(|vertex| places[vertex as usize])) {
            faces.list.push(Face { vertices, normal: triangle.normal });
            faces.sources.push(sources);
        }
    }
    report.degenerate_triangles = count - faces.len();
    report.doubled_triangles = drop_repeats(&mut faces);
    faces
}

/// Drops and counts the faces that have the same three vertices as an earlier one.
fn drop_repeats(faces: &mut Faces) -> usize {
    let entries = faces.list.iter().zip(0u32..).map(|(face, index)| {
        let [a, b, c] = face.vertices;
        let (least, greatest) = (a.min(b).min(c), a.max(b).max(c));
        let middle = a ^ b ^ c ^ least ^ greatest;
        (least, ([middle, greatest], index))
    });
    let mut is_repeat = vec![false; faces.len()];
    by_vertex(faces.places.len(), entries, |at_vertex| {
        for pair in at_vertex.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            is_repeat[pair[1].1 as usize] = true;
        }
    });
    drop_marked(&mut faces.list, &is_repeat);
    drop_marked(&mut faces.sources, &is_repeat);
    is_repeat.len() - faces.len()
}

fn drop_marked<T>(list: &mut Vec<T>, flags: &[bool]) {
    let mut flags = flags.iter();
    list.retain(|_| flags.next() == Some(&false));
    list.shrink_to_fit();
}

/// How far apart two results of the same sum may come out near `position`, in metres: a power of
/// two, and a few times the step between floats there.
pub(super) fn rounding(position: Vec3) -> f32 {
    const EXPONENT: u32 = 0x7f80_0000;
    let largest = position.abs().max_element().max(1e-20);
    f32::from_bits(largest.to_bits() & EXPONENT) * 8.0 * f32::EPSILON
}

/// Makes one vertex of the positions that are at the same place, to within rounding.
///
/// The grid is as fine as floats are at each place, so one far vertex costs the others no detail.
/// Two positions that a cell's wall parts leave a crack, which is stitched later.
pub(super) fn weld(positions: &[Vec3], report: &mut MeshReport) -> Welded {
    let mut vertices = first_alike(positions.iter().map(|&position| {
        let cell = rounding(position);
        // Rounds to the nearest step, and makes one zero of the two signs.
        let steps = (position / cell + 0.5 * position.signum()).as_ivec3();
        (steps.as_vec3() * cell).to_array().map(f32::to_bits)
    }));
    let mut places = Vec::new();
    for (own, &position) in positions.iter().enumerate() {
        vertices[own] = match vertices[own] as usize {
            first if first < own => vertices[first],
            _ => {
                places.push(position);
                places.len() as u32 - 1
            }
        };
    }
    places.shrink_to_fit();
    report.welded_vertices = positions.len() - places.len();
    Welded { places, vertices }
}
