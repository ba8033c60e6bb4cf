//! Grass in a material of the game's own: three flat tones, which part round a rolling ball.
use bevy::asset::embedded_asset;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy_anyup::prelude::*;

/// It has only a fragment shader, so the plugin's vertex shader bends the blades.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct Toon {
    #[uniform(0)]
    root: LinearRgba,
    #[uniform(0)]
    middle: LinearRgba,
    #[uniform(0)]
    tip: LinearRgba,
}

impl Material for Toon {
    fn fragment_shader() -> ShaderRef {
        "embedded://toon_grass/toon_grass.wgsl".into()
    }
}

const ROOT: Color = Color::srgb(0.10, 0.38, 0.42);

fn main() {
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, AnyupPlugin::default()));
    app.add_plugins(GrassMaterialPlugin::<Toon>::default());
    embedded_asset!(app, "examples", "toon_grass.wgsl");
    app.insert_resource(ClearColor(Color::srgb(0.98, 0.80, 0.70)));
    app.add_systems(Startup, spawn).add_systems(Update, roll).run();
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let flat = |base_color| StandardMaterial { base_color, unlit: true, ..default() };
    let ball = |radius, color| {
        (Mesh3d(assets.add(Sphere::new(radius).into())), MeshMaterial3d(assets.add(flat(color))))
    };
    let [root, middle, tip] =
        [ROOT, Color::srgb(0.20, 0.72, 0.50), Color::srgb(0.86, 0.98, 0.52)].map(LinearRgba::from);
    commands.spawn((
        (Ground::sphere(4.0), ball(4.0, ROOT)),
        Grass(GrassConfig::meadow().with_density(70.0).with_height(0.7)),
        GrassLook::meadow().with_width(2.0),
        GrassMaterial::new(assets.add(Toon { root, middle, tip })),
    ));
    commands.spawn((GrassBender::sphere(0.6), ball(0.6, Color::srgb(1.0, 0.42, 0.38))));
    let eye = Transform::from_xyz(0.0, 4.6, 8.0).looking_at(Vec3::Y * 3.1, Vec3::Y);
    commands.spawn((Camera3d::default(), eye));
}

fn roll(time: Res<Time>, mut ball: Single<&mut Transform, With<GrassBender>>) {
    let round = Quat::from_axis_angle(vec3(0.0, 0.8, 0.6), time.elapsed_secs());
    ball.translation = round * vec3(1.6, 3.4, 2.6);
}
