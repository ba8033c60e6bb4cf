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
    /// Adds a copy of `primitive`, whose vertices keep their order. A mirrored copy is wound the
    /// other way, so that it still faces outward. Lines and points add nothing.
    pub fn add(&mut self, primitive: &Primitive, transform: Affine3A) {
        if primitive.triangles.is_empty() {
            return;
        }
        let first = self.positions.len() as u32;
        let mirrored = Mat3::from(transform.matrix3).as_dmat3().determinant() < 0.0;
        let positions = primitive.positions.iter();
        self.positions.extend(positions.map(|&position| transform.transform_point3(position)));
        self.indices.extend(primitive.triangles.iter().map(|&[a, b, c]| {
            if mirrored { [a, c, b] } else { [a, b, c] }.map(|corner| first + corner)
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
