//! Bakes a scale into a shape. A body's pose is rigid, so a host does this for a scaled node.

use glam::{Mat3, Vec3};

use super::{MeshConfig, MeshError, Shape, TriMesh};
use crate::geometry::Capsule;

impl Shape {
    /// This shape under a `scale`, which may shear or mirror it.
    ///
    /// A sphere or a capsule stays exact under an even scale, and becomes a mesh under any other.
    /// A box becomes a mesh. A mesh is prepared anew with `config`, and its vertices keep their
    /// numbers, so paint still fits it.
    pub fn scaled(&self, scale: Mat3, config: MeshConfig) -> Result<Self, MeshError> {
        let size = scale.x_axis.x.abs();
        let (positions, triangles) = match (self.as_capsule(), self.as_mesh()) {
            _ if scale == Mat3::IDENTITY => return Ok(self.clone()),
            (Some(round), _) if scale.abs() == Mat3::from_diagonal(Vec3::splat(size)) => {
                let (start, end) = (scale * round.start, scale * round.end);
                return Ok(Self::capsule(Capsule::new(start, end, round.radius * size)));
            }
            (Some(round), _) => triangulate(round),
            (_, Some(mesh)) => source_triangles(mesh),
            _ => return Ok(self.clone()),
        };
        TriMesh::from_scaled_vecs(positions, triangles, scale, config).map(Self::mesh)
    }
}

impl TriMesh {
    /// Like [`from_vecs`](Self::from_vecs), with a `scale` applied to the positions. A mirrored
    /// mesh is wound the other way, so that it still faces outward.
    pub fn from_scaled_vecs(
        mut positions: Vec<Vec3>,
        mut triangles: Vec<[u32; 3]>,
        scale: Mat3,
        config: MeshConfig,
    ) -> Result<Self, MeshError> {
        positions.iter_mut().for_each(|position| *position = scale * *position);
        if scale.determinant() < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        Self::from_vecs(positions, triangles, config)
    }
}

/// The positions and triangles of `mesh`, with each vertex under the number that it was given.
fn source_triangles(mesh: &TriMesh) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let triangles: Vec<_> = (0..mesh.triangles().len()).map(|it| mesh.sources(it)).collect();
    let count = triangles.iter().flatten().max().map_or(0, |&last| last as usize + 1);
    let mut positions = vec![Vec3::ZERO; count];
    for (&index, corner) in triangles.iter().flatten().zip(mesh.triangles().flatten()) {
        positions[index as usize] = corner;
    }
    (positions, triangles)
}

fn triangulate(round: Capsule) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    /// 5,120 triangles, which stay within 0.1% of the radius.
    const SUBDIVISIONS: u32 = 4;
    let axis = round.end - round.start;
    let on_cap = |out: Vec3| out + if out.dot(axis) > 0.0 { round.end } else { round.start };
    let ball = TriMesh::icosphere(round.radius, SUBDIVISIONS);
    let positions: Vec<Vec3> = ball.triangles().flatten().map(on_cap).collect();
    let triangles = (0..positions.len() as u32).step_by(3).map(|i| [i, i + 1, i + 2]).collect();
    (positions, triangles)
}
