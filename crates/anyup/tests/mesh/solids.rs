use std::f32::consts::PI;

use anyup::glam::{Vec2, Vec3};
use anyup::surface::{MeshReport, TriMesh};

use crate::{volume, worst_normal};

#[test]
fn each_solid_is_closed_faces_outward_and_holds_its_volume() {
    let drum = [Vec2::ZERO, Vec2::new(2.0, 0.0), Vec2::new(2.0, 3.0), Vec2::new(0.0, 3.0)];
    for (mesh, expected) in [
        (TriMesh::cuboid(Vec3::new(1.0, 2.0, 3.0)), 6.0),
        (TriMesh::icosphere(2.0, 4), 4.0 / 3.0 * PI * 8.0),
        (TriMesh::torus(5.0, 1.0, 64), 2.0 * PI * PI * 5.0),
        (TriMesh::lathe(&drum, 64), PI * 4.0 * 3.0),
    ] {
        assert!((volume(&mesh) / expected - 1.0).abs() < 0.005, "{} for {expected}", volume(&mesh));
        assert_eq!((mesh.report().open_edges, mesh.report().flipped_triangles), (0, 0));
    }
}

#[test]
fn a_ball_of_facets_has_the_normals_of_a_true_ball() {
    let ball = TriMesh::icosphere(10.0, 2);
    assert_eq!(ball.triangles().len(), 320);
    assert_eq!(ball.report(), MeshReport::default());
    assert!(ball.triangles().flatten().all(|corner| (corner.length() - 10.0).abs() < 1e-4));
    assert!(worst_normal(&ball, Vec3::ZERO) < 1.0);
}

#[test]
fn the_faces_of_a_box_stay_flat_up_to_its_edges() {
    let cube = TriMesh::cuboid(Vec3::splat(2.0));
    for ([a, b, c], normals) in cube.triangles().zip(cube.normals()) {
        let flat = (b - a).cross(c - a).normalize();
        assert!(normals.iter().all(|normal| normal.distance(flat) < 1e-6));
    }
    assert_eq!((cube.bounds().min, cube.bounds().max), (Vec3::NEG_ONE, Vec3::ONE));
}

#[test]
fn a_size_that_is_not_finite_gives_no_triangles() {
    for size in [f32::NAN, f32::INFINITY] {
        let meshes = [
            TriMesh::cuboid(Vec3::splat(size)),
            TriMesh::icosphere(size, 1),
            TriMesh::torus(size, 1.0, 8),
        ];
        assert!(meshes.iter().all(|mesh| mesh.triangles().len() == 0));
    }
}
