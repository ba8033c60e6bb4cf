//! Launches, nudges, hit stops and pushes.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::{Action, Actions};

use crate::game::*;

/// How high a throw of `speed` m/s is after `seconds`.
fn thrown(speed: f32, seconds: f32) -> f32 {
    speed * seconds - 9.81 * seconds * seconds / 2.0
}

#[test]
fn a_teleport_and_a_launch_in_one_tick_both_take_effect() {
    at_each_pace(|game| {
        game.floor();
        let fox = game.walker(Vec3::ZERO);
        game.run(4);
        game.edit::<Transform>(fox).translation = Vec3::X * 0.5;
        game.edit::<WalkerState>(fox).launch(Vec3::Y * 20.0);
        game.run(HZ / 4);
        assert_near(game.position(fox), Vec3::new(0.5, thrown(20.0, 0.25), 0.0), 0.05);

        game.edit::<Transform>(fox).translation = Vec3::X * 9.0;
        game.run(HZ / 4);
        assert_near(game.position(fox), Vec3::X * 9.0, 0.02);
    });
}

#[test]
fn a_mover_can_be_launched_as_it_is_spawned() {
    at_each_pace(|game| {
        game.floor();
        let fox = game.walker(Vec3::ZERO);
        game.edit::<WalkerState>(fox).launch(Vec3::Y * 20.0);
        let throw = Actions::from(Action::Launch(Vec3::new(4.0, 20.0, 0.0)));
        let rock = game.spawn((Prop::default(), throw, at(Vec3::new(5.0, 1.0, 0.0))));
        game.run(HZ / 4);
        assert_near(game.position(fox), Vec3::Y * thrown(20.0, 0.25), 0.05);
        assert_near(game.position(rock), Vec3::new(6.0, 1.0 + thrown(20.0, 0.25), 0.0), 0.05);
    });
}

#[test]
fn a_passenger_bails_out_of_a_ship_at_the_speed_that_it_is_given() {
    at_each_pace(|game| {
        game.spawn((Ground::sphere(60.0), GravityField::point()));
        let fox = game.walker(Vec3::new(3.0, 59.93, 0.0));
        let ship = game.spawn((Racer::default(), at(Vec3::Y * 61.0)));
        let camera = game.spawn(FollowCamera::new(fox));
        game.run(10);
        game.entity(fox).insert((Paused, ChildOf(ship), Transform::IDENTITY));
        game.entity(camera).remove::<FollowCamera>().insert(ChaseCamera::new(ship));
        game.edit::<RacerControls>(ship).throttle = 0.4;
        game.run(4 * HZ);
        assert_near(game.drawn(fox).translation, game.drawn(ship).translation, 1e-3);
        assert_near(game.position(camera), game.position(ship), 15.0);

        let (velocity, place) = (game.get::<RacerState>(ship).velocity(), game.drawn(ship));
        game.entity(fox)
            .remove::<(Paused, ChildOf)>()
            .insert(at(place.translation + place.right() * 3.0));
        game.entity(camera).remove::<ChaseCamera>().insert(FollowCamera::new(fox));
        game.edit::<WalkerState>(fox).launch(velocity * 0.2);
        game.run(1);
        assert!(velocity.length() > 20.0);
        assert_near(game.state(fox).velocity(), velocity * 0.2, 0.5);
        game.edit::<RacerControls>(ship).throttle = 0.0;
        game.run(2 * HZ);
        assert!(game.state(fox).is_grounded() && (game.position(fox).length() - 60.0).abs() < 0.03);
        assert_near(game.position(camera), game.position(fox), 7.0);
    });
}

#[test]
fn a_ship_backs_away_from_a_wall() {
    at_each_pace(|game| {
        game.floor();
        game.spawn((Ground::cuboid(Vec3::new(50.0, 6.0, 1.0)), at(Vec3::new(0.0, 3.0, -10.0))));
        let ship = game.spawn((Racer::default(), at(Vec3::Y)));
        game.edit::<RacerControls>(ship).throttle = 1.0;
        game.run(2 * HZ);
        let nose_in = game.position(ship);
        game.edit::<RacerControls>(ship).input = RacerInput::default().with_reverse(1.0);
        game.run(2 * HZ);
        assert!(game.position(ship).z > nose_in.z + 3.0);
    });
}

#[test]
fn a_hit_stop_under_a_placed_parent_changes_nothing_of_a_flight() {
    at_each_pace(|game| {
        game.planet();
        let root =
            game.spawn(at(Vec3::new(3.3, 0.7, 1.1)).with_rotation(Quat::from_rotation_y(0.4)));
        let fox = game.spawn((Walker::default(), at(Vec3::Y * 10.5), ChildOf(root)));
        game.run(HZ);
        for _ in 0..8 {
            let state = *game.state(fox);
            game.edit::<WalkerState>(fox).launch(state.up() * 5.0 + state.course().forward() * 3.0);
            game.run(10);
            let frozen = **game.state(fox);
            game.entity(fox).insert(Paused);
            game.run(5);
            assert_eq!(**game.state(fox), frozen);
            game.entity(fox).remove::<Paused>();
            game.run(1);
            assert_near(game.state(fox).velocity(), frozen.velocity(), 0.3);
            game.run(HZ);
        }
    });
}

#[test]
fn a_paused_mover_goes_with_its_parent_and_keeps_its_velocity() {
    at_each_pace(|game| {
        let belt = game.spawn(Moving::new(Movement::default().with_shuttle(Vec3::X * 8.0)));
        let fox = game.spawn((Walker::default(), ChildOf(belt)));
        game.run(HZ / 2);
        let (start, velocity) = (game.position(fox), game.state(fox).velocity());
        game.entity(fox).insert(Paused);
        game.run(HZ);
        assert_near(game.position(fox), start + Vec3::X * 2.0, 0.05);
        game.entity(fox).remove::<Paused>();
        game.run(1);
        assert_near(game.state(fox).velocity(), velocity, 0.2);
    });
}

#[test]
fn nudges_add_to_a_run_and_neither_stop_nor_hold_it_back() {
    at_each_pace(|game| {
        game.floor();
        let fox = game.walker(Vec3::ZERO);
        game.edit::<WalkerControls>(fox).forward = 1.0;
        game.run(HZ);
        let (start, mut nudged) = (game.position(fox), 0.0);
        game.watch(HZ, |game| {
            assert!(!game.get::<Placement>(fox).teleported());
            game.edit::<Transform>(fox).translation.x += 0.01;
            nudged += 0.01;
        });
        game.run(1);
        let run = 6.0 * (HZ + 1) as f32 / HZ as f32;
        assert_near(game.position(fox) - start, Vec3::new(nudged, 0.0, -run), 0.01);
    });
}

#[test]
fn a_mover_that_is_taken_from_a_pool_starts_where_it_is_put() {
    at_each_pace(|game| {
        game.floor();
        let rock = game.spawn((Prop::default(), at(Vec3::Y * 5.0)));
        game.run(4);
        game.entity(rock).insert(Disabled);
        game.run(9);
        game.entity(rock).insert(at(Vec3::new(20.0, 0.25, 0.0))).remove::<Disabled>();
        game.run(HZ);
        assert_near(game.position(rock), Vec3::new(20.0, 0.25, 0.0), 0.02);
    });
}

#[test]
fn a_push_of_nothing_changes_no_bit_of_a_steered_jump_and_a_wind_bends_it() {
    let flight = |wind: Option<Vec3>, game: &mut Game| {
        game.add_systems(FixedUpdate, move |mut walkers: Query<&mut WalkerState>| {
            walkers.iter_mut().zip(wind).for_each(|(mut state, wind)| state.add_drift(wind));
        });
        game.floor();
        let fox = game.spawn(Walker(WalkerConfig::platformer()));
        game.run(4);
        game.edit::<WalkerControls>(fox).jump = true;
        game.run(3);
        game.edit::<WalkerControls>(fox).input = WalkerInput::default().with_right(1.0);
        game.run(HZ / 4 - 7);
        game.position(fox)
    };
    let calm = flight(None, &mut Game::new());
    at_each_pace(|game| assert_eq!(flight(Some(Vec3::ZERO), game), calm));
    at_each_pace(|game| assert_near(flight(Some(Vec3::Z * 4.0), game), calm + Vec3::Z, 0.07));
}

#[test]
fn a_lowered_terminal_speed_takes_hold_and_a_bounce_gives_the_air_jump_back() {
    at_each_pace(|game| {
        let fox = game.spawn(Walker(WalkerConfig::platformer()));
        let jumps = |game: &mut Game| {
            game.edit::<WalkerControls>(fox).jump = true;
            let heard = game.hear::<WalkerMessage>(3);
            game.edit::<WalkerControls>(fox).jump = false;
            game.run(20);
            heard.iter().any(|message| message.jumped.is_some())
        };
        game.run(20);
        assert!(jumps(game) && !jumps(game));
        game.edit::<WalkerState>(fox).bounce(Vec3::Y * 8.0);
        game.run(5);
        assert!(jumps(game));

        game.run(2 * HZ);
        game.edit::<Walker>(fox).terminal_speed = Some(2.0);
        game.run(2 * HZ);
        assert_near(game.state(fox).velocity(), Vec3::NEG_Y * 2.0, 0.1);
    });
}

#[test]
fn a_one_way_floor_is_jumped_through_from_below_and_stood_on() {
    at_each_pace(|game| {
        game.floor();
        let one_way = GroundTerrain(Terrain::default().with_one_way(true));
        game.spawn((Ground::cuboid(Vec3::new(4.0, 0.2, 4.0)), one_way, at(Vec3::Y * 2.4)));
        for (jump, rest) in [(3.0, 2.5), (2.0, 0.0), (1.2, 0.0)] {
            let fox = game.spawn(Walker(WalkerConfig::default().with_jump_height(jump)));
            game.run(4);
            game.edit::<WalkerControls>(fox).jump = true;
            game.watch(3 * HZ, |game| {
                let motion = game.get::<Placement>(fox).motion();
                assert_near(motion.now.position, motion.before.position, 0.15);
                assert!(!game.state(fox).events().crushed);
            });
            assert_near(game.position(fox), Vec3::Y * rest, 0.02);
            game.entity(fox).despawn();
        }
    });
}

#[test]
fn a_state_that_holds_the_tick_freezes_a_jump_and_its_camera() {
    #[derive(Resource)]
    struct Menu;
    let set_up = |app: &mut App| {
        app.configure_sets(FixedPostUpdate, AnyupTick.run_if(not(resource_exists::<Menu>)));
    };
    at_each_pace_with(set_up, |game| {
        game.planet();
        let fox = game.walker(Vec3::Y * RADIUS);
        let camera = game.spawn(FollowCamera::new(fox));
        game.run(4);
        game.edit::<WalkerControls>(fox).input =
            WalkerInput::default().with_jump(true).with_forward(1.0);
        game.run(10);
        game.insert_resource(Menu);
        game.run(2);
        let (frozen, view) = (**game.state(fox), game.drawn(camera));
        game.watch(30, |game| {
            game.edit::<FollowCamera>(camera).look(5.0, 0.0);
            assert_eq!((**game.state(fox), game.drawn(camera)), (frozen, view));
        });
        game.run(1);
        game.world_mut().remove_resource::<Menu>();
        game.run(1);
        assert_near(game.state(fox).velocity(), frozen.velocity(), 0.5);
    });
}

#[test]
fn a_paused_lift_holds_its_rider_and_goes_on_in_phase() {
    at_each_pace(|game| {
        let shuttle = Moving::new(Movement::default().with_shuttle(Vec3::Y * 8.0));
        let lift = game.spawn((Ground::cuboid(Vec3::splat(2.0)), shuttle, at(Vec3::NEG_Y)));
        let fox = game.walker(Vec3::ZERO);
        game.run(HZ);
        game.entity(lift).insert(Paused);
        game.run(HZ);
        assert_near(game.position(fox), Vec3::Y * 2.0, 0.02);
        game.entity(lift).remove::<Paused>();
        game.run(4 * HZ);
        assert_near(game.position(fox), Vec3::Y * 6.0, 0.02);
    });
}
