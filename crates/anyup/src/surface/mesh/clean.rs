//! Welding vertices, and dropping triangles that add nothing.

use glam::Vec3;

use super::groups::{by_vertex, first_alike};
use super::{MeshError, MeshReport};
use crate::geometry::Triangle;

/// A triangle that was kept.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub(super) triangle: Triangle,
    /// Its corners, numbered so that those at one place are the same.
    pub(super) vertices: [u32; 3],
    /// Its corners, as they were given.
    pub(super) sources: [u32; 3],
}

impl Face {
    pub(super) fn turn_over(&mut self) {
        self.triangle.corners.swap(1, 2);
        self.triangle.normal = -self.triangle.normal;
        self.vertices.swap(1, 2);
        self.sources.swap(1, 2);
    }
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
pub(super) fn faces(
    positions: &[Vec3],
    triangles: &[[u32; 3]],
    welded: &[u32],
    report: &mut MeshReport,
) -> Vec<Face> {
    let mut faces = Vec::with_capacity(triangles.len());
    faces.extend(triangles.iter().filter_map(|&sources| {
        let vertices = sources.map(|source| welded[source as usize]);
        let triangle = Triangle::new(vertices.map(|vertex| positions[vertex as usize]))?;
        Some(Face { triangle, vertices, sources })
    }));
    report.degenerate_triangles = triangles.len() - faces.len();

    report.doubled_triangles = drop_repeats(&mut faces, positions.len());
    faces
}

/// Drops and counts the faces that have the same three vertices as an earlier one.
fn drop_repeats(faces: &mut Vec<Face>, vertices: usize) -> usize {
    let entries = faces.iter().zip(0u32..).map(|(face, index)| {
        let [a, b, c] = face.vertices;
        let (least, greatest) = (a.min(b).min(c), a.max(b).max(c));
        let middle = a ^ b ^ c ^ least ^ greatest;
        (least, ([middle, greatest], index))
    });
    let mut is_repeat = vec![false; faces.len()];
    by_vertex(vertices, entries, |at_vertex| {
        for pair in at_vertex.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            is_repeat[pair[1].1 as usize] = true;
        }
    });
    let mut verdicts = is_repeat.iter();
    faces.retain(|_| verdicts.next() == Some(&false));
    is_repeat.len() - faces.len()
}

/// How far apart two results of the same sum may come out near `position`, in metres: a power of
/// two, and a few times the step between floats there.
pub(super) fn rounding(position: Vec3) -> f32 {
    const EXPONENT: u32 = 0x7f80_0000;
    let largest = position.abs().max_element().max(1e-20);
    f32::from_bits(largest.to_bits() & EXPONENT) * 8.0 * f32::EPSILON
}

/// For each position, the first one at the same place, to within rounding.
///
/// The grid is as fine as floats are at each place, so one far vertex costs the others no detail.
/// Two positions that a cell's wall parts leave a crack, which is stitched later.
pub(super) fn weld(positions: &[Vec3], report: &mut MeshReport) -> Vec<u32> {
    let welded = first_alike(positions.iter().map(|&position| {
        let cell = rounding(position);
        // Rounds to the nearest step, and makes one zero of the two signs.
        let steps = (position / cell + 0.5 * position.signum()).as_ivec3();
        (steps.as_vec3() * cell).to_array().map(f32::to_bits)
    }));
    report.welded_vertices = welded.iter().zip(0..).filter(|&(&first, own)| first != own).count();
    welded
}
