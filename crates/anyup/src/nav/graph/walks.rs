//! Which neighbours a walker gets to from a node without leaving the ground.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use glam::{Vec2, Vec3};

use super::{Graph, Node, NodeId};
use crate::nav::budget::{Item, Tally};
use crate::nav::mark::Mark;

/// How far apart two nodes may be and still be neighbours, in spacings, by how many are open.
const REACH: [f32; 3] = [1.95, 2.95, 3.9];

/// Between open nodes whose ups have a lower cosine, a border of two fields may lie.
const SAME_UP: f32 = 0.9;

/// A walk serves the directions within about 35° of it.
const SERVES: f32 = 0.82;

/// How far a direction must be walkable not to be barred, in spacings.
const PROBE: f32 = 1.5;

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
    ends: Range<u32>,
    /// A bit for each point of the compass along which no walk leads.
    barred: u8,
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
        let &Node { position, open, .. } = self.node(id);
        found.clear();
        self.visit_near(position, REACH[usize::from(open) + 1] * self.spacing(), |graph, other| {
            let node = graph.node(other);
            let reach = REACH[usize::from(open) + usize::from(node.open)] * graph.spacing();
            if other != id && node.position.distance_squared(position) <= reach * reach {
                found.push(other);
            }
        });
    }

    #[inline]
    fn walks_of(&mut self, id: NodeId) -> Walks {
        let Node { tile, rank, ref walks, .. } = *self.node(id);
        let walks = self.obtain(tile, Item::Walks(rank), walks.clone(), |it| it.try_walks(id));
        walks.unwrap_or_default()
    }

    /// Eight unit directions round `up`. In a ring only two lead anywhere, and the rest are zero.
    #[inline]
    fn compass(&self, up: Vec3) -> [Vec3; 8] {
        match self.build.config.ring {
            Some(ring) => COMPASS.map(|way| up.cross(ring) * way.x.trunc()),
            None => {
                let (east, north) = up.any_orthonormal_pair();
                COMPASS.map(|way| east * way.x + north * way.y)
            }
        }
    }

    fn try_walks(&mut self, id: NodeId) -> Option<Walks> {
        let node = self.node(id).clone();
        let mut ends = Vec::new();
        self.neighbours(id, &mut ends);
        self.begin()?;
        self.tally.work += 2 * Tally::STEP;
        let mut standing = None;
        let mut gets_to = |graph: &mut Self, goal: Mark| {
            let walker = *standing.get_or_insert_with(|| graph.trial().stand(node.mark()));
            walker.is_some_and(|walker| graph.trial().walk(walker, goal).is_some())
        };
        ends.retain(|&end| {
            let &Node { position, up, open, .. } = self.node(end);
            let rise = (position - node.position).dot(node.up).abs();
            let plain = node.open && open && up.dot(node.up) > SAME_UP;
            (plain && rise <= self.slope_rise(position.distance(node.position)))
                || gets_to(self, Mark { point: position, up })
        });

        let mut barred = u8::MAX;
        let compass = self.compass(node.up);
        for &end in &ends {
            let way = node
                .mark()
                .way_to(self.node(end).mark(), self.build.config.radius)
                .normalize_or_zero();
            for (bit, _) in compass.iter().enumerate().filter(|(_, to)| to.dot(way) > SERVES) {
                barred &= !(1 << bit);
            }
        }
        // Nodes lie unevenly, so a direction with none may still have ground.
        for (bit, way) in compass.into_iter().enumerate() {
            if way == Vec3::ZERO
                || barred >> bit & 1 == 1
                    && self
                        .ground_beside(&node, way * (PROBE * self.spacing()))
                        .is_some_and(|ground| gets_to(self, ground))
            {
                barred &= !(1 << bit);
            }
        }
        let first = self.walks.len() as u32;
        self.walks.extend(ends);
        let walks = Walks { ends: first..self.walks.len() as u32, barred };
        self.nodes[id.0 as usize].walks = Some(walks.clone());
        Some(walks)
    }

    /// The gentle ground at about the level of `node`, a level `offset` from it.
    pub(super) fn ground_beside(&mut self, node: &Node, offset: Vec3) -> Option<Mark> {
        let span = offset.length();
        let point =
            self.ground_under(node.position + offset + node.up * span, node.up, 2.0 * span)?;
        Some(Mark::loose(point))
    }

    /// The most that gentle ground rises over `distance` metres along it.
    fn slope_rise(&self, distance: f32) -> f32 {
        distance * (1.0 - self.steepest * self.steepest).sqrt()
    }
}
