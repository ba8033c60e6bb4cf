//! The things that a scene is built of.

use std::sync::Arc;

use anyup::frame::Motion;
use anyup::geometry::Aabb;
use anyup::glam::{Affine3A, Vec3};
use anyup::grass::{GrassConfig, Growth};
use anyup::gravity::Field;
use anyup::surface::{Body, Layers, MeshConfig, Shape, Terrain};
use anyup::track::Track;

use super::{Origin, Trajectory};
use crate::model::{Model, Primitive};

/// One rigid thing: ground, a gravity field, a lawn, or any mix of them.
///
/// A model makes one object of all its plain nodes, and one more for each node that has custom
/// properties of its own. A track makes one too.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// What messages call it. Names need not differ.
    pub name: String,
    /// Where it is at any time.
    pub trajectory: Trajectory,
    /// Its geometry in its own frame, with any scale baked in.
    pub shape: Option<Shape>,
    /// The collision layers that it is on: none, if it is not solid.
    pub layers: Layers,
    /// What it does to the movers on it.
    pub terrain: Terrain,
    /// The field that it carries, at its starting pose.
    pub field: Option<Field>,
    /// The grass on its shape.
    pub grass: Option<GrassConfig>,
    /// How well that grass grows at each vertex. If it is empty, equally everywhere.
    pub paint: Arc<[Growth]>,
    /// Whether it is to be seen.
    pub drawn: bool,
    /// Hints for drawing it.
    pub look: Look,
    /// The nodes that its shape was made of, if it came from a glTF file.
    pub model: Option<ModelNodes>,
    /// The track that it is, for drawing. Its pads are also objects, which are not drawn.
    pub track: Option<Arc<Track>>,
    /// Where it is written, if it was read from a file.
    pub origin: Option<Origin>,
    /// How its mesh was prepared, for a recording's fingerprint.
    pub(crate) mesh: MeshConfig,
    /// The keys that shaped its field, as JSON, for the same.
    pub(crate) field_keys: Option<Box<str>>,
}

impl Object {
    /// An object that is solid and drawn, once it is given a shape.
    pub fn new(name: impl Into<String>, trajectory: Trajectory) -> Self {
        Self {
            name: name.into(),
            trajectory,
            shape: None,
            layers: Layers::FIRST,
            terrain: Terrain::default(),
            field: None,
            grass: None,
            paint: Arc::default(),
            drawn: true,
            look: Look::default(),
            model: None,
            track: None,
            origin: None,
            mesh: MeshConfig::default(),
            field_keys: None,
        }
    }

    /// Its body in a tick in which it makes this `motion`, if it is solid.
    pub fn body(&self, motion: Motion) -> Option<Body> {
        let shape = self.shape.clone().filter(|_| self.layers != Layers::NONE)?;
        let mut body =
            Body::new(shape, motion.now).with_layers(self.layers).with_terrain(self.terrain);
        body.motion = motion;
        Some(body)
    }

    /// The name of the glTF node nearest to a `point` of its own frame, or else its own name.
    pub fn name_at(&self, point: Vec3) -> &str {
        let Some(ModelNodes { model, nodes, transform, .. }) = &self.model else {
            return &self.name;
        };
        let distance = |(primitive, placement): (&Primitive, Affine3A)| {
            let placed = *transform * placement;
            let Aabb { min, max } =
                Aabb::of(primitive.positions.iter().map(|&at| placed.transform_point3(at)));
            // Of boxes that hold the point, the smallest is the likeliest.
            point.distance(point.max(min).min(max)) + min.distance(max) / 100.0
        };
        let named = nodes
            .iter()
            .map(|&node| &model.nodes[node])
            .filter(|node| !model.name_of(node).is_empty());
        let scored =
            named.map(|node| (model.parts_of(node).map(distance).fold(f32::MAX, f32::min), node));
        scored
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(&self.name, |(_, node)| model.name_of(node))
    }
}

/// Some nodes of a model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelNodes {
    /// The whole file, with its materials and images.
    pub model: Arc<Model>,
    /// Indices into [`Model::nodes`].
    pub nodes: Vec<usize>,
    /// From the model's space to the object's frame.
    pub transform: Affine3A,
    /// Which one of the nodes' GPU instances it is, unless it is all of them.
    pub instance: Option<usize>,
}

impl ModelNodes {
    /// Each primitive, once for each copy, with its transform to the object's frame.
    pub fn parts(&self) -> impl Iterator<Item = (&Primitive, Affine3A)> {
        self.nodes.iter().map(|&node| &self.model.nodes[node]).flat_map(move |node| {
            let one = self.instance.and_then(|index| node.placements.get(index..=index));
            let placements = one.unwrap_or(&node.placements);
            self.model.primitives_of(node).iter().flat_map(move |primitive| {
                placements.iter().map(move |&placement| (primitive, self.transform * placement))
            })
        })
    }
}

/// Hints for whatever draws a scene. The simulation never reads them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// The `look` key in lower case, such as "fox", or nothing.
    pub name: String,
    /// The `color` key: red, green and blue in sRGB.
    pub color: Option<[u8; 3]>,
    /// The `grass_look` key in lower case, such as "chunky", or nothing.
    pub grass: String,
}

/// A goal or a pickup: a ball that notices when a mover comes into it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Marker {
    /// What messages call it.
    pub name: String,
    /// Where its centre is at any time.
    pub trajectory: Trajectory,
    /// In metres.
    pub radius: f32,
    /// Hints for drawing it.
    pub look: Look,
    /// The mesh of a pickup from a level, which is to vanish when it is taken.
    pub model: Option<ModelNodes>,
}

impl Marker {
    /// A marker of `radius` metres.
    pub fn new(name: impl Into<String>, trajectory: Trajectory, radius: f32) -> Self {
        Self { name: name.into(), trajectory, radius, look: Look::default(), model: None }
    }
}
