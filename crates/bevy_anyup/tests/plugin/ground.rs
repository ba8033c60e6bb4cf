use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy_anyup::anyup::geometry::Capsule;
use bevy_anyup::prelude::*;

use crate::game::*;

fn game_with_assets() -> Game {
    Game::with(|app| _ = app.add_plugins(AssetPlugin::default()).init_asset::<Mesh>())
}

fn add_mesh(game: &mut Game, mesh: impl Into<Mesh>) -> Handle<Mesh> {
    game.world_mut().resource_mut::<Assets<Mesh>>().add(mesh)
}

fn height(game: &mut Game) -> Option<f32> {
    game.ask(|world| world.cast_ray(Vec3::Y * 50.0, Vec3::NEG_Y, 99.0, Layers::ALL))
        .map(|hit| hit.point.y)
}

#[test]
fn queries_name_the_entity_that_they_meet() {
    let mut game = Game::new();
    let planet = game.planet();
    let glass = Ground::cuboid(Vec3::splat(2.0)).with_layers(Layers(2));
    let pane = game.spawn((glass, at(Vec3::X * 15.0)));
    game.run(1);
    let from = Vec3::X * 20.0;
    let [any, first, swept, nearest] = game
        .ask(move |world| {
            [
                world.cast_ray(from, -from, 99.0, Layers::ALL),
                world.cast_ray(from, -from, 99.0, Layers::FIRST),
                world.sweep(Capsule::sphere(from, 1.0), -from, Layers::ALL),
                world.nearest(-from, 99.0, Layers::ALL),
            ]
        })
        .map(|hit| hit.map(|hit| (hit.entity, (hit.distance * 1e3).round() / 1e3)).unwrap());
    assert_eq!([any, first], [(pane, 4.0), (planet, 10.0)]);
    assert_eq!([swept, nearest], [(pane, 3.0), (planet, 10.0)]);
    assert_eq!(game.ask(move |world| world.up_at(from)), Some(Dir3::X));
}

#[test]
fn ground_is_where_bevy_draws_it_under_any_parents() {
    let mut rng = fastrand::Rng::with_seed(8);
    let mut vector = move || Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0;
    let mut game = Game::new();
    for _ in 0..50 {
        let [root, middle, leaf] = [(); 3].map(|()| {
            let (turn, size) = (Quat::from_scaled_axis(vector() * 3.0), vector());
            game.spawn(
                at(vector() * 5.0).with_rotation(turn).with_scale(size + size.signum() / 2.0),
            )
        });
        game.entity(middle).insert(ChildOf(root));
        game.entity(leaf).insert((ChildOf(middle), Ground::cuboid(Vec3::splat(2.0))));
        game.run(1);
        let on_a_face = game.get::<GlobalTransform>(leaf).transform_point(vector().with_x(1.0));
        let hit = game.ask(move |world| world.nearest(on_a_face, 1.0, Layers::ALL));
        assert!(hit.is_some_and(|hit| hit.distance < 1e-3), "{hit:?}");
        game.entity(root).despawn();
    }
}

#[test]
fn ground_follows_its_mesh_asset_as_that_arrives_and_is_edited() {
    let mut game = game_with_assets();
    let mesh = game.world().resource::<Assets<Mesh>>().reserve_handle();
    game.spawn((Ground::default(), Mesh3d(mesh.clone())));
    game.run(2);
    assert_eq!(height(&mut game), None);
    for size in [2.0, 6.0] {
        let mut meshes = game.world_mut().resource_mut::<Assets<Mesh>>();
        meshes.insert(&mesh, Cuboid::from_length(size).into()).unwrap();
        game.run(2);
        assert_eq!(height(&mut game), Some(size / 2.0));
    }
}

#[test]
fn ground_that_cannot_be_stood_on_is_left_out_and_stops_nothing() {
    let mut game = game_with_assets();
    let corners = vec![Vec3::NAN, Vec3::X, Vec3::Z];
    let meshes = [PrimitiveTopology::LineList, PrimitiveTopology::TriangleList].map(|topology| {
        Mesh::new(topology, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners.clone())
    });
    for mesh in meshes {
        let mesh = add_mesh(&mut game, mesh);
        game.spawn(Ground::mesh(mesh));
    }
    game.spawn(Ground::default());
    game.spawn(Ground::sphere(f32::NAN));
    game.spawn(Ground::cuboid(Vec3::NEG_ONE));
    game.spawn((Ground::cuboid(Vec3::ONE), Transform::from_scale(Vec3::ZERO)));
    let fox = game.walker(Vec3::Y);
    game.run(HZ);
    assert_eq!(height(&mut game), None);
    assert!(game.position(fox).y < -3.0);
}

#[test]
fn a_pad_speeds_a_racer_up() {
    let [plain, padded] = [0.0, 50.0].map(|boost| {
        let mut game = Game::new();
        let floor = game.floor();
        let ship = game.spawn((Racer::default(), at(Vec3::Y)));
        game.run(2);
        game.entity(floor).insert(GroundTerrain(Terrain::default().with_boost(boost)));
        game.run(HZ / 2);
        game.get::<RacerState>(ship).velocity().length()
    });
    assert!(plain < 0.01 && padded > 10.0, "{plain} and {padded}");
}
