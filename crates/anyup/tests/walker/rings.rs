//! A walker that is held to a plane, and so has no way round what it meets.

use std::f32::consts::TAU;

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup::gravity::{FieldConfig, shapes};
use anyup::surface::{Shape, TriMesh};
use anyup::walker::{Up, WalkerConfig, WalkerInput};

use crate::stage::*;

fn in_ring() -> WalkerConfig {
    usual().with_ring(Some(Vec3::Z))
}

fn clockwise() -> WalkerInput {
    idle().with_right(1.0)
}

/// Adds a sheet that pulls toward itself: the `outline` of x and y, drawn out along z.
fn with_folded_ground(mut stage: Stage, outline: &[[f32; 2]], smoothing: f32) -> Stage {
    let ends = |&[x, y]: &[f32; 2]| [30.0, -30.0].map(|z| Vec3::new(x, y, z));
    let corners: Vec<Vec3> = outline.iter().flat_map(ends).collect();
    let quads = (0..corners.len() as u32 - 2).step_by(2);
    let triangles: Vec<[u32; 3]> =
        quads.flat_map(|at| [[at, at + 2, at + 3], [at, at + 3, at + 1]]).collect();
    let shape = Shape::mesh(TriMesh::new(&corners, &triangles).unwrap());
    stage.add(shape.clone(), Pose::IDENTITY);
    stage.field(
        shapes::Surface::with_smoothing(shape, smoothing),
        Pose::IDENTITY,
        FieldConfig::default(),
    );
    stage
}

/// A floor that meets a face at the origin, with an angle of `degrees` between them.
fn with_crease(stage: Stage, degrees: f32, smoothing: f32) -> (Stage, Vec3) {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let outline = [[-40.0, 0.0], [0.0, 0.0], [-40.0 * cos, 40.0 * sin]];
    (with_folded_ground(stage, &outline, smoothing), Vec3::new(-cos, sin, 0.0))
}

#[test]
fn gets_through_a_crease_of_any_angle_whose_faces_both_pull() {
    for degrees in [110.0, 80.0, 55.0, 30.0] {
        for (up, stage) in [Up::Gravity, Up::Surface].into_iter().cycle().zip(slow_and_fast()) {
            println!("a crease of {degrees}°, standing along {up:?}");
            let (stage, along) = with_crease(stage, degrees, 2.0);
            let mut play = stage.play([-8.0, 0.0, 0.0], in_ring().with_up(up));
            let run = play.hold(clockwise(), 4.5);
            assert!(run.iter().all(|now| !now.events.crushed && now.feet.z.abs() < 1e-3));
            let end = play.now();
            assert!(end.grounded && end.feet.dot(along) > 8.0, "{end:?}");
            assert_near!(end.feet.reject_from(along).length(), 0.0, 0.01);
            assert_near!(degrees_between(end.up, Vec3::Z.cross(along)), 0.0, 0.5);
            assert!(!play.walker.is_crouching());
        }
    }
}

#[test]
fn stops_where_a_crease_is_lower_than_it_can_duck_and_walks_back_out() {
    let (angle, config) = (20f32.to_radians(), in_ring().with_crouch_height(1.8));
    // The head, a ball 1.4 m over the floor, touches the upper face.
    let stop = (1.4 * angle.cos() + 0.4) / angle.sin();
    for stage in slow_and_fast() {
        let mut play = with_crease(stage, 20.0, 0.0).0.play([-12.0, 0.0, 0.0], config);
        let end = play.after(clockwise(), 2.5);
        assert_near!(end.feet, Vec3::NEG_X * stop, 0.02);
        assert!(play.after(idle().with_right(-1.0), 1.0).feet.x < -stop - 5.0);
    }
}

#[test]
fn laps_two_planets_that_overlap() {
    for mut stage in slow_and_fast() {
        stage.planet(Vec3::X * -4.0, 5.0);
        stage.planet(Vec3::X * 4.0, 5.0);
        // The outline is 50 m long.
        let run = stage.play([-4.0, 5.0, 0.0], in_ring()).hold(clockwise(), 9.0);
        assert!(most(&run, |now| now.feet.x) > 8.99 && most(&run, |now| -now.feet.x) > 8.99);
    }
}

#[test]
fn a_wall_or_a_roof_that_does_not_pull_still_stops_it() {
    // The edge of the roof is level with the centre of its head.
    for bottom in [0.0, 1.4] {
        for stage in slow_and_fast() {
            let mut stage = with_folded_ground(stage, &[[-40.0, 0.0], [40.0, 0.0]], 2.0);
            stage.block([3.0, bottom, -2.0], [6.0, 3.0, 2.0]);
            let mut play = stage.play([0.0; 3], in_ring());
            assert_near!(play.after(clockwise(), 2.0).feet, Vec3::X * 2.6, 0.01);
            assert!(!play.walker.is_crouching());
        }
    }
}

#[test]
fn no_slice_of_a_deeply_dimpled_planet_stops_or_crushes_it() {
    let dimpled =
        |at: Vec3| at * (6.0 + 2.5 * (7.0 * at.x).sin() * (7.0 * at.y).sin() * (7.0 * at.z).cos());
    let corners: Vec<Vec3> =
        TriMesh::icosphere(1.0, 3).triangles().flatten().map(dimpled).collect();
    let triangles: Vec<[u32; 3]> =
        (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
    let shape = Shape::mesh(TriMesh::new(&corners, &triangles).unwrap());
    let gravity = shapes::Surface::new(shape.clone());
    let mut rng = fastrand::Rng::with_seed(15);
    for mut stage in (0..7).flat_map(|_| slow_and_fast()) {
        stage.add(shape.clone(), Pose::IDENTITY);
        stage.field(gravity.clone(), Pose::IDENTITY, FieldConfig::default());
        let [a, b, c] = rng.choice(&triangles).unwrap().map(|corner| corners[corner as usize]);
        let feet = (a + b + c) / 3.0 + 0.1 * (b - a).cross(c - a).normalize();
        let normal = random_vector(&mut rng).normalize();
        let mut play = stage.play(feet.into(), usual().with_ring(Some(normal)));
        let plane = play.now().feet.dot(normal);
        let mut run = play.hold(clockwise(), 2.0);
        // In the next two seconds it gets on, or laps a small slice.
        let (start, ring, mut turned) = (play.now().feet, play.stage.pose.vector(normal), 0.0);
        let mut farthest = 0f32;
        for _ in 0..2 * play.stage.hz as u32 {
            let from = play.walker.course().right();
            run.push(play.tick(clockwise()));
            let to = play.walker.course().right();
            turned += from.cross(to).dot(ring).atan2(from.dot(to));
            farthest = farthest.max(play.now().feet.distance(start));
        }
        assert!(
            farthest > 1.5 || turned.abs() > TAU,
            "{feet} {normal}: {farthest} m, {turned} rad"
        );
        let off_plane = most(&run, |now| (now.feet.dot(normal) - plane).abs());
        assert!(off_plane < 0.01 && run.iter().all(|now| !now.events.crushed), "{feet} {normal}");
    }
}

#[test]
fn it_stands_on_a_face_that_is_all_but_parallel_to_its_ring_if_that_holds_it_up() {
    // The face passes one radius from the ring at height zero, and comes nearer below.
    let tilt = Quat::from_rotation_x(-0.5f32.to_radians());
    let wall = Pose::new(Vec3::NEG_Z * 0.4 + tilt * Vec3::NEG_Z * 0.5, tilt);
    for mut stage in slow_and_fast().map(Stage::with_gravity) {
        stage.add(Shape::cuboid(Vec3::new(20.0, 20.0, 1.0)), wall);
        let mut play = stage.play([0.0, 1.0, 0.0], in_ring());
        play.hold(idle(), 2.0);
        // A contact is good to 2 mm, which at this slant is 23 cm of height.
        assert_near!(play.now().feet.y, -0.4, 0.23);
        assert!(play.walker.is_grounded());
    }
}
