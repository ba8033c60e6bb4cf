//! What games saved with release dbf7906 still opens and plays on. The yard was saved at 2 s, and
//! the oval at 14 s.

use bevy::prelude::*;
use bevy_anyup::anyup::race;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::anyup_scene::{Scene, Simulation, Snapshot};
use bevy_anyup::scene::{OpenScene, Script, SpawnedScene};
use serde::de::DeserializeOwned;

use crate::game::*;
use crate::scenes::open;

fn path(name: &str) -> String {
    format!("{}/../anyup_scene/tests/released/dbf7906/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn text(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

/// A save as the plugin wrapped it, from RON and from JSON. A `*` in each wrapper stands for it.
fn wrapped<T: DeserializeOwned>(name: &str, [in_ron, in_json]: [&str; 2]) -> [T; 2] {
    let wrap =
        |wrapper: &str, extension| wrapper.replace('*', &text(&format!("{name}.{extension}")));
    [
        ron::from_str(&wrap(in_ron, "ron")).unwrap(),
        serde_json::from_str(&wrap(in_json, "json")).unwrap(),
    ]
}

fn states<T: DeserializeOwned>(name: &str) -> [T; 2] {
    wrapped(name, ["(now: *)", r#"{"now": *}"#])
}

/// A scene with no scripts, after some ticks.
fn played(name: &str, ticks: usize) -> (Game, Vec<Entity>) {
    let mut game = Game::new();
    let movers = open(&mut game, OpenScene::new(Scene::load(path(name)).unwrap()));
    movers.iter().for_each(|&mover| _ = game.entity(mover).remove::<Script>());
    game.run(ticks);
    (game, movers)
}

#[test]
fn walkers_play_on_in_the_air_and_on_a_lift() {
    for (jumper, rider) in
        states::<WalkerState>("walker_in_air")
            .into_iter()
            .zip(states::<WalkerState>("walker_on_lift"))
    {
        assert_near(jumper.velocity(), Vec3::new(0.0, 2.890_218, -3.0), 1e-5);
        let (mut game, movers) = played("yard.toml", 120);
        game.entity(movers[0]).insert(jumper);
        game.entity(movers[1]).insert(rider);
        game.edit::<WalkerControls>(movers[0]).input =
            WalkerInput::default().with_forward(0.5).with_jump(true);
        game.run(60);
        assert_near(game.position(movers[0]), Vec3::new(0.0, 0.0, -8.91), 0.02);
        assert_near(game.position(movers[1]), Vec3::new(10.0, 6.5, 0.0), 2e-3);
    }
}

#[test]
fn a_rider_plays_on_with_the_id_that_the_plugin_gave_its_lift() {
    let saved = text("walker_on_lift.ron").replace("body:(2)", &format!("body:({})", 2 << 24));
    let (mut game, movers) = played("yard.toml", 120);
    game.entity(movers[1])
        .insert(ron::from_str::<WalkerState>(&format!("WalkerState(now: {saved})")).unwrap());
    assert!(game.hear::<WalkerMessage>(60).iter().all(|message| message.entity != movers[1]));
    assert_near(game.position(movers[1]), Vec3::new(10.0, 6.5, 0.0), 2e-3);
}

#[test]
fn a_race_is_finished_in_the_same_order() {
    let races = wrapped::<race::Race>("race", ["*", "*"]);
    let ships =
        states::<RacerState>("racer_on_deck").into_iter().zip(states::<RacerState>("racer_in_air"));
    for (race, (first, last)) in races.into_iter().zip(ships) {
        let second =
            serde_json::from_str(&format!(r#"{{"now": {}}}"#, text("racer_second.json"))).unwrap();
        let (mut game, movers) = played("oval.toml", 0);
        let route = game.world().resource::<Race>().route().clone();
        game.insert_resource(Race::resume(route, race));
        game.world_mut().insert_batch(movers.iter().copied().zip([first, second, last]));
        game.run(20 * 60);
        let race = game.world().resource::<Race>();
        assert!(race.is_over() && race.standings().map(|(ship, _)| ship).eq(movers));
    }
}

#[test]
fn cuts_come_back_on_the_same_ground() {
    for cuts in wrapped::<GrassCuts>("cuts", ["(Some(*))", "*"]) {
        let (mut game, _) = played("yard.toml", 1);
        let lawn = game.world().resource::<SpawnedScene>().object_entities()[1];
        game.entity(lawn).insert(cuts);
        game.run(1);
        let lawn = game.get::<GrassState>(lawn);
        let [mown, left] = [-1.0, 1.0].map(|z| lawn.height_at(Vec3::new(-10.0, 0.0, z), 0.5));
        assert!(mown < 0.15 && left > 0.3, "{mown} and {left}");
    }
}

#[test]
fn snapshots_open_from_ron() {
    for (name, ticks, mover, position) in [
        ("yard", 120, 0, [0.0, 0.774_743, -5.910_005]),
        ("oval", 840, 1, [95.9848, 1.0, 15.562_466]),
    ] {
        let snapshot: Snapshot = ron::from_str(&text(&format!("{name}_snapshot.ron"))).unwrap();
        let mut simulation =
            Simulation::new(Scene::load(path(&format!("{name}.toml"))).unwrap()).unwrap();
        simulation.restore(&snapshot).unwrap();
        assert_eq!(simulation.ticks(), ticks);
        assert_near(simulation.actors()[mover].position(), position.into(), 1e-4);
    }
}

#[test]
fn states_are_saved_in_the_same_wrapper() {
    let [state, _] = states::<WalkerState>("walker_in_air");
    assert_eq!(serde_json::to_value(state).unwrap(), serde_json::json!({ "now": *state }));
}

#[test]
fn types_that_moved_keep_the_paths_by_which_saved_scenes_name_them() {
    assert_eq!(GrassBender::type_path(), "bevy_anyup::grass::bend::GrassBender");
    assert_eq!(GrassGrowth::type_path(), "bevy_anyup::grass::sow::GrassGrowth");
    assert_eq!(Hull::type_path(), "bevy_anyup::mover::racer::Hull");
    assert_eq!(DefaultGravity::type_path(), "bevy_anyup::gravity::DefaultGravity");
}
