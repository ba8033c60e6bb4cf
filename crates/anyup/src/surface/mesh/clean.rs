//! Welding vertices, and dropping triangles that add nothing.

use glam::Vec3;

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

    let firsts = first_alike(faces.iter().map(|face| {
        let mut key = face.vertices;
        key.sort_unstable();
        key
    }));
    let mut is_first = firsts.iter().zip(0..).map(|(&first, own)| first == own);
    faces.retain(|_| is_first.next() == Some(true));
    report.doubled_triangles = firsts.len() - faces.len();
    faces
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

/// For each key, the index of the first key that equals it.
fn first_alike(keys: impl ExactSizeIterator<Item = [u32; 3]>) -> Vec<u32> {
    let mut firsts = vec![0; keys.len()];
    let pack =
        |key: [u32; 3]| key.into_iter().fold(0, |packed, part| (packed | u128::from(part)) << 32);
    let mut sorted: Vec<u128> =
        keys.zip(0..).map(|(key, index): (_, u128)| pack(key) | index).collect();
    sorted.sort_unstable();
    for run in sorted.chunk_by(|a, b| a >> 32 == b >> 32) {
        for &member in run {
            firsts[member as u32 as usize] = run[0] as u32;
        }
    }
    firsts
}
