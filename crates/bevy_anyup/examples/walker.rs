//! Walk round a planet with the arrow keys, and jump with Space.
use bevy::prelude::*;
use bevy_anyup::prelude::*;

fn main() {
    let plugins = (DefaultPlugins, AnyupPlugin::default());
    App::new().add_plugins(plugins).add_systems(Startup, spawn).add_systems(Update, play).run();
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let paint = MeshMaterial3d(assets.add(StandardMaterial::default()));
    let draw = |mesh: Mesh| (Mesh3d(assets.add(mesh)), paint.clone());
    commands.spawn((Ground::sphere(10.0), GravityField::point(), draw(Sphere::new(10.0).into())));
    let body = draw(Mesh::from(Capsule3d::new(0.4, 1.0)).translated_by(Vec3::Y * 0.9));
    let fox = commands.spawn((Walker::default(), Transform::from_xyz(0.0, 10.0, 0.0), body)).id();
    let light = children![DirectionalLight::default()];
    commands.spawn((Camera3d::default(), FollowCamera::new(fox), light));
}

fn play(
    keys: Res<ButtonInput<KeyCode>>,
    mut camera: Single<&mut FollowCamera>,
    mut fox: Single<&mut WalkerControls, Without<Agent>>,
) {
    use KeyCode::*;
    let axis = |plus, minus| f32::from(keys.pressed(plus)) - f32::from(keys.pressed(minus));
    fox.toward = camera.steer(vec2(axis(ArrowRight, ArrowLeft), axis(ArrowUp, ArrowDown)));
    fox.jump = keys.pressed(Space) || keys.just_pressed(Space);
}
