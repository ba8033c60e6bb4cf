//! Draws a glTF level from the geometry and materials that `anyup_scene` decoded.

use std::collections::{BTreeMap, HashMap};

use anyup_scene::ModelNodes;
use anyup_scene::model::{self, Alpha, Model, Primitive, Texture, Wrap};
use bevy::asset::RenderAssetUsages;
use bevy::image::{CompressedImageFormats, ImageAddressMode, ImageSampler};
use bevy::image::{ImageSamplerDescriptor, ImageType};
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use super::assets::{Drawn, ModelAssets};
use crate::palette::STONE;

/// The side of the largest texture, in pixels, that every desktop driver takes.
const LARGEST_TEXTURE: u32 = 8192;

/// The textures made so far, so that the objects of one file share them.
#[derive(Default)]
pub(super) struct Textures(HashMap<(*const Model, Texture, bool), Option<Handle<Image>>>);

/// One mesh for each material. Transforms are baked in, so mirrored and sheared nodes are right.
pub(super) fn parts(
    nodes: &ModelNodes,
    tint: Option<Color>,
    assets: &mut ModelAssets,
    textures: &mut Textures,
) -> Vec<Drawn> {
    let mut batches = BTreeMap::<_, Batch>::new();
    for (primitive, transform) in nodes.parts().filter(|part| !part.0.triangles.is_empty()) {
        batches.entry(primitive.material).or_default().add(&primitive.transformed(transform));
    }
    let drawn = |(index, batch): (Option<usize>, Batch)| {
        let source = index.and_then(|index| nodes.model.materials.get(index));
        let mut texture = |texture: Option<Texture>, is_color| {
            let key = (&raw const *nodes.model, texture?, is_color);
            let decoded = || Some(assets.images.add(image(&nodes.model, key.1, is_color)?));
            textures.0.entry(key).or_insert_with(decoded).clone()
        };
        let mut material = source.map_or(plain(), |source| material(source, &mut texture));
        material.base_color = tint.unwrap_or(material.base_color);
        assets.with_own_material(batch.into_mesh(), material)
    };
    batches.into_iter().map(drawn).collect()
}

/// Both sides are drawn, because both are solid and the winding of real levels cannot be trusted.
fn plain() -> StandardMaterial {
    StandardMaterial {
        base_color: STONE,
        perceptual_roughness: 0.9,
        double_sided: true,
        cull_mode: None,
        ..default()
    }
}

fn material(
    source: &model::Material,
    texture: &mut impl FnMut(Option<Texture>, bool) -> Option<Handle<Image>>,
) -> StandardMaterial {
    /// There is no sky to reflect, so a whole metal would be black.
    const MOST_METALLIC: f32 = 0.5;
    StandardMaterial {
        base_color: LinearRgba::from_vec4(source.base_color).into(),
        base_color_texture: texture(source.base_color_texture, true),
        metallic: source.metallic.min(MOST_METALLIC),
        perceptual_roughness: source.roughness,
        metallic_roughness_texture: texture(source.metallic_roughness_texture, false),
        occlusion_texture: texture(source.occlusion_texture, false),
        emissive: LinearRgba::from_vec3(source.emissive),
        emissive_texture: texture(source.emissive_texture, true),
        alpha_mode: match source.alpha {
            Alpha::Opaque => AlphaMode::Opaque,
            Alpha::Mask(cutoff) => AlphaMode::Mask(cutoff),
            Alpha::Blend => AlphaMode::Blend,
        },
        unlit: source.unlit,
        ..plain()
    }
}

fn image(model: &Model, texture: Texture, is_color: bool) -> Option<Image> {
    let file = model.images.get(texture.image)?;
    let [address_mode_u, address_mode_v] = texture.wrap.map(|wrap| match wrap {
        Wrap::Repeat => ImageAddressMode::Repeat,
        Wrap::Mirror => ImageAddressMode::MirrorRepeat,
        Wrap::Clamp => ImageAddressMode::ClampToEdge,
    });
    let filter = match texture.pixelated {
        true => ImageSamplerDescriptor::nearest(),
        false => ImageSamplerDescriptor::linear(),
    };
    Image::from_buffer(
        &file.bytes,
        ImageType::MimeType(file.mime_type),
        CompressedImageFormats::NONE,
        is_color,
        ImageSampler::Descriptor(ImageSamplerDescriptor {
            address_mode_u,
            address_mode_v,
            ..filter
        }),
        RenderAssetUsages::RENDER_WORLD,
    )
    .inspect_err(|error| eprintln!("warning: a texture is left out: {error}"))
    .ok()
    .filter(|image| image.size().max_element() <= LARGEST_TEXTURE)
}

/// The triangles of one material.
#[derive(Default)]
struct Batch {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    colors: Vec<Vec4>,
    indices: Vec<u32>,
}

impl Batch {
    fn add(&mut self, primitive: &Primitive) {
        let triangles = primitive.triangles.iter().copied();
        let place = |index: usize| primitive.positions[index];
        let first = self.positions.len() as u32;
        let mut vertex = |index: usize, normal: Vec3| {
            self.positions.push(place(index));
            self.normals.push(normal.normalize_or(Vec3::Y));
            self.uvs.push(primitive.uvs.get(index).copied().unwrap_or_default());
            self.colors.push(primitive.colors.get(index).copied().unwrap_or(Vec4::ONE));
        };
        if primitive.normals.is_empty() {
            // As glTF asks: with no normals, each face is flat.
            for corners in triangles.map(|corners| corners.map(|index| index as usize)) {
                let [a, b, c] = corners.map(place);
                corners.into_iter().for_each(|index| vertex(index, (b - a).cross(c - a)));
            }
            self.indices.extend(first..self.positions.len() as u32);
        } else {
            for (index, &normal) in primitive.normals.iter().enumerate() {
                vertex(index, normal);
            }
            self.indices.extend(triangles.flatten().map(|index| first + index));
        }
    }

    fn into_mesh(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}
