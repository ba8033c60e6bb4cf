use std::time::{Duration, Instant};

use bevy::gltf::GltfPlugin;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_anyup::anyup::gravity::Gravity;
use bevy_anyup::anyup::surface::Surface;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::LevelRole;
use bevy_anyup::scene::anyup_scene::{self, Scene};

use crate::game::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/blender");

/// Spawns a glTF as any Bevy game does, and a walker at once. Runs until that walker starts.
fn open(file: &'static str, feet: Vec3) -> (Game, Entity) {
    let mut game = Game::with(|app| {
        let assets = AssetPlugin { file_path: FOLDER.into(), ..default() };
        app.add_plugins((assets, MeshPlugin, WorldSerializationPlugin, GltfPlugin::default()));
        // Bevy's default features do this, and spawning a glTF needs it.
        app.world().resource::<AppTypeRegistry>().write().register_derived_types();
    });
    let level =
        game.world().resource::<AssetServer>().load(GltfAssetLabel::Scene(0).from_asset(file));
    game.spawn((WorldAssetRoot(level), AnyupLevel));
    let (fox, begun) = (game.walker(feet), Instant::now());
    while !game.entity(fox).contains::<WalkerState>() {
        assert!(begun.elapsed() < Duration::from_secs(120), "the walker is still waiting");
        std::thread::sleep(Duration::from_millis(1));
        game.run(1);
    }
    (game, fox)
}

#[test]
fn a_gltf_that_bevy_loads_has_the_same_ground_gravity_and_grass_as_in_a_scene() {
    let mut scene = Scene::load(format!("{FOLDER}/halo.glb")).unwrap();
    let start = scene.movers.iter().find(|mover| mover.walker().is_some()).unwrap().position;
    let (mut game, fox) = open("halo.glb", start);
    game.run(HZ);
    assert!(game.state(fox).is_grounded());

    scene.hz = HZ as f64;
    let mut reference = anyup_scene::World::new(&scene);
    reference.move_to(HZ as u64 - 1);
    let (mut rng, bounds) = (fastrand::Rng::with_seed(6), reference.bodies().bounds());
    for sample in 0..300 {
        let spread = Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5;
        let point = bounds.center() + spread * bounds.size() * [0.2, 0.5, 1.1][sample % 3];
        let (pull, hit) = game
            .ask(move |world| (world.gravity_at(point), world.nearest(point, 999.0, Layers::ALL)));
        assert_near(pull, reference.fields().at(point), 0.05);
        let distance = reference.bodies().nearest(point, 999.0, Layers::ALL).unwrap().distance;
        assert!((hit.unwrap().distance - distance).abs() < 0.01, "near {point}");
    }

    let sown = scene.objects.iter().filter_map(|object| object.sow(reference.fields()).unwrap());
    let expected = sown.flat_map(|lawn| Vec::from_iter(lawn.blades())).count();
    let mut lawns = game.world_mut().query::<&GrassState>();
    let blades = lawns.iter(game.world()).flat_map(|lawn| lawn.blades()).count();
    assert!(expected > 0 && blades.abs_diff(expected) < expected / 50, "{blades} for {expected}");
    let mut marked = game.world_mut().query_filtered::<(), (With<LevelRole>, With<Trigger>)>();
    assert_eq!(marked.iter(game.world()).len(), scene.goals.len() + scene.pickups.len());
}

#[test]
fn movers_do_not_wait_for_ever_for_a_level_that_is_not_there() {
    let (mut game, fox) = open("missing.glb", Vec3::ZERO);
    game.run(HZ);
    assert!(game.position(fox).y < -4.0);
}
