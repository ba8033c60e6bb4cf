//! A dome of nebula and stars that stays round the camera.

use std::f32::consts::TAU;

use anyup::frame::Frame;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;

use super::builder::ModelBuilder;
use super::noise::clouds;
use crate::palette::{CREAM, GOLD, NIGHT, TEAL};

/// In metres: beyond any level, so that the sky never hides one.
const RADIUS: f32 = 50_000.0;
const STARS: usize = 2600;
const DEEP: Color = Color::srgb_u8(34, 34, 72);
const DUSK: Color = Color::srgb_u8(132, 76, 156);
const LAGOON: Color = Color::srgb_u8(48, 118, 168);

#[derive(Component)]
struct Sky;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(NIGHT))
        .add_systems(Startup, spawn)
        .add_systems(PostUpdate, stay_round_camera.after(TransformSystems::Propagate));
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut sky = nebula();
    scatter_stars(&mut sky);
    let material =
        StandardMaterial { unlit: true, fog_enabled: false, cull_mode: None, ..default() };
    commands.spawn((
        Sky,
        Mesh3d(meshes.add(sky)),
        MeshMaterial3d(materials.add(material)),
        NoFrustumCulling,
        NotShadowCaster,
        NotShadowReceiver,
    ));
}

fn sky_color(direction: Vec3) -> Color {
    let band = 1.0 - direction.dot(Vec3::new(0.45, 0.8, 0.4)).abs();
    let glow = (clouds(direction * 2.5) * 1.5 - 0.25).clamp(0.0, 1.0) * (0.3 + 0.7 * band * band);
    let hue = (clouds(direction * 1.3 + 7.0) * 3.0 - 1.0).clamp(0.0, 1.0);
    DEEP.mix(&DUSK.mix(&LAGOON, hue), glow)
}

fn nebula() -> ModelBuilder {
    let mut sky = ModelBuilder::default();
    let dome = Sphere::new(1.0).mesh().uv(80, 40);
    for triangle in dome.triangles().into_iter().flatten() {
        sky.face(triangle.vertices.map(|at| at * RADIUS), triangle.vertices.map(sky_color));
    }
    sky
}

/// Most stars are dots; the few large ones have four rays.
fn scatter_stars(sky: &mut ModelBuilder) {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..STARS {
        let (height, around) = (random.f32() * 2.0 - 1.0, Vec2::from_angle(random.f32() * TAU));
        let direction = (around * (1.0 - height * height).sqrt()).extend(height);
        let frame = Frame::new(direction, Vec3::Y);
        let brilliance = random.f32().powi(8);
        let (waist, ray) = (0.0012 + 0.0016 * brilliance, 0.0014 + 0.01 * brilliance);
        let tint = CREAM.mix(if random.bool() { &TEAL } else { &GOLD }, random.f32() * 0.5);
        let color = sky_color(direction).mix(&tint, 0.35 + 0.65 * random.f32().max(brilliance));
        let corner = |index: u32| {
            let out = frame.turned(TAU * index as f32 / 8.0).forward();
            (direction + out * if index.is_multiple_of(2) { ray } else { waist }) * RADIUS * 0.9
        };
        for index in 0..8 {
            sky.face([direction * RADIUS * 0.9, corner(index), corner(index + 1)], [color; 3]);
        }
    }
}

fn stay_round_camera(
    camera: Single<&GlobalTransform, (With<Camera3d>, Without<Sky>)>,
    mut sky: Single<&mut GlobalTransform, With<Sky>>,
) {
    **sky = GlobalTransform::from_translation(camera.translation());
}
