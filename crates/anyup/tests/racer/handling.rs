//! Throttle, brakes, steering, boost and marked ground.

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup::racer::{RacerConfig, RacerInput};
use anyup::surface::{Shape, Terrain};

use crate::world::{Moment, World, assert_near, degrees, full_throttle, ship};

fn drive(config: &RacerConfig, speed: f32, input: RacerInput, seconds: f32) -> Moment {
    let world = World::upright().with_floor();
    world.after(world.start(config, speed), config, input, seconds)
}

#[test]
fn the_throttle_holds_its_share_of_top_speed() {
    for throttle in [1.0, 0.5] {
        let end = drive(&ship(150.0), 0.0, RacerInput::default().with_throttle(throttle), 10.0);
        assert_near(end.racer.speed(), 150.0 * throttle, 0.1);
    }
}

#[test]
fn coasting_slows_it_and_the_brake_stops_it() {
    let config = ship(100.0);
    let coasted = drive(&config, 100.0, RacerInput::default(), 1.0);
    assert_near(coasted.racer.speed(), 100.0 * (-config.drag).exp(), 0.01);
    let braked = drive(&config, 100.0, RacerInput::default().with_brake(1.0), 3.0);
    assert_eq!(braked.velocity, Vec3::ZERO);
    assert_near(-braked.at.z, 100.0 / (2.0 * config.braking), 5.0);
}

#[test]
fn steers_by_more_than_60_degrees_a_second_alike_at_any_tick_rate() {
    for config in [RacerConfig::tight(), RacerConfig::floaty()] {
        let [slow, fast] = [30.0, 240.0].map(|hz| {
            let world = World::new(hz, Quat::IDENTITY).with_floor();
            world.after(world.start(&config, 100.0), &config, full_throttle().with_steer(1.0), 1.0)
        });
        assert!(slow.at.x > 10.0 && degrees(slow.forward, Vec3::NEG_Z) > 70.0);
        assert!(degrees(slow.forward, fast.forward) < 0.01);
        assert!(degrees(slow.velocity, fast.velocity) < 0.2 && slow.at.distance(fast.at) < 2.0);
    }
}

#[test]
fn an_airbrake_tightens_a_turn_and_both_only_slow_it() {
    let config = ship(100.0);
    let radius = |input: RacerInput| {
        let [first, second] = [2.0, 2.5].map(|seconds| drive(&config, 100.0, input, seconds));
        0.5 * second.racer.speed() / degrees(first.velocity, second.velocity).to_radians()
    };
    let turn = full_throttle().with_steer(-1.0);
    let (plain, braked) = (radius(turn), radius(turn.with_left_brake(1.0)));
    println!("{plain} m, and {braked} m with the airbrake");
    assert!(braked < 0.6 * plain);
    assert!(drive(&config, 100.0, full_throttle().with_right_brake(1.0), 1.0).at.x > 10.0);
    let both =
        drive(&config, 100.0, full_throttle().with_left_brake(1.0).with_right_brake(1.0), 1.0);
    assert!(both.at.x == 0.0 && both.racer.speed() < 85.0);
}

#[test]
fn the_floaty_preset_drifts_further_than_the_tight_one() {
    let [tight, floaty] = [RacerConfig::tight(), RacerConfig::floaty()].map(|config| {
        let end = drive(&config, 100.0, full_throttle().with_steer(1.0), 3.0);
        let slip = degrees(end.forward, end.velocity);
        assert_near(slip, config.steer_speed / config.grip, 0.03 * slip);
        slip
    });
    assert!(floaty > 2.0 * tight);
}

#[test]
fn boost_passes_top_speed_until_the_tank_is_empty() {
    let (config, boost) = (ship(100.0).with_boost_drain(0.25), full_throttle().with_boost(true));
    assert!(drive(&config, 100.0, boost, 3.9).racer.speed() > 133.0);
    let spent = drive(&config, 100.0, boost, 12.0);
    assert!(!spent.racer.is_boosting() && spent.racer.speed() < 101.0);
    let rested = World::upright().with_floor().after(spent.racer, &config, full_throttle(), 5.0);
    assert_near(rested.racer.boost_left(), 5.0 * config.boost_refill, 0.001);
}

/// A ship at 100 m/s that has just crossed 20 m of `terrain`, which stands `proud` of the floor.
fn cross(terrain: Terrain, proud: f32, hz: f32) -> Vec<Moment> {
    let (mut world, config) = (World::new(hz, Quat::IDENTITY).with_floor(), ship(100.0));
    let pose = Pose::at(Vec3::new(0.0, proud - 0.5, -30.0));
    world.add(Shape::cuboid(Vec3::new(10.0, 1.0, 20.0)), pose, terrain);
    world.run(world.start(&config, 100.0), &config, full_throttle(), 0.5)
}

#[test]
fn a_boost_pad_pushes_it_whether_flush_with_the_floor_or_lying_on_it() {
    for (proud, hz) in [(0.0, 60.0), (0.05, 30.0), (0.0, 240.0)] {
        let run = cross(Terrain::default().with_boost(150.0), proud, hz);
        assert!(run.iter().all(|now| now.grounded && now.events.pushed.is_none()));
        assert!(run.iter().any(|now| now.events.on_pad));
        // v² grows by twice the push times the length; drag then takes a little back.
        assert_near(
            run.last().unwrap().racer.speed(),
            (1e4f32 + 2.0 * 150.0 * 20.0).sqrt() - 2.0,
            4.0,
        );
    }
}

#[test]
fn a_boost_pad_starts_a_ship_that_is_parked_on_it() {
    for hz in [30.0, 240.0] {
        let (mut world, config) = (World::new(hz, Quat::IDENTITY), ship(100.0).with_drag(0.0));
        let pad = Shape::cuboid(Vec3::new(10.0, 1.0, 100.0));
        world.add(pad, Pose::at(Vec3::NEG_Y * 0.5), Terrain::default().with_boost(20.0));
        let end = world.after(world.start(&config, 0.0), &config, RacerInput::default(), 1.0);
        assert_near(end.racer.speed(), 20.0, 0.1);
    }
}

#[test]
fn slow_ground_slows_it_and_damaging_ground_wrecks_it() {
    let slowed = cross(Terrain::default().with_slow(2.0), 0.0, 60.0);
    assert_near(slowed.last().unwrap().racer.speed(), 100.0 - 2.0 * 20.0 + 4.0, 5.0);
    let hurt = cross(Terrain::default().with_damage(1.0), 0.0, 60.0);
    assert_near(hurt.last().unwrap().racer.health(), 0.8, 0.02);
    let wrecked = cross(Terrain::default().with_damage(10.0), 0.0, 60.0);
    assert_eq!(wrecked.iter().filter(|now| now.events.wrecked).count(), 1);
}
