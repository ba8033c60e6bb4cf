//! A model in its place: from its space to the world.

use std::sync::Arc;

use anyup::frame::{Movement, Pose};
use anyup::glam::{Affine3A, Mat3, Mat3A, Vec3};

use super::line;
use super::node_tree::NodeTree;
use crate::error::{Place, Result};
use crate::model::Model;
use crate::read::placement::Placement;
use crate::scene::{Errand, ModelNodes, Mover, Setup};

/// A model, and where a scene puts it.
pub(super) struct PlacedModel<'a> {
    pub(super) model: &'a Arc<Model>,
    pub(super) tree: NodeTree<'a>,
    pub(super) placement: Placement,
}

impl PlacedModel<'_> {
    /// From the model's axes to the world's.
    pub(super) fn axes(&self) -> Mat3 {
        self.placement.transform().matrix3.into()
    }

    /// A node's own axes in the world, which may be stretched and mirrored, but are never flat.
    pub(super) fn axes_of(&self, node: usize) -> Mat3 {
        (self.placement.transform().matrix3 * Mat3A::from(self.model.nodes[node].axes)).into()
    }

    pub(super) fn placement_of(&self, node: usize) -> Placement {
        let transform = self.placement.transform() * self.model.nodes[node].transform;
        Placement::of(transform, self.axes_of(node))
    }

    /// From the model's space to the frame of something that starts at `start`.
    pub(super) fn transform_to(&self, start: Pose) -> Affine3A {
        let own = self.placement.pose;
        let pose = if start == own { Pose::IDENTITY } else { start.inverse().pose(own) };
        Placement { pose, ..self.placement }.transform()
    }

    /// Some `nodes`, in the frame of something that starts at `start`.
    pub(super) fn nodes(&self, nodes: Vec<usize>, start: Pose) -> ModelNodes {
        let (model, transform) = (self.model.clone(), self.transform_to(start));
        ModelNodes { model, nodes, transform, instance: None }
    }

    /// A level's movements are in its own space, so they turn and stretch with it.
    pub(super) fn movement(&self, movement: Movement) -> Movement {
        let Placement { pose, scale } = self.placement;
        movement
            .with_spin(pose.vector(movement.spin))
            .with_orbit(pose.vector(movement.orbit))
            .with_shuttle(pose.vector(movement.shuttle * scale))
            .with_orbit_center(self.placement.point(movement.orbit_center))
    }

    /// Takes a mover's start, ring normal and errand points from the level's space to the world.
    pub(super) fn mover(&self, mover: &Mover, start: Pose) -> Mover {
        let mut mover = mover.clone().placed(start);
        if let Setup::Walker(walker) = &mut mover.setup {
            walker.config.ring =
                walker.config.ring.map(|normal| self.placement.pose.vector(normal));
            let points = match &mut walker.errand {
                Some(Errand::GoTo(point)) => std::slice::from_mut(point),
                Some(Errand::Patrol(points)) => points,
                _ => &mut [][..],
            };
            points.iter_mut().for_each(|point| *point = self.placement.point(*point));
        }
        mover
    }

    /// A node's own line of vertices or else the row of its children, in the world.
    pub(super) fn line(&self, node: usize, place: &Place) -> Result<Vec<Vec3>> {
        let points = match line::of_vertices(&self.tree, node, place)? {
            vertices if vertices.is_empty() => line::of_children(&self.tree, node),
            vertices => vertices,
        };
        Ok(points.into_iter().map(|point| self.placement.point(point)).collect())
    }
}
