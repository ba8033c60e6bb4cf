//! The triangles of a mesh while it is prepared.

use glam::Vec3;

use crate::geometry::Triangle;

/// A triangle that was kept.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    /// Its corners, as indices into a list of vertices.
    pub(super) vertices: [u32; 3],
    pub(super) normal: Vec3,
}

/// Faces whose corners at one place are the same vertex.
///
/// Edge `e` of face `f` is the half-edge `3 * f + e`, and starts at the corner of the same number.
pub(super) struct Faces<'a> {
    /// Where each vertex is.
    pub(super) places: &'a [Vec3],
    pub(super) list: Vec<Face>,
    /// The corners of each face, as they were given.
    pub(super) sources: Vec<[u32; 3]>,
}

impl Faces<'_> {
    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    #[inline]
    pub(super) fn corners(&self, face: usize) -> [Vec3; 3] {
        self.list[face].vertices.map(|vertex| self.places[vertex as usize])
    }

    #[inline]
    pub(super) fn normal(&self, face: usize) -> Vec3 {
        self.list[face].normal
    }

    #[inline]
    pub(super) fn triangle(&self, face: usize) -> Triangle {
        Triangle { corners: self.corners(face), normal: self.normal(face) }
    }

    /// Where a half-edge starts.
    #[inline]
    pub(super) fn corner(&self, half_edge: usize) -> Vec3 {
        self.places[self.list[half_edge / 3].vertices[half_edge % 3] as usize]
    }

    pub(super) fn turn_over(&mut self, face: usize) {
        let Face { vertices, normal } = &mut self.list[face];
        vertices.swap(1, 2);
        *normal = -*normal;
        self.sources[face].swap(1, 2);
    }
}
