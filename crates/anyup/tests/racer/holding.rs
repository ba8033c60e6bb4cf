//! Holding a curved deck at any speed.

use std::f32::consts::TAU;

use anyup::Scratch;
use anyup::frame::{Motion, Pose};
use anyup::glam::{Quat, Vec2, Vec3};
use anyup::racer::RacerInput;
use anyup::surface::{Layers, Shape, Surface, Terrain, TriMesh};

use crate::decks::{arc, channel, circle, hoop, road, sheet};
use crate::world::{Moment, World, assert_near, degrees, full_throttle, ship, turns};

/// The worst errors in a ride round the X axis.
#[derive(Debug)]
pub(crate) struct Ride {
    /// In metres.
    pub(crate) height: f32,
    /// These are shares of what they should be.
    pub(crate) turn: f32,
    pub(crate) speed: f32,
    pub(crate) distance: f32,
}

/// Drives for a second on a deck of `radius`, which is negative for the inside.
pub(crate) fn ride_round(world: &World, radius: f32, hover: f32, speed: f32) -> Ride {
    let (config, path) = (ship(speed).with_hover_height(hover), (radius + hover).abs());
    let up = Vec3::NEG_Y * radius.signum();
    let racer = world.spawn(&config, Vec3::NEG_Y * path, up, Vec3::NEG_Z * speed);
    let run = world.run(racer, &config, full_throttle(), 1.0);
    assert!(run.iter().all(|now| now.grounded), "flew at {speed} m/s on {radius} m");
    let worst = |error: &dyn Fn(&[Moment]) -> f32| run.windows(2).map(error).fold(0.0, f32::max);
    let step = (speed * world.dt / path).to_degrees();
    let covered: f32 = run.windows(2).map(|pair| degrees(pair[0].at, pair[1].at)).sum();
    Ride {
        height: worst(&|pair| (pair[1].at.with_x(0.0).length() - path).abs()),
        turn: worst(&|pair| (degrees(pair[0].up, pair[1].up) / step - 1.0).abs()),
        speed: worst(&|pair| (pair[1].velocity.length() / speed - 1.0).abs()),
        distance: (covered / (step * (run.len() - 1) as f32) - 1.0).abs(),
    }
}

#[test]
fn a_loop_of_32_facets_rides_as_a_circle() {
    for turn in turns() {
        let world = World::new(60.0, turn).with(hoop(50.0, 32), Vec3::ZERO);
        let ride = ride_round(&world, -50.0, 1.0, 200.0);
        println!("{ride:?}");
        assert!(ride.height < 0.005 && ride.turn < 0.02, "{ride:?}");
    }
}

#[test]
fn a_tight_loop_keeps_hover_and_speed() {
    let ride = ride_round(&World::upright().with(hoop(20.0, 32), Vec3::ZERO), -20.0, 0.5, 300.0);
    assert!(ride.height < 0.01 && ride.speed < 1e-3 && ride.distance < 2e-3, "{ride:?}");
}

#[test]
fn a_crest_does_not_throw_it_off() {
    let ride = ride_round(&World::upright().with(hoop(100.0, 64), Vec3::ZERO), 100.0, 1.0, 200.0);
    assert!(ride.height < 0.01, "{ride:?}");
}

#[test]
fn holds_the_inside_and_outside_of_loops_at_any_speed_and_tick_rate() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut height, mut distance) = (0f32, 0f32);
    for case in 0..150 {
        let radius = random.choice([12.0, 20.0, 30.0, 50.0, 80.0]).unwrap();
        let facets = random.choice([32, 48, 64, 256]).unwrap();
        let speed = random.choice([20.0, 60.0, 300.0, 833.0]).unwrap();
        let hover = random.choice([0.5, 1.0, 2.0]).unwrap();
        let world = World::new(random.choice([30.0, 60.0, 240.0]).unwrap(), turns()[case % 3]);
        let side = if random.bool() { 1.0 } else { -1.0 };
        let ride =
            ride_round(&world.with(hoop(radius, facets), Vec3::ZERO), side * radius, hover, speed);
        let is_right = ride.height < 0.02 && ride.speed < 1e-3 && ride.distance < 3e-3;
        assert!(is_right, "{side} * {radius} m, {facets} facets, {speed} m/s, {hover} m: {ride:?}");
        (height, distance) = (height.max(ride.height), distance.max(ride.distance));
    }
    println!("height {height} m, distance {distance}");
}

#[test]
fn goes_round_balls_as_if_magnetised() {
    for (radius, speed) in [(30.0, 60.0), (30.0, 833.0), (3.0, 100.0), (1000.0, 833.0)] {
        for ball in [Shape::sphere(radius), Shape::mesh(TriMesh::icosphere(radius, 4))] {
            let world = World::new(30.0, turns()[2]).with(ball, Vec3::ZERO);
            let ride = ride_round(&world, radius, 1.0, speed);
            assert!(ride.height < 0.04 && ride.distance < 3e-3, "{radius} m: {ride:?}");
        }
    }
}

#[test]
fn uneven_facets_ride_as_the_same_circle() {
    let mut random = fastrand::Rng::with_seed(2);
    let jitter =
        |index: u8| if index.is_multiple_of(32) { 0.0 } else { 0.7 * (random.f32() - 0.5) };
    let shares = (0..=32).map(jitter).zip(0u8..).map(|(by, index)| (f32::from(index) + by) / 32.0);
    let world = World::upright().with(road(&arc(50.0, shares), 20.0), Vec3::ZERO);
    let ride = ride_round(&world, -50.0, 1.0, 400.0);
    assert!(ride.height < 0.02 && ride.turn < 0.05, "{ride:?}");
}

#[test]
fn a_loop_made_of_four_objects_has_no_seams() {
    let quarter =
        |first: u8| road(&arc(50.0, (first..=first + 8).map(|at| f32::from(at) / 32.0)), 20.0);
    let world = [0, 8, 16, 24]
        .into_iter()
        .fold(World::upright(), |world, first| world.with(quarter(first), Vec3::ZERO));
    let ride = ride_round(&world, -50.0, 1.0, 400.0);
    assert!(ride.height < 0.02 && ride.turn < 0.05, "{ride:?}");
}

#[test]
fn a_long_straight_stays_flat_up_to_the_loop_that_it_meets() {
    for pieces in [1u8, 20] {
        let straight =
            (0..pieces).map(|at| Vec2::X * 200.0 * (f32::from(at) / f32::from(pieces) - 1.0));
        let bend = arc(50.0, (0..=16u8).map(|at| f32::from(at) / 32.0));
        let bend = bend.into_iter().map(|point| point + Vec2::Y * 50.0);
        let profile: Vec<Vec2> = straight.chain(bend).chain([Vec2::new(-200.0, 100.0)]).collect();
        let (world, config) =
            (World::upright().with(road(&profile, 20.0), Vec3::ZERO), ship(100.0));
        let racer = world.spawn(&config, Vec3::new(0.0, 1.0, 190.0), Vec3::Y, Vec3::NEG_Z * 100.0);
        for now in world.run(racer, &config, full_throttle(), 5.0) {
            let inward = Vec3::new(0.0, 50.0, now.at.z.max(0.0)) - now.at;
            assert!(now.grounded && degrees(now.up, inward) < 0.2, "{now:?}");
            assert_near(inward.length(), 49.0, 0.01);
        }
    }
}

#[test]
fn keeps_its_height_over_planes_that_meet_below_the_crease_angle() {
    let rise = 25f32.to_radians().tan() * 60.0;
    let profile =
        [[-10.0, 0.0], [50.0, 0.0], [110.0, rise], [170.0, rise], [230.0, 0.0], [2e3, 0.0]];
    for (speed, hz, turn) in [(30.0, 240.0, 0), (200.0, 60.0, 1), (833.0, 30.0, 2)] {
        let world =
            World::new(hz, turns()[turn]).with(road(&profile.map(Vec2::from), 20.0), Vec3::ZERO);
        let config = ship(speed);
        let run = world.run(world.start(&config, speed), &config, full_throttle(), 260.0 / speed);
        for now in run {
            let nearest = world.bodies.nearest(now.racer.position(), 5.0, Layers::ALL).unwrap();
            assert!(now.grounded, "{now:?}");
            // In a hollow corner, the far plane comes as near as the cosine of the bend.
            assert_near(nearest.distance, 1.0, 1.02 - 25f32.to_radians().cos());
            assert_near(now.racer.speed(), speed, 0.001 * speed);
        }
    }
}

#[test]
fn spirals_along_the_inside_and_outside_of_a_pipe() {
    for (side, speed, slant) in [(-1.0, 833.0, 0.2), (1.0, 833.0, 0.2), (-1.0, 190.0, 1.2)] {
        let world = World::new(30.0, turns()[2]).with(channel(&circle(10.0, 24)), Vec3::ZERO);
        let (config, path) = (ship(speed), 10.0 + side);
        let velocity = Quat::from_rotation_y(slant) * Vec3::NEG_Z * speed;
        let racer = world.spawn(&config, Vec3::NEG_Y * path, Vec3::NEG_Y * side, velocity);
        let run = world.run(racer, &config, full_throttle(), 2.0);
        for now in &run {
            assert!(now.grounded && now.events.pushed.is_none());
            assert_near(now.at.truncate().length(), path, 0.01);
        }
        assert_near(run[59].at.z, 2.0 * velocity.z, 0.01 * speed);
    }
}

#[test]
fn follows_a_corkscrew_at_833_metres_a_second() {
    // A ribbon wound on a cylinder of 15 m, with a turn every 200 m.
    let slope = TAU * 15.0 / 200.0;
    let ribbon = sheet(192, 4, |row, column| {
        let (angle, aside) = (TAU * row as f32 / 48.0, 6.0 * (column as f32 - 2.0));
        let round = Vec2::from_angle(angle + aside / 15.0).perp() * -15.0;
        round.extend(-angle / TAU * 200.0 + aside * slope)
    });
    let (world, config) = (World::new(30.0, turns()[1]).with(ribbon, Vec3::ZERO), ship(833.0));
    let velocity = Vec3::new(TAU * 14.0, 0.0, -200.0).normalize() * 833.0;
    let racer = world.spawn(&config, Vec3::NEG_Y * 14.0, Vec3::Y, velocity);
    for now in world.run(racer, &config, full_throttle(), 0.9) {
        assert!(now.grounded, "{now:?}");
        assert_near(now.at.truncate().length(), 14.0, 0.1);
        assert_near(now.racer.speed(), 833.0, 1.0);
    }
}

#[test]
fn crosses_the_seams_and_cracks_between_slabs_without_a_jolt() {
    for hover in [0.5, 1.0] {
        let slab = |index: u8| Vec3::new(0.0, -0.25, -10.02 * f32::from(index));
        let world = (0..30).fold(World::new(60.0, turns()[2]), |world, index| {
            world.with(Shape::cuboid(Vec3::new(10.0, 0.5, 10.0)), slab(index))
        });
        let config = ship(47.0).with_hover_height(hover);
        for now in world.run(world.start(&config, 47.0), &config, full_throttle(), 6.0) {
            assert!(now.grounded && now.events.pushed.is_none(), "{now:?}");
            assert_near(now.at.y, hover, 0.001);
        }
    }
}

#[test]
fn climbs_a_ramp_that_stands_on_the_floor_at_any_speed() {
    for speed in [20.0, 833.0] {
        let ramp = road(&[Vec2::new(20.0, 0.0), Vec2::new(220.0, 80.0)], 20.0);
        let world = World::new(30.0, turns()[2]).with_floor().with(ramp, Vec3::ZERO);
        let config = ship(speed);
        let end = world.after(world.start(&config, speed), &config, full_throttle(), 170.0 / speed);
        assert!(end.grounded);
        assert_near(
            (end.at - Vec3::NEG_Z * 20.0).dot(Vec3::new(0.0, 1.0, 0.4).normalize()),
            1.0,
            0.01,
        );
    }
}

#[test]
fn a_turntable_carries_it_round_without_drift() {
    let (mut world, config) = (World::upright(), ship(100.0));
    let table =
        world.add(Shape::cuboid(Vec3::new(40.0, 2.0, 40.0)), Pose::IDENTITY, Terrain::default());
    let mut racer = world.spawn(&config, Vec3::new(10.0, 2.0, 0.0), Vec3::Y, Vec3::ZERO);
    let pose = |tick: u16| Pose::IDENTITY.spun(Vec3::Y * f32::from(tick) / 60.0);
    for tick in 0..600 {
        world.bodies.set_motion(table, Motion::new(pose(tick), pose(tick + 1)));
        racer.step(&config, RacerInput::default(), &world.context(), &mut Scratch::default());
    }
    assert!(racer.position().distance(pose(600).point(Vec3::new(10.0, 2.0, 0.0))) < 0.01);
    assert!(degrees(racer.frame().forward(), pose(600).vector(Vec3::NEG_Z)) < 0.1);
    assert_near(racer.velocity().length(), 10.0, 0.01);
}
