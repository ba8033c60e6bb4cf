use bevy::prelude::*;
use bevy_anyup::prelude::*;

fn spawn(mut commands: Commands) {
    commands.spawn(Ground::sphere(30.0));
    let start = Transform::from_xyz(0.0, 31.0, 0.0);
    commands.spawn((Racer(RacerConfig::tight()), start, children![Hull]));
}

fn play(keys: Res<ButtonInput<KeyCode>>, mut ship: Single<&mut RacerControls>) {
    let key = |code| f32::from(keys.pressed(code));
    ship.throttle = key(KeyCode::KeyW);
    ship.steer = key(KeyCode::KeyD) - key(KeyCode::KeyA);
}
