//! Reverse, slipstreams, and what weapons and zones do to a ship.

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::racer::{Racer, RacerInput, Slipstreams};
use anyup::surface::{Shape, Terrain};

use crate::world::{World, assert_near, full_throttle, ship, turns};

fn floors() -> impl Iterator<Item = World> {
    [30.0, 60.0, 240.0].into_iter().zip(turns()).map(|(hz, turn)| World::new(hz, turn).with_floor())
}

#[test]
fn reverse_stops_it_and_then_backs_it_up_at_its_reverse_speed() {
    let (config, back) = (ship(100.0), RacerInput::default().with_reverse(1.0));
    for world in floors() {
        let run = world.run(world.start(&config, 70.0), &config, back, 6.0);
        let stop = run.iter().position(|now| now.velocity.z >= 0.0).unwrap();
        assert!(stop as f32 * world.dt < 1.0, "slower than the brake alone");
        let end = run.last().unwrap();
        assert!(end.velocity.distance(Vec3::Z * config.reverse_speed) < 0.05, "{end:?}");
        assert!(end.forward.distance(Vec3::NEG_Z) < 1e-3);
    }
}

#[test]
fn a_stunned_ship_coasts_for_just_that_long() {
    let config = ship(100.0);
    for world in floors() {
        let mut racer = world.start(&config, 50.0);
        racer.stun(1.0);
        racer.stun(0.2);
        let end = world.after(racer, &config, full_throttle().with_steer(1.0), 1.0);
        assert_near(end.racer.speed(), 50.0 * (-config.drag).exp(), 0.01);
        assert!(end.at.x.abs() < 0.01 && end.racer.stun_left() == 0.0);
        assert!(world.after(end.racer, &config, full_throttle(), world.dt).racer.speed() > 47.2);
    }
}

#[test]
fn health_set_to_zero_wrecks_it_with_one_event() {
    let (world, config) = (World::upright().with_floor(), ship(100.0));
    let mut racer = world.start(&config, 0.0);
    racer.set_health(0.0);
    let run = world.run(racer, &config, full_throttle(), 1.0);
    assert!(run[0].events.wrecked && run[1..].iter().all(|now| !now.events.wrecked));
    assert_eq!(run[59].racer.speed(), 0.0);
}

#[test]
fn a_pit_lane_limits_its_speed_mends_it_and_fills_its_tank() {
    let pit = Terrain::default().with_speed_limit(Some(30.0)).with_repair(0.1).with_recharge(0.2);
    let config = ship(100.0).with_boost_refill(0.0);
    for mut world in floors() {
        let pose = Pose::at(Vec3::new(0.0, -0.5, -150.0));
        let lane = world.add(Shape::cuboid(Vec3::new(10.0, 1.0, 200.0)), pose, pit);
        let mut racer = world.start(&config, 100.0);
        racer.set_health(0.1);
        racer.set_boost_left(0.0);
        let run = world.run(racer, &config, full_throttle(), 10.0);
        for now in run.iter().filter(|now| ((now.at.z + 150.0).abs() - 100.0).abs() > 0.1) {
            assert_eq!(now.racer.patch(), ((now.at.z + 150.0).abs() < 100.0).then_some(lane));
            if (-249.0..-130.0).contains(&now.at.z) {
                assert_near(now.racer.speed(), 30.0, 0.01);
            }
        }
        let seconds =
            run.iter().filter(|now| now.racer.patch().is_some()).count() as f32 * world.dt;
        let end = run.last().unwrap().racer;
        assert_near(end.health(), 0.1 + 0.1 * seconds, 0.01);
        assert!(end.boost_left() == 1.0 && end.speed() > 90.0);
    }
}

#[test]
fn the_games_speed_limit_holds_against_boost_until_it_is_lifted() {
    let (world, config) = (World::upright().with_floor(), ship(100.0));
    let mut racer = world.start(&config, 100.0);
    racer.set_speed_limit(Some(20.0));
    racer = world.after(racer, &config, full_throttle().with_boost(true), 2.0).racer;
    assert_near(racer.speed(), 20.0, 0.01);
    racer.set_speed_limit(None);
    assert!(world.after(racer, &config, full_throttle(), 3.0).racer.speed() > 90.0);
}

#[test]
fn water_slows_a_ship_that_drives_through_it() {
    let (mut world, config) = (World::new(60.0, turns()[2]).with_floor(), ship(100.0));
    let pool = Shape::cuboid(Vec3::new(50.0, 6.0, 20.0));
    world.add(pool, Pose::at(Vec3::NEG_Z * 30.0), Terrain::default().with_water(true));
    let config = config.with_drag(0.0);
    let run = world.run(world.start(&config, 100.0), &config, RacerInput::default(), 1.0);
    assert!(run.iter().any(|now| now.events.in_water) && !run[59].events.in_water);
    assert_near(run[59].racer.speed(), 100.0 - 20.0 * config.water_drag, 2.5);
}

#[test]
fn only_a_ship_close_behind_another_that_goes_its_way_is_in_a_slipstream() {
    let config = ship(100.0).with_slipstream(0.2);
    for world in floors() {
        let at = |x: f32, z: f32, way: f32| {
            world.spawn(&config, Vec3::new(x, 1.0, z), Vec3::Y, Vec3::NEG_Z * 90.0 * way)
        };
        // Pairs of a leader and another ship, far from the other pairs.
        let others = [(0.0, 10.0, 1.0), (0.0, 41.0, 1.0), (4.0, 10.0, 1.0), (0.0, 10.0, -1.0)];
        let pair = |index: u16| {
            let ((aside, behind, way), x) = (others[usize::from(index % 4)], f32::from(index));
            let (x, z) = (x % 100.0 * 30.0, (x / 100.0).floor() * 150.0);
            [at(x, z, 1.0), at(x + aside, z + behind, way)]
        };
        let ships: Vec<Racer> = (0..1000).flat_map(pair).collect();
        let mut wakes: Vec<_> = ships.iter().map(|ship| ship.wake(&config)).collect();
        Slipstreams::default().find(&mut wakes);
        for (index, wake) in wakes.iter().enumerate() {
            assert_near(wake.shelter(), if index % 8 == 1 { 0.75 } else { 0.0 }, 1e-3);
        }
        let mut racer = ships[1];
        racer.set_slipstream(wakes[1].shelter());
        assert_near(world.after(racer, &config, full_throttle(), 10.0).racer.speed(), 115.0, 0.1);
    }
}
