//! Two billion blades on a planet of radius 1,000 m. The camera rises to orbit and comes back.
use bevy::prelude::*;
use bevy_anyup::prelude::*;

const RADIUS: f32 = 1000.0;

fn main() {
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, AnyupPlugin::default()));
    app.add_systems(Startup, spawn).add_systems(Update, fly).run();
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    // A coarser mesh would sag below the roots of the blades.
    let mesh = Sphere::new(RADIUS).mesh().uv(720, 360);
    let base_color = GrassLook::meadow().root_color;
    let soil = StandardMaterial { base_color, reflectance: 0.0, ..default() };
    commands.spawn((
        (Ground::sphere(RADIUS), Grass(GrassConfig::meadow())),
        (Mesh3d(assets.add(mesh)), MeshMaterial3d(assets.add(soil))),
    ));
    let sun = Transform::from_xyz(-0.6, 1.0, 0.5).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((DirectionalLight::default(), sun));
    let lens = PerspectiveProjection { far: 10.0 * RADIUS, ..default() };
    commands.spawn((Camera3d::default(), Projection::from(lens)));
}

fn fly(
    time: Res<Time>,
    mut sky: ResMut<ClearColor>,
    mut camera: Single<&mut Transform, With<Camera>>,
) {
    let rise = 0.5 - 0.5 * (0.15 * time.elapsed_secs()).cos();
    let distance = RADIUS + 1.7 * 1200_f32.powf(rise);
    // It looks a little below the horizon, and then at the whole planet.
    let dip = (RADIUS / distance).acos() + 0.15 + 0.2 * rise.powi(8);
    let round = Transform::from_rotation(Quat::from_rotation_x(0.6 - 0.002 * time.elapsed_secs()));
    **camera =
        round * Transform::from_xyz(0.0, distance, 0.0).with_rotation(Quat::from_rotation_x(-dip));
    sky.0 = Color::srgb(0.55, 0.76, 0.95).mix(&Color::srgb(0.01, 0.01, 0.04), rise * rise);
}
