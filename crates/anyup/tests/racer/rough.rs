//! Lips, dips, funnels, grooves and corners: never inside, and never stuck.

use std::f32::consts::TAU;

use anyup::frame::{Motion, Pose};
use anyup::glam::{Vec2, Vec3};
use anyup::racer::RacerInput;
use anyup::surface::{Shape, Terrain};

use crate::decks::{channel, hoop, road, sheet};
use crate::world::{World, assert_near, degrees, full_throttle, ship, turns};

fn worlds() -> impl Iterator<Item = World> {
    [30.0, 60.0, 240.0].into_iter().zip(turns()).map(|(hz, turn)| World::new(hz, turn))
}

#[test]
fn stops_where_a_funnel_is_as_wide_as_it_is() {
    for (half_width, speed) in [(1.05, 200.0), (3.0, 833.0), (10.0, 60.0)] {
        let wall = |side: f32| {
            sheet(1, 1, |end, top| {
                Vec3::new(
                    side * half_width * (1 - end) as f32,
                    9.0 * top as f32,
                    -60.0 * end as f32,
                )
            })
        };
        for world in worlds() {
            let world = world.with_floor().with(wall(-1.0), Vec3::ZERO).with(wall(1.0), Vec3::ZERO);
            let config = ship(speed);
            let end = world.after(world.start(&config, speed), &config, full_throttle(), 3.0);
            let tight = 60.0 - config.radius * half_width.hypot(60.0) / half_width;
            assert!(end.at.x.abs() < 0.02 && end.velocity.length() < 2.0, "{end:?}");
            assert_near(-end.at.z, tight, 0.5);
            let back = RacerInput::default().with_reverse(1.0);
            assert!(world.after(end.racer, &config, back, 2.0).at.z > end.at.z + 10.0);
        }
    }
}

#[test]
fn moves_along_a_groove_with_the_velocity_that_it_reports() {
    for half_width in [1.0, 2.68, 7.0] {
        let groove =
            channel(&[Vec2::new(-half_width, 10.0), Vec2::ZERO, Vec2::new(half_width, 10.0)]);
        for world in worlds() {
            let (world, config) = (world.with(groove.clone(), Vec3::ZERO), ship(100.0));
            let racer = world.spawn(&config, Vec3::new(0.1, 12.0, 0.0), Vec3::Y, Vec3::ZERO);
            let resting = world.after(racer, &config, RacerInput::default(), 3.0);
            assert!(resting.velocity.length() < 0.2, "{resting:?}");
            let run = world.run(resting.racer, &config, full_throttle(), 5.0);
            for pair in run.windows(2) {
                let moved = (pair[1].at - pair[0].at) / world.dt;
                assert!(moved.distance(pair[1].velocity) < 1.0, "{moved} and {:?}", pair[1]);
            }
            assert!(run.last().unwrap().at.z < -200.0, "{:?}", run.last());
        }
    }
}

#[test]
fn turns_out_of_a_square_corner_at_any_speed_and_tick_rate() {
    for (speed, steer) in [(60.0, -1.0), (300.0, 1.0), (833.0, 1.0)] {
        for world in worlds() {
            let world = world
                .with_floor()
                .with(Shape::cuboid(Vec3::new(40.0, 4.0, 1.0)), Vec3::new(0.0, 2.0, -10.5))
                .with(Shape::cuboid(Vec3::new(1.0, 4.0, 40.0)), Vec3::new(10.5, 2.0, 0.0));
            let config = ship(speed);
            let racer = world.spawn(&config, Vec3::Y, Vec3::Y, Vec3::new(0.1, 0.0, -0.1));
            let cornered = world.after(racer, &config, full_throttle(), 2.0);
            assert!(cornered.at.distance(Vec3::new(9.2, 1.0, -9.2)) < 2.0, "{cornered:?}");
            let run = world.run(cornered.racer, &config, full_throttle().with_steer(steer), 4.0);
            assert!(run.iter().any(|now| now.at.distance(cornered.at) > 20.0), "{speed} m/s");
        }
    }
}

#[test]
fn floats_over_a_lip_that_is_small_beside_its_hover_height() {
    for (hover, radius, lip) in
        [(3.0, 0.8, 0.25), (1.0, 0.8, 0.18), (0.5, 2.0, 0.09), (10.0, 4.0, 1.4)]
    {
        for (world, speed) in worlds().zip([833.0, 100.0, 10.0]) {
            let piece = Shape::cuboid(Vec3::new(40.0, 2.0 * lip, 2000.0));
            let world = world.with_floor().with(piece, Vec3::NEG_Z * 1006.0);
            let config = ship(speed).with_hover_height(hover).with_radius(radius);
            let run = world.run(world.start(&config, speed), &config, full_throttle(), 2.0);
            assert!(run.iter().all(|now| now.grounded && now.events.pushed.is_none()), "{hover}");
            assert_near(run.last().unwrap().at.y, hover + lip, 0.001);
        }
    }
}

/// The worst lean, in degrees, and error of height, in metres, over a `feature` 5 m ahead.
fn cross(feature: &[[f32; 2]], hover: f32) -> (f32, f32) {
    let shifted = feature.iter().map(|&point| Vec2::from(point) * hover + Vec2::X * 5.0);
    let profile: Vec<_> =
        [Vec2::X * -10.0].into_iter().chain(shifted).chain([Vec2::X * 2e3]).collect();
    let (mut lean, mut height) = (0f32, 0f32);
    for world in worlds() {
        let world = world.with(road(&profile, 40.0), Vec3::ZERO);
        for speed in [4.0, 31.0, 163.0, 833.0] {
            let config = ship(speed).with_hover_height(hover);
            for now in
                world.run(world.start(&config, speed), &config, full_throttle(), 60.0 / speed)
            {
                assert!(now.grounded && now.events.pushed.is_none(), "{speed} m/s: {now:?}");
                lean = lean.max(degrees(now.up, Vec3::Y));
                height = height.max((now.at.y / hover - 1.0).abs());
            }
        }
    }
    (lean, height)
}

#[test]
fn floats_level_over_a_small_dip_joint_or_bump() {
    let features: [&[[f32; 2]]; 5] = [
        &[[0.0, 0.0], [0.45, -0.2], [0.9, 0.0]],
        &[[0.0, 0.0], [0.2, -0.15], [0.4, 0.0]],
        &[[0.0, 0.0], [0.01, -3.0], [1.19, -3.0], [1.2, 0.0]],
        &[[0.0, 0.0], [0.3, 0.14], [0.6, 0.0]],
        &[[0.0, 0.0], [0.2, -0.1], [0.8, -0.1], [1.0, 0.0]],
    ];
    for feature in features {
        for hover in [1.0, 3.0] {
            let (lean, height) = cross(feature, hover);
            println!("{feature:?} at {hover} m: {lean}°, {height} hover heights");
            assert!(lean < 3.0 && height < 0.03, "{feature:?} at {hover} m: {lean}°, {height}");
        }
    }
}

#[test]
fn floats_over_a_washboard() {
    let ripple = |step: u8| [0.15 * f32::from(step), 0.08 * (f32::from(step) * TAU / 6.0).sin()];
    let (lean, height) = cross(&(0..=90).map(ripple).collect::<Vec<_>>(), 1.0);
    println!("{lean}°, {height} hover heights");
    assert!(lean < 6.0 && height < 0.2, "{lean}°, {height}");
}

#[test]
fn a_moving_deck_does_not_carry_it_through_a_wall() {
    let wall = road(&[Vec2::new(20.0, -1.0), Vec2::new(20.0, 9.0)], 100.0);
    let (mut world, config) = (World::upright().with(wall, Vec3::ZERO), ship(100.0));
    let pose = |tick: u8| Pose::at(Vec3::new(0.0, -0.5, -3.0 * f32::from(tick)));
    let belt = world.add(Shape::cuboid(Vec3::new(20.0, 1.0, 1000.0)), pose(0), Terrain::default());
    let mut racer = world.start(&config, 0.0);
    for tick in 0..60 {
        world.bodies.set_motion(belt, Motion::new(pose(tick), pose(tick + 1)));
        racer = world.after(racer, &config, RacerInput::default(), world.dt).racer;
        assert!(racer.position().z > -19.9, "{racer:?}");
    }
}

#[test]
fn rises_through_a_one_way_floor_and_lands_on_it() {
    for mut world in worlds() {
        let floor = Shape::cuboid(Vec3::new(50.0, 1.0, 50.0));
        world.add(floor, Pose::at(Vec3::Y * 4.5), Terrain::default().with_one_way(true));
        let config = ship(100.0);
        let mut racer = world.start(&config, 0.0);
        racer.launch(world.turn * Vec3::Y * 15.0);
        let run = world.run(racer, &config, RacerInput::default(), 4.0);
        assert!(run.iter().any(|now| now.at.y > 12.0));
        assert_near(run.last().unwrap().at.y, 6.0, 0.001);
    }
}

#[test]
fn is_level_again_on_a_flat_that_is_parallel_to_a_plank_of_the_crest_before() {
    // Each piece is a body of its own. The crest's top and the flat after it have one normal.
    let corners =
        [[-50.0, 0.0], [20.0, 0.0], [23.0, 0.05], [26.0, 0.05], [29.0, 0.0], [900.0, 0.0]];
    for world in worlds() {
        let piece = |ends: &[[f32; 2]]| road(&[ends[0].into(), ends[1].into()], 20.0);
        let world =
            corners.windows(2).fold(world, |world, ends| world.with(piece(ends), Vec3::ZERO));
        for start in 0..16u8 {
            let (config, at) = (ship(800.0), Vec3::new(0.0, 1.0, 0.5 * f32::from(start)));
            let racer = world.spawn(&config, at, Vec3::Y, Vec3::NEG_Z * 800.0);
            let end = world.after(racer, &config, full_throttle(), 1.0);
            assert!(degrees(end.up, Vec3::Y) < 0.01 && (end.at.y - 1.0).abs() < 0.002, "{end:?}");
        }
    }
}

#[test]
fn its_ground_is_a_point_of_the_face_under_it() {
    let world = World::upright().with(hoop(20.0, 16), Vec3::ZERO);
    let (config, apothem) = (ship(30.0), 20.0 * (TAU / 32.0).cos());
    let racer = world.spawn(&config, Vec3::NEG_Y * 19.0, Vec3::Y, Vec3::NEG_Z * 30.0);
    for now in world.run(racer, &config, full_throttle(), 2.0) {
        let ground = now.racer.ground().unwrap();
        assert_near(-ground.point.dot(ground.normal), apothem, 0.003);
    }
}
