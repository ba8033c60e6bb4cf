//! The walkers and racers of an `AnyupLevel`.

use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::anyup_scene::{Scene, Simulation};
use serde_json::{Value, json};

use crate::game::*;
use crate::levels::{OWN, load, load_slowly, named, with_gltf};

const HALO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/blender/halo.glb");

fn askew() -> Transform {
    at(Vec3::new(70.0, -20.0, 5.0)).with_rotation(Quat::from_scaled_axis(Vec3::new(1.0, 2.0, 0.5)))
}

fn open(game: &mut Game, file: &str, rest: impl Bundle) -> Entity {
    let level = load(game, &format!("{file}#Scene0"));
    game.entity(level).insert(rest);
    game.wait_between_ticks(|game| game.entity(level).contains::<LoadedLevel>());
    level
}

fn mover(game: &mut Game, name: &str) -> Entity {
    let mut movers = game.world_mut().query::<(Entity, &LevelMover)>();
    movers.iter(game.world()).find(|(_, it)| it.name == name).unwrap().0
}

/// Opens `file` turned and moved, and holds each mover to where the runner has it.
fn assert_plays_as_in_the_runner(file: &std::path::Path, seconds: usize) {
    let mut scene = Scene::load(file).unwrap();
    scene.hz = HZ as f64;
    let names = Vec::from_iter(scene.movers.iter().map(|it| it.name.clone()));
    let mut runner = Simulation::new(scene).unwrap();
    runner.run(seconds as f64);
    at_each_pace_with(
        |app| with_gltf(app, file.parent().unwrap()),
        |game| {
            let name = file.file_name().unwrap().to_str().unwrap();
            let level = open(game, name, (SpawnMovers::default(), askew()));
            game.run(seconds * HZ);
            for (name, actor) in names.iter().zip(runner.actors()) {
                let entity = mover(game, name);
                assert_near(game.position(entity), askew() * actor.position(), 0.5);
            }
            game.entity(level).despawn();
            assert_eq!(game.count::<Or<(With<Walker>, With<Racer>)>>(), 0);
            assert!(!game.world().contains_resource::<Race>());
        },
    );
}

#[test]
fn a_levels_chaser_and_drivers_go_where_they_do_in_the_runner() {
    assert_plays_as_in_the_runner(HALO.as_ref(), 3);
}

#[test]
fn a_route_rides_with_its_ground_and_errands_turn_with_the_level() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("level-movers");
    let corners = [[-1, -1], [-1, 1], [1, 1], [-1, -1], [1, 1], [1, -1]];
    let square = corners.into_iter().flat_map(|[x, z]| [200 * x, 0, 200 * z]);
    let bytes = Vec::from_iter(square.flat_map(|it: i16| f32::from(it).to_le_bytes()));
    let node = |name: &str, at: Vec3, extras: Value| json!({ "name": name, "translation": at.to_array(), "extras": extras });
    let mut nodes = vec![
        json!({ "name": "Deck", "mesh": 0, "children": [1],
            "extras": { "gravity": "directional", "shuttle": [40, 0, 0], "shuttle_seconds": 8 } }),
        json!({ "name": "Route", "children": Vec::from_iter(4..28), "extras": { "route": true } }),
        node(
            "Ship",
            Vec3::new(80.0, 1.0, 0.0),
            json!({ "start": "racer", "driver": "ai", "top_speed": 30 }),
        ),
        node(
            "Guard",
            Vec3::ZERO,
            json!({ "start": "walker", "go_to": [0, 0, 6], "errand_on": "Deck" }),
        ),
    ];
    let gate = |index| Quat::from_rotation_y((15.0 * index as f32).to_radians()) * Vec3::X * 80.0;
    nodes.extend((0..24).map(|index| node(&format!("Gate {index}"), gate(index), json!({}))));
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, 2, 3] }],
        "nodes": nodes,
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3",
            "min": [-200, 0, -200], "max": [200, 0, 200],
        }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": "square.bin", "byteLength": bytes.len() }],
    });
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("square.bin"), bytes).unwrap();
    let file = folder.join("raft.gltf");
    std::fs::write(&file, gltf.to_string()).unwrap();
    assert!(Scene::load(&file).unwrap().route.unwrap().carrier().is_some());
    assert_plays_as_in_the_runner(&file, 4);

    // A rollback over the level's first tick puts back the race, and nothing of the level's.
    let mut game = Game::with(|app| with_gltf(app, &folder));
    game.floor();
    open(&mut game, "raft.gltf", SpawnMovers::default());
    let (saved, deck) = (game.world().resource::<Race>().clone(), named(&mut game, "Deck"));
    for _ in 0..2 {
        game.run(1);
        let (carrier, _) = game.world().resource::<Race>().route().carrier().unwrap();
        assert_eq!(game.ask(move |world| world.entity(carrier)), Some(deck));
        game.insert_resource(saved.clone());
    }
}

#[test]
fn a_race_that_is_resumed_beside_its_level_goes_on() {
    let folder = std::path::Path::new(HALO).parent().unwrap();
    let mut game = Game::with(|app| with_gltf(app, folder));
    let level = open(&mut game, "halo.glb", SpawnMovers::default());
    game.run(2);
    let mut race = game.world_mut().resource_mut::<Race>();
    race.set_config(RaceConfig::default().with_laps(17));
    let resumed = Race::resume(race.route().clone(), (**race).clone());
    game.entity(level).despawn();
    game.insert_resource(resumed);
    open(&mut game, "halo.glb", SpawnMovers::default());
    game.run(2);
    let ships = game.count::<With<Racer>>();
    let race = game.world().resource::<Race>();
    assert!(ships > 0 && race.standings().count() == ships && race.config().laps == 17);
}

#[test]
fn the_games_own_player_takes_a_start_is_chased_and_outlasts_the_level() {
    at_each_pace_with(
        |app| with_gltf(app, OWN),
        |game| {
            let hero = game.walker(Vec3::ZERO);
            let level =
                open(game, "moonhop.glb", (SpawnMovers::default().using("Hero", hero), askew()));
            game.run(2 * HZ);
            assert_near(game.position(hero), askew() * (Vec3::Y * 12.0), 0.1);
            let goomba = mover(game, "Goomba");
            assert_eq!(game.get::<Walker>(goomba).speed, 2.0);
            assert_near(game.position(goomba), game.position(hero), 2.2);
            assert_eq!(game.count::<With<Walker>>(), 3);

            game.entity(level).despawn();
            open(game, "moonhop.glb", SpawnMovers::default().using("Hero", hero));
            game.run(HZ / 2);
            assert_near(game.position(hero), Vec3::Y * 12.0, 0.1);
        },
    );
}

#[test]
fn a_save_that_is_loaded_before_its_level_goes_on_at_the_same_speed() {
    let mut first = Game::with(|app| with_gltf(app, OWN));
    open(&mut first, "moonhop.glb", ());
    let fox = first.walker(Vec3::X * 12.0);
    let ship =
        first.spawn((Racer::default(), at(Vec3::NEG_Y * 13.0).looking_to(Vec3::Z, Vec3::NEG_Y)));
    first.edit::<RacerControls>(ship).throttle = 0.2;
    first.run(HZ / 2);
    first.edit::<RacerControls>(ship).throttle = 0.0;
    first.edit::<WalkerState>(fox).launch(Vec3::new(9.0, 0.0, 3.0));
    first.run(4);
    let saved = serde_json::to_string(&(first.state(fox), first.get::<RacerState>(ship))).unwrap();
    first.run(HZ / 4);
    at_each_pace_with(
        |app| with_gltf(app, OWN),
        |game| {
            let hero = game.walker(Vec3::Y * 99.0);
            game.run(2);
            let level = load_slowly(game, Vec3::ZERO);
            let (walker, racer): (WalkerState, RacerState) = serde_json::from_str(&saved).unwrap();
            game.entity(hero).insert(walker);
            let loaded = game.spawn((Racer::default(), racer));
            game.run(10);
            assert_eq!(game.position(hero), walker.position());

            let asset = game.world().resource::<AssetServer>().load("moonhop.glb#Scene0");
            let movers = SpawnMovers::default().using("Hero", hero);
            game.entity(level).insert((WorldAssetRoot(asset), movers));
            game.wait_between_ticks(|game| game.entity(level).contains::<LoadedLevel>());
            game.run(HZ / 4);
            assert_near(game.position(hero), first.position(fox), 0.01);
            assert_near(game.position(loaded), first.position(ship), 0.01);
        },
    );
}
