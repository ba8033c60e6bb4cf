//! The drawn hull and the cameras.

use anyup::camera::{ChaseCamera, ChaseConfig, ChaseMode, View};
use anyup::glam::{Quat, Vec3};
use anyup::racer::RacerInput;

use crate::decks::{channel, circle, hoop};
use crate::world::{Moment, World, assert_near, degrees, full_throttle, ship};

fn film(world: &World, config: &ChaseConfig, run: &[Moment]) -> Vec<View> {
    let mut camera = ChaseCamera::new(config, run[0].racer.pose(), run[0].velocity);
    let step = |Moment { racer, .. }: &Moment| {
        camera.step(config, racer.pose(), racer.hull(), racer.velocity(), &world.context())
    };
    run.iter().map(step).collect()
}

#[test]
fn r7_the_camera_trails_alike_at_any_frame_rate() {
    for steer in [0.0, 0.5] {
        let [slow, middle, fast] = [30.0, 60.0, 144.0].map(|hz| {
            let (world, config) = (World::new(hz, Quat::IDENTITY).with_floor(), ship(200.0));
            let input = full_throttle().with_steer(steer);
            let run = world.run(world.start(&config, 200.0), &config, input, 3.0);
            let view = *film(&world, &ChaseConfig::default(), &run).last().unwrap();
            run.last().unwrap().racer.pose().local_point(view.pose.position)
        });
        assert!(slow.distance(fast).max(middle.distance(fast)) < 0.001 * fast.length());
    }
}

#[test]
fn on_a_loop_the_hull_lags_by_its_rate_and_the_camera_by_more() {
    for hz in [30.0, 240.0] {
        let world = World::new(hz, Quat::IDENTITY).with(hoop(51.0, 64), Vec3::ZERO);
        let (config, chase) = (ship(100.0), ChaseConfig::default());
        let racer = world.spawn(&config, Vec3::NEG_Y * 50.0, Vec3::Y, Vec3::NEG_Z * 100.0);
        let run = world.run(racer, &config, full_throttle(), 2.0);
        let (end, view) = (run.last().unwrap(), *film(&world, &chase, &run).last().unwrap());
        let lag = |rotation: Quat| degrees(rotation * Vec3::Y, end.up).to_radians();
        assert_near(lag(end.racer.hull().rotation), 2.0 / config.hull_rate, 0.002);
        assert_near(lag(view.pose.rotation), 2.0 / chase.rate, 0.002);
    }
}

#[test]
fn the_hull_banks_into_a_turn_and_bobs() {
    let (world, config) = (World::upright().with_floor(), ship(100.0));
    let turning =
        world.after(world.start(&config, 100.0), &config, full_throttle().with_steer(1.0), 1.0);
    let lean = turning.racer.hull().vector(Vec3::Y).dot(turning.racer.frame().right());
    assert_near(lean.asin().to_degrees(), config.hull_bank, 1.0);
    let idle = world.run(world.start(&config, 0.0), &config, RacerInput::default(), 2.0);
    let highest = idle.iter().map(|now| now.racer.hull().position.y).fold(0.0, f32::max);
    assert_near(highest, 1.0 + config.hull_bob, 0.001);
    assert!(idle.iter().all(|now| now.at == Vec3::Y));
}

#[test]
fn the_view_widens_with_speed() {
    let (world, config) = (World::upright().with_floor(), ship(300.0));
    let run = world.run(world.start(&config, 0.0), &config, full_throttle(), 6.0);
    let views = film(&world, &ChaseConfig::default(), &run);
    assert!(views.windows(2).all(|pair| pair[1].fov >= pair[0].fov));
    assert!(views[359].fov > views[0].fov + 20.0);
}

#[test]
fn the_camera_stays_inside_a_narrow_pipe() {
    for (radius, speed) in [(1.6, 30.0), (3.0, 833.0), (6.0, 200.0)] {
        let world = World::upright().with(channel(&circle(radius, 32)), Vec3::ZERO);
        let config = ship(speed);
        let racer = world.spawn(&config, Vec3::Y * (1.0 - radius), Vec3::Y, Vec3::NEG_Z * speed);
        let run = world.run(racer, &config, full_throttle().with_steer(0.3), 2.0);
        for view in film(&world, &ChaseConfig::default(), &run) {
            assert!(view.pose.position.truncate().length() < radius - 0.25, "{view:?}");
        }
    }
}

#[test]
fn the_cockpit_view_rides_in_the_hull() {
    let (world, config) = (World::upright().with_floor(), ship(100.0));
    let run = world.run(world.start(&config, 100.0), &config, full_throttle().with_steer(1.0), 1.0);
    let cockpit = ChaseConfig::default().with_mode(ChaseMode::Cockpit);
    for (now, view) in run.iter().zip(film(&world, &cockpit, &run)) {
        assert!(now.racer.hull().local_point(view.pose.position).distance(cockpit.cockpit) < 1e-3);
        assert!(view.pose.rotation.abs_diff_eq(now.racer.hull().rotation, 1e-5));
    }
}
