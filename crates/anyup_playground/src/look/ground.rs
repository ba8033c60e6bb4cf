//! Draws a scene's own shapes: curved ground is mottled, and flat ground is tiled.

use anyup::geometry::Capsule;
use anyup::surface::{Shape, TriMesh};
use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

use super::builder::ModelBuilder;
use super::noise::clouds;
use super::picture::picture;

/// The side of the picture of four tiles, in metres.
const TILES_METRES: f32 = 4.0;
/// The middle of a plain tile, from which curved ground takes its one colour.
const PLAIN: Vec2 = Vec2::splat(0.25);
/// The width of a patch of mottling, in metres.
const PATCH: f32 = 3.0;

pub(super) fn mesh(shape: &Shape) -> Option<Mesh> {
    let mut mesh = shape.as_capsule().map(round).or_else(|| Some(faceted(shape.as_mesh()?)))?;
    let size = shape.bounds().min.distance(shape.bounds().max);
    let patch = PATCH.max(size / 16.0);
    let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3()?;
    let mottling: Vec<Vec4> = (positions.iter())
        .map(|&at| (clouds(Vec3::from(at) / patch) * 3.0 - 1.0).clamp(0.0, 1.0))
        .map(|light| Vec3::new(0.7, 0.68, 0.8).lerp(Vec3::ONE, light).extend(1.0))
        .collect();
    mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, mottling);
    Some(mesh)
}

fn round(capsule: Capsule) -> Mesh {
    let axis = capsule.end - capsule.start;
    // A wide planet needs more, or its facets would sink from under the grass.
    let sides =
        (capsule.radius * 8.0).clamp(24.0, 128.0).max(capsule.radius.min(384.0)) as u32 / 4 * 4;
    let mesh = match axis.try_normalize() {
        None => Sphere::new(capsule.radius).mesh().uv(sides, sides / 2),
        Some(up) => (Capsule3d::new(capsule.radius, axis.length()).mesh())
            .longitudes(sides)
            .latitudes(sides / 2)
            .build()
            .rotated_by(Quat::from_rotation_arc(Vec3::Y, up)),
    };
    let uvs = vec![PLAIN; mesh.count_vertices()];
    mesh.translated_by(capsule.start + axis / 2.0)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
}

fn faceted(mesh: &TriMesh) -> Mesh {
    let uvs = mesh.triangles().zip(mesh.normals()).flat_map(|(corners, [a, b, c])| {
        let is_flat = a.abs_diff_eq(b, 1e-4) && a.abs_diff_eq(c, 1e-4);
        corners.map(|at| match a.abs().max_position() {
            _ if !is_flat => PLAIN,
            0 => at.yz() / TILES_METRES,
            1 => at.xz() / TILES_METRES,
            _ => at.xy() / TILES_METRES,
        })
    });
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            Vec::from_iter(mesh.triangles().flatten()),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, Vec::from_iter(mesh.normals().flatten()))
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, Vec::from_iter(uvs))
}

/// Each triangle of `mesh`, flat and in a shade of its own.
pub(super) fn facets(mesh: &TriMesh, color: Color) -> Mesh {
    let (mut builder, mut random) = (ModelBuilder::default(), fastrand::Rng::with_seed(1));
    for corners in mesh.triangles() {
        let shade = color.rotate_hue(50.0 * random.f32() - 25.0).lighter(0.2 * random.f32() - 0.08);
        builder.face(corners, [shade; 3]);
    }
    builder.into()
}

/// A faint chequer of two tiles by two, which repeats.
pub(super) fn tiles() -> Image {
    const SHADED: Color = Color::srgb_u8(236, 232, 240);
    picture(|at| if (at.x < 0.5) == (at.y < 0.5) { Color::WHITE } else { SHADED })
}
