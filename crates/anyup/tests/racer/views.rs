//! The drawn hull and the cameras.

use anyup::camera::{ChaseCamera, ChaseConfig, ChaseMode, ChaseRig, ChaseTarget, View};
use anyup::frame::{Motion, Pose};
use anyup::glam::{Quat, Vec2, Vec3};
use anyup::racer::RacerInput;
use anyup::surface::{Shape, Terrain};

use crate::decks::{channel, circle, hoop, road};
use crate::world::{Moment, World, assert_near, degrees, full_throttle, ship, turns};

fn film(world: &World, config: &ChaseConfig, run: &[Moment]) -> Vec<View> {
    let mut rig = ChaseRig::default();
    let step = |now: &Moment| rig.step(config, now.racer.chase_target(0, false), &world.context());
    run.iter().map(step).map(|shot| shot.view).collect()
}

/// Empty worlds, turned three ways, at 30 and 144 Hz.
fn worlds() -> impl Iterator<Item = World> {
    [30.0, 144.0].into_iter().flat_map(|hz| turns().map(|turn| World::new(hz, turn)))
}

#[test]
fn the_camera_trails_alike_at_any_frame_rate() {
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

/// A road that rises at `degrees`, rounds a crest of this `radius` about the origin, and falls.
fn crest(radius: f32, degrees: f32) -> Vec<Vec2> {
    let normal = |step: i8| Vec2::from_angle(-degrees.to_radians() * f32::from(step) / 3.0).perp();
    let ends = [
        normal(-3) * radius + normal(-3).perp() * 200.0,
        normal(3) * radius - normal(3).perp() * 400.0,
    ];
    [ends[0]]
        .into_iter()
        .chain((-3..=3).map(|step| normal(step) * radius))
        .chain([ends[1]])
        .collect()
}

#[test]
fn the_camera_keeps_its_distance_over_a_crest() {
    for (radius, slope, speed) in [(20.0, 30.0, 200.0), (40.0, 25.0, 300.0), (15.0, 30.0, 80.0)] {
        for world in worlds() {
            let world = world.with(road(&crest(radius, slope), 20.0), Vec3::ZERO);
            let (config, chase) = (ship(speed), ChaseConfig::default());
            let ramp = Quat::from_rotation_x(f32::to_radians(slope));
            let at = ramp * Vec3::new(0.0, radius + 1.0, 0.4 * speed);
            let racer = world.spawn(&config, at, ramp * Vec3::Y, ramp * Vec3::NEG_Z * speed);
            let run = world.run(racer, &config, full_throttle(), 1.2);
            assert!(run.last().unwrap().at.z < -2.0 * radius);
            for (now, view) in run.iter().zip(film(&world, &chase, &run)) {
                let eye = view.pose.position;
                assert_near(eye.distance(now.racer.position()), chase.offset.length(), 0.01);
                assert_eq!(world.context().surface.nearest(eye, 0.29, chase.layers), None);
            }
        }
    }
}

#[test]
fn a_wire_between_the_ship_and_the_camera_does_not_pull_it_in() {
    for world in worlds() {
        let wire = Shape::cuboid(Vec3::new(20.0, 0.05, 0.05));
        let world = world.with_floor().with(wire, Vec3::new(0.0, 2.8, -10.0));
        let (config, chase) = (ship(20.0), ChaseConfig::default());
        let run = world.run(world.start(&config, 20.0), &config, full_throttle(), 1.0);
        for (now, view) in run.iter().zip(film(&world, &chase, &run)) {
            assert_near(
                view.pose.position.distance(now.racer.position()),
                chase.offset.length(),
                0.01,
            );
        }
    }
}

#[test]
fn the_camera_turns_with_a_turntable() {
    for mut world in worlds() {
        let deck = world.add(Shape::cuboid(Vec3::ONE), Pose::IDENTITY, Terrain::default());
        let (mut rig, config) = (ChaseRig::default(), ChaseConfig::default());
        let mut pose = Pose::new(Vec3::ZERO, world.turn);
        for _ in 0..30 {
            let before = pose;
            pose = pose.spun(world.turn * Vec3::Y * world.dt);
            world.bodies.set_motion(deck, Motion::new(before, pose));
            let mut target = ChaseTarget::new(pose.pose(Pose::at(Vec3::Y * 1.5)), Vec3::ZERO);
            target.ground = Some(deck);
            let eye = rig.step(&config, target, &world.context()).view.pose.position;
            assert!(target.pose.local_point(eye).distance(config.offset) < 1e-3);
        }
    }
}

#[test]
fn a_new_mode_or_ship_blends_and_only_a_teleport_cuts() {
    let changes = [(ChaseMode::Cockpit, 0, Vec3::ZERO), (ChaseMode::Chase, 1, Vec3::X * 30.0)];
    for (world, (mode, id, apart)) in changes.into_iter().flat_map(|to| worlds().zip([to; 6])) {
        let (mut rig, mut config) = (ChaseRig::default(), ChaseConfig::default());
        let pose = |tick: u32| {
            Pose::new(world.turn * Vec3::NEG_Z * (200.0 * world.dt * tick as f32), world.turn)
        };
        let mut target = ChaseTarget::new(pose(0), world.turn * Vec3::NEG_Z * 200.0);
        assert!(rig.step(&config, target, &world.context()).cut);
        (config.mode, target.id) = (mode, id);
        let end = apart + if mode == ChaseMode::Cockpit { config.cockpit } else { config.offset };
        let mut place = config.offset;
        for tick in 1..(1.5 / world.dt) as u32 {
            [target.pose, target.hull] = [pose(tick).pose(Pose::at(apart)); 2];
            let shot = rig.step(&config, target, &world.context());
            let next = pose(tick).local_point(shot.view.pose.position);
            assert!(
                !shot.cut && next.distance(place) < 5.0 * end.distance(config.offset) * world.dt
            );
            place = next;
            let saved = serde_json::to_string(&rig).unwrap();
            assert_eq!(serde_json::from_str::<ChaseRig>(&saved).unwrap(), rig);
        }
        assert!(place.distance(end) < 1e-3);
        for teleported in [false, true] {
            target.pose.position += world.turn * Vec3::Y * 500.0;
            (target.hull, target.velocity, target.teleported) =
                (target.pose, Vec3::ZERO, teleported);
            assert_eq!(rig.step(&config, target, &world.context()).cut, teleported);
            let drawn = target.pose.local_point(rig.frame(0.5).unwrap().pose.position);
            assert!(drawn.distance(end - apart) < 0.01);
        }
    }
}

#[test]
fn a_camera_of_version_1_goes_on_in_a_rig_with_no_cut() {
    // It trails a ship at the origin by half a radian to the left.
    let saved = r#"{"lag":{"rotation":[0,0.247404,0,0.968912],"behind":[0,0.5,0]},"room":1,"speed":0,
        "view":{"pose":{"position":[2.8766,2.2,5.2655],"rotation":[0,0.247404,0,0.968912]},"fov":62}}"#;
    let mut rig = ChaseRig::from(serde_json::from_str::<ChaseCamera>(saved).unwrap());
    let (world, config) = (World::upright(), ChaseConfig::default());
    let shot = rig.step(&config, ChaseTarget::new(Pose::IDENTITY, Vec3::ZERO), &world.context());
    let left = Quat::from_rotation_y(0.5 * (-config.rate * world.dt).exp());
    assert!(!shot.cut && shot.view.pose.position.distance(left * config.offset) < 1e-3);
}
