use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_anyup::anyup::surface::{Shape, TriMesh};
use bevy_anyup::prelude::*;

use crate::game::*;

#[test]
fn a_walker_falls_when_its_ground_goes_in_any_way() {
    let ways: [fn(EntityWorldMut); 4] = [
        |ground| ground.despawn(),
        |mut ground| _ = ground.remove::<Ground>(),
        |mut ground| _ = ground.insert(Disabled),
        |mut ground| ground.get_mut::<Ground>().unwrap().layers = Layers::NONE,
    ];
    for take_away in ways {
        let mut game = Game::new();
        let (floor, fox) = (game.floor(), game.walker(Vec3::ZERO));
        game.run(4);
        assert!(game.state(fox).is_grounded());
        take_away(game.entity(floor));
        (0..7).for_each(|_| game.frame(0.125));
        game.run(HZ);
        assert_near(game.position(fox), Vec3::NEG_Y * 9.81 / 2.0, 0.2);
    }
}

#[test]
fn ground_that_is_spawned_later_catches_a_falling_walker() {
    let mut game = Game::new();
    let fox = game.walker(Vec3::Y * 5.0);
    game.run(HZ / 2);
    game.floor();
    game.run(HZ);
    assert_near(game.position(fox), Vec3::ZERO, 0.03);
}

#[test]
fn a_walker_stays_on_a_planet_that_swells_or_shrinks_at_once() {
    let meshed = Ground::shape(Shape::mesh(TriMesh::icosphere(RADIUS, 4)));
    for ground in [Ground::sphere(RADIUS), meshed] {
        let mut game = Game::new();
        let planet = game.spawn((ground, GravityField::surface()));
        let fox = game.walker(Vec3::NEG_X * RADIUS);
        game.run(4);
        for scale in [Vec3::splat(2.0), Vec3::splat(0.5), Vec3::new(3.0, 2.0, 2.0)] {
            game.edit::<Transform>(planet).scale = scale;
            game.run(2);
            assert!(game.state(fox).is_grounded());
            assert_near(game.position(fox), Vec3::NEG_X * RADIUS * scale.x, 0.1);
        }
    }
}

#[test]
fn a_walker_rides_a_deck_that_is_hung_from_a_turntable_under_its_feet() {
    let mut game = Game::new();
    let deck = game.spawn((Ground::cuboid(Vec3::splat(2.0)), at(Vec3::new(10.0, -1.0, 0.0))));
    let fox = game.walker(Vec3::X * 10.0);
    game.run(4);
    let turntable = game.spawn(Moving::new(Movement::default().with_spin(Vec3::Y * 45.0)));
    game.entity(deck).insert(ChildOf(turntable));
    game.run(2 * HZ);
    assert_near(game.position(fox), Vec3::NEG_Z * 10.0, 0.03);
}

#[test]
fn a_turntable_under_a_mirrored_parent_turns_its_rider_the_way_that_it_is_drawn() {
    let mut game = Game::new();
    let mirror = game.spawn(Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0)));
    let spin = Moving::new(Movement::default().with_spin(Vec3::Y * 45.0));
    let deck = Ground::cuboid(Vec3::new(30.0, 2.0, 30.0));
    let deck = game.spawn((deck, spin, at(Vec3::NEG_Y), ChildOf(mirror)));
    let fox = game.spawn((Walker::default(), at(Vec3::NEG_X * 10.0), ChildOf(mirror)));
    game.run(1);
    let shape = game.get::<GroundShape>(deck).clone();
    game.run(2 * HZ - 1);
    // The mirror makes the quarter turn a clockwise one.
    assert_near(game.position(fox), Vec3::Z * 10.0, 0.03);
    assert_near(game.state(fox).frame().forward(), Vec3::X, 0.02);
    assert_near(*game.get::<GlobalTransform>(fox).forward(), Vec3::X, 0.03);
    assert!(*game.get::<GroundShape>(deck) == shape, "its mesh is prepared only once");
}

#[test]
fn a_walker_that_changes_parents_in_place_runs_on() {
    let mut game = Game::new();
    game.floor();
    let fox = game.walker(Vec3::ZERO);
    game.edit::<WalkerControls>(fox).forward = 1.0;
    let odd = at(Vec3::splat(7.0)).with_rotation(Quat::from_rotation_x(2.0));
    let parent = game.spawn(odd.with_scale(Vec3::splat(3.0)));
    game.run(HZ);
    let start = game.position(fox);
    game.entity(fox).set_parent_in_place(parent);
    game.run(HZ);
    assert_near(game.position(fox) - start, Vec3::NEG_Z * 6.0, 0.01);
    assert_near(game.get::<GlobalTransform>(fox).translation(), game.position(fox), 0.1);
    game.entity(fox).remove_parent_in_place();
    game.run(HZ);
    assert_near(game.position(fox) - start, Vec3::NEG_Z * 12.0, 0.01);
}

#[test]
fn writing_a_transform_teleports_a_walker_and_stands_it_up() {
    let mut game = Game::new();
    game.planet();
    let fox = game.walker(Vec3::Y * RADIUS);
    game.edit::<WalkerControls>(fox).forward = 1.0;
    game.run(HZ);
    game.frame(0.5);
    game.edit::<WalkerControls>(fox).forward = 0.0;
    game.edit::<Transform>(fox).translation = Vec3::X * RADIUS;
    game.run(3);
    assert_near(game.position(fox), Vec3::X * RADIUS, 0.03);
    assert_near(*game.get::<Transform>(fox).up(), Vec3::X, 1e-3);
}

#[test]
fn a_transform_that_is_not_a_number_is_ignored() {
    let mut game = Game::new();
    let (floor, fox) = (game.floor(), game.walker(Vec3::ZERO));
    game.run(2);
    for entity in [floor, fox] {
        game.edit::<Transform>(entity).translation = Vec3::NAN;
    }
    game.run(HZ);
    assert_near(game.get::<Transform>(fox).translation, Vec3::ZERO, 0.03);
}

#[test]
fn a_paused_walker_hangs_in_the_air_and_then_falls_on() {
    let mut game = Game::new();
    let (fox, yak) = (game.walker(Vec3::ZERO), game.walker(Vec3::X * 5.0));
    game.run(HZ / 2);
    let held = game.position(fox);
    game.entity(fox).insert(Paused);
    game.run(HZ / 2);
    assert_eq!(game.position(fox), held);
    let yak_fell = game.position(yak).y;
    game.entity(fox).remove::<Paused>();
    game.run(HZ / 2);
    assert_eq!(game.position(fox).y, yak_fell);
}

#[test]
fn a_run_condition_pauses_movers_and_platforms_alike() {
    #[derive(Resource)]
    struct Menu;
    let ends = [0, 20].map(|pause| {
        let mut game = Game::with(|app| {
            app.configure_sets(FixedPostUpdate, AnyupTick.run_if(not(resource_exists::<Menu>)));
        });
        let shuttle = Moving::new(Movement::default().with_shuttle(Vec3::X * 8.0));
        game.spawn((Ground::cuboid(Vec3::splat(4.0)), shuttle));
        let fox = game.walker(Vec3::Y * 2.0);
        game.run(HZ);
        game.insert_resource(Menu);
        game.run(pause);
        game.world_mut().remove_resource::<Menu>();
        game.run(HZ);
        game.position(fox)
    });
    assert_eq!(ends[0], ends[1]);
    assert_near(ends[0], Vec3::new(4.0, 2.0, 0.0), 0.1);
}

#[test]
fn an_entity_that_stops_being_a_walker_is_the_games_again() {
    let mut game = Game::new();
    let fox = game.walker(Vec3::ZERO);
    game.run(4);
    game.entity(fox).remove::<Walker>().insert(at(Vec3::X));
    game.run(4);
    assert_eq!(game.get::<Transform>(fox).translation, Vec3::X);
    game.entity(fox).insert(Walker::default());
    game.run(HZ);
    assert_near(game.position(fox), Vec3::X + Vec3::NEG_Y * 9.81 / 2.0, 0.1);
}

#[test]
fn fields_can_be_added_moved_changed_and_removed() {
    let mut game = Game::new();
    let mut pull_after = |edit: &dyn Fn(&mut Game)| {
        edit(&mut game);
        game.run(1);
        game.ask(|world| world.gravity_at(Vec3::X))
    };
    let field = |game: &mut Game| {
        let mut fields = game.world_mut().query_filtered::<Entity, With<GravityField>>();
        fields.single(game.world()).unwrap()
    };
    assert_eq!(pull_after(&|game| _ = game.planet()), Vec3::NEG_X * 9.81);
    let moved = pull_after(&|game| {
        let field = field(game);
        game.edit::<Transform>(field).translation.x = 5.0;
        game.edit::<GravityField>(field).config.strength = 2.0;
    });
    assert_eq!(moved, Vec3::X * 2.0);
    let gone = pull_after(&|game| {
        let field = field(game);
        game.entity(field).despawn();
    });
    assert_eq!(gone, Vec3::NEG_Y * 9.81);
}

#[test]
fn writing_only_a_rotation_turns_a_falling_walker_and_does_not_stop_it() {
    let mut game = Game::new();
    let fox = game.walker(Vec3::ZERO);
    game.run(HZ / 2);
    game.edit::<Transform>(fox).look_to(Vec3::X, Vec3::Y);
    game.run(HZ / 2);
    assert_near(game.state(fox).frame().forward(), Vec3::X, 1e-3);
    assert_near(game.position(fox), Vec3::NEG_Y * 9.81 / 2.0, 0.1);
}

#[test]
fn a_paused_walker_rides_in_a_ship_and_gets_out_where_that_has_gone() {
    let mut game = Game::new();
    game.floor();
    let (fox, ship) = (game.walker(Vec3::X * 5.0), game.spawn((Racer::default(), at(Vec3::Y))));
    game.run(2);
    game.entity(fox).insert((Paused, ChildOf(ship), at(Vec3::Y)));
    game.edit::<RacerControls>(ship).throttle = 1.0;
    game.run(2 * HZ);
    let drawn = |entity| game.get::<GlobalTransform>(entity).translation();
    let seat = drawn(ship) + Vec3::Y;
    assert!(seat.z < -20.0);
    assert_near(drawn(fox), seat, 1e-3);
    game.entity(fox).remove::<Paused>().remove_parent_in_place();
    game.edit::<Transform>(fox).translation.x += 3.0;
    game.run(HZ);
    assert_near(game.position(fox), seat.with_x(3.0).with_y(0.0), 0.05);
}

#[test]
fn a_walker_runs_at_full_speed_on_a_planet_that_keeps_swelling() {
    let mut game = Game::new();
    let (planet, fox) = (game.planet(), game.walker(Vec3::Y * RADIUS));
    game.edit::<WalkerControls>(fox).forward = 1.0;
    for _ in 0..HZ {
        game.edit::<Transform>(planet).scale += 0.01;
        game.run(1);
    }
    assert!(game.state(fox).is_grounded());
    assert!((game.state(fox).velocity().length() - 6.0).abs() < 0.01);
    assert!((game.position(fox).length() - 1.64 * RADIUS).abs() < 0.01);
}

#[test]
fn turning_a_racer_neither_mends_nor_stops_it() {
    let mut game = Game::new();
    game.floor();
    let ship = game.spawn((Racer::default(), at(Vec3::Y)));
    game.run(1);
    game.edit::<RacerState>(ship).set_health(0.5);
    game.edit::<RacerState>(ship).launch(Vec3::new(0.0, 20.0, -30.0));
    assert!(game.hear::<RacerMessage>(4).iter().all(|message| message.landed.is_none()));
    game.edit::<Transform>(ship).look_to(Vec3::X, Vec3::Y);
    game.run(1);
    let state = game.get::<RacerState>(ship);
    assert_near(state.frame().forward(), Vec3::X, 1e-3);
    assert!(state.health() == 0.5 && state.speed() > 30.0);
    assert!(game.hear::<RacerMessage>(6 * HZ).iter().any(|message| message.landed.is_some()));
}

#[test]
fn a_walker_that_is_made_a_racer_goes_on_moving() {
    let mut game = Game::new();
    game.floor();
    let hero = game.walker(Vec3::Y);
    game.run(1);
    game.entity(hero).insert(Racer::default()).remove::<Walker>();
    game.edit::<RacerControls>(hero).throttle = 1.0;
    game.run(HZ);
    assert!(game.get::<Transform>(hero).translation.z < -10.0);
}

#[test]
fn the_field_that_holds_a_walker_can_be_traced_to_its_entity() {
    let mut game = Game::new();
    let (planet, fox) = (game.planet(), game.walker(Vec3::NEG_Y * RADIUS));
    game.run(1);
    let field = game.state(fox).field().unwrap();
    assert_eq!(game.ask(move |world| world.field_entity(field)), Some(planet));
}

#[test]
fn default_gravity_holds_where_there_is_no_field() {
    let mut game = Game::new();
    game.insert_resource(DefaultGravity(Vec3::X * 4.0));
    let fox = game.walker(Vec3::ZERO);
    game.run(HZ);
    assert_near(game.position(fox), Vec3::X * 2.0, 0.01);
}
