use bevy::prelude::*;
use bevy_anyup::Actions;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::anyup_scene::replay::{self, Change, Recording};
use bevy_anyup::scene::anyup_scene::{Action, Scene, Simulation};
use bevy_anyup::scene::*;

use crate::game::*;
use crate::scenes::{MEDLEY, open};

const TICKS: u64 = 300;

fn medley() -> Scene {
    MEDLEY.parse().unwrap()
}

/// A player takes the fox and a ship, and plays at an uneven frame rate.
fn played() -> Recording {
    let mut game = Game::new();
    let movers = open(&mut game, OpenScene::new(medley()).recorded());
    let (fox, ship, mut rng) = (movers[0], movers[5], fastrand::Rng::with_seed(3));
    for player in [fox, ship] {
        game.entity(player).remove::<Script>();
    }
    while game.world().resource::<Clock>().ticks() < TICKS {
        let input = WalkerInput::default().with_forward(1.0).with_right(rng.f32() - 0.5);
        game.edit::<WalkerControls>(fox).input = input.with_jump(rng.u8(..40) == 0);
        game.edit::<RacerControls>(ship).input = RacerInput::default().with_throttle(rng.f32());
        if rng.u8(..100) == 0 {
            game.edit::<Actions>(fox).push(Action::Launch(Vec3::Z * 3.0));
        }
        game.frame(rng.f64() * 1.5);
    }
    Recording::clone(game.world().resource::<Recorder>())
}

/// Replays, and holds each mover to its recorded pose in each tick.
fn changes_in(scene: Scene, recording: &Recording) -> Vec<Change> {
    let mut game = Game::new();
    let movers = open(&mut game, OpenScene::new(scene).replaying(recording.clone()));
    for tick in 0..TICKS {
        game.run(1);
        for (&mover, take) in movers.iter().zip(recording.takes()) {
            let placement = game.get::<Placement>(mover);
            assert_eq!(Some(placement.pose()), take.pose(tick), "{} in {tick}", take.name());
            assert!(tick == 0 || !placement.teleported(), "{} is eased in {tick}", take.name());
        }
    }
    game.world().resource::<Replay>().changes().cloned().collect()
}

#[test]
fn a_run_that_was_played_replays_to_the_bit_in_the_plugin_and_in_the_runner() {
    let recording = played();
    assert_eq!(changes_in(medley(), &recording), []);
    let mut runner = Simulation::new(medley()).unwrap();
    let mut replay = replay::Replay::new(recording, &medley());
    (0..TICKS).for_each(|_| replay.step(&mut runner));
    assert_eq!(replay.changes().next(), None);
}

#[test]
fn in_a_level_that_has_changed_a_replay_says_so_and_follows_its_poses() {
    let swollen = MEDLEY.replace("sphere = 10", "sphere = 10.3").parse().unwrap();
    let changes = changes_in(swollen, &played());
    assert_eq!(changes[0], Change::Level);
    assert!(changes.iter().any(|it| matches!(it, Change::Strayed { mover, .. } if mover == "fox")));
}

#[test]
fn a_ghost_keeps_level_with_the_driver_that_it_was_recorded_from() {
    let (mut game, recording) = (Game::new(), played());
    assert!(Ghost::of(recording.clone(), "nobody").is_none());
    let movers = open(&mut game, OpenScene::new(medley()).replaying(recording.clone()));
    let ghost = game.spawn(Ghost::of(recording, "ace").unwrap());
    game.run(2);
    let start = game.position(movers[4]);
    for _ in 0..TICKS {
        game.frame(0.7);
        let drawn = |entity| game.get::<GlobalTransform>(entity).translation();
        assert_near(drawn(ghost), drawn(movers[4]), 1e-4);
    }
    assert!(game.position(movers[4]).distance(start) > 20.0);
}

#[test]
fn the_plugin_and_the_runner_record_the_same_input_in_a_countdown() {
    const PAST_THE_START: u64 = 60;
    let (mut game, mut runner) = (Game::new(), Simulation::new(medley()).unwrap());
    let mut expected = Recording::new(runner.scene());
    open(&mut game, OpenScene::new(medley()).recorded());
    for _ in 0..PAST_THE_START {
        game.run(1);
        runner.step();
        expected.record(&runner);
    }
    let recorded = Recording::clone(game.world().resource::<Recorder>());
    assert_eq!(recorded.takes().len(), expected.takes().len());
    for (take, expected) in recorded.takes().iter().zip(expected.takes()) {
        for tick in 0..PAST_THE_START {
            assert_eq!(take.input(tick), expected.input(tick), "{} in {tick}", take.name());
        }
    }
}
