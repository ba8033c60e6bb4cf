use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_anyup::anyup::frame::Pose;
use bevy_anyup::anyup::gravity::{Field, Fields, shapes};
use bevy_anyup::anyup::surface::{Bodies, Body, Shape};
use bevy_anyup::anyup::{self, Context, Scratch};
use bevy_anyup::prelude::*;

use crate::game::*;

#[test]
fn a_walker_goes_round_a_planet_with_the_same_bits_as_without_bevy() {
    let (start, input) = (Vec3::Y * RADIUS, WalkerInput::default().with_forward(1.0));
    let mut game = Game::new();
    game.planet();
    let fox = game.walker(start);
    game.edit::<WalkerControls>(fox).input = input;

    let (mut bodies, mut fields) = (Bodies::default(), Fields::default());
    bodies.add(Body::new(Shape::sphere(RADIUS), Pose::IDENTITY));
    fields.add(Field::new(shapes::Point, Pose::IDENTITY, default()));
    let (config, context) = (default(), Context::new(&bodies, &fields, 1.0 / HZ as f32));
    let mut plain = anyup::walker::Walker::new(start, Vec3::NEG_Z, &config, &context);
    for _ in 0..5 * HZ {
        game.run(1);
        plain.step(&config, input, &context, &mut Scratch::default());
        assert_eq!(game.get::<Placement>(fox).pose(), plain.pose());
    }
    assert!(game.get::<Transform>(fox).up().y < -0.9, "it is on the underside");
}

#[test]
fn a_landing_is_reported_once_with_the_speed_of_the_fall() {
    let mut game = Game::new();
    let floor = game.floor();
    let fox = game.walker(Vec3::Y * 5.0);
    let messages = game.hear::<WalkerMessage>(3 * HZ);
    let landings: Vec<_> = messages.iter().filter_map(|it| Some((it.entity, it.landed?))).collect();
    let [(entity, landing)] = landings[..] else { panic!("{landings:?}") };
    assert_eq!((entity, game.ask(move |world| world.entity(landing.body))), (fox, Some(floor)));
    assert!((landing.speed - (2.0f32 * 9.81 * 5.0).sqrt()).abs() < 0.3, "{}", landing.speed);
    assert!(game.hear::<WalkerMessage>(HZ).is_empty(), "standing still is no event");
}

#[test]
fn a_racer_laps_a_ball_with_its_hull_and_camera_in_tow() {
    let mut game = Game::new();
    game.spawn(Ground::sphere(60.0));
    let ship = game.spawn((Racer::default(), at(Vec3::Y * 61.0)));
    let hull = game.spawn((Hull, ChildOf(ship)));
    let camera = game.spawn((ChaseCamera::new(ship), Projection::default()));
    game.run(1);
    let resting_fov = game.get::<ChaseCamera>(camera).view().unwrap().fov;
    game.edit::<RacerControls>(ship).throttle = 1.0;
    let mut lowest = f32::MAX;
    for _ in 0..10 * HZ {
        game.run(1);
        let state = *game.get::<RacerState>(ship);
        assert!(state.is_grounded() && (state.position().length() - 61.0).abs() < 0.1);
        assert_near(game.position(hull), state.hull().position, 1e-4);
        assert_near(game.position(camera), state.position(), 25.0);
        lowest = lowest.min(state.position().y);
    }
    assert!(lowest < -60.0, "it went underneath");
    let drawn = |entity| game.get::<GlobalTransform>(entity).translation();
    assert_near(drawn(hull), drawn(ship), 1.0);
    let Projection::Perspective(lens) = game.get::<Projection>(camera) else { unreachable!() };
    assert!(lens.fov.to_degrees() > resting_fov + 1.0, "the view widens with speed");
}

#[test]
fn a_stick_held_to_the_right_moves_a_walker_to_the_right_of_the_screen() {
    let mut game = Game::new();
    game.planet();
    let fox = game.walker(Vec3::NEG_Y * RADIUS);
    let camera = game.spawn(FollowCamera::new(fox));
    game.run(1);
    let before = game.position(camera);
    game.edit::<FollowCamera>(camera).look(90.0, 0.0);
    game.run(2 * HZ);
    assert!(game.position(camera).distance(before) > 2.0, "it swung round");
    assert!(game.position(camera).y < -RADIUS, "it is above the underside");
    let right = *game.get::<Transform>(camera).right();
    for _ in 0..HZ / 4 {
        let toward = game.edit::<FollowCamera>(camera).steer(Vec2::X);
        game.edit::<WalkerControls>(fox).toward = toward;
        game.run(1);
    }
    assert!(game.state(fox).velocity().normalize().dot(right) > 0.95);
}

#[test]
fn solid_walkers_do_not_overlap() {
    let mut game = Game::new();
    game.floor();
    let (fox, yak) = (game.walker(Vec3::ZERO), game.walker(Vec3::NEG_Z * 3.0));
    game.edit::<WalkerControls>(fox).forward = 1.0;
    for _ in 0..2 * HZ {
        game.run(1);
        assert!(game.position(fox).distance(game.position(yak)) > 2.0 * 0.4 - 0.02);
    }
}

#[test]
fn a_prop_stands_against_gravity_through_a_turned_parent_and_then_rests() {
    let mut game = Game::new();
    game.planet();
    let parent = game.spawn(Transform::from_rotation(Quat::from_rotation_z(1.0)));
    let coin = game.spawn((Upright, at(Vec3::new(3.0, -11.0, 4.0)), ChildOf(parent)));
    game.run(2);
    let (drawn, local) = (*game.get::<GlobalTransform>(coin), *game.get::<Transform>(coin));
    assert_near(*drawn.up(), drawn.translation().normalize(), 1e-4);
    game.run(5);
    assert_eq!(*game.get::<Transform>(coin), local);
}

#[test]
fn it_ticks_once_for_each_run_of_the_schedule_that_it_is_given() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Turn;
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AnyupPlugin::in_schedule(Turn)));
    app.insert_resource(Clock::at_rate(50.0));
    let fox = app.world_mut().spawn(Walker::default()).id();
    for _ in 0..50 {
        app.update();
        app.world_mut().run_schedule(Turn);
    }
    let fallen = app.world().get::<Transform>(fox).unwrap().translation;
    assert_near(fallen, Vec3::NEG_Y * 9.81 / 2.0, 0.1);
}
