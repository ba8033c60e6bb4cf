use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use bevy_anyup::prelude::*;

fn spawn(mut commands: Commands) {
    commands.spawn((Ground::sphere(10.0), GravityField::point()));
    let fox = commands.spawn((Walker::default(), Transform::from_xyz(0.0, 10.0, 0.0))).id();
    commands.spawn((Camera3d::default(), FollowCamera::new(fox)));
}

fn play(
    mouse: Res<AccumulatedMouseMotion>,
    mut camera: Single<&mut FollowCamera>,
    mut fox: Single<&mut WalkerControls>,
) {
    camera.look(0.2 * mouse.delta.x, -0.2 * mouse.delta.y);
    fox.toward = camera.steer(Vec2::Y); // up the screen
}
