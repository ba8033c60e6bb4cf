//! Paths are short, and go only where this walker fits.

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup::gravity::{FieldConfig, shapes};
use anyup::surface::{Shape, TriMesh};
use anyup::walker::WalkerConfig;

use crate::levels::{on_sphere, two_rooms};
use crate::world::{Level, poses};

/// A walker that cannot jump, so that only the ground decides.
fn earthbound() -> WalkerConfig {
    WalkerConfig::default().with_jump_height(0.0)
}

#[test]
fn on_a_bare_sphere_a_path_is_within_three_percent_of_the_great_circle() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut worst = 0f32;
    for (pose, radius) in poses(2).zip([5.0, 20.0, 60.0, 150.0]) {
        for shape in [Shape::sphere(radius), Shape::mesh(TriMesh::icosphere(radius, 4))] {
            let level = Level::empty(pose).shape(shape, Pose::IDENTITY);
            let world = level.field(shapes::Point, Vec3::ZERO, FieldConfig::default()).start(60.0);
            for _ in 0..12 {
                let [from, to] = [(); 2]
                    .map(|()| on_sphere(radius, rng.f32() * 180.0 - 90.0, rng.f32() * 360.0));
                let path = world.path(&earthbound(), from, to);
                assert!(path.reaches_goal());
                worst = worst.max((path.length() / (from.angle_between(to) * radius) - 1.0).abs());
            }
        }
    }
    println!("the worst path is off by {:.2}%", worst * 100.0);
    assert!(worst < 0.03);
}

#[test]
fn a_path_through_a_door_is_nearly_two_straight_lines() {
    for pose in poses(4) {
        let path = two_rooms(pose, 1.6).start(60.0).path(
            &earthbound(),
            [-10.0, 0.0, 12.0],
            [-10.0, 0.0, -12.0],
        );
        let straight = 2.0 * Vec3::new(19.6, 0.0, 12.0).length();
        assert!(path.reaches_goal() && path.length() < straight * 1.05, "{} m", path.length());
    }
}

#[test]
fn a_door_must_be_wider_than_the_walker() {
    for pose in poses(4) {
        let passes = |door| {
            two_rooms(pose, door)
                .start(60.0)
                .path(&earthbound(), [8.0, 0.0, 4.0], [8.0, 0.0, -4.0])
                .reaches_goal()
        };
        assert!(passes(0.95) && !passes(0.75), "{pose:?}");
    }
}

#[test]
fn a_roof_must_be_higher_than_the_walker() {
    for pose in poses(2) {
        let passes = |roof| {
            let level = Level::floor(pose, 12.0).block([-7.0, roof, -1.0], [7.0, 5.0, 1.0]);
            level.start(60.0).path(&earthbound(), [0.0, 0.0, 4.0], [0.0, 0.0, -4.0]).reaches_goal()
        };
        assert!(passes(1.9) && !passes(1.7), "{pose:?}");
    }
}

#[test]
fn stairs_must_be_lower_than_a_step() {
    for pose in poses(3) {
        let climbs = |rise: f32, tread: f32| {
            let stairs = (0..8).fold(Level::floor(pose, 16.0), |level, step| {
                level.block([step as f32 * tread, 0.0, -1.0], [8.0, (step + 1) as f32 * rise, 1.0])
            });
            stairs
                .start(60.0)
                .path(&earthbound(), [-4.0, 0.0, 4.0], [7.0, 8.0 * rise, 0.0])
                .reaches_goal()
        };
        assert!(climbs(0.18, 0.28) && climbs(0.38, 0.5) && !climbs(0.5, 0.6), "{pose:?}");
    }
}

#[test]
fn a_ramp_must_be_no_steeper_than_the_slope_limit() {
    for pose in poses(3) {
        let climbs = |degrees: f32| {
            let tilt = Quat::from_rotation_z(degrees.to_radians());
            let ramp = Pose::new(tilt * Vec3::new(3.0, -0.5, 0.0), tilt);
            let top = tilt * Vec3::X * 7.0;
            let level =
                Level::floor(pose, 16.0).shape(Shape::cuboid(Vec3::new(8.0, 1.0, 3.0)), ramp);
            let level = level.block([top.x, top.y - 0.2, -1.5], [top.x + 3.0, top.y, 1.5]);
            level
                .start(60.0)
                .path(&earthbound(), [-4.0, 0.0, 4.0], top + Vec3::X * 2.0)
                .reaches_goal()
        };
        assert!(climbs(20.0) && climbs(47.0) && climbs(50.0) && !climbs(53.0), "{pose:?}");
    }
}

#[test]
fn a_floor_of_loose_flipped_and_doubled_triangles_is_crossed_straight() {
    let mut rng = fastrand::Rng::with_seed(3);
    let (mut positions, mut triangles) = (Vec::new(), Vec::new());
    for (x, z) in (-8..8).flat_map(|x| (-8..8).map(move |z| (x as f32, z as f32))) {
        let first = positions.len() as u32;
        let corners = [(0.02, 0.02), (0.98, 0.02), (0.98, 0.98), (0.02, 0.98)];
        positions.extend(corners.map(|(u, v)| Vec3::new(x + u, rng.f32() * 0.02, z + v)));
        let halves = [[0, 1, 2], [2, 0, 3], [0, 1, 2], [1, 1, 3]];
        triangles.extend(halves.map(|half| half.map(|corner| first + corner)));
    }
    let floor = Shape::mesh(TriMesh::new(&positions, &triangles).unwrap());
    for pose in poses(2) {
        let world = Level::flat(pose).shape(floor.clone(), Pose::IDENTITY).start(60.0);
        let path = world.path(&earthbound(), [-6.0, 0.0, -3.0], [6.0, 0.0, 2.0]);
        assert!(path.reaches_goal() && path.length() < 13.0 * 1.03, "{} m", path.length());
    }
}

#[test]
fn a_goal_out_of_reach_gives_the_nearest_place_within_reach() {
    for pose in poses(2) {
        let world = two_rooms(pose, 0.1).start(60.0);
        let path = world.path(&WalkerConfig::default(), [-10.0, 0.0, 12.0], [3.0, 0.0, -6.0]);
        let end = path.points().last().unwrap();
        assert!(!path.reaches_goal() && end.distance(world.at([3.0, 0.0, 0.6])) < 0.8);
    }
}

#[test]
fn there_is_no_path_from_thin_air_or_to_nowhere() {
    let world = Level::floor(Pose::IDENTITY, 10.0).start(60.0);
    for (from, to) in
        [(Vec3::X * 50.0, Vec3::ZERO), (Vec3::NAN, Vec3::ZERO), (Vec3::ZERO, Vec3::NAN)]
    {
        assert_eq!(world.path(&earthbound(), from, to), Default::default());
    }
}
