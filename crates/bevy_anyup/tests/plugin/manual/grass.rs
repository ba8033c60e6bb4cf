use bevy::prelude::*;
use bevy_anyup::prelude::*;

fn spawn(mut commands: Commands) {
    commands.spawn((Ground::sphere(10.0), GravityField::point(), Grass(GrassConfig::meadow())));
    commands.spawn((Walker::default(), Transform::from_xyz(0.0, 10.0, 0.0)));
}

fn play(keys: Res<ButtonInput<KeyCode>>, fox: Single<&WalkerState>, mut grass: GrassCutter) {
    if keys.pressed(KeyCode::Space) {
        grass.cut(Cut::sphere(fox.position(), 1.5));
    }
}
