//! Race round a ring, inside and out, with the arrow keys. Space boosts.
use bevy::prelude::*;
use bevy_anyup::prelude::*;

fn main() {
    let plugins = (DefaultPlugins, AnyupPlugin::default());
    App::new().add_plugins(plugins).add_systems(Startup, spawn).add_systems(Update, drive).run();
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let paint = MeshMaterial3d(assets.add(StandardMaterial::default()));
    let draw = |mesh: Mesh| (Mesh3d(assets.add(mesh)), paint.clone());
    commands.spawn((Ground::default(), draw(Torus::new(120.0, 180.0).into())));
    let hull = children![(Hull, draw(Cuboid::new(1.4, 0.4, 3.0).into()))];
    let start = (Transform::from_xyz(150.0, 31.0, 0.0), Visibility::default());
    let ship = commands.spawn((Racer::default(), start, hull)).id();
    let light = children![DirectionalLight::default()];
    commands.spawn((Camera3d::default(), ChaseCamera::new(ship), light));
}

fn drive(keys: Res<ButtonInput<KeyCode>>, mut ship: Single<&mut RacerControls>) {
    let key = |code| f32::from(keys.pressed(code));
    (ship.throttle, ship.brake) = (key(KeyCode::ArrowUp), key(KeyCode::ArrowDown));
    ship.steer = key(KeyCode::ArrowRight) - key(KeyCode::ArrowLeft);
    ship.boost = keys.pressed(KeyCode::Space);
}
