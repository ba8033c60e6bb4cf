//! Grass in a material of the game's own: three flat tones, which part round a rolling ball.
use bevy::asset::embedded_asset;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy_anyup::prelude::*;

/// Its vertex shader imports the bending. A material with none would get the plugin's.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct Toon {
    #[uniform(0)]
    root: LinearRgba,
    #[uniform(0)]
    middle: LinearRgba,
    #[uniform(0)]
    tip: LinearRgba,
    #[uniform(0)]
    sun: Vec3,
}

const SHADER: &str = "embedded://toon_grass/toon_grass.wgsl";

impl Material for Toon {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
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
    let ball = |radius, material: StandardMaterial| {
        let mesh = Sphere::new(radius).mesh().uv(64, 32);
        (Mesh3d(assets.add(mesh)), MeshMaterial3d(assets.add(material)))
    };
    let [root, middle, tip] =
        [ROOT, Color::srgb(0.24, 0.72, 0.46), Color::srgb(0.66, 0.92, 0.42)].map(LinearRgba::from);
    let sun = vec3(-0.6, 0.7, 0.3).normalize();
    commands.spawn((
        (Ground::sphere(5.0), ball(5.0, StandardMaterial { unlit: true, ..ROOT.into() })),
        Grass(GrassConfig::meadow().with_density(90.0).with_height(0.6)),
        GrassLook::meadow().with_width(1.5),
        GrassMaterial::new(assets.add(Toon { root, middle, tip, sun })),
    ));
    commands.spawn((GrassBender::sphere(0.5), ball(0.5, Color::srgb(1.0, 0.3, 0.28).into())));
    commands.spawn((DirectionalLight::default(), Transform::default().looking_to(-sun, Vec3::Y)));
    let eye = Transform::from_xyz(0.0, 7.4, 7.0).looking_at(Vec3::Y * 4.7, Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, eye));
}

fn roll(time: Res<Time>, mut ball: Single<&mut Transform, With<GrassBender>>) {
    let round = Quat::from_axis_angle(vec3(0.0, 0.96, 0.28), 1.2 * time.elapsed_secs());
    ball.translation = round * vec3(-2.0, 4.9, 1.5).normalize() * 5.5;
}
