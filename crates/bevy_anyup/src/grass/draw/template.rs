//! The meshes that patches draw: one model, repeated for each blade of a tile.

use std::sync::{Arc, Mutex, Weak};

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::GrassShape;
use super::model::Model;

/// The segments of a ribbon, as a tile's blades are halved again and again.
const SEGMENTS: [u32; 4] = [4, 3, 2, 1];
/// A large template has a multiple of this many copies, so that tiles share few of them.
const COPIES_STEP: usize = 128;

/// The templates of one shape.
pub(super) struct Templates {
    pub(super) shape: GrassShape,
    /// From the finest to the coarsest.
    models: Vec<Model>,
    /// By the model and the number of copies. Each is made when it is first wanted.
    meshes: Mutex<HashMap<(usize, usize), Handle<Mesh>>>,
    /// How far the model reaches from its axis, and along it.
    pub(super) extent: Vec2,
}

impl Templates {
    /// A mesh for this many `blades`, of a tile with this many `halvings`.
    pub(super) fn mesh(
        &self,
        blades: usize,
        halvings: u32,
        assets: &mut Assets<Mesh>,
    ) -> Handle<Mesh> {
        let model = (halvings as usize).div_ceil(2).min(self.models.len() - 1);
        let copies = blades.next_power_of_two().min(blades.next_multiple_of(COPIES_STEP)).max(1);
        let mut meshes = self.meshes.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let make = || assets.add(repeat(&self.models[model], copies));
        meshes.entry((model, copies)).or_insert_with(make).clone()
    }
}

/// The templates that some lawn uses.
#[derive(Resource, Default)]
pub(super) struct Cache(Vec<Weak<Templates>>);

impl Cache {
    /// The templates of `shape`, unless its mesh is yet to load or cannot be read.
    pub(super) fn get(
        &mut self,
        shape: &GrassShape,
        meshes: &Assets<Mesh>,
    ) -> Option<Arc<Templates>> {
        self.0.retain(|templates| templates.strong_count() > 0);
        let known = self.0.iter().filter_map(Weak::upgrade).find(|known| known.shape == *shape);
        if known.is_some() {
            return known;
        }
        let models = models(shape, meshes)?;
        let (shape, extent) = (shape.clone(), models[0].extent());
        let templates = Arc::new(Templates { shape, models, meshes: default(), extent });
        self.0.push(Arc::downgrade(&templates));
        Some(templates)
    }
}

fn models(shape: &GrassShape, meshes: &Assets<Mesh>) -> Option<Vec<Model>> {
    let model = match shape {
        GrassShape::Blade => return Some(SEGMENTS.map(Model::blade).into()),
        GrassShape::Tuft => Some(Model::tuft()),
        GrassShape::Flower => Some(Model::flower()),
        GrassShape::Model(mesh) => Model::of(meshes.get(mesh)?),
    };
    if model.is_none() {
        warn_once!("a `GrassShape::Model` is not drawn: it needs a triangle list in `MAIN_WORLD`");
    }
    model.map(|model| vec![model])
}

/// `copies` of `model`. A vertex's second pair of texture coordinates names its blade.
fn repeat(model: &Model, copies: usize) -> Mesh {
    let size = model.vertices.len();
    let vertices = || (0..copies).flat_map(|_| &model.vertices);
    let blades = (0..copies * size).map(|vertex| Vec2::new((vertex / size) as f32, 0.0));
    let indices =
        (0..copies).flat_map(|copy| model.indices.iter().map(move |it| (copy * size) as u32 + it));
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
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, Vec::from_iter(vertices().map(|it| it.uv)))
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, Vec::from_iter(blades))
        .with_inserted_indices(Indices::U32(indices.collect()))
}
