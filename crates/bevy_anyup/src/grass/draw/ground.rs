//! What blades take from the mesh that their ground is drawn with, and the far grass on it.

use anyup::grass::{GroundColors, Lawn};
use bevy::asset::RenderAssetUsages;
use bevy::math::Affine3A;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

use super::model::{Model, Vertex};

const SWARD_SHADER: &str = "embedded://bevy_anyup/grass/draw/sward.wgsl";
/// Where grass grows unevenly, its share is looked up at about this many places across the ground.
const SAMPLES_ACROSS: f32 = 128.0;

/// Marks the child whose `Mesh3d` draws the ground of its parent's lawn. An entity that has both
/// the grass and the mesh needs none.
///
/// Far grass is painted on that mesh, and
/// [`from_ground`](field@super::GrassLook::from_ground) reads its colours.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug)]
pub struct GrassGround;

/// Paints the ground in the colour of far grass.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub(super) struct Sward {
    #[texture(200, sample_type = "float", filterable = false)]
    pub(super) header: Handle<Image>,
}

impl Material for Sward {
    fn vertex_shader() -> ShaderRef {
        SWARD_SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SWARD_SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    /// It lies on the ground, so all else that is see-through is drawn after it.
    fn depth_bias(&self) -> f32 {
        -1e9
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }
}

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

/// `ground` with the share of the grass that grows at each vertex as its alpha. Large triangles are
/// split, so that a path across one shows.
pub(super) fn sward_mesh(ground: &Model, to_lawn: Affine3A, lawn: &Lawn) -> Mesh {
    let spacing = lawn.bounds().size().length() / SAMPLES_ACROSS;
    let (mut positions, mut normals, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    let mut colors = Vec::new();
    for triangle in ground.triangles() {
        let [a, b, c]: [Vertex; 3] = triangle.map(|index| ground.vertices[index as usize]);
        let [ab, ac] = [b, c].map(|corner| corner.position - a.position);
        let area = to_lawn.transform_vector3(ab).cross(to_lawn.transform_vector3(ac)).length();
        let splits = (area.sqrt() / spacing).ceil().clamp(1.0, SAMPLES_ACROSS) as u32;
        let first = positions.len() as u32;
        for (row, column) in (0..=splits).flat_map(|row| (0..=row).map(move |it| (row, it))) {
            let [to_b, to_c] = [row - column, column].map(|steps| steps as f32 / splits as f32);
            let position = a.position + ab * to_b + ac * to_c;
            // At a hard edge the nearest ground could be either face, so it is asked just inside.
            let inside = position.lerp(a.position + (ab + ac) / 3.0, 0.01);
            colors.push(Vec3::ONE.extend(lawn.cover_at(to_lawn.transform_point3(inside))));
            positions.push(position);
            normals.push(a.normal + (b.normal - a.normal) * to_b + (c.normal - a.normal) * to_c);
        }
        for (row, column) in (0..splits).flat_map(|row| (0..=row).map(move |it| (row, it))) {
            let (above, below) = (first + row * (row + 1) / 2 + column, row + 1);
            indices.extend([above, above + below, above + below + 1]);
            if column < row {
                indices.extend([above, above + below + 1, above + 1]);
            }
        }
    }
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
        .with_inserted_indices(Indices::U32(indices))
}
