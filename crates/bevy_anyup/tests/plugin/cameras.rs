use bevy::prelude::*;
use bevy_anyup::anyup::camera::FollowMode;
use bevy_anyup::prelude::*;

use crate::game::*;

/// How far to the right of -Z a camera is drawn looking, in degrees.
fn yaw(game: &Game, camera: Entity) -> f32 {
    let ahead = game.drawn(camera).forward();
    ahead.x.atan2(-ahead.z).to_degrees()
}

fn filmed(game: &mut Game, feet: Vec3, mode: FollowMode) -> (Entity, Entity) {
    let fox = game.walker(feet);
    let camera =
        game.spawn(FollowCamera::new(fox).with_config(FollowConfig::default().with_mode(mode)));
    game.run(4);
    (fox, camera)
}

#[test]
fn only_a_teleport_cuts_and_no_shift_nudge_or_shake_loses_the_view() {
    at_each_pace(|game| {
        game.floor();
        let (fox, camera) = filmed(game, Vec3::ZERO, FollowMode::Orbit);
        game.edit::<FollowCamera>(camera).look(90.0, -20.0);
        game.run(HZ);
        let settled = game.position(camera);
        game.watch(30, |game| game.edit::<Transform>(camera).translation.x += 0.1);
        game.run(1);
        assert_near(game.drawn(camera).translation, settled, 1e-3);
        game.edit::<WalkerState>(fox).shift(Vec3::X * 0.01);
        game.run(1);
        game.edit::<Transform>(fox).translation.x += 0.001;
        game.run(2);
        assert!((yaw(game, camera) - 90.0).abs() < 0.1);
        game.edit::<Transform>(fox).translation.x += 5.0;
        game.run(2);
        assert!(yaw(game, camera).abs() < 0.1);
    });
}

#[test]
fn looks_add_up_while_the_game_shifts_a_walker_in_each_tick() {
    let belt = |mut walkers: Query<&mut WalkerState>| {
        walkers.iter_mut().for_each(|mut state| state.shift(Vec3::X * 2.0 / HZ as f32));
    };
    for in_tick in [false, true] {
        let set_up = |app: &mut App| match in_tick {
            true => _ = app.add_systems(FixedPostUpdate, belt.in_set(AnyupSystems::Input)),
            false => _ = app.add_systems(FixedUpdate, belt),
        };
        at_each_pace_with(set_up, |game| {
            game.floor();
            let (_, camera) = filmed(game, Vec3::ZERO, FollowMode::FirstPerson);
            for _ in 0..16 {
                game.edit::<FollowCamera>(camera).look(4.0, 0.0);
                game.run(3);
            }
            assert!((yaw(game, camera) - 64.0).abs() < 0.1, "{}", yaw(game, camera));
        });
    }
}

#[test]
fn turning_a_runner_on_a_planet_is_no_cut() {
    at_each_pace(|game| {
        game.planet();
        let (fox, camera) = filmed(game, Vec3::Y * RADIUS, FollowMode::Orbit);
        game.edit::<WalkerControls>(fox).input =
            WalkerInput::default().with_forward(1.0).with_right(0.3);
        for _ in 0..40 {
            let right = game.state(fox).course().right();
            game.edit::<WalkerState>(fox).face(right, &default());
            game.watch(6, |game| {
                let placement = game.get::<Placement>(camera);
                assert!(!placement.teleported() && !game.get::<Placement>(fox).teleported());
            });
        }
    });
}

#[test]
fn a_look_in_update_is_drawn_whole_in_that_frame_at_any_rate_and_a_shake_is_kept() {
    for (ticks, speed) in [(0.44, 1.0), (0.44, 0.1), (1.07, 1.0), (3.0, 1.0)] {
        let mut game = Game::new();
        game.floor();
        let (_, camera) = filmed(&mut game, Vec3::ZERO, FollowMode::FirstPerson);
        let eye = game.drawn(camera).translation;
        game.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(speed);
        game.add_systems(Update, |mut camera: Single<(&mut FollowCamera, &mut Transform)>| {
            camera.0.look(1.0, 0.0);
            camera.1.translation.y += 0.5;
        });
        for frame in 1..60 {
            game.frame(ticks);
            assert!(
                (yaw(&game, camera) - frame as f32).abs() < 0.02,
                "{ticks} at {speed}, frame {frame}"
            );
            assert_near(game.drawn(camera).translation, eye + Vec3::Y * 0.5, 0.01);
        }
    }
}

#[test]
fn a_speed_of_zero_is_a_pause() {
    at_each_pace(|game| {
        game.floor();
        let (fox, camera) = filmed(game, Vec3::ZERO, FollowMode::FirstPerson);
        game.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.0);
        for down in [true, false] {
            game.edit::<WalkerControls>(fox).jump = down;
            game.edit::<FollowCamera>(camera).look(10.0, 0.0);
            game.run(1);
        }
        game.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(1.0);
        assert!(game.hear::<WalkerMessage>(HZ).is_empty() && yaw(game, camera).abs() < 0.01);
    });
}

#[test]
fn a_change_of_mode_blends_and_a_side_on_view_turns_to_face_its_ring() {
    at_each_pace(|game| {
        game.planet();
        let (fox, camera) = filmed(game, Vec3::Y * RADIUS, FollowMode::Orbit);
        game.edit::<FollowCamera>(camera).look(70.0, 0.0);
        game.run(30);
        let mut last = game.position(camera);
        game.edit::<Walker>(fox).ring = Some(Vec3::Z);
        game.edit::<FollowCamera>(camera).config.mode = FollowMode::SideOn;
        for _ in 0..3 * HZ {
            game.run(1);
            assert_near(game.position(camera), last, 1.0);
            last = game.position(camera);
        }
        assert!(game.drawn(camera).forward().z < -0.95);
    });
}

#[test]
fn a_camera_whose_target_is_gone_holds_still() {
    at_each_pace(|game| {
        let (fox, camera) = filmed(game, Vec3::ZERO, FollowMode::Orbit);
        game.run(HZ);
        game.entity(fox).despawn();
        game.run(1);
        let held = game.drawn(camera);
        game.watch(6, |game| assert_eq!(game.drawn(camera), held));
    });
}

#[test]
fn it_does_not_come_closer_for_what_its_own_walker_carries() {
    at_each_pace(|game| {
        game.floor();
        let (fox, camera) = filmed(game, Vec3::ZERO, FollowMode::Orbit);
        let shield = Ground::cuboid(Vec3::new(2.0, 1.6, 0.2));
        game.spawn((shield, at(Vec3::new(0.0, 1.2, 0.8)), ChildOf(fox)));
        game.run(HZ);
        assert_near(game.drawn(camera).translation, Vec3::new(0.0, 2.0, 5.0), 0.01);
    });
}
