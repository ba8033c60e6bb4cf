//! Jumps, falls and landings.

use anyup::camera::{ChaseCamera, ChaseConfig};
use anyup::glam::{Quat, Vec2, Vec3};
use anyup::racer::RacerInput;

use crate::decks::{circle, road, sheet};
use crate::world::{GRAVITY, Moment, World, assert_near, degrees, full_throttle, ship, turns};

/// A jump at 60 m/s from a ramp that rises by 1 in 4, and ends 60 m ahead.
fn jump(hz: f32, turn: Quat, input: RacerInput) -> (World, Vec<Moment>) {
    let ramp = road(&[Vec2::new(40.0, 0.0), Vec2::new(60.0, 5.0)], 20.0);
    let (world, config) = (World::new(hz, turn).with_floor().with(ramp, Vec3::ZERO), ship(60.0));
    let lip = world.after(world.start(&config, 60.0), &config, full_throttle(), 1.1);
    assert!(!lip.grounded);
    let flight = world.run(lip.racer, &config, input, 8.0);
    (world, flight)
}

fn landing(flight: &[Moment]) -> Moment {
    *flight.iter().find(|now| now.events.landed.is_some()).unwrap()
}

#[test]
fn falls_ever_faster_up_to_its_terminal_speed() {
    for (hz, turn) in [30.0, 60.0, 240.0].into_iter().zip(turns()) {
        let (world, config) = (World::new(hz, turn), ship(100.0).with_terminal_speed(25.0));
        let early = world.after(world.start(&config, 40.0), &config, RacerInput::default(), 2.0);
        assert!(early.at.distance(Vec3::new(0.0, 1.0 - 2.0 * GRAVITY, -80.0)) < 0.01);
        let late = world.after(early.racer, &config, RacerInput::default(), 3.0);
        assert!(late.velocity.distance(Vec3::new(0.0, -25.0, -40.0)) < 0.01);
    }
}

#[test]
fn leaves_a_ramp_at_its_end_and_flies_a_parabola() {
    let launch = Vec2::new(4.0, 1.0).normalize() * 60.0;
    for (hz, turn) in [30.0, 60.0, 240.0].into_iter().zip(turns()) {
        let (_, flight) = jump(hz, turn, RacerInput::default());
        let apex = flight.iter().map(|now| now.at.y).fold(0.0, f32::max);
        assert_near(apex, 6.0 + launch.y * launch.y / (2.0 * GRAVITY), 0.2);
        assert_near(landing(&flight).racer.speed(), launch.x, 0.2);
        assert_near(flight.last().unwrap().at.y, 1.0, 0.001);
    }
}

#[test]
fn can_be_pitched_and_steered_in_the_air() {
    let fly = |input: RacerInput| jump(60.0, turns()[2], input).1;
    let [down, level, up] =
        [-1.0, 0.0, 1.0].map(|pitch| fly(RacerInput::default().with_pitch(pitch)));
    assert!(up[20].forward.y > level[20].forward.y + 0.2 && down[20].forward.y < 0.0);
    let [short, plain, long] = [down, level, up].map(|flight| -landing(&flight).at.z);
    assert!(short < plain - 30.0 && long > plain + 30.0, "{short} {plain} {long}");
    assert!(landing(&fly(RacerInput::default().with_steer(0.3))).at.x > 30.0);
}

#[test]
fn lands_without_a_snap_of_the_hull_or_the_camera() {
    let (world, flight) = jump(60.0, Quat::IDENTITY, RacerInput::default().with_pitch(-1.0));
    let config = ChaseConfig::default();
    let mut camera = ChaseCamera::new(&config, flight[0].racer.pose(), flight[0].velocity);
    let mut ship_turn = 0f32;
    for pair in flight.windows(2) {
        let (before, now, view) = (pair[0].racer, pair[1].racer, camera.view());
        let next = camera.step(&config, now.pose(), now.hull(), now.velocity(), &world.context());
        let turn = |a: Quat, b: Quat| degrees(a * Vec3::Y, b * Vec3::Y);
        ship_turn = ship_turn.max(turn(before.pose().rotation, now.pose().rotation));
        assert!(turn(before.hull().rotation, now.hull().rotation) < 10.0);
        assert!(turn(view.pose.rotation, next.pose.rotation) < 5.5);
        assert!((now.hull().position.y - before.hull().position.y).abs() < 25.0 / 60.0);
        assert!((next.pose.position.y - view.pose.position.y).abs() < 1.0);
    }
    assert!(ship_turn > 40.0, "it should have come down nose first");
}

#[test]
fn the_probe_distance_is_how_far_down_it_finds_the_track() {
    let world = World::upright().with_floor();
    for (probe, grounded) in [(4.0, false), (6.0, true)] {
        let config = ship(100.0).with_probe_distance(Some(probe));
        let racer = world.spawn(&config, Vec3::Y * 5.0, Vec3::Y, Vec3::ZERO);
        let run = world.run(racer, &config, RacerInput::default(), 2.0);
        assert_eq!(run[0].grounded, grounded);
        assert_near(run[119].at.y, 1.0, 0.001);
    }
}

#[test]
fn crosses_a_short_gap_on_a_wall_or_a_roof_as_on_the_floor() {
    let section = circle(12.0, 32);
    let pipe = |from: f32, to: f32| sheet(1, 32, |end, at| section[at].extend([from, to][end]));
    for (hz, turn) in [30.0, 60.0, 240.0].into_iter().zip(turns()) {
        let world = World::new(hz, turn)
            .with(pipe(10.0, -20.0), Vec3::ZERO)
            .with(pipe(-25.0, -2000.0), Vec3::ZERO);
        for (eighth, speed) in (0..8u8).flat_map(|eighth| [(eighth, 25.0), (eighth, 833.0)]) {
            let up =
                Quat::from_rotation_z(f32::from(eighth) * std::f32::consts::FRAC_PI_4) * Vec3::Y;
            let config = ship(speed);
            let racer = world.spawn(&config, up * -11.0, up, Vec3::NEG_Z * speed);
            let run = world.run(racer, &config, full_throttle(), 1.6);
            assert!(
                run.iter().all(|now| now.grounded || (-26.0..-20.0).contains(&now.at.z)),
                "{up}"
            );
            assert_near(run.last().unwrap().at.truncate().length(), 11.0, 0.01);
        }
    }
}

#[test]
fn pitch_and_steer_together_do_not_tumble_it() {
    for (hz, turn) in [30.0, 60.0, 240.0].into_iter().zip(turns()) {
        for pitch in [1.0, -1.0] {
            let (world, config) = (World::new(hz, turn), ship(100.0));
            let input = full_throttle().with_pitch(pitch).with_steer(1.0);
            for now in world.run(world.start(&config, 100.0), &config, input, 3.0) {
                assert!((0.0..0.7072).contains(&(now.forward.y * pitch)), "{now:?}");
                assert!(now.forward.cross(now.up).y.abs() < 1e-3, "it rolled: {now:?}");
                assert!(degrees(now.forward.with_y(0.0), now.velocity.with_y(0.0)) < 0.1);
                assert_near(now.velocity.with_y(0.0).length(), 100.0, 0.1);
            }
        }
    }
}
