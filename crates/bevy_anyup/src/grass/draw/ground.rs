//! The colours that blades take from the mesh that their ground is drawn with.

use anyup::grass::GroundColors;
use bevy::math::Affine3A;
use bevy::prelude::*;

use super::model::Model;

/// Marks the child whose `Mesh3d` draws the ground of its parent's lawn. An entity that has both
/// the grass and the mesh needs none.
///
/// Far grass is painted on that mesh, and
/// [`from_ground`](field@super::GrassLook::from_ground) reads its colours.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug)]
pub struct GrassGround;

/// The colours of `ground`, which `to_lawn` takes to the lawn's frame, under `material`.
pub(super) fn colors(
    ground: &Model,
    to_lawn: Affine3A,
    material: &StandardMaterial,
    texture: Option<Image>,
) -> Option<GroundColors> {
    let (vertices, base) = (ground.vertices.iter(), material.base_color.to_linear().to_vec3());
    let positions =
        Vec::from_iter(vertices.clone().map(|it| to_lawn.transform_point3(it.position)));
    let colors = GroundColors::new(&positions, ground.triangles()).ok()?;
    let colors =
        colors.with_paint(Vec::from_iter(vertices.clone().map(|it| it.color.xyz() * base)));
    let Some(texture) = texture else { return Some(colors) };
    if let Err(problem) = texture.get_color_at(0, 0) {
        warn_once!("grass cannot take its colour from the ground's texture: {problem}");
        return Some(colors);
    }
    let uvs = Vec::from_iter(vertices.map(|it| material.uv_transform.transform_point2(it.uv)));
    Some(colors.with_texture(uvs, move |uv: Vec2| {
        let texel = (uv.fract_gl() * texture.size_f32()).as_uvec2().min(texture.size() - 1);
        texture.get_color_at(texel.x, texel.y).map_or(Vec3::ONE, |it| it.to_linear().to_vec3())
    }))
}
