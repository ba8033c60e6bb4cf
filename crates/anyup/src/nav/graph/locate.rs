//! Finding the node at a point.

use glam::Vec3;

use super::{Graph, MOST_SHIFT, Node, NodeId};
use crate::geometry::Ray;
use crate::nav::ground_point::GroundPoint;
use crate::surface::Surface;
use crate::walker::Up;

/// No ground is further from a node than this, in spacings.
pub(super) const REACH: f32 = 3.0;

impl Graph {
    /// The node at which a walker at `spot` stands.
    pub(in crate::nav) fn locate(&mut self, spot: GroundPoint) -> Option<NodeId> {
        let position = self.profile.confined(spot.point);
        // Both sides of a face may have nodes, as near as each other.
        let up = if spot.up == Vec3::ZERO { self.up_at(position) } else { spot.up };
        let mut best: Option<(f32, NodeId)> = None;
        self.visit_near(position, REACH * self.spacing(), |graph, id| {
            let node = graph.node(id);
            let distance = node.position.distance_squared(position);
            if best.is_none_or(|(least, _)| distance < least)
                && node.up.dot(up) >= 0.0
                && graph.is_beside(node, position)
            {
                best = Some((distance, id));
            }
        });
        best.map(|(_, id)| id)
    }

    /// The node at `position`, or where something there would fall to.
    pub(in crate::nav) fn locate_below(&mut self, position: Vec3) -> Option<NodeId> {
        /// Ground further down than this, in metres, has nothing to do with the point.
        const DEEPEST: f32 = 50.0;
        let position = self.profile.confined(position);
        self.locate(GroundPoint::loose(position)).or_else(|| {
            let down = self.profile.turned_in(self.island().gravity().at(position));
            let ray = Ray::new(position, down, DEEPEST);
            let ground = self.island().bodies.cast_ray(ray, self.profile.config.layers)?;
            self.locate(GroundPoint { point: ground.point, up: -ray.direction })
        })
    }

    /// `point` with the up of the node that it is at, if it is at one.
    pub(in crate::nav) fn ground_point_at(&self, point: Vec3, node: Option<NodeId>) -> GroundPoint {
        GroundPoint { point, up: node.map_or(Vec3::ZERO, |node| self.node(node).up) }
    }

    /// How a walker at `position` would stand, or zero.
    fn up_at(&self, position: Vec3) -> Vec3 {
        let config = &self.profile.config;
        let up = match config.up {
            Up::Surface => self
                .island()
                .bodies
                .nearest(position, config.height, config.layers)
                .map(|hit| hit.normal),
            _ => self.island().gravity().pull(position, None).up(),
        };
        up.unwrap_or_default()
    }

    /// Whether no wall or floor lies between `node` and `position`.
    fn is_beside(&self, node: &Node, position: Vec3) -> bool {
        let config = &self.profile.config;
        let (lift, offset) = (node.up * config.radius, position - node.position);
        let on_its_ground = node.open && offset.dot(node.up).abs() < 0.2 * config.radius;
        let ray = Ray::between(node.position + lift, position + lift);
        on_its_ground || self.island().bodies.cast_ray(ray, config.layers).is_none()
    }

    /// Asks for the tiles that may have a node within `reach` metres of `point`.
    pub(super) fn fetch_near(&mut self, point: Vec3, reach: f32) {
        let tiles = self.lattice.tiles_near(point, reach + MOST_SHIFT * self.spacing());
        tiles.for_each(|tile| _ = self.tile(tile));
    }

    /// Visits the nodes within `reach` metres of `point`, in a fixed order.
    pub(super) fn visit_near(
        &mut self,
        point: Vec3,
        reach: f32,
        mut visit: impl FnMut(&Self, NodeId),
    ) {
        if !point.is_finite() {
            return;
        }
        for tile in self.lattice.tiles_near(point, reach + MOST_SHIFT * self.spacing()) {
            for id in self.tile(tile).map(NodeId) {
                if self.node(id).position.distance_squared(point) <= reach * reach {
                    visit(self, id);
                }
            }
        }
    }
}
