//! Preparing meshes: whatever is wrong with the triangles, the same ground comes out.

mod cleaning;
mod memory;
mod scaling;
mod solids;

use anyup::glam::Vec3;
use anyup::surface::TriMesh;

/// A mesh in which no two triangles share a vertex, as flat shading exports it.
fn soup(triangles: &[[Vec3; 3]]) -> TriMesh {
    let indices: Vec<_> =
        (0..triangles.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    TriMesh::new(triangles.as_flattened(), &indices).unwrap()
}

/// The volume that a mesh encloses, which is negative if it faces inward.
fn volume(mesh: &TriMesh) -> f32 {
    mesh.triangles().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

/// The greatest angle, in degrees, between a smooth normal and that of a ball round `centre`.
fn worst_normal(mesh: &TriMesh, centre: Vec3) -> f32 {
    let corners = mesh.triangles().flatten().zip(mesh.normals().flatten());
    corners
        .map(|(corner, normal)| normal.angle_between(corner - centre))
        .fold(0.0, f32::max)
        .to_degrees()
}
