use anyup_scene::replay::{Recording, Replay};
use anyup_scene::{Scene, Simulation};
use bevy::prelude::*;
use bevy_anyup::scene::Ghost;

use crate::session::{FLOOR, Session};

/// Records a run with a jump, a spin and a butt in it, and says where that came to rest.
fn recorded() -> (Session, Vec3) {
    let yak = "[[walker]]\nposition = [0, 0, -7]\nspeed = 0.1\nchase = \"fox\"";
    let mut game = Session::of_text(&format!("{FLOOR}{yak}"));
    game.tap(KeyCode::F5);
    game.hold(KeyCode::KeyW, 1.0);
    game.tap(KeyCode::KeyF);
    game.hold(KeyCode::KeyD, 1.5);
    game.tap(KeyCode::Space);
    game.run(2.0);
    game.tap(KeyCode::F5);
    let end = game.position();
    assert!(end.length() > 3.0);
    (game, end)
}

#[test]
fn a_replay_ends_exactly_where_the_run_did() {
    let (mut game, end) = recorded();
    game.tap(KeyCode::F6);
    assert!(game.position().length() < 0.1);
    game.run(4.5);
    assert_eq!(game.position(), end);
    assert_eq!(game.resource::<bevy_anyup::scene::Replay>().changes().count(), 0);
}

#[test]
fn the_saved_recording_plays_the_same_with_no_engine() {
    let (game, end) = recorded();
    let scene = Scene::load(game.file("level.toml")).unwrap();
    let recording = Recording::load(game.file("level-run.json")).unwrap();
    let ticks = recording.takes()[0].ticks();
    let mut replay = Replay::new(recording, &scene);
    let mut simulation = Simulation::new(scene).unwrap();
    (0..ticks).for_each(|_| replay.step(&mut simulation));
    assert_eq!(simulation.actors()[0].pose().position, end);
    assert_eq!(replay.changes().count(), 0);
}

#[test]
fn the_ghost_runs_the_old_run_while_the_player_goes_another_way() {
    let (mut game, end) = recorded();
    game.tap(KeyCode::F7);
    game.hold(KeyCode::KeyS, 4.5);
    assert!(game.position().z > 20.0);
    let world = game.app.world_mut();
    let ghost = world.query_filtered::<&Transform, With<Ghost>>().single(world).unwrap();
    assert!(ghost.translation.distance(end) < 0.01);
}

#[test]
fn a_second_recording_leaves_the_first_alone() {
    let (mut game, _) = recorded();
    let first = std::fs::read(game.file("level-run.json")).unwrap();
    game.tap(KeyCode::F5);
    game.tap(KeyCode::F5);
    assert_eq!(std::fs::read(game.file("level-run.json")).unwrap(), first);
    assert!(game.file("level-run-2.json").is_file());
}

#[test]
fn the_wait_for_the_ship_and_the_start_of_its_race_play_the_same_with_no_engine() {
    let race = r#"
        [[goal]]
        position = [0, 1, -5]

        [[pickup]]
        position = [0, 1, -2]

        [[track]]
        points = [[99, 50, 0], [0, 50, 99], [-99, 50, 0], [0, 50, -99]]

        [race]
        grid = true
        countdown = 0.5

        [[racer]]
        name = "ship"
        player = true

        [[racer]]
        driver = "ai"
    "#;
    let mut game = Session::of_text(&format!("{FLOOR}player = true\n{race}"));
    game.tap(KeyCode::F5);
    game.run(1.0);
    game.hold(KeyCode::KeyW, 3.0);
    game.tap(KeyCode::F5);
    assert_eq!(game.player::<Name>().as_str(), "ship");
    let time = game.resource::<bevy_anyup::Race>().time();
    assert!((1.0..2.0).contains(&time), "the race began at the goal, {time} s ago");

    let scene = Scene::load(game.file("level.toml")).unwrap();
    let recording = Recording::load(game.file("level-run.json")).unwrap();
    let (ticks, mut replay) = (recording.ticks(), Replay::new(recording, &scene));
    let mut simulation = Simulation::new(scene).unwrap();
    (0..ticks).for_each(|_| replay.step(&mut simulation));
    assert_eq!(replay.changes().next(), None);
    assert!(
        simulation.actors()[0].is_paused() && simulation.actors()[1].velocity().length() > 10.0
    );
}
