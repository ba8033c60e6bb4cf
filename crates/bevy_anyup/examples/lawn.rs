//! A ball rolls round a grassy planet. Hold Space, and it mows.
use bevy::prelude::*;
use bevy_anyup::prelude::*;

fn main() {
    let plugins = (DefaultPlugins, AnyupPlugin::default());
    App::new().add_plugins(plugins).add_systems(Startup, spawn).add_systems(Update, roll).run();
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let paint = |color: Color| MeshMaterial3d(assets.add(StandardMaterial::from(color)));
    let ball = |radius, color| (Mesh3d(assets.add(Sphere::new(radius).into())), paint(color));
    let soil = ball(5.0, GrassLook::meadow().root_color);
    commands.spawn((Ground::sphere(5.0), Grass(GrassConfig::meadow()), soil));
    commands.spawn((GrassBender::sphere(0.6), ball(0.6, Color::WHITE)));
    let camera = (Camera3d::default(), Transform::from_xyz(0.0, 0.0, 16.0));
    commands.spawn(camera).with_child(DirectionalLight::default());
}

type Ball<'w, 's> = Single<'w, 's, &'static mut Transform, With<GrassBender>>;

fn roll(time: Res<Time>, keys: Res<ButtonInput<KeyCode>>, mut ball: Ball, mut grass: GrassCutter) {
    ball.translation = Quat::from_rotation_z(time.elapsed_secs()) * vec3(3.4, 0.0, 4.4);
    if keys.pressed(KeyCode::Space) {
        grass.cut(Cut::sphere(ball.translation, 0.9));
    }
}
