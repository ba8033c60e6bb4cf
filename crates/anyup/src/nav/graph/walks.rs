//! Which neighbours a walker gets to from a node without leaving the ground.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use glam::{Vec2, Vec3};

use super::{Graph, Node, NodeId};
use crate::nav::budget::Item;
use crate::nav::ground_point::GroundPoint;

/// How far apart two nodes may be and still be neighbours, in spacings, by how many are open.
const REACH: [f32; 3] = [1.95, 2.95, 3.9];

/// Eight directions round a node.
const COMPASS: [Vec2; 8] = {
    let half = FRAC_1_SQRT_2;
    let diagonals = [Vec2::new(half, half), Vec2::new(-half, half)];
    let opposites = [Vec2::new(-half, -half), Vec2::new(half, -half)];
    let [a, b] = diagonals;
    let [c, d] = opposites;
    [Vec2::X, a, Vec2::Y, b, Vec2::NEG_X, c, Vec2::NEG_Y, d]
};

#[derive(Clone, Debug, Default)]
pub(super) struct Walks {
    /// Places in the graph's list of walks.
    pub(super) ends: Range<u32>,
    /// A bit for each point of the compass along which no walk leads.
    pub(super) barred: u8,
}

impl Graph {
    /// The nodes that can be walked to from `id`, as places for [`walk`](Self::walk).
    #[inline]
    pub(in crate::nav) fn walks_from(&mut self, id: NodeId) -> Range<u32> {
        self.walks_of(id).ends
    }

    #[inline]
    pub(in crate::nav) fn walk(&self, place: u32) -> NodeId {
        self.walks[place as usize]
    }

    pub(in crate::nav) fn can_walk(&mut self, from: NodeId, to: NodeId) -> bool {
        self.walks_from(from).any(|place| self.walk(place) == to)
    }

    /// Whether a wall or an edge is right beside the node.
    #[inline]
    pub(in crate::nav) fn is_rim(&mut self, id: NodeId) -> bool {
        !self.node(id).open && self.walks_of(id).barred != 0
    }

    /// The unit directions in which a wall or an edge is right beside the node.
    pub(in crate::nav) fn barred(&mut self, id: NodeId) -> impl Iterator<Item = Vec3> + use<> {
        let barred = self.walks_of(id).barred;
        let ways = self.compass(self.node(id).up).into_iter().enumerate();
        ways.filter_map(move |(bit, way)| (barred >> bit & 1 == 1).then_some(way))
    }

    /// Lists the nodes near enough to `id` for a walk in either direction.
    pub(in crate::nav) fn neighbours(&mut self, id: NodeId, found: &mut Vec<NodeId>) {
        let &Node { position, up, open, .. } = self.node(id);
        found.clear();
        self.visit_near(position, REACH[usize::from(open) + 1] * self.spacing(), |graph, other| {
            let node = graph.node(other);
            let reach = REACH[usize::from(open) + usize::from(node.open)] * graph.spacing();
            // No rim is near open ground, so nothing leads round to its other side.
            let is_under = (open || node.open) && node.up.dot(up) < 0.0;
            if other != id && !is_under && node.position.distance_squared(position) <= reach * reach
            {
                found.push(other);
            }
        });
    }

    #[inline]
    fn walks_of(&mut self, id: NodeId) -> Walks {
        let Node { tile, rank, ref walks, .. } = *self.node(id);
        match (self.meter.owes(tile, Item::Walks(rank)), walks) {
            (false, Some(walks)) => walks.clone(),
            (false, None) => self.free_of_charge(|graph| graph.find_walks(id)).unwrap_or_default(),
            (true, _) => self.find_walks(id).unwrap_or_default(),
        }
    }

    /// Eight unit directions round `up`. In a ring only two lead anywhere, and the rest are zero.
    #[inline]
    pub(super) fn compass(&self, up: Vec3) -> [Vec3; 8] {
        match self.profile.config.ring {
            Some(ring) => COMPASS.map(|way| up.cross(ring) * way.x.trunc()),
            None => {
                let (east, north) = up.any_orthonormal_pair();
                COMPASS.map(|way| east * way.x + north * way.y)
            }
        }
    }

    /// The gentle ground at about the level of `node`, a level `offset` from it.
    pub(super) fn ground_beside(&mut self, node: &Node, offset: Vec3) -> Option<GroundPoint> {
        let span = offset.length();
        let point =
            self.ground_under(node.position + offset + node.up * span, node.up, 2.0 * span)?;
        Some(GroundPoint::loose(point))
    }
}
