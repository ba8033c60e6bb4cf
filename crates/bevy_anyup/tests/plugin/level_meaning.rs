//! An `AnyupLevel` means what the same file means to the runner.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_anyup::anyup::geometry::Aabb;
use bevy_anyup::anyup::world::Filter;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::anyup_scene::{Scene, Simulation};

use crate::game::*;
use crate::levels::{load, with_gltf};

fn models_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let is_model = |path: &PathBuf| path.extension().is_some_and(|it| it == "glb" || it == "gltf");
    let below = |path: PathBuf| if path.is_dir() { models_in(&path) } else { vec![path] };
    paths.into_iter().flat_map(below).filter(is_model).collect()
}

/// Returns how many blades of grass it has.
fn assert_same_meaning(file: &Path) -> usize {
    println!("{}", file.display());
    let mut game = Game::with(|app| with_gltf(app, file.parent().unwrap()));
    let mut scene = Scene::load(file).unwrap();
    let label = if file.ends_with("MultipleScenes.gltf") { 1 } else { 0 };
    let level = load(&mut game, &format!("{}#Scene{label}", file.file_name().unwrap().display()));
    game.wait_until(|game| !game.entity(level).contains::<GroundLoading>());
    assert_eq!(game.world().get::<LevelError>(level).map(|it| &it.0), None);

    (scene.hz, scene.movers) = (HZ as f64, Vec::new());
    let mut runner = Simulation::new(scene).unwrap();
    game.run(HZ / 2);
    runner.run(game.get::<LoadedLevel>(level).age(game.world().resource()).0);
    let (world, mut rng) = (runner.world(), fastrand::Rng::with_seed(6));
    let bounds = world.bodies().bounds().union(Aabb::around(Vec3::ZERO, 1.0));
    let rounding = 1e-5 * bounds.size().length();
    let points: [Vec3; 300] = std::array::from_fn(|sample| {
        let spread = Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5;
        bounds.center() + spread * bounds.size() * [0.2, 0.5, 1.1][sample % 3]
    });
    let found = game.ask(move |it| {
        Vec::from_iter(
            points.map(|point| (it.gravity_at(point), it.nearest(point, 1e6, Layers::ALL))),
        )
    });
    for (point, (pull, hit)) in points.into_iter().zip(found) {
        assert_near(pull, world.gravity_at(point), 0.01);
        let distance = world.nearest(point, 1e6, Filter::GROUND).map_or(0.0, |it| it.hit.distance);
        assert!((hit.map_or(0.0, |it| it.distance) - distance).abs() < rounding, "near {point}");
    }

    let mut triggers = game.world_mut().query::<(&Trigger, &Placement)>();
    let markers = runner.handles().goals.iter().chain(&runner.handles().pickups);
    assert_eq!(triggers.iter(game.world()).len(), markers.clone().count());
    for &marker in markers {
        let (config, place) =
            (world.object(marker).unwrap().trigger, world.pose(marker).unwrap().position);
        let is_it = |(it, at): (&Trigger, &Placement)| {
            Some(it.config) == config && at.pose().position.distance(place) < rounding
        };
        assert!(triggers.iter(game.world()).any(is_it), "no trigger is at {place}");
    }

    let expected = runner.lawns().flat_map(|lawn| lawn.blades()).count();
    game.wait_until(|game| game.count::<With<GrassState>>() == runner.lawns().count());
    let mut lawns = game.world_mut().query::<&GrassState>();
    let blades = lawns.iter(game.world()).flat_map(|lawn| lawn.blades()).count();
    assert!(blades.abs_diff(expected) <= expected / 100, "{blades} blades for {expected}");
    blades
}

#[test]
fn each_level_of_the_tests_and_the_examples() {
    let folders = ["tests/plugin/assets", "../anyup_scene/tests/model", "../../examples/blender"];
    let files =
        folders.map(|it| models_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(it))).concat();
    assert!(files.len() > 20);
    for file in files {
        let blades = assert_same_meaning(&file);
        assert!(blades > 0 || !file.ends_with("halo.glb"));
    }
}

#[test]
fn a_file_that_the_runner_refuses_is_refused_for_the_same_cause() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("level-meaning");
    let gltf = r#"{ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": "Moon", "extras": { "gravity": "piont" } }] }"#;
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("typo.gltf"), gltf).unwrap();
    assert!(Scene::load(folder.join("typo.gltf")).unwrap_err().to_string().contains("piont"));
    let mut game = Game::with(|app| with_gltf(app, &folder));
    let level = load(&mut game, "typo.gltf#Scene0");
    game.wait_until(|game| !game.entity(level).contains::<GroundLoading>());
    assert!(game.get::<LevelError>(level).contains("piont"));
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn each_file_of_the_corpus() {
    let files = models_in(Path::new(&std::env::var("ANYUP_CORPUS").expect("ANYUP_CORPUS is set")));
    assert!(!files.is_empty());
    files.iter().for_each(|file| _ = assert_same_meaning(file));
}
