//! Large and idle ground.

use bevy::ecs::entity_disabling::Disabled;
use bevy::mesh::VertexAttributeValues;
use bevy::prelude::*;
use bevy_anyup::prelude::*;

use crate::game::*;

fn with_meshes(app: &mut App) {
    app.add_plugins(AssetPlugin::default()).init_asset::<Mesh>();
}

fn ball(game: &mut Game, subdivisions: u32) -> Handle<Mesh> {
    let mesh = Sphere::new(30.0).mesh().ico(subdivisions).unwrap();
    game.world_mut().resource_mut::<Assets<Mesh>>().add(mesh)
}

fn shrink(game: &mut Game, mesh: &Handle<Mesh>) {
    let mut meshes = game.world_mut().resource_mut::<Assets<Mesh>>();
    let mut mesh = meshes.get_mut(mesh).unwrap();
    let Some(VertexAttributeValues::Float32x3(positions)) =
        mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION)
    else {
        unreachable!()
    };
    positions.as_flattened_mut().iter_mut().for_each(|coordinate| *coordinate *= 0.9);
}

fn height(game: &mut Game) -> Option<f32> {
    let hit = game.ask(|world| world.cast_ray(Vec3::Y * 50.0, Vec3::NEG_Y, 49.0, Layers::ALL));
    hit.map(|hit| hit.point.y.round())
}

#[test]
fn a_large_planet_is_prepared_and_dented_in_a_task_while_only_those_near_it_wait() {
    at_each_pace_with(with_meshes, |game| {
        game.spawn((Ground::sphere(RADIUS), GravityField::point(), at(Vec3::X * 200.0)));
        let yak = game.walker(Vec3::new(200.0, RADIUS + 1.0, 0.0));
        let mesh = ball(game, 40);
        let planet = game.spawn((Ground::mesh(mesh.clone()), GravityField::surface()));
        let fox = game.walker(Vec3::Y * 30.2);
        game.run(1);
        assert!(game.entity(planet).contains::<GroundLoading>() && height(game).is_none());
        assert!(game.state(yak).velocity().y < 0.0 && !game.entity(fox).contains::<WalkerState>());
        game.wait_until(|game| game.entity(fox).contains::<WalkerState>());
        game.run(HZ / 2);
        assert_near(game.position(fox), Vec3::Y * 30.0, 0.03);

        shrink(game, &mesh);
        game.wait_until(|game| height(game).unwrap() == 27.0);
        game.run(HZ);
        assert_near(game.position(fox), Vec3::Y * 27.0, 0.03);
    });
}

#[test]
fn a_mesh_that_is_edited_in_a_long_pause_reaches_the_ground() {
    #[derive(Resource)]
    struct Menu;
    let set_up = |app: &mut App| {
        with_meshes(app);
        app.configure_sets(FixedPostUpdate, AnyupTick.run_if(not(resource_exists::<Menu>)));
    };
    at_each_pace_with(set_up, |game| {
        let mesh = ball(game, 8);
        game.spawn(Ground::mesh(mesh.clone()));
        game.run(2);
        game.insert_resource(Menu);
        shrink(game, &mesh);
        game.run(30);
        game.world_mut().remove_resource::<Menu>();
        game.run(1);
        assert_eq!(height(game), Some(27.0));
    });
}

#[test]
fn idle_scenery_is_not_touched_in_a_tick_and_still_follows_a_far_ancestor() {
    at_each_pace(|game| {
        let root = game.spawn(Transform::IDENTITY);
        let shelf = game.spawn((at(Vec3::Y * 4.0), ChildOf(root)));
        let block = game.spawn((Ground::cuboid(Vec3::splat(2.0)), ChildOf(shelf)));
        game.walker(Vec3::Y * 5.0);
        game.run(6);
        let stamps = |game: &mut Game| {
            let block = game.world().entity(block);
            let eased = block.get_ref::<Eased>().unwrap().last_changed();
            (block.get_ref::<Placement>().unwrap().last_changed(), eased)
        };
        let before = stamps(game);
        game.run(9);
        assert_eq!(stamps(game), before);
        game.edit::<Transform>(root).translation.y = 3.0;
        game.run(1);
        assert_eq!(height(game), Some(8.0));
        game.run(1);
        assert!(game.get::<Placement>(block).motion().is_still());
    });
}

#[test]
fn disabling_a_parent_leaves_the_ground_of_its_children_in_place() {
    at_each_pace(|game| {
        let shelf = game.spawn(at(Vec3::Y * 10.0));
        let block = game.spawn((Ground::cuboid(Vec3::splat(2.0)), ChildOf(shelf)));
        game.run(1);
        game.entity(shelf).insert(Disabled);
        game.edit::<Transform>(block).translation.y = 1.0;
        game.run(1);
        assert_eq!(height(game), Some(12.0));
        game.entity(block).insert(Disabled);
        game.run(1);
        assert_eq!(height(game), None);
        game.entity(block).remove::<Disabled>();
        game.run(1);
        assert_eq!(height(game), Some(12.0));
    });
}

#[test]
fn an_edit_is_found_in_any_place_among_much_idle_scenery() {
    let mut game = Game::new();
    let place = |index: usize| Vec3::X * (10.0 + 3.0 * index as f32);
    let blocks =
        Vec::from_iter((0..600).map(|it| game.spawn((Ground::cuboid(Vec3::ONE), at(place(it))))));
    game.run(4);
    for index in [0, 255, 256, 599] {
        game.edit::<Transform>(blocks[index]).translation = Vec3::Y * 4.5;
        game.run(1);
        assert_eq!(height(&mut game), Some(5.0));
        game.edit::<Ground>(blocks[index]).layers = Layers::NONE;
        game.run(3);
        assert_eq!(height(&mut game), None);
    }
}
