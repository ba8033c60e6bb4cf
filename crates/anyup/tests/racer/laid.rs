//! Tracks that are laid from separate pieces.

use std::f32::consts::{PI, TAU};

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec2, Vec3};
use anyup::surface::{Shape, Terrain};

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
    for facets in [1u8, 2, 4] {
        let mut world = World::new(60.0, turns()[2]);
        for first in (0..32).step_by(facets.into()) {
            let shares = (first..=first + facets).map(|at| f32::from(at) / 32.0);
            world = world.with(road(&arc(50.0, shares), 20.0), Vec3::ZERO);
        }
        let ride = ride_round(&world, -50.0, 1.0, 200.0);
        assert!(ride.height < 0.02 && ride.turn < 0.05, "{facets}: {ride:?}");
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
