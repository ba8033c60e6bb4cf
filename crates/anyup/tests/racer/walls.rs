//! Walls, rails and rims.

use anyup::frame::{Motion, Pose};
use anyup::glam::{Quat, Vec2, Vec3};
use anyup::racer::RacerInput;
use anyup::surface::{Shape, Terrain};

use crate::decks::{channel, road};
use crate::world::{World, assert_near, degrees, full_throttle, ship, turns};

/// A floor between walls 10 m to each side, which rise at `slope` degrees to `height`.
fn between_walls(world: World, slope: f32, height: f32) -> World {
    let top = Vec2::new(10.0 + height / slope.to_radians().tan(), height);
    let section = [top * Vec2::new(-1.0, 1.0), Vec2::X * -10.0, Vec2::X * 10.0, top];
    world.with(channel(&section), Vec3::ZERO)
}

fn toward_the_right(angle: f32, speed: f32) -> Vec3 {
    Quat::from_rotation_y(-angle.to_radians()) * Vec3::NEG_Z * speed
}

#[test]
fn does_not_pass_through_a_thin_floor() {
    let floor = road(&[Vec2::X * -500.0, Vec2::X * 500.0], 1000.0);
    for (turn, up) in turns().into_iter().zip([Vec3::Z, Vec3::Y, Vec3::NEG_Y]) {
        let (world, config) = (World::new(30.0, turn).with(floor.clone(), Vec3::ZERO), ship(833.0));
        let mut racer = world.spawn(&config, Vec3::Y * 5.0, up, Vec3::ZERO);
        racer.set_velocity(turn * Vec3::NEG_Y * 833.0);
        let run = world.run(racer, &config, RacerInput::default(), 1.0);
        assert!(run.iter().all(|now| now.at.y > 0.7 && now.grounded));
        assert_near(run[29].at.y, 1.0, 0.001);
    }
}

#[test]
fn a_head_on_hit_stops_it_at_a_thin_wall_and_costs_most_of_its_speed() {
    let wall = road(&[Vec2::new(100.0, -1.0), Vec2::new(100.0, 9.0)], 1000.0);
    for (turn, hover) in turns().into_iter().zip([1.0, 0.5, 2.0]) {
        let world = World::new(30.0, turn).with_floor().with(wall.clone(), Vec3::ZERO);
        let config = ship(833.0).with_hover_height(hover);
        let run = world.run(world.start(&config, 833.0), &config, full_throttle(), 4.0);
        let hit = run.iter().find(|now| now.events.hit_wall.is_some()).unwrap();
        assert!(hit.racer.speed() < 0.11 * 833.0);
        assert!(run.iter().all(|now| now.grounded && now.at.z > -99.21));
        assert_near(run[119].at.z, -99.2, 0.1);
    }
}

#[test]
fn does_not_lean_beside_a_wall() {
    let (world, config) = (between_walls(World::upright(), 90.0, 5.0), ship(100.0));
    let run = world.run(world.start(&config, 100.0), &config, full_throttle().with_steer(0.1), 3.0);
    assert!(run.iter().all(|now| now.grounded && degrees(now.up, Vec3::Y) < 0.01));
    assert_near(run.iter().map(|now| now.at.x).fold(0.0, f32::max), 10.0 - config.radius, 0.01);
}

#[test]
fn falls_off_a_slab_instead_of_wrapping_round_it() {
    for (speed, hover) in [(2.0, 1.0), (30.0, 0.5), (833.0, 1.0)] {
        let slab = Shape::cuboid(Vec3::new(100.0, 0.5, 4.0));
        let world = World::new(60.0, turns()[2]).with(slab, Vec3::NEG_Y * 0.25);
        let config = ship(speed).with_hover_height(hover);
        let run = world.run(world.start(&config, speed), &config, full_throttle(), 4.0);
        assert!(run.iter().all(|now| degrees(now.up, Vec3::Y) < 0.01));
        assert_eq!(run.iter().filter(|now| now.events.left_ground).count(), 1);
        assert!(run[239].at.y < -20.0);
    }
}

#[test]
fn a_scrape_costs_little_speed() {
    let (world, config) = (between_walls(World::upright(), 90.0, 5.0), ship(200.0));
    let racer =
        world.spawn(&config, Vec3::new(9.0, 1.0, 0.0), Vec3::Y, toward_the_right(5.0, 200.0));
    let hit = world.after(racer, &config, full_throttle(), 1.0 / 60.0);
    assert!(hit.events.hit_wall.is_some());
    assert_near(hit.racer.speed(), 199.0, 0.3);
    for input in [full_throttle(), RacerInput::default()] {
        let later = world.after(hit.racer, &config, input.with_steer(0.1), 1.0);
        println!("{} m/s, then {} m/s", hit.racer.speed(), later.racer.speed());
        assert!(later.racer.speed() > 0.85 * hit.racer.speed());
    }
}

#[test]
fn low_sloping_rails_keep_it_in() {
    let mut random = fastrand::Rng::with_seed(3);
    for case in 0..200 {
        let (slope, height) = (31.0 + 59.0 * random.f32().powi(2), 0.5 + random.f32());
        let (angle, speed) = (5.0 + 85.0 * random.f32(), 20.0 + 813.0 * random.f32());
        let hover = random.choice([0.5, 1.0, 2.0]).unwrap();
        let world = between_walls(World::new(30.0, turns()[case % 3]), slope, height);
        let config = ship(speed).with_hover_height(hover);
        let racer = world.spawn(&config, Vec3::Y * hover, Vec3::Y, toward_the_right(angle, speed));
        for now in world.run(racer, &config, full_throttle(), 2.0) {
            let is_in = now.grounded && now.at.x.abs() < 10.5 && (now.at.y - hover).abs() < 0.01;
            assert!(is_in, "{slope}° by {height} m, at {angle}° and {speed} m/s: {now:?}");
        }
    }
}

#[test]
fn the_crease_angle_decides_between_a_slope_and_a_wall_or_a_drop() {
    for (slope, rides) in
        [29f32, 35.0, 39.0, 41.0].into_iter().flat_map(|it| [(it, it < 40.0), (-it, it < 40.0)])
    {
        for speed in [50.0, 833.0] {
            let far = Vec2::X * 40.0 + Vec2::from_angle(f32::to_radians(slope)) * 900.0;
            let deck = road(&[Vec2::X * -10.0, Vec2::X * 40.0, far], 20.0);
            let (world, config) =
                (World::new(30.0, turns()[2]).with(deck, Vec3::ZERO), ship(speed));
            let run = world.run(world.start(&config, speed), &config, full_throttle(), 1.0);
            assert_eq!(run.iter().all(|now| now.grounded), rides || slope > 0.0, "{slope}°");
            assert_near(degrees(run[29].up, Vec3::Y), if rides { slope.abs() } else { 0.0 }, 0.1);
            if rides {
                assert_near(run[29].racer.speed(), speed, 0.001 * speed);
            }
        }
    }
}

#[test]
fn a_corner_and_a_pillar_hold_it() {
    let world = between_walls(World::upright(), 90.0, 5.0)
        .with(Shape::cuboid(Vec3::new(30.0, 10.0, 0.1)), Vec3::NEG_Z * 60.0)
        .with(Shape::sphere(3.0), Vec3::new(3.0, 1.0, -30.0));
    let config = ship(300.0);
    for angle in 0..30u8 {
        let racer = world.spawn(&config, Vec3::Y, Vec3::Y, toward_the_right(angle.into(), 300.0));
        for now in world.run(racer, &config, full_throttle(), 2.0) {
            assert!(now.at.x.abs() < 9.22 && now.at.z > -59.17, "{now:?}");
            assert!(now.grounded && now.at.distance(Vec3::new(3.0, 1.0, -30.0)) > 3.78);
        }
    }
}

#[test]
fn a_moving_wall_or_floor_takes_it_along_at_any_speed() {
    for (way, speed) in [(Vec3::X, 10.0), (Vec3::X, 300.0), (Vec3::Y, 300.0)] {
        let (mut world, config) = (World::upright().with_floor(), ship(100.0));
        let start = if way == Vec3::Y { Vec3::Y * 500.0 } else { Vec3::Y };
        let pose = |tick: u8| Pose::at(start + way * (f32::from(tick) / 60.0 * speed - 3.0));
        let sheet = Shape::cuboid(Vec3::splat(40.0) - way * 39.9);
        let sheet = world.add(sheet, pose(0), Terrain::default());
        let mut racer = world.spawn(&config, start, Vec3::Y, Vec3::ZERO);
        for tick in 0..60 {
            world.bodies.set_motion(sheet, Motion::new(pose(tick), pose(tick + 1)));
            racer = world.after(racer, &config, RacerInput::default(), world.dt).racer;
            let lead = (racer.position() - pose(tick + 1).position).dot(way);
            assert!(lead > 0.8, "{lead} m ahead of {speed} m/s along {way}");
        }
        assert_near(racer.position().z, 0.0, 0.1);
        assert!(racer.is_grounded());
    }
}

#[test]
fn a_wide_ship_keeps_its_radius_from_a_wall_in_the_air_too() {
    let (world, config) =
        (between_walls(World::upright(), 90.0, 50.0), ship(50.0).with_radius(3.0));
    let racer = world.spawn(&config, Vec3::Y * 20.0, Vec3::Y, toward_the_right(40.0, 50.0));
    let run = world.run(racer, &config, full_throttle().with_steer(0.2), 4.0);
    assert_near(run.iter().map(|now| now.at.x).fold(0.0, f32::max), 7.0, 0.02);
    assert_near(run[239].at.y, 1.0, 0.001);
}
