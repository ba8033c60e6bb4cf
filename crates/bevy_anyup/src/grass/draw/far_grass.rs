//! The grass past the last blades, which is painted on the mesh that the ground is drawn with.

use anyup::grass::Lawn;
use bevy::asset::RenderAssetUsages;
use bevy::math::Affine3A;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

use super::model::{Model, Vertex};

const SHADER: &str = "embedded://bevy_anyup/grass/draw/far_grass.wgsl";
/// Where grass grows unevenly, its share is looked up at about this many places across the ground.
const SAMPLES_ACROSS: f32 = 128.0;

/// Paints the ground in the colour of far grass.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub(super) struct FarGrassMaterial {
    #[texture(200, sample_type = "float", filterable = false)]
    pub(super) header: Handle<Image>,
}

impl Material for FarGrassMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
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

/// `ground` with the share of the grass that grows at each vertex as its alpha. Large triangles are
/// split, so that a path across one shows.
pub(super) fn far_grass_mesh(ground: &Model, to_lawn: Affine3A, lawn: &Lawn) -> Mesh {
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
