use std::f32::consts::TAU;

use anyup::frame::Pose;
use anyup::geometry::Ray;
use anyup::glam::{Quat, Vec3};
use anyup::surface::{Bodies, Body, Layers, MeshConfig, MeshError, Shape, Surface, TriMesh};
use fastrand::Rng;

use crate::{soup, volume, worst_normal};

/// 1,280 triangles on 642 vertices.
fn ball() -> Vec<[Vec3; 3]> {
    TriMesh::icosphere(10.0, 3).triangles().collect()
}

fn direction(rng: &mut Rng) -> Vec3 {
    (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize()
}

/// A square of ground, 1 m wide, that starts at `corner`.
fn tile(corner: Vec3) -> [[Vec3; 3]; 2] {
    let [a, b, c, d] = [Vec3::ZERO, Vec3::Z, Vec3::X + Vec3::Z, Vec3::X].map(|at| corner + at);
    [[a, b, c], [a, c, d]]
}

#[test]
fn a_flat_shaded_ball_is_welded_and_smooth() {
    let mesh = soup(&ball());
    assert_eq!(mesh.report().welded_vertices, 3 * 1280 - 642);
    assert_eq!((mesh.report().open_edges, mesh.report().stitched_vertices), (0, 0));
    assert!(worst_normal(&mesh, Vec3::ZERO) < 0.5);
}

#[test]
fn a_large_ball_in_any_order_is_welded_whole() {
    let mut triangles: Vec<_> = TriMesh::icosphere(10.0, 6).triangles().collect();
    Rng::with_seed(1).shuffle(&mut triangles);
    let report = soup(&triangles).report();
    assert_eq!((report.welded_vertices, report.open_edges), (3 * 81_920 - 40_962, 0));
}

#[test]
fn triangles_with_no_area_and_repeats_are_dropped_and_counted() {
    let mut triangles = ball();
    let [a, b, c] = triangles[7];
    triangles.extend([[a, b, c], [c, b, a], [b, c, a]]);
    triangles.extend([[a, a, b], [Vec3::ZERO, Vec3::X, Vec3::X * 2.0]]);
    let mesh = soup(&triangles);
    assert_eq!((mesh.report().doubled_triangles, mesh.report().degenerate_triangles), (3, 2));
    assert_eq!(mesh.triangles().collect::<Vec<_>>(), ball());
}

#[test]
fn a_ball_wound_at_random_comes_to_face_outward() {
    for seed in 0..20 {
        let (mut rng, mut triangles, mut flipped) = (Rng::with_seed(seed), ball(), 0);
        let share = 0.8 * rng.f32();
        for triangle in triangles.iter_mut().filter(|_| rng.f32() < share) {
            triangle.reverse();
            flipped += 1;
        }
        let mesh = soup(&triangles);
        assert_eq!(mesh.report().flipped_triangles, flipped);
        assert!(worst_normal(&mesh, Vec3::ZERO) < 0.5);
    }
}

#[test]
fn a_hollow_world_with_a_few_stray_faces_stays_hollow() {
    let mut triangles = ball();
    triangles[30..].iter_mut().for_each(|triangle| triangle.reverse());
    let mesh = soup(&triangles);
    assert_eq!(mesh.report().flipped_triangles, 30);
    assert!(volume(&mesh) < -4000.0);
}

#[test]
fn a_cracked_ball_is_stitched_shut_wherever_it_is_and_however_it_is_turned() {
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let turn = Quat::from_axis_angle(direction(&mut rng), TAU * rng.f32());
        let centre = direction(&mut rng) * 500.0 * rng.f32();
        let slip = [1e-6, 1e-4, 0.004][seed as usize % 3];
        let mut place = |corner| centre + turn * corner + direction(&mut rng) * slip;
        let mesh =
            soup(&ball().into_iter().map(|corners| corners.map(&mut place)).collect::<Vec<_>>());
        assert_eq!((mesh.triangles().len(), mesh.report().open_edges), (1280, 0), "seed {seed}");
        assert!(worst_normal(&mesh, centre) < 1.0, "seed {seed}");
    }
}

#[test]
fn a_ray_down_a_crack_meets_the_floor() {
    let floor = soup(&[tile(Vec3::ZERO), tile(Vec3::X * 1.006)].concat());
    assert_eq!((floor.report().stitched_vertices, floor.report().open_edges), (2, 6));
    let mut bodies = Bodies::default();
    bodies.add(Body::new(Shape::mesh(floor), Pose::IDENTITY));
    let hit = bodies.cast_ray(Ray::new(Vec3::new(1.003, 2.0, 0.5), Vec3::NEG_Y, 5.0), Layers::ALL);
    assert!((hit.unwrap().distance - 2.0).abs() < 1e-5);
}

#[test]
fn a_gap_wider_than_the_crack_width_is_left_as_it_was_made() {
    let tiles = [tile(Vec3::ZERO), tile(Vec3::X * 1.02)].concat();
    assert_eq!(soup(&tiles).triangles().collect::<Vec<_>>(), tiles);
    let indices = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [9, 10, 11]];
    let wide = MeshConfig::default().with_crack_width(0.03);
    let stitched = TriMesh::with_config(tiles.as_flattened(), &indices, wide).unwrap();
    assert_eq!(stitched.report().open_edges, 6);
}

#[test]
fn a_tiny_open_mesh_is_not_stitched_to_itself() {
    let strip = (0..20).flat_map(|step| tile(Vec3::X * step as f32));
    let strip: Vec<_> = strip.map(|corners| corners.map(|corner| corner / 1024.0)).collect();
    assert_eq!(soup(&strip).triangles().collect::<Vec<_>>(), strip);
}

#[test]
fn a_vast_sea_costs_a_pebble_none_of_its_detail() {
    let mut triangles: Vec<_> = TriMesh::icosphere(0.1, 2).triangles().collect();
    triangles.extend(tile(Vec3::splat(-0.5)).map(|corners| corners.map(|corner| corner * 1e6)));
    assert_eq!(soup(&triangles).triangles().collect::<Vec<_>>(), triangles);
}

#[test]
fn a_wall_on_a_seam_does_not_bend_the_floor() {
    let wall = [Vec3::X, Vec3::X + Vec3::Z, Vec3::X + Vec3::Y];
    let mesh = soup(&[&[wall][..], &tile(Vec3::ZERO), &tile(Vec3::X)].concat());
    assert!(mesh.normals().skip(1).flatten().all(|normal| normal.distance(Vec3::Y) < 1e-6));
}

#[test]
fn solids_that_touch_along_an_edge_keep_their_winding() {
    let cube = TriMesh::cuboid(Vec3::ONE);
    let at =
        |place: Vec3| cube.triangles().map(move |corners| corners.map(|corner| corner + place));
    let mesh = soup(&at(Vec3::ZERO).chain(at(Vec3::X + Vec3::Y)).collect::<Vec<_>>());
    assert_eq!(mesh.report().flipped_triangles, 0);
    assert!((volume(&mesh) - 2.0).abs() < 1e-5);
}

#[test]
fn a_mobius_strip_is_smooth_across_its_seam() {
    let edge = |step: u32, side: f32| {
        let (step, side) = if step == 64 { (0, -side) } else { (step, side) };
        let angle = TAU * step as f32 / 64.0;
        Quat::from_rotation_y(angle)
            * (Vec3::X * 20.0 + Quat::from_rotation_z(angle / 2.0) * Vec3::X * side)
    };
    let quad = |step| {
        let [a, b, c, d] =
            [edge(step, -1.0), edge(step, 1.0), edge(step + 1, 1.0), edge(step + 1, -1.0)];
        [[a, b, c], [a, c, d]]
    };
    let mesh = soup(&(0..64).flat_map(quad).collect::<Vec<_>>());
    assert_eq!((mesh.report().open_edges, mesh.report().flipped_triangles), (128, 0));
    let corners: Vec<_> = mesh.triangles().flatten().zip(mesh.normals().flatten()).collect();
    for (here, normal) in &corners {
        let mut others = corners.iter().filter(|(there, _)| there == here);
        assert!(others.all(|(_, other)| other.cross(*normal).length() < 1e-5));
    }
}

#[test]
fn any_heap_of_triangles_gives_unit_normals_and_accounts_for_each() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let size = [1e-30, 1e-3, 1.0, 1e9, 1e38][rng.usize(..5)];
        let mut coordinate = || (rng.i8(-2..=2) as f32 + 0.001 * rng.i8(-1..=1) as f32) * size;
        let positions: Vec<_> =
            (0..30).map(|_| Vec3::new(coordinate(), coordinate(), coordinate())).collect();
        let triangles: Vec<_> = (0..200).map(|_| [(); 3].map(|()| rng.u32(..30))).collect();
        let mesh = TriMesh::new(&positions, &triangles).unwrap();
        let dropped = mesh.report().degenerate_triangles + mesh.report().doubled_triangles;
        assert_eq!(mesh.triangles().len() + dropped, 200);
        assert!(mesh.normals().flatten().all(Vec3::is_normalized), "seed {seed}");
    }
}

/// Boxes that tie, or that grow steadily, can take a tree's builder a round for each triangle.
#[test]
fn long_rows_and_deep_nests_of_triangles_are_indexed() {
    const COUNT: usize = 50_000;
    let row = |step: f32| tile(Vec3::X * step)[0];
    let nest =
        |step: f32| tile(Vec3::new(-0.25, -0.5, -0.75))[0].map(|corner| corner * (1.0 + step));
    for (triangle, height) in [(row as fn(f32) -> [Vec3; 3], 0.0), (nest, -0.5)] {
        let mesh = soup(&(0..COUNT).map(|step| triangle(step as f32)).collect::<Vec<_>>());
        let mut bodies = Bodies::default();
        bodies.add(Body::new(Shape::mesh(mesh), Pose::IDENTITY));
        let hit =
            bodies.cast_ray(Ray::new(Vec3::new(0.05, 1.0, 0.2), Vec3::NEG_Y, 9.0), Layers::ALL);
        assert_eq!(hit.map(|hit| hit.piece.index), Some(0));
        assert!((hit.unwrap().point.y - height).abs() < 1e-5);
    }
}

#[test]
fn bad_input_is_refused_with_its_place() {
    let positions = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::NAN];
    let refusal = |triangles: &[[u32; 3]]| TriMesh::new(&positions, triangles).err();
    assert_eq!(refusal(&[[0, 1, 2]]), None);
    assert_eq!(refusal(&[[0, 1, 3]]), Some(MeshError::NotFinite { vertex: 3 }));
    assert_eq!(
        refusal(&[[0, 1, 2], [0, 9, 2]]),
        Some(MeshError::MissingVertex { triangle: 1, vertex: 9, vertices: 4 })
    );
    let config = MeshConfig::default().with_crease_angle(f32::NAN);
    assert!(matches!(TriMesh::with_config(&[], &[], config), Err(MeshError::Config(_))));
}
