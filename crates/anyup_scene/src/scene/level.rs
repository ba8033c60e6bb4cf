//! What became of each node of a model, for a host that draws the model itself.

use std::ops::Range;
use std::sync::Arc;

use anyup::frame::{Pose, Trajectory};
use anyup::glam::Affine3A;

use super::mover::Mover;
use crate::model::Model;

/// A model, as a scene has placed it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// The whole file.
    pub model: Arc<Model>,
    /// From the model's space to the world.
    pub transform: Affine3A,
    /// One for each of [`Model::nodes`].
    pub nodes: Vec<LevelNode>,
    /// Whether its file has any of anyup's properties but `look` and `color`, or a zone of gravity.
    /// A host can tell a level from any other model by this.
    pub has_properties: bool,
}

/// What a node of a level belongs to, by its own properties or by its parents'.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LevelNode {
    /// What it stands for, if it heads a group of nodes. A node that only joins its parent has none.
    pub role: Option<Role>,
    /// The trajectory of what it is fixed to.
    pub carrier: Trajectory,
    /// Whether its own mesh is to be seen.
    pub drawn: bool,
    /// An index into [`Scene::objects`](super::Scene::objects).
    pub object: Option<usize>,
    /// Indices into [`Scene::movers`](super::Scene::movers). Only GPU instances make several.
    pub movers: Range<usize>,
    /// Indices into [`Scene::goals`](super::Scene::goals).
    pub goals: Range<usize>,
    /// Indices into [`Scene::pickups`](super::Scene::pickups).
    pub pickups: Range<usize>,
}

/// What a node stands for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Role {
    /// Itself: a part of the level.
    #[default]
    Scenery,
    /// Where this mover starts. Its pose is the node's to give; see [`Mover::placed`].
    Start(Box<Mover>),
    /// A goal of this radius, in metres.
    Goal(f32),
    /// A pickup of this radius, in metres.
    Pickup(f32),
    /// The route: its own line of vertices, or else its children in the order of their names.
    Route,
}

impl Level {
    /// From the space of the node with this index to the world, `seconds` after the start.
    ///
    /// # Panics
    ///
    /// If the model has no such node.
    pub fn node_transform(&self, node: usize, seconds: f64) -> Affine3A {
        let carrier = &self.nodes[node].carrier;
        let Pose { position, rotation } = match carrier.is_still() {
            true => Pose::IDENTITY,
            false => carrier.pose_at(seconds).pose(carrier.start().inverse()),
        };
        Affine3A::from_rotation_translation(rotation, position)
            * self.transform
            * self.model.nodes[node].transform
    }
}
