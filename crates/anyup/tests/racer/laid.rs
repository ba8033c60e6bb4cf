//! Tracks that are laid from separate pieces.

use std::f32::consts::{PI, TAU};

use anyup::frame::{Frame, Pose};
use anyup::glam::{Quat, Vec2, Vec3};
use anyup::surface::{Shape, Terrain, TriMesh};

use crate::decks::{arc, road};
use crate::holding::ride_round;
use crate::world::{World, assert_near, degrees, full_throttle, ship, turns};

/// Boxes round the X axis whose faces are the sides of a polygon in a circle of `radius`, which is
/// negative for the inside. Each is `stretch` times as long as its side.
fn lay(world: &mut World, radius: f32, sides: u8, which: u8, stretch: f32, thickness: f32) {
    let (sin, cos) = (PI / f32::from(sides)).sin_cos();
    let plank = Shape::cuboid(Vec3::new(20.0, thickness, 2.0 * radius.abs() * sin * stretch));
    for index in 0..which {
        let turn = Quat::from_rotation_x(TAU * (f32::from(index) + 0.5) / f32::from(sides));
        let middle = Vec3::NEG_Y * (radius * cos - 0.5 * thickness).abs();
        world.add(plank.clone(), Pose::new(turn * middle, turn), Terrain::default());
    }
}

#[test]
fn a_loop_of_32_boxes_rides_as_a_circle() {
    for (turn, stretch) in turns().into_iter().zip([1.0, 1.1, 0.98]) {
        let mut world = World::new(60.0, turn);
        lay(&mut world, -50.0, 32, 32, stretch, 1.0);
        let ride = ride_round(&world, -50.0, 1.0, 200.0);
        println!("{ride:?}");
        assert!(ride.height < 0.01 && ride.turn < 0.02, "{ride:?}");
    }
}

#[test]
fn so_do_other_loops_of_boxes_inside_and_out_at_any_speed() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..90 {
        let radius = random.choice([-80.0, -50.0, -20.0, 20.0, 50.0]).unwrap();
        let (sides, hover) = random.choice([(24, 1.0), (32, 0.5), (64, 1.0), (48, 2.0)]).unwrap();
        let stretch = random.choice([0.99, 1.0, 1.03]).unwrap();
        let thickness = random.choice([0.1, 1.0]).unwrap();
        let speed = random.choice([20.0, 200.0, 833.0]).unwrap();
        let mut world = World::new(random.choice([30.0, 60.0, 240.0]).unwrap(), turns()[case % 3]);
        lay(&mut world, radius, sides, sides, stretch, thickness);
        let ride = ride_round(&world, radius, hover, speed);
        let is_right = ride.height < 0.05 && ride.turn < 0.1 && ride.speed < 1e-3;
        let boxes = format!("{sides} boxes × {stretch}, {thickness} m thick, on {radius} m");
        assert!(
            is_right,
            "case {case}: {boxes}, {speed} m/s, {} s, {hover} m up: {ride:?}",
            world.dt
        );
    }
}

#[test]
fn a_loop_of_pieces_with_a_few_facets_each_rides_as_a_circle() {
    for sizes in [&[1u8][..], &[2], &[3], &[4], &[1, 5, 3, 1, 4, 2]] {
        let (mut world, mut first) = (World::new(60.0, turns()[2]), 0);
        for facets in sizes.iter().cycle().take(32) {
            let last = (first + facets).min(32);
            if last > first {
                let shares = (first..=last).map(|at| f32::from(at) / 32.0);
                world = world.with(road(&arc(50.0, shares), 20.0), Vec3::ZERO);
            }
            first = last;
        }
        for speed in [200.0, 400.0] {
            let ride = ride_round(&world, -50.0, 1.0, speed);
            assert!(ride.height < 0.02 && ride.turn < 0.05, "{sizes:?} at {speed} m/s: {ride:?}");
        }
    }
}

/// A level's plain nodes become one mesh, in which rounding welds some joints and not others.
#[test]
fn so_does_a_loop_of_boxes_in_one_mesh_whichever_joints_are_welded() {
    let mut random = fastrand::Rng::with_seed(4);
    let (sin, cos) = (PI / 32.0).sin_cos();
    let faces =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    for case in 0..12 {
        let (mut positions, mut triangles) = (Vec::new(), Vec::new());
        for index in 0..32u8 {
            let turn = Quat::from_rotation_x(TAU * (f32::from(index) + 0.5) / 32.0);
            let half = Vec3::new(10.0, 0.5, 50.0 * sin + 3e-5 * random.f32());
            let side = |corner: u8| [1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 });
            let corner = |at| turn * (Vec3::from(side(at)) * half - Vec3::Y * (50.0 * cos + 0.5));
            let quads = faces.map(|face| face.map(|at| at + 8 * u32::from(index)));
            positions.extend((0..8).map(corner));
            triangles.extend(quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]));
        }
        let mesh = Shape::mesh(TriMesh::new(&positions, &triangles).unwrap());
        let world = World::new(60.0, turns()[case % 3]).with(mesh, Vec3::ZERO);
        let ride = ride_round(&world, -50.0, 1.0, 400.0);
        assert!(ride.height < 0.02 && ride.turn < 0.05, "case {case}: {ride:?}");
    }
}

#[test]
fn straights_stay_flat_up_to_a_half_loop_of_boxes() {
    let straight = |height: f32| road(&[Vec2::new(-200.0, height), Vec2::Y * height], 20.0);
    let mut world = World::new(60.0, turns()[2])
        .with(straight(-50.0), Vec3::ZERO)
        .with(straight(50.0), Vec3::ZERO);
    lay(&mut world, -50.0, 32, 16, 1.0, 1.0);
    let config = ship(100.0);
    let racer = world.spawn(&config, Vec3::new(0.0, -49.0, 190.0), Vec3::Y, Vec3::NEG_Z * 100.0);
    for now in world.run(racer, &config, full_throttle(), 5.0) {
        let inward = Vec3::Z * now.at.z.max(0.0) - now.at;
        assert!(now.grounded && degrees(now.up, inward) < 0.2, "{now:?}");
        assert_near(inward.length(), 49.0, 0.01);
    }
}

#[test]
fn a_wide_ship_does_not_catch_on_the_buried_ends_of_boxes() {
    let mut world = World::new(60.0, turns()[2]);
    lay(&mut world, -12.0, 32, 32, 1.1, 1.0);
    let config = ship(50.0).with_radius(3.0);
    let racer = world.spawn(&config, Vec3::NEG_Y * 11.0, Vec3::Y, Vec3::NEG_Z * 50.0);
    let run = world.run(racer, &config, full_throttle(), 2.0);
    assert!(run.iter().all(|now| now.grounded && now.events.pushed.is_none()));
}

/// `count` boxes, each on the chord of one stretch of a `line`, which gives the middle of the deck
/// and its up at the end of each.
fn lay_along(
    world: &mut World,
    count: u16,
    [width, stretch]: [f32; 2],
    line: impl Fn(f32) -> [Vec3; 2],
) {
    for index in (0..count).map(f32::from) {
        let ([from, _], [_, up], [to, _]) = (line(index), line(index + 0.5), line(index + 1.0));
        let up = up.reject_from(to - from).normalize();
        let plank = Shape::cuboid(Vec3::new(width, 0.5, from.distance(to) * stretch));
        let pose = Pose::new(from.midpoint(to) - 0.25 * up, Frame::new(up, to - from).rotation());
        world.add(plank, pose, Terrain::default());
    }
}

#[test]
fn a_corkscrew_of_boxes_rides_as_a_twisted_ribbon() {
    let mut random = fastrand::Rng::with_seed(2);
    for case in 0..36 {
        let (boxes, pitch) = random.choice([(32.0, 200.0), (48.0, 150.0), (90.0, 400.0)]).unwrap();
        let stretch = random.choice([0.98, 1.0, 1.1]).unwrap();
        let offset = random.choice([0.0, 1.0, -3.0]).unwrap();
        let (hz, speed) = random.choice([(240.0, 60.0), (60.0, 200.0), (30.0, 500.0)]).unwrap();
        let mut world = World::new(hz, turns()[case % 3]);
        let across = |z: f32| Vec2::from_angle(-TAU * z / pitch);
        lay_along(&mut world, 2 * boxes as u16 + 12, [16.0, stretch], |index| {
            let z = (6.0 - index) * pitch / boxes;
            [Vec3::Z * z, across(z).perp().extend(0.0)]
        });
        let normal = |x: f32, z: f32| across(z).perp().extend(x * TAU / pitch).normalize();
        let (config, up) = (ship(speed), normal(offset, 0.0));
        let along = Vec3::NEG_Z.reject_from(up).normalize();
        let racer = world.spawn(&config, Vec3::X * offset + up, up, along * speed);
        let (mut aside, mut height, mut lean) = (0f32, 0f32, 0f32);
        let name = format!("{boxes} boxes × {stretch}, {offset} m aside at {speed} m/s");
        for now in world.run(racer, &config, full_throttle(), 1.95 * pitch / speed) {
            assert!(now.grounded && now.events.pushed.is_none(), "{name}: {}", now.at);
            let foot = now.at - now.up;
            let x = foot.truncate().dot(across(foot.z));
            aside = aside.max(x.abs());
            height = height.max(foot.truncate().perp_dot(across(foot.z)).abs());
            lean = lean.max(degrees(now.up, normal(x, foot.z)));
        }
        println!("{name}: {aside} m aside, height within {height} m, up within {lean}°");
        assert!(aside < f32::abs(offset) + 1.5 && height < 0.05 && lean < 1.0, "{name}");
    }
}

#[test]
fn a_banked_turn_of_boxes_rides_as_a_cone() {
    let mut random = fastrand::Rng::with_seed(3);
    for case in 0..24 {
        let (boxes, radius) = random.choice([(32, 60.0), (48, 100.0), (90, 150.0)]).unwrap();
        let bank = random.choice([20f32, 45.0, 70.0]).unwrap().to_radians();
        let (hz, speed) = random.choice([(240.0, 60.0), (60.0, 120.0), (30.0, 200.0)]).unwrap();
        let offset = random.choice([0.0, 3.0, -3.0]).unwrap();
        let mut world = World::new(hz, turns()[case % 3]);
        let normal = |outward: Vec3| Vec3::Y * bank.cos() - outward * bank.sin();
        // Each box is long enough to close the wedge on the outside of the turn.
        lay_along(&mut world, boxes, [16.0, 1.0 + 8.0 / radius], |index| {
            let outward = Quat::from_rotation_y(TAU * index / f32::from(boxes)) * Vec3::X;
            [outward * radius, normal(outward)]
        });
        let (config, up) = (ship(speed).with_grip(1e3).with_steer_response(1e3), normal(Vec3::X));
        let start = Vec3::X * radius + Vec3::NEG_Z.cross(up) * offset + up;
        let racer = world.spawn(&config, start, up, Vec3::NEG_Z * speed);
        let rate = (speed * bank.cos() / start.x).to_degrees();
        let config = config.with_steer_speed(rate);
        let (mut height, mut lean) = (0f32, 0f32);
        for now in world.run(racer, &config, full_throttle().with_steer(-1.0), 60.0 / speed) {
            assert!(now.grounded && now.events.pushed.is_none(), "case {case}: {}", now.at);
            let outward = now.at.with_y(0.0).normalize();
            height = height.max(((now.at - outward * radius).dot(normal(outward)) - 1.0).abs());
            lean = lean.max(degrees(now.up, normal(outward)));
        }
        println!("{boxes} boxes at {bank:.2}: height within {height} m, up within {lean}°");
        assert!(height < 0.05 && lean < 0.5, "case {case}");
    }
}
