use bevy::prelude::*;
use bevy_anyup::prelude::*;

use crate::game::*;

fn drawn(game: &Game, entity: Entity) -> Vec3 {
    game.get::<GlobalTransform>(entity).translation()
}

fn running_fox(game: &mut Game) -> Entity {
    game.floor();
    let fox = game.walker(Vec3::ZERO);
    game.edit::<WalkerControls>(fox).forward = 1.0;
    game.run(HZ);
    fox
}

#[test]
fn a_runner_is_drawn_evenly_at_144_frames_a_second() {
    let mut game = Game::new();
    let fox = running_fox(&mut game);
    for _ in 0..100 {
        let before = drawn(&game, fox);
        game.frame(HZ as f64 / 144.0);
        assert_near(drawn(&game, fox) - before, Vec3::NEG_Z * 6.0 / 144.0, 1e-3);
    }
}

#[test]
fn the_frame_rate_does_not_change_the_walk() {
    let [smooth, choppy] = [0.125, 4.0].map(|ticks| {
        let mut game = Game::new();
        game.spawn((Ground::sphere(RADIUS), GravityField::point(), spinning()));
        let fox = game.walker(Vec3::Y * RADIUS);
        game.edit::<WalkerControls>(fox).forward = 1.0;
        (0..(128.0 / ticks) as usize).for_each(|_| game.frame(ticks));
        game.state(fox).pose()
    });
    assert_eq!(smooth, choppy);
}

fn spinning() -> Moving {
    Moving::new(Movement::default().with_spin(Vec3::new(10.0, 20.0, 30.0)))
}

#[test]
fn a_rider_is_drawn_on_a_lift_that_the_game_moves() {
    #[derive(Component)]
    struct Lift;
    let mut game = Game::with(|app| {
        app.add_systems(FixedUpdate, |mut lift: Single<&mut Transform, With<Lift>>| {
            lift.translation += Vec3::new(0.05, 0.05, 0.0);
        });
    });
    let lift = game.spawn((Lift, Ground::cuboid(Vec3::splat(4.0))));
    let fox = game.walker(Vec3::Y * 2.1);
    game.run(HZ);
    let seat = drawn(&game, fox) - drawn(&game, lift);
    for _ in 0..100 {
        game.frame(0.3);
        assert_near(drawn(&game, fox) - drawn(&game, lift), seat, 2e-3);
    }
}

#[test]
fn a_teleport_is_never_drawn_half_way() {
    let mut game = Game::new();
    let fox = running_fox(&mut game);
    let camera = game.spawn(FollowCamera::new(fox));
    game.frame(1.5);
    game.add_systems(FixedUpdate, move |mut all: Query<&mut Transform>, mut done: Local<bool>| {
        if !std::mem::replace(&mut *done, true) {
            all.get_mut(fox).unwrap().translation = Vec3::X * 100.0;
        }
    });
    for _ in 0..8 {
        game.frame(0.3);
        for x in [drawn(&game, fox).x, drawn(&game, camera).x] {
            assert!(x.abs() < 1.0 || (x - 100.0).abs() < 1.0, "drawn at {x}");
        }
    }
    assert!(drawn(&game, camera).x > 99.0);
}

#[test]
fn squashing_a_model_in_each_frame_does_not_disturb_its_walker() {
    let mut game = Game::new();
    let fox = running_fox(&mut game);
    let start = game.position(fox);
    for frame in 0..4 * HZ {
        game.edit::<Transform>(fox).scale.y = 1.0 + 0.001 * frame as f32;
        game.frame(0.25);
    }
    assert_near(game.position(fox) - start, Vec3::NEG_Z * 6.0, 0.01);
}
