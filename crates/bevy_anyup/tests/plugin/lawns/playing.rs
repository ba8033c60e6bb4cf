//! With no renderer.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_anyup::anyup::surface::{Shape, TriMesh};
use bevy_anyup::prelude::*;

use super::stage::*;
use crate::game::Game;

fn sown() -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins);
    let planet = planet(&mut app, Grass::default());
    (app, planet)
}

fn tilt(blade: Blade) -> f32 {
    blade.up.cross(blade.direction).length().asin().to_degrees()
}

fn height_at(app: &mut App, point: Vec3) -> f32 {
    app.world_mut().run_system_once(move |grass: GrassQuery| grass.height_at(point, 0.4)).unwrap()
}

#[test]
fn a_walker_parts_the_grass_and_is_heard_once_it_moves() {
    let (mut app, planet) = sown();
    let fox = walker(&mut app, POLE);
    run(&mut app, 5);
    assert!(lawn(&app, planet).blades().any(|blade| tilt(blade) > 44.0));
    assert!(lawn(&app, planet).blades().all(|it| it.root.distance(POLE) < 1.01 || tilt(it) == 0.0));
    let listen = |grass: GrassQuery| Vec::from_iter(grass.rustles(POLE, 9.0).map(|(who, _)| who));
    assert_eq!(app.world_mut().run_system_once(listen).unwrap(), []);
    app.world_mut().get_mut::<WalkerControls>(fox).unwrap().forward = 1.0;
    run(&mut app, 20);
    assert_eq!(app.world_mut().run_system_once(listen).unwrap(), [fox]);
}

#[test]
fn a_ball_of_the_games_own_leaves_an_unbroken_wake() {
    let (mut app, planet) = sown();
    let at = |x| Transform::from_xyz(x, -10.2, 0.0);
    let ball = app.world_mut().spawn((GrassBender::sphere(0.4), at(-2.0))).id();
    run(&mut app, 1);
    app.world_mut().entity_mut(ball).insert(at(2.0));
    run(&mut app, 1);
    let passed = |blade: &Blade| blade.root.distance(POLE) < 2.0 && blade.root.z.abs() < 0.2;
    assert!(lawn(&app, planet).blades().filter(passed).all(|blade| tilt(blade) > 20.0));
}

#[test]
fn a_planet_that_is_moved_carries_its_cut_grass_and_one_that_is_scaled_is_sown_anew() {
    let (mut app, planet) = sown();
    assert!(cut(&mut app, Cut::sphere(POLE, 1.0)).blades > 100);
    let moved = Transform::from_xyz(50.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(1.0));
    app.world_mut().entity_mut(planet).insert(moved);
    run(&mut app, 1);
    assert!((0.05..0.1).contains(&height_at(&mut app, moved * POLE)));
    let blades = lawn(&app, planet).len();
    app.world_mut().entity_mut(planet).insert(Transform::from_scale(Vec3::splat(0.5)));
    run(&mut app, 1);
    assert!(lawn(&app, planet).len().abs_diff(blades / 4) <= 1);
    assert_eq!(height_at(&mut app, POLE / 2.0), 0.5);
}

#[test]
fn another_density_keeps_the_cuts() {
    let (mut app, planet) = sown();
    cut(&mut app, Cut::sphere(POLE, 1.0));
    app.world_mut().get_mut::<Grass>(planet).unwrap().density = 100.0;
    run(&mut app, 2);
    assert!(lawn(&app, planet).len() > 100_000 && height_at(&mut app, POLE) < 0.1);
}

#[test]
fn a_rock_keeps_grass_off_for_as_long_as_it_lies_there() {
    let (mut app, _) = sown();
    let rock = app.world_mut().spawn((Ground::sphere(1.0), Transform::from_translation(POLE))).id();
    run(&mut app, 2);
    assert_eq!(height_at(&mut app, POLE), 0.0);
    app.world_mut().entity_mut(rock).insert(Transform::from_translation(-POLE));
    run(&mut app, 4);
    assert_eq!([POLE, -POLE].map(|pole| height_at(&mut app, pole)), [0.5, 0.0]);
    app.world_mut().despawn(rock);
    run(&mut app, 2);
    assert_eq!(height_at(&mut app, -POLE), 0.5);
}

#[test]
fn a_cut_says_where_its_loot_fell_and_a_blast_bends_the_grass() {
    let (mut app, planet) = sown();
    let harvest = cut(&mut app, Cut::sphere(POLE, 1.0));
    let messages = app.world().resource::<Messages<GrassHarvested>>();
    let told =
        Vec::from_iter(messages.iter_current_update_messages().map(|it| (it.lawn, it.harvest)));
    assert!(told == [(planet, harvest)] && harvest.center.distance(POLE) < 0.2);
    let blow = |mut grass: GrassCutter| grass.blow(Gust::blast(-POLE, 4.0));
    app.world_mut().run_system_once(blow).unwrap();
    run(&mut app, 10);
    assert!(lawn(&app, planet).bent_blades().any(|blade| tilt(blade) > 30.0));
}

#[test]
fn a_mesh_of_many_triangles_is_sown_in_the_background() {
    let mut game = Game::new();
    let planet = game.spawn((Ground::sphere(10.0), Grass::default()));
    game.run(1);
    let blades = |game: &Game| game.get::<GrassState>(planet).len();
    let old = blades(&game);
    game.entity(planet).insert(Ground::shape(Shape::mesh(TriMesh::icosphere(20.0, 5))));
    game.run(1);
    assert_eq!(blades(&game), old, "the old lawn stays for at least a tick");
    game.wait_until(|game| blades(game) > 200_000);
}

#[test]
fn only_settings_that_say_how_it_grows_sow_it_anew() {
    let (mut app, planet) = sown();
    let sowing = lawn(&app, planet).sowing();
    app.world_mut().get_mut::<Grass>(planet).unwrap().max_tilt = 20.0;
    run(&mut app, 1);
    assert_eq!((lawn(&app, planet).sowing(), lawn(&app, planet).config().max_tilt), (sowing, 20.0));
    app.world_mut().get_mut::<Grass>(planet).unwrap().height = 0.9;
    run(&mut app, 1);
    assert!((height_at(&mut app, POLE) - 0.9).abs() < 1e-6);
}

#[test]
fn grass_that_is_refused_or_removed_is_gone_and_can_come_back() {
    let (mut app, planet) = sown();
    for (density, height) in [(1e8, 0.0), (f32::NAN, 0.0), (40.0, 0.5)] {
        app.world_mut().get_mut::<Grass>(planet).unwrap().density = density;
        run(&mut app, 2);
        assert_eq!(height_at(&mut app, POLE), height);
    }
    app.world_mut().entity_mut(planet).remove::<Grass>();
    run(&mut app, 1);
    assert_eq!(height_at(&mut app, POLE), 0.0);
}

#[test]
fn grass_grows_where_the_mesh_is_painted_red() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default())).init_asset::<Mesh>();
    let planet = planet(&mut app, ());
    let mesh = Sphere::new(10.0).mesh().ico(8).unwrap();
    let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
    let colors =
        Vec::from_iter(positions.iter().map(|&[_, y, _]| [f32::from(y < 0.0), 0.5, 0.0, 1.0]));
    let mesh = mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors);
    let mesh = Mesh3d(app.world_mut().add_asset(mesh));
    let grass = (Grass::default(), GrassGrowth::vertex_colors());
    app.world_mut().entity_mut(planet).insert((mesh, Ground::default(), grass));
    run(&mut app, 2);
    assert_eq!([POLE, -POLE].map(|pole| height_at(&mut app, pole)), [0.25, 0.0]);
}

#[test]
fn putting_old_cuts_back_restores_the_lawn() {
    let (mut app, planet) = sown();
    cut(&mut app, Cut::sphere(POLE, 1.0));
    let saved = app.world().get::<GrassCuts>(planet).unwrap().clone();
    let play = |app: &mut App| {
        let first = cut(app, Cut::sphere(POLE + Vec3::X, 1.0));
        run(app, 90);
        (first, cut(app, Cut::sphere(POLE, 2.0)), Vec::from_iter(lawn(app, planet).blades()))
    };
    let played = play(&mut app);
    app.world_mut().entity_mut(planet).insert(saved);
    assert!(play(&mut app) == played);
    app.world_mut().entity_mut(planet).insert(GrassCuts::default());
    run(&mut app, 1);
    assert_eq!(lawn(&app, planet).missing(), Harvest::default());
}

#[test]
fn a_flower_leans_away_from_a_walker_and_stands_up_again() {
    let (mut app, planet) = sown();
    let root = lawn(&app, planet).nearest(POLE + Vec3::X * 0.3, 1.0).unwrap().root;
    let bed = Transform::from_rotation(Quat::from_rotation_x(std::f32::consts::PI));
    let rest = Transform::from_translation(bed * root).with_rotation(Quat::from_rotation_y(1.0));
    let bed_entity = app.world_mut().spawn(bed).id();
    let flower = app.world_mut().spawn((TiltsWithGrass::default(), rest, ChildOf(bed_entity))).id();
    let stiff = (TiltsWithGrass::default().with_share(0.5), rest, ChildOf(bed_entity));
    let bush = app.world_mut().spawn(stiff).id();
    let fox = walker(&mut app, POLE);
    run(&mut app, 5);
    let tilt = |entity| {
        app.world().get::<Transform>(entity).unwrap().rotation.angle_between(rest.rotation)
    };
    assert!((tilt(bush) - 0.5 * tilt(flower)).abs() < 0.02);
    let stem = bed.rotation * app.world().get::<Transform>(flower).unwrap().up();
    assert!(stem.angle_between(lawn(&app, planet).nearest(root, 0.1).unwrap().direction) < 0.05);
    assert!(stem.x > 0.3);
    app.world_mut().despawn(fox);
    run(&mut app, 200);
    assert!(
        app.world().get::<Transform>(flower).unwrap().rotation.abs_diff_eq(rest.rotation, 1e-6)
    );
}
