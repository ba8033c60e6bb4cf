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
    report: &mut MeshReport,
) -> Vec<Face> {
    let welded = weld(positions);
    report.welded_vertices = welded.iter().zip(0..).filter(|&(&first, own)| first != own).count();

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

/// For each position, the first one at the same place.
///
/// Exporters leave the two sides of a seam a few roundings apart. Those fall into one cell of a
/// fine grid or, where a cell's wall parts them, of a second grid half a cell along.
fn weld(positions: &[Vec3]) -> Vec<u32> {
    /// The size of a cell, as a share of the largest coordinate.
    const CELL: f32 = 16.0 * f32::EPSILON;
    let finite = positions.iter().filter(|position| position.is_finite());
    let largest = finite.fold(1e-20, |largest, position| position.abs().max_element().max(largest));
    let in_grid = |shift: f32| {
        let cell = |position: &Vec3| {
            (*position / (CELL * largest) + shift).floor().as_ivec3().as_uvec3().to_array()
        };
        first_alike(positions.iter().map(cell))
    };
    let (mut welded, shifted) = (in_grid(0.25), in_grid(0.75));
    for own in 0..welded.len() {
        // Both candidates come before this position or are this position, so theirs is settled.
        welded[own] = welded[welded[own] as usize].min(welded[shifted[own] as usize]);
    }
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
