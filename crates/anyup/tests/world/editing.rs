//! Adding, changing, pausing, teleporting and removing.

use anyup::camera::FollowConfig;
use anyup::config::Value;
use anyup::frame::{Movement, Pose};
use anyup::glam::Vec3;
use anyup::gravity::{FieldConfig, FieldForm};
use anyup::race::{DriverConfig, RaceConfig};
use anyup::racer::{RacerConfig, RacerInput};
use anyup::surface::Shape;
use anyup::track::{Track, TrackConfig, TrackPoint};
use anyup::walker::{WalkerConfig, WalkerInput};
use anyup::world::{Action, Event, Handle, Kind, Object, Stage, Start, World, WorldError};

use crate::{Yard, assert_near, slab};

#[test]
fn a_handle_is_never_given_out_twice_even_across_a_rollback() {
    let mut world = World::default();
    let (empty, mut seen) = (world.snapshot(), Vec::new());
    for round in 0..20 {
        let walker = world.add_walker(Vec3::ZERO, WalkerConfig::default()).unwrap();
        assert!(!seen.contains(&walker));
        seen.push(walker);
        match round % 2 {
            0 => world.remove(walker).unwrap(),
            _ => _ = world.restore(&empty).unwrap(),
        }
        assert!(seen.iter().all(|&old| world.pose(old) == Err(WorldError::Stale(old))));
    }
    let stranger = Handle::from_bits(0);
    assert_eq!(world.remove(stranger), Err(WorldError::Unknown(stranger)));
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let mut yard = Yard::each().next().unwrap();
    let (floor, _) = yard.world.things().next().unwrap();
    let world = &mut yard.world;
    let fox =
        world.add_walker(Start::at(Vec3::ZERO).named("fox"), WalkerConfig::default()).unwrap();
    let before = (world.hash(), world.things().len(), world.config::<WalkerConfig>(fox));
    let two = [("speed", Value::from(9.0)), ("radius", Value::from(-1.0))];
    let refusals = [
        (world.control(floor, WalkerInput::default()), "is an object, but this needs a mover"),
        (world.control(fox, RacerInput::default()), "is a walker, but this needs a racer"),
        (
            world.control(fox, WalkerInput::default().with_forward(f32::NAN)),
            "`forward` must be finite",
        ),
        (world.teleport(fox, Pose::at(Vec3::NAN)), "`position` must be finite"),
        (world.act(fox, Action::Launch(Vec3::INFINITY)), "`velocity` must be finite"),
        (world.set(fox, "sped", 9.0), "a walker has no setting called \"sped\""),
        (world.set(fox, "up", "sideways"), "must be one of [\"gravity\", \"surface\"]"),
        (world.set_all(fox, two), "`radius` must be from"),
        (world.set(floor, "gravity_strength", 1.0), "an object has no setting"),
        (
            world.add_walker(Start::at(Vec3::X).named("fox"), Default::default()).map(drop),
            "already called",
        ),
        (
            world.add_object(Object::field(FieldForm::Surface { smoothing: None })).map(drop),
            "needs a shape",
        ),
        (
            world.add_object(Object::ground(Shape::sphere(f32::NAN))).map(drop),
            "`shape` must be finite",
        ),
        (world.add_follow_camera(floor, FollowConfig::default()).map(drop), "needs a walker"),
    ];
    for (result, cause) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    [0.0, -1.0, f32::NAN, f32::INFINITY].into_iter().for_each(|dt| world.step(dt));
    assert_eq!((world.hash(), world.things().len(), world.config::<WalkerConfig>(fox)), before);
}

#[test]
fn every_listed_setting_can_be_read_and_set_by_its_name() {
    let mut world = World::default();
    let planet = Object::ground(Shape::sphere(2.0)).with_gravity(FieldForm::Point);
    world
        .add_object(planet.with_grass(Default::default()).with_trigger(Default::default()))
        .unwrap();
    let fox = world.add_walker(Vec3::Y * 2.0, Default::default()).unwrap();
    let ship = world.add_racer(Vec3::X * 3.0, Default::default()).unwrap();
    world.set_driver(ship, Some(DriverConfig::default())).unwrap();
    world.add_prop(Vec3::Z * 3.0, Default::default()).unwrap();
    world.add_follow_camera(fox, Default::default()).unwrap();
    world.add_chase_camera(ship, Default::default()).unwrap();
    world.add_race(oval().route(), Default::default()).unwrap();
    for (thing, kind) in world.things().collect::<Vec<_>>() {
        let groups = world.settings(thing).unwrap();
        let mut names: Vec<_> = groups
            .iter()
            .flat_map(|it| it.settings.iter().map(|own| format!("{}{}", it.prefix, own.name)))
            .collect();
        let count = names.len();
        names.sort();
        names.dedup();
        assert!(count > 0 && names.len() == count, "two settings of {kind} share a name");
        for name in names {
            let value = world.get(thing, &name).unwrap();
            world.set(thing, &name, value.clone()).unwrap();
            assert_eq!(world.get(thing, &name), Ok(value));
        }
    }
}

#[test]
fn a_setting_takes_hold_in_the_next_tick() {
    let mut world = World::default();
    let planet = world
        .add_object(Object::ground(Shape::sphere(10.0)).with_gravity(FieldForm::Point))
        .unwrap();
    let rock = world.add_prop(Vec3::X * 100.0, Default::default()).unwrap();
    world.set(planet, "gravity_strength", 2.0).unwrap();
    assert_eq!(world.config::<FieldConfig>(planet).unwrap().strength, 2.0);
    (0..60).for_each(|_| world.step(1.0 / 60.0));
    assert_near(world.pose(rock).unwrap().position, [99.0, 0.0, 0.0], 1e-3);
}

#[test]
fn a_point_field_knows_the_radius_of_its_planet() {
    let mut world = World::default();
    for (radius, height) in [(50.0, 0.0), (2.0, 60.0)] {
        let planet = Object::ground(Shape::sphere(radius)).at(Vec3::Y * height);
        world.add_object(planet.with_gravity(FieldForm::Point)).unwrap();
    }
    // The moon's centre is nearer, but the planet's ground is.
    assert_eq!(world.up_at(Vec3::Y * 51.0), Some(Vec3::Y));
    assert_eq!(world.up_at(Vec3::Y * 57.0), Some(Vec3::NEG_Y));
}

#[test]
fn the_default_gravity_holds_wherever_no_field_reaches() {
    let mut world = World::default();
    assert_eq!(world.gravity_at(Vec3::X * 50.0), Vec3::NEG_Y * 9.81);
    let well = Object::field(FieldForm::Point)
        .with_gravity_config(FieldConfig::default().with_range(Some(5.0)));
    world.add_object(well).unwrap();
    assert_eq!(world.up_at(Vec3::X * 50.0), None);
    world.set_default_gravity(Some(Vec3::Z)).unwrap();
    assert_eq!([3.0, 50.0].map(|x| world.gravity_at(Vec3::X * x)), [Vec3::NEG_X * 9.81, Vec3::Z]);
}

#[test]
fn a_paused_mover_hangs_in_the_air_and_goes_on_as_it_was() {
    for (mut paused, mut plain) in Yard::each().zip(Yard::each()) {
        let [fox, twin] = [&mut paused, &mut plain].map(|yard| {
            let fox = yard.walker([0.0; 3]);
            yard.world.act(fox, Action::Launch(yard.vector([3.0, 8.0, 0.0]))).unwrap();
            yard.run(0.5);
            fox
        });
        paused.world.set_paused(fox, true).unwrap();
        assert!(paused.run(1.0).is_empty());
        assert_eq!(paused.place(fox), plain.place(twin));
        paused.world.set_paused(fox, false).unwrap();
        _ = (paused.run(0.5), plain.run(0.5));
        assert_eq!(paused.place(fox), plain.place(twin));
    }
}

#[test]
fn a_lift_keeps_its_phase_through_a_pause_and_a_teleport() {
    for mut yard in Yard::each_empty() {
        let movement = Movement::default().with_shuttle(yard.vector([0.0, 8.0, 0.0]));
        let lift = yard.add(slab(4.0).with_movement(movement), [0.0, -0.5, 0.0]);
        let fox = yard.walker([0.0; 3]);
        yard.run(1.0);
        yard.world.set_paused(lift, true).unwrap();
        yard.run(3.0);
        assert_near(yard.place(fox), [0.0, 2.0, 0.0], 2e-3);
        yard.world.set_paused(lift, false).unwrap();
        yard.run(1.0);
        assert_near(yard.place(fox), [0.0, 4.0, 0.0], 2e-3);

        yard.world.teleport(lift, yard.pose([50.0, 0.0, 0.0])).unwrap();
        yard.run(3.0);
        // It rose for 2 s more and came down for 1 s, and its rider was left to fall.
        assert_near(yard.place(lift), [50.0, 2.0, 0.0], 1e-3);
        assert!(yard.place(fox).x.abs() < 0.01 && yard.place(fox).y < -20.0);
    }
}

#[test]
fn ground_that_the_game_moves_carries_its_rider_and_ground_that_it_removes_drops_it() {
    for mut yard in Yard::each_empty() {
        let raft = yard.add(slab(4.0), [0.0, -0.5, 0.0]);
        let fox = yard.walker([0.0; 3]);
        let ticks = (2.0 / yard.dt).round();
        for tick in 1..=ticks as u32 {
            yard.world.move_to(raft, yard.pose([10.0 * tick as f32 / ticks, -0.5, 0.0])).unwrap();
            yard.world.step(yard.dt);
        }
        yard.run(1.0);
        assert_near(yard.place(fox), [10.0, 0.0, 0.0], 5e-3);
        yard.world.remove(raft).unwrap();
        yard.run(1.0);
        assert!(yard.place(fox).y < -4.0);
    }
}

#[test]
fn a_tap_between_two_ticks_is_a_jump() {
    let mut yard = Yard::each().next().unwrap();
    let fox = yard.walker([0.0; 3]);
    for down in [true, false] {
        yard.world.control(fox, WalkerInput::default().with_jump(down)).unwrap();
    }
    let jumped =
        |event: &&Event| matches!(event, Event::Walker { events, .. } if events.jumped.is_some());
    assert_eq!(yard.run(2.0).iter().filter(jumped).count(), 1);
}

#[test]
fn a_camera_cuts_after_a_teleport() {
    for mut yard in Yard::each() {
        let fox = yard.walker([0.0; 3]);
        let camera = yard.world.add_follow_camera(fox, FollowConfig::default()).unwrap();
        yard.run(0.5);
        let offset = |yard: &Yard, share| {
            yard.frame.local_point(yard.world.view(camera, share).unwrap().pose.position)
                - yard.place(fox)
        };
        let before = offset(&yard, 1.0);
        yard.world.teleport(fox, yard.pose([60.0, 0.0, 0.0])).unwrap();
        yard.world.step(yard.dt);
        [0.0, 1.0]
            .into_iter()
            .for_each(|share| assert_near(offset(&yard, share), before.into(), 0.01));
    }
}

#[test]
fn a_game_runs_its_own_code_between_stages() {
    let mut yard = Yard::each_empty().next().unwrap();
    let lift = yard.add(
        slab(4.0).with_movement(Movement::default().with_shuttle(Vec3::Y * 120.0)),
        [0.0, -0.5, 0.0],
    );
    let fox = yard.walker([0.0; 3]);
    yard.world.step_to(Stage::Move, yard.dt);
    assert_near(yard.place(lift), [0.0, 0.5, 0.0], 1e-3);
    assert_near(yard.place(fox), [0.0; 3], 1e-3);
    yard.world.step_to(Stage::Steer, yard.dt);
    yard.world.step(yard.dt);
    assert_near(yard.place(fox), [0.0, 1.0, 0.0], 1e-3);
    assert_eq!(yard.world.ticks(), 1);
}

pub(crate) fn oval() -> Track {
    let corners = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
    Track::new(&TrackConfig::default(), &corners.map(|at| TrackPoint::at(at * 99.0))).unwrap()
}

#[test]
fn ships_join_and_leave_in_mid_race() {
    let (mut world, track) = (World::default(), oval());
    for body in track.bodies(Pose::IDENTITY) {
        world.add_object(Object::ground(body.shape)).unwrap();
    }
    let race =
        world.add_race(track.route(), RaceConfig::default().with_laps(2).with_grid(true)).unwrap();
    assert_eq!(world.kind(race), Ok(Kind::Race));
    let join = |world: &mut World| {
        let ship =
            world.add_racer(Vec3::ZERO, RacerConfig::default().with_top_speed(60.0)).unwrap();
        world.set_driver(ship, Some(DriverConfig::default())).unwrap();
        (0..180).for_each(|_| world.step(1.0 / 60.0));
        ship
    };
    let [first, second, third] = [(); 3].map(|()| join(&mut world));
    world.remove(first).unwrap();
    (0..30 * 60).for_each(|_| world.step(1.0 / 60.0));
    let results: Vec<_> =
        world.standings().map(|(ship, it)| (ship, it.rank, it.laps_done)).collect();
    assert_eq!(results, [(second, 1, 2), (third, 2, 2)]);
    assert!(world.race().unwrap().is_over());
}

#[test]
fn a_lent_walker_is_no_longer_pinned_in_a_replay_either() {
    let [mut played, mut replayed] = [(); 2].map(|()| Yard::each().next().unwrap());
    let [fox, twin] = [&mut played, &mut replayed].map(|yard| yard.walker([0.0; 3]));
    played.world.keep_edits(true);
    played.world.set_paused(fox, true).unwrap();
    played.world.pin(fox, Pose::at(Vec3::X), Vec3::ZERO).unwrap();
    played.world.with_walker(fox, |walker, _, _, _| walker.shift(Vec3::Z)).unwrap();
    played.world.step(played.dt);
    for edit in played.world.edits() {
        replayed.world.apply(edit.clone()).unwrap();
    }
    replayed.world.step(replayed.dt);
    assert_near(replayed.place(twin), [1.0, 0.0, 1.0], 0.02);
    assert_eq!(replayed.world.hash(), played.world.hash());
}
