//! The looks of ground that affects a walker: water, belts, ice, springs and so on.

use std::f32::consts::TAU;

use anyup::frame::Frame;
use anyup_scene::Object;
use bevy::prelude::*;
use bevy_anyup::prelude::*;

use super::assets::{Drawn, ModelAssets, matte};
use super::ground;
use super::picture::picture;
use crate::palette::{BARK, CREAM, GOLD, INK, LEAF, ROSE, STONE};

const SEA: Color = Color::srgb_u8(40, 150, 235);
const ICE: Color = Color::srgb_u8(176, 222, 250);
/// The side of each picture, in metres.
const REPEAT: f32 = 2.4;
/// How fast the light on water drifts, in m/s.
const RIPPLE_SPEED: f32 = 0.25;

/// On a model whose picture slides along: how fast, in m/s.
#[derive(Component)]
pub(super) struct Flow(f32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, slide);
}

/// The model of an object's own shape, unless that is plain ground.
pub(super) fn part(
    object: &Object,
    color: Option<Color>,
    assets: &mut ModelAssets,
) -> Option<Drawn> {
    let (usual, paint, finish) = style(&object.terrain)?;
    let mut mesh = ground::mesh(object.shape.as_ref()?)?;
    mesh.remove_attribute(Mesh::ATTRIBUTE_COLOR);
    let uvs = unfolded(&mesh, object.terrain.conveyor)?;
    let image = assets.images.add(picture(|at| paint(at, color.unwrap_or(usual))));
    let material = StandardMaterial { base_color_texture: Some(image), ..finish };
    Some(
        assets.with_own_material(mesh.with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs), material),
    )
}

/// How the picture that [`part`] gives an object moves, if it does.
pub(super) fn flow(object: &Object) -> Option<Flow> {
    let Terrain { conveyor, water, .. } = object.terrain;
    let speed = conveyor.length().max(if water { RIPPLE_SPEED } else { 0.0 });
    (speed > 0.0 && object.model.is_none() && object.track.is_none()).then_some(Flow(speed))
}

/// The colour of a picture at a place in it, for an object of some colour.
type Paint = fn(Vec2, Color) -> Color;

fn style(terrain: &Terrain) -> Option<(Color, Paint, StandardMaterial)> {
    let plain = StandardMaterial { double_sided: true, cull_mode: None, ..matte() };
    let wet = StandardMaterial { perceptual_roughness: 0.2, reflectance: 0.6, ..plain.clone() };
    Some(match terrain {
        Terrain { water: true, .. } => {
            let emissive = LinearRgba::rgb(0.0, 0.08, 0.2);
            (SEA, ripples, StandardMaterial { alpha_mode: AlphaMode::Blend, emissive, ..wet })
        }
        _ if terrain.conveyor != Vec3::ZERO => (GOLD, chevrons, plain),
        _ if terrain.spring > 0.0 => (ROSE, spots, wet),
        Terrain { climb: true, .. } => (STONE, vines, plain),
        Terrain { one_way: true, .. } => (BARK.lighter(0.2), planks, plain),
        _ if terrain.traction < 0.5 => (ICE, cracks, wet),
        _ => return None,
    })
}

/// Lays a picture on each side of `mesh`. Up the picture is along `way`, on the sides that have it.
fn unfolded(mesh: &Mesh, way: Vec3) -> Option<Vec<Vec2>> {
    let vectors = |attribute| mesh.attribute(attribute)?.as_float3();
    let (positions, normals) =
        (vectors(Mesh::ATTRIBUTE_POSITION)?, vectors(Mesh::ATTRIBUTE_NORMAL)?);
    let uv = |(&at, &normal): (&[f32; 3], &[f32; 3])| {
        let side = Vec3::AXES[Vec3::from(normal).abs().max_position()];
        let (frame, at) = (Frame::new(side, way.normalize_or(Vec3::Y)), Vec3::from(at) / REPEAT);
        Vec2::new(at.dot(frame.right()) + 0.5, at.dot(frame.forward()))
    };
    Some(positions.iter().zip(normals).map(uv).collect())
}

fn slide(
    time: Res<Time>,
    models: Query<(&Flow, &MeshMaterial3d<StandardMaterial>)>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (Flow(speed), material) in &models {
        if let Some(mut material) = materials.get_mut(material) {
            let slid = &mut material.uv_transform.translation.y;
            *slid = (*slid - speed * time.delta_secs() / REPEAT).fract();
        }
    }
}

/// From 0, on a whole number, to 0.5, half way between two.
fn off_line(value: f32) -> f32 {
    (value - value.round()).abs()
}

fn wave(turns: f32) -> f32 {
    (TAU * turns).sin()
}

fn ripples(at: Vec2, sea: Color) -> Color {
    let across = off_line(at.x + 0.1 * wave(at.y) + 0.04 * wave(2.0 * at.y + at.x));
    let along = off_line(2.0 * at.y + 0.2 * wave(at.x + 0.2));
    let glint = (1.0 - 22.0 * across.min(along / 2.0)).max(0.0);
    sea.with_alpha(0.4).mix(&CREAM.with_alpha(0.6), 0.5 * glint)
}

fn chevrons(at: Vec2, stripe: Color) -> Color {
    let out = (at.x - 0.5).abs();
    if out < 0.36 && (2.0 * (at.y + 0.7 * out)).fract() < 0.35 { stripe } else { INK.lighter(0.03) }
}

fn spots(at: Vec2, cap: Color) -> Color {
    if (at * 4.0).map(off_line).length() < 0.26 { CREAM } else { cap }
}

fn vines(at: Vec2, wall: Color) -> Color {
    let stem = off_line(2.0 * at.x + 0.14 * wave(2.0 * at.y));
    let leaf = Vec2::new(stem - 0.14, off_line(6.0 * at.y) / 3.0).length() < 0.1;
    let course = (4.0 * at.y).floor();
    let is_mortar =
        off_line(4.0 * at.y) < 0.04 || off_line(2.0 * at.x + course / 2.0 + 0.25) < 0.02;
    match () {
        () if leaf => LEAF,
        () if stem < 0.045 => LEAF.darker(0.1),
        () if is_mortar => wall.darker(0.12),
        () => wall,
    }
}

fn planks(at: Vec2, wood: Color) -> Color {
    if off_line(4.0 * at.x) < 0.05 { wood.darker(0.2) } else { wood }
}

fn cracks(at: Vec2, ice: Color) -> Color {
    let long = off_line(at.x + at.y + 0.06 * wave(2.0 * at.y));
    let short = off_line(at.x - at.y + 0.1 * wave(at.x));
    let frost = (1.0 - 30.0 * long).max(0.6 - 30.0 * short).max(0.0);
    ice.mix(&Color::WHITE, 0.8 * frost)
}
