use std::path::Path;

use bevy::asset::RenderAssetUsages;
use bevy::gltf::convert_coordinates::GltfConvertCoordinates;
use bevy::gltf::{GltfLoaderSettings, GltfPlugin};
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::anyup_scene::Role;

use crate::game::*;

pub(crate) const OWN: &str = "tests/plugin/assets";
const EXPORTED: &str = "../anyup_scene/tests/model/exported";

pub(crate) fn with_gltf(app: &mut App, folder: impl AsRef<Path>) {
    with_loader(app, folder, GltfPlugin::default());
}

fn with_loader(app: &mut App, folder: impl AsRef<Path>, loader: GltfPlugin) {
    let file_path = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).display().to_string();
    app.add_plugins((
        AssetPlugin { file_path, ..default() },
        MeshPlugin,
        AnimationPlugin,
        WorldSerializationPlugin,
        loader,
    ));
    // Bevy's default features do this, and spawning a glTF needs it.
    app.world().resource::<AppTypeRegistry>().write().register_derived_types();
}

/// Spawns a glTF as any Bevy game does.
pub(crate) fn load(game: &mut Game, path: &str) -> Entity {
    let asset = game.world().resource::<AssetServer>().load(path.to_owned());
    game.spawn((WorldAssetRoot(asset), AnyupLevel))
}

/// A level on a disk that never answers.
pub(crate) fn load_slowly(game: &mut Game, origin: Vec3) -> Entity {
    let asset = game.world().resource::<Assets<WorldAsset>>().reserve_handle();
    game.spawn((WorldAssetRoot(asset), AnyupLevel, at(origin)))
}

fn start(game: &mut Game, feet: Vec3) -> Entity {
    let fox = game.walker(feet);
    game.wait_until(|game| game.entity(fox).contains::<WalkerState>());
    fox
}

pub(crate) fn named(game: &mut Game, name: &str) -> Entity {
    let mut names = game.world_mut().query_filtered::<(Entity, &Name), Without<Mesh3d>>();
    names.iter(game.world()).find(|(_, own)| own.as_str() == name).unwrap().0
}

#[test]
fn a_scenes_own_properties_and_a_curve_hold_a_walker_on_an_underside() {
    for (file, feet, rest) in
        [("sceneprops.glb", [0.0, -12.1, 0.0], -12.0), ("curve.glb", [-10.0, -1.2, 0.0], -1.0)]
    {
        at_each_pace_with(
            |app| with_gltf(app, OWN),
            |game| {
                load(game, &format!("{file}#Scene0"));
                let fox = start(game, feet.into());
                game.run(HZ);
                assert!(game.state(fox).is_grounded());
                assert_near(game.position(fox), Vec3::from(feet).with_y(rest), 0.1);
            },
        );
    }
}

#[test]
fn a_player_that_stays_waits_for_the_next_level_and_a_far_chunk_holds_nobody_up() {
    for feet in [Vec3::Y * 12.1, Vec3::X * 12.1] {
        at_each_pace_with(
            |app| with_gltf(app, OWN),
            |game| {
                let first = load(game, "moonhop.glb#Scene0");
                let fox = start(game, Vec3::Y * 12.05);
                game.run(10);
                game.entity(first).despawn();
                let second = load_slowly(game, Vec3::ZERO);
                game.edit::<Transform>(fox).translation = feet;
                game.run(HZ);
                assert_near(game.position(fox), feet, 1e-3);

                let asset = game.world().resource::<AssetServer>().load("sceneprops.glb#Scene0");
                game.entity(second).insert(WorldAssetRoot(asset));
                game.wait_until(|game| !game.entity(second).contains::<GroundLoading>());
                game.run(HZ);
                assert!(game.state(fox).is_grounded());
                assert_near(game.position(fox), feet.normalize() * 12.0, 0.15);

                load_slowly(game, Vec3::X * 5000.0);
                let yak = game.walker(Vec3::NEG_Z * 13.0);
                game.edit::<WalkerControls>(fox).jump = true;
                let landed =
                    game.hear::<WalkerMessage>(2 * HZ).into_iter().filter(|it| it.landed.is_some());
                assert!(landed.map(|it| it.entity).eq([yak, fox]));
            },
        );
    }
}

#[test]
fn a_tagged_node_is_ground_of_its_own_and_a_pickup_goes_with_its_mesh() {
    let mut game = Game::with(|app| with_gltf(app, OWN));
    load(&mut game, "moonhop.glb#Scene0");
    let fox = start(&mut game, Vec3::Y * 12.05);
    let (smashed, home) = (named(&mut game, "Crate"), named(&mut game, "Home"));
    let above = game.position(smashed) * 2.0;
    let below = |game: &mut Game| {
        game.ask(move |world| world.cast_ray(above, -above, 99.0, Layers::ALL)).unwrap().entity
    };
    assert_eq!(below(&mut game), smashed);
    game.entity(smashed).despawn();
    game.run(1);
    assert_eq!(below(&mut game), home);

    game.edit::<WalkerControls>(fox).forward = 1.0;
    let coin = game.hear::<TriggerReached>(HZ)[0].trigger;
    assert!(
        coin == named(&mut game, "Coin10")
            && matches!(**game.get::<LevelRole>(coin), Role::Pickup(_))
    );
    let meshes = game.count::<With<Mesh3d>>();
    game.entity(coin).despawn();
    assert_eq!(game.count::<With<Mesh3d>>(), meshes - 1);
}

/// Holds each vertex that Bevy draws to the ground.
fn assert_drawn_where_solid(game: &mut Game) {
    let mut drawn = game.world_mut().query::<(&Mesh3d, &GlobalTransform)>();
    let meshes = game.world().resource::<Assets<Mesh>>();
    let vertices: Vec<Vec3> = (drawn.iter(game.world()))
        .flat_map(|(mesh, place)| {
            let positions = meshes.get(mesh).unwrap().attribute(Mesh::ATTRIBUTE_POSITION).unwrap();
            positions.as_float3().unwrap().iter().map(|&it| place.transform_point(it.into()))
        })
        .collect();
    assert!(!vertices.is_empty());
    game.ask(move |world| {
        // The drawing is up to a tick behind.
        vertices
            .iter()
            .for_each(|&it| assert!(world.nearest(it, 0.1, Layers::ALL).is_some(), "{it}"));
    });
}

#[test]
fn a_level_is_drawn_where_it_is_solid_however_it_is_placed_and_converted() {
    let placed =
        at(Vec3::splat(7.0)).with_rotation(Quat::from_rotation_z(1.0)).with_scale(Vec3::splat(2.0));
    for file in ["keyframed_lift.glb", "mirrored_field.glb", "flat_scale_wall.gltf"] {
        for converts in [false, true] {
            println!("{file}, converted: {converts}");
            let convert_coordinates =
                GltfConvertCoordinates { rotate_scene_entity: converts, rotate_meshes: converts };
            let mut game = Game::with(|app| {
                with_loader(app, EXPORTED, GltfPlugin { convert_coordinates, ..default() })
            });
            let level = load(&mut game, &format!("{file}#Scene0"));
            game.entity(level).insert(if converts { placed } else { Transform::IDENTITY });
            game.wait_until(|game| !game.entity(level).contains::<GroundLoading>());
            game.run(HZ);
            assert_drawn_where_solid(&mut game);
        }
    }
}

#[test]
fn a_level_that_is_spawned_with_its_age_has_its_lift_in_phase() {
    let heights = [0, HZ].map(|age| {
        let mut game = Game::with(|app| with_gltf(app, EXPORTED));
        let level = load(&mut game, "keyframed_lift.glb#Scene0");
        game.entity(level).insert(LevelAge(age as f64 / HZ as f64));
        game.wait_until(|game| !game.entity(level).contains::<GroundLoading>());
        game.run(HZ + 8 - age);
        let mut lifts =
            game.world_mut().query_filtered::<&Placement, With<bevy_anyup::OnTrajectory>>();
        lifts.single(game.world()).unwrap().pose().position
    });
    assert_near(heights[0], heights[1], 1e-4);
}

#[test]
fn movers_do_not_wait_for_ever_for_a_level_that_is_not_there() {
    let mut game = Game::with(|app| with_gltf(app, OWN));
    let level = load(&mut game, "missing.glb#Scene0");
    let fox = start(&mut game, Vec3::ZERO);
    game.run(HZ);
    assert!(game.position(fox).y < -4.0 && game.get::<LevelError>(level).contains("missing.glb"));
}

#[test]
fn a_level_is_solid_though_bevy_keeps_none_of_its_meshes() {
    let mut game = Game::with(|app| with_gltf(app, OWN));
    let no_meshes = |it: &mut GltfLoaderSettings| it.load_meshes = RenderAssetUsages::empty();
    let loader = game.world().resource::<AssetServer>().load_builder().with_settings(no_meshes);
    let asset = loader.load("sceneprops.glb#Scene0");
    game.spawn((WorldAssetRoot(asset), AnyupLevel));
    let fox = start(&mut game, Vec3::X * 12.5);
    game.run(HZ);
    assert_eq!(game.count::<With<Mesh3d>>(), 0);
    assert_near(game.position(fox), Vec3::X * 12.0, 0.15);
}
