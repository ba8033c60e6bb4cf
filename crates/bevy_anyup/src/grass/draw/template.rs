//! The meshes that patches draw: one model, repeated for each blade that a level of detail keeps.

use std::sync::{Arc, Weak};

use anyup::grass::PackedLawn;
use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use super::GrassShape;
use super::model::Model;

/// Each level of detail has half the blades of the one before.
pub(super) const LEVELS: usize = 6;
/// The segments of a ribbon at each level.
const SEGMENTS: [u32; LEVELS] = [4, 3, 2, 2, 2, 2];
/// About this many vertices make a patch: few enough to cull well, and enough to be worth an entity.
const PATCH_VERTICES: usize = 40_000;

/// All the levels of one shape.
pub(super) struct Templates {
    pub(super) shape: GrassShape,
    pub(super) levels: [Handle<Mesh>; LEVELS],
    /// The chunks in a patch: a power of two.
    pub(super) chunks: usize,
    /// How far the model reaches from its axis, and along it.
    pub(super) extent: Vec2,
}

/// The templates that some lawn uses.
#[derive(Resource, Default)]
pub(super) struct Cache(Vec<Weak<Templates>>);

impl Cache {
    /// The templates of `shape`, unless its mesh is yet to load or cannot be read.
    pub(super) fn get(
        &mut self,
        shape: &GrassShape,
        meshes: &mut Assets<Mesh>,
    ) -> Option<Arc<Templates>> {
        self.0.retain(|templates| templates.strong_count() > 0);
        let known = self.0.iter().filter_map(Weak::upgrade).find(|known| known.shape == *shape);
        if known.is_some() {
            return known;
        }
        let models = models(shape, meshes)?;
        let blades = PATCH_VERTICES / models[0].vertices.len().max(1);
        let chunks = 1 << (blades / PackedLawn::CHUNK_BLADES).clamp(1, 64).ilog2();
        let level =
            |level| meshes.add(repeat(&models[level], chunks, PackedLawn::CHUNK_BLADES >> level));
        let (levels, extent) = (std::array::from_fn(level), models[0].extent());
        let templates = Arc::new(Templates { shape: shape.clone(), levels, chunks, extent });
        self.0.push(Arc::downgrade(&templates));
        Some(templates)
    }
}

fn models(shape: &GrassShape, meshes: &Assets<Mesh>) -> Option<[Model; LEVELS]> {
    let model = match shape {
        GrassShape::Blade => return Some(SEGMENTS.map(Model::blade)),
        GrassShape::Tuft => Some(Model::tuft()),
        GrassShape::Flower => Some(Model::flower()),
        GrassShape::Model(mesh) => Model::of(meshes.get(mesh)?),
    };
    if model.is_none() {
        warn_once!("a `GrassShape::Model` is not drawn: it needs a triangle list in `MAIN_WORLD`");
    }
    model.map(|model| std::array::from_fn(|_| model.clone()))
}

/// `model` for each of the first `lanes` blades of `chunks` chunks. A vertex's UV names its blade.
fn repeat(model: &Model, chunks: usize, lanes: usize) -> Mesh {
    let size = model.vertices.len();
    let vertices = || (0..chunks * lanes).flat_map(|_| &model.vertices);
    let blade =
        |vertex: usize| Vec2::new((vertex / size / lanes) as f32, (vertex / size % lanes) as f32);
    let indices = (0..chunks * lanes)
        .flat_map(|copy| model.indices.iter().map(move |index| (copy * size) as u32 + index));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            Vec::from_iter(vertices().map(|it| it.position)),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_NORMAL,
            Vec::from_iter(vertices().map(|it| it.normal)),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_COLOR,
            Vec::from_iter(vertices().map(|it| it.color)),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_UV_0,
            Vec::from_iter((0..chunks * lanes * size).map(blade)),
        )
        .with_inserted_indices(Indices::U32(indices.collect()))
}
