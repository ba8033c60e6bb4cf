use bevy::prelude::*;
use bevy_anyup::prelude::*;

fn spawn(mut commands: Commands) {
    commands.spawn((Ground::sphere(10.0), GravityField::point()));
    commands.spawn((Walker(WalkerConfig::platformer()), Transform::from_xyz(0.0, 10.0, 0.0)));
}

fn play(keys: Res<ButtonInput<KeyCode>>, mut fox: Single<&mut WalkerControls>) {
    fox.forward = f32::from(keys.pressed(KeyCode::KeyW));
    fox.jump = keys.pressed(KeyCode::Space);
}
