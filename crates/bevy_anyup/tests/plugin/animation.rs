use bevy::prelude::*;
use bevy_anyup::prelude::*;

use crate::game::*;

#[expect(dead_code, reason = "a test opens no window")]
#[path = "../../examples/animation.rs"]
mod example;

#[test]
fn a_gait_is_over_the_ground_leans_into_a_turn_and_tells_each_event_in_one_frame() {
    at_each_pace(|game| {
        let belt = Moving::new(
            Movement::default().with_shuttle(Vec3::X * 80.0).with_shuttle_seconds(20.0),
        );
        game.spawn((Ground::cuboid(Vec3::new(200.0, 2.0, 200.0)), belt, at(Vec3::NEG_Y)));
        let fox = game.spawn(Gait::default());
        game.run(HZ);
        assert!(game.get::<Gait>(fox).speed() < 0.01 && game.state(fox).velocity().x > 3.9);

        // Round a circle of 12 m at 6 m/s, which takes 3 m/s² toward its middle.
        for tick in 0..2 * HZ {
            let heading = Quat::from_rotation_y(-0.5 * tick as f32 / HZ as f32) * Vec3::NEG_Z;
            game.edit::<WalkerControls>(fox).toward = heading;
            game.run(1);
        }
        let gait = game.get::<Gait>(fox);
        assert!(gait.stride.distance(Vec2::Y * 6.0) < 0.4, "{gait:?}");
        assert!((gait.lean.x - (3.0f32 / 9.81).atan().to_degrees()).abs() < 1.0, "{gait:?}");
        assert!((gait.tilt(1.0) * Vec3::Y).x > 0.25);

        game.edit::<WalkerControls>(fox).jump = true;
        let mut events = Vec::new();
        game.watch(2 * HZ, |game| events.extend(game.get::<Gait>(fox).events.clone()));
        assert_eq!(events.iter().filter(|it| it.jumped.is_some()).count(), 1);
        assert_eq!(events.iter().filter(|it| it.landed.is_some()).count(), 1);
    });
}

#[test]
fn the_example_blends_from_idle_to_a_run_and_squashes_on_landing() {
    let mut game = Game::with(|app| {
        app.add_plugins((AssetPlugin::default(), AnimationPlugin))
            .add_systems(Startup, example::spawn_fox)
            .add_systems(Update, example::animate);
    });
    let weights = |game: &mut Game| {
        let mut models = game.world_mut().query::<(&example::Clips, &AnimationPlayer)>();
        let (clips, player) = models.single(game.world()).unwrap();
        [clips.idle, clips.run, clips.land]
            .map(|it| player.animation(it).map_or(0.0, |it| it.weight().round()))
    };
    game.run(HZ);
    assert_eq!(weights(&mut game), [1.0, 0.0, 0.0]);
    let fox = game.world_mut().query_filtered::<Entity, With<Gait>>().single(game.world()).unwrap();
    game.edit::<WalkerControls>(fox).forward = 1.0;
    game.run(HZ);
    assert_eq!(weights(&mut game), [0.0, 1.0, 0.0]);
    game.edit::<WalkerControls>(fox).jump = true;
    let mut lowest = 1f32;
    game.watch(3 * HZ, |game| {
        let mut bodies =
            game.world_mut().query_filtered::<&Transform, With<bevy::animation::AnimatedBy>>();
        lowest = lowest.min(bodies.single(game.world()).unwrap().scale.y);
    });
    assert!(lowest < 0.7, "{lowest}");
}
