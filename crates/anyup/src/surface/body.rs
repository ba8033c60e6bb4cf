//! One rigid body.

use super::shape::Placed;
use super::{BodyId, Layers, Shape, Terrain};
use crate::frame::{Motion, Pose};
use crate::geometry::Aabb;

/// A shape somewhere in the world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body {
    /// Its geometry, in its own frame.
    pub shape: Shape,
    /// Where it was and where it is.
    pub motion: Motion,
    /// The layers that it is on.
    pub layers: Layers,
    /// What it does to movers.
    pub terrain: Terrain,
    /// The mover that it hangs from, such as the ship whose deck it is. It never pushes that one.
    pub owner: Option<BodyId>,
}

impl Body {
    /// `shape` at rest at `pose`, on the first layer.
    pub fn new(shape: Shape, pose: Pose) -> Self {
        Self {
            shape,
            motion: Motion::still(pose),
            layers: Layers::FIRST,
            terrain: Terrain::default(),
            owner: None,
        }
    }

    /// Sets the layers that it is on.
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Sets what it does to movers.
    #[must_use]
    pub fn with_terrain(self, terrain: Terrain) -> Self {
        Self { terrain, ..self }
    }

    /// A world box that holds it now.
    pub fn bounds(&self) -> Aabb {
        self.shape.bounds().placed(self.motion.now)
    }

    /// Whether it stops what collides with `layers`.
    #[inline]
    pub(super) fn blocks(&self, layers: Layers) -> bool {
        self.layers.meets(layers) && !self.terrain.water
    }

    #[inline]
    pub(super) fn placed(&self, body: BodyId, layers: Layers) -> Option<Placed<'_>> {
        self.blocks(layers).then_some(Placed { shape: &self.shape, body, pose: self.motion.now })
    }

    /// A world box that holds it all through the tick.
    pub(super) fn extent(&self) -> Aabb {
        let local = self.shape.bounds();
        let ends = self.bounds().union(local.placed(self.motion.before));
        if self.motion.before.rotation == self.motion.now.rotation || local.is_empty() {
            return ends;
        }
        // The farthest corner goes round an arc, which bulges out of its chord.
        let arm = local.min.abs().max(local.max.abs()).length();
        ends.grown(arm * (1.0 - self.motion.turn().w.abs()))
    }
}
