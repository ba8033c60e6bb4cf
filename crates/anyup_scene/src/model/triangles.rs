//! Primitives gathered into one list of triangles.

use anyup::geometry::Aabb;
use anyup::glam::{Affine3A, Mat3, Vec3};
use anyup::surface::{MeshError, TriMesh};

use super::mesh::Primitive;

/// Triangles in one space, before any clean-up.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Triangles {
    /// The vertices, in metres.
    pub positions: Vec<Vec3>,
    /// Each triangle's corners, as indices into `positions`.
    pub indices: Vec<[u32; 3]>,
}

impl Triangles {
    /// [Adds](Self::add_indexed) a copy of `primitive`. Lines and points add nothing.
    pub fn add(&mut self, primitive: &Primitive, transform: Affine3A) {
        self.add_indexed(&primitive.positions, &primitive.triangles, transform);
    }

    /// Adds a copy of some triangles, whose vertices keep their order. A mirrored copy is wound the
    /// other way, so that it still faces outward.
    pub fn add_indexed(&mut self, positions: &[Vec3], indices: &[[u32; 3]], transform: Affine3A) {
        if indices.is_empty() {
            return;
        }
        let first = self.positions.len() as u32;
        let mirrored = Mat3::from(transform.matrix3).as_dmat3().determinant() < 0.0;
        self.positions
            .extend(positions.iter().map(|&position| transform.transform_point3(position)));
        self.indices.extend(indices.iter().map(|&[a, b, c]| {
            if mirrored { [a, c, b] } else { [a, b, c] }.map(|corner| corner.saturating_add(first))
        }));
    }

    /// The least box that holds them.
    pub fn bounds(&self) -> Aabb {
        Aabb::of(self.positions.iter().copied())
    }

    /// Cleans them, and prepares them to be stood on.
    pub fn to_mesh(&self) -> Result<TriMesh, MeshError> {
        TriMesh::new(&self.positions, &self.indices)
    }
}
