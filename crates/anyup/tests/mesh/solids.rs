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

/// The largest angle, in degrees, between a smooth normal and `expected`, away from a strip's ends.
fn worst_on_strip(rows: &[Vec<Vec3>], alternate: bool, expected: impl Fn(Vec3) -> Vec3) -> f32 {
    let width = rows[0].len() as u32;
    let quad = |(row, column): (u32, u32)| {
        let [a, b, c, d] = [0, 1, width + 1, width].map(|step| row * width + column + step);
        match alternate && (row + column).is_multiple_of(2) {
            true => [[a, b, c], [a, c, d]],
            false => [[a, b, d], [b, c, d]],
        }
    };
    let quads =
        (0..rows.len() as u32 - 1).flat_map(|row| (0..width - 1).map(move |column| (row, column)));
    let mesh = TriMesh::new(&rows.concat(), &quads.flat_map(quad).collect::<Vec<_>>()).unwrap();
    let ends = [&rows[..3], &rows[rows.len() - 3..]].concat().concat();
    let corners = mesh.triangles().flatten().zip(mesh.normals().flatten());
    let sine = |(corner, normal): (Vec3, Vec3)| normal.cross(expected(corner).normalize()).length();
    corners
        .filter(|(corner, _)| !ends.contains(corner))
        .map(sine)
        .fold(0.0, f32::max)
        .asin()
        .to_degrees()
}

#[test]
fn twisted_and_sheared_quads_have_the_normals_of_their_curves() {
    let turn = |row: u8| (f32::from(row) * 0.1).sin_cos();
    let rate = 0.1 / 6.0;
    let twisted = |row: u8| {
        let (sin, cos) = turn(row);
        [-5.0, -2.5, 0.0, 2.5, 5.0]
            .map(|side| Vec3::new(side * cos, side * sin, 6.0 * f32::from(row)))
            .to_vec()
    };
    let of_twist = |at: Vec3| {
        let (sin, cos) = (rate * at.z).sin_cos();
        Vec3::new(cos, sin, 0.0).cross(Vec3::new(-at.y * rate, at.x * rate, 1.0))
    };
    let twisted: Vec<_> = (0..40).map(twisted).collect();
    for alternate in [false, true] {
        let worst = worst_on_strip(&twisted, alternate, of_twist);
        assert!(worst < 0.2, "{worst}° with {alternate}");
    }

    let wound = |row: u8| {
        let (sin, cos) = turn(row);
        [0.0, 10.0]
            .map(|side| Vec3::new(30.0 * cos, 30.0 * sin, side + 2.0 * f32::from(row)))
            .to_vec()
    };
    let wound: Vec<_> = (0..40).map(wound).collect();
    assert!(worst_on_strip(&wound, true, |at| at.with_z(0.0)) < 0.2);
}
