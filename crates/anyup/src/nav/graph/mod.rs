//! The walkable graph of one island, for one build of walker.
//!
//! Space is cut into tiles. A tile's nodes, a node's walks and its links are each worked out when
//! first asked for, and depend on the level alone. Only a node's number depends on what was asked
//! before, so no result may depend on that.

mod links;
mod sample;
mod sight;
mod walks;

pub(super) use links::Link;
pub(super) use sight::Sight;

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec3, Vec3};

use super::island::Islands;
use super::mark::Mark;
use super::table::Table;
use super::trial::Trial;
use crate::Scratch;
use crate::geometry::{Aabb, Ray};
use crate::gravity::Gravity;
use crate::surface::{Bodies, Surface};
use crate::walker::{Up, WalkerConfig};

/// The spacing of samples, in radii of the walker. Lengths in this module are in these spacings.
const SPACING: f32 = 1.25;

/// The side of a tile, in spacings.
const TILE: f32 = 8.0;

/// Keeps the borders of tiles off the round numbers at which people put floors, in spacings.
const TILE_SHIFT: f32 = 0.37;

/// The furthest that a node is moved from its sample to make room for the walker, in spacings.
const MOST_SHIFT: f32 = 1.0;

/// A level that stays as it is.
pub(super) struct Level {
    pub(super) islands: Islands,
    pub(super) gravity: Box<dyn Gravity + Send>,
}

/// A node's place in its graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NodeId(pub(super) u32);

/// A place where the walker can stand.
#[derive(Clone, Debug)]
pub(super) struct Node {
    /// The feet.
    pub(super) position: Vec3,
    pub(super) up: Vec3,
    /// Whether there is nothing but smooth, gentle ground around it.
    pub(super) open: bool,
    walks: Option<walks::Walks>,
    links: Option<Range<u32>>,
}

impl Node {
    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark { point: self.position, up: self.up }
    }
}

pub(super) struct Graph {
    level: Arc<Level>,
    island: usize,
    config: WalkerConfig,
    /// In metres.
    spacing: f32,
    /// The cosine of the steepest slope that the walker stands on.
    steepest: f32,
    tiles: Table<IVec3, Range<u32>>,
    nodes: Vec<Node>,
    walks: Vec<NodeId>,
    links: Vec<Link>,
    /// For each tile, the short links that end in it, as places in `links`.
    arrivals: Table<IVec3, Vec<u32>>,
    /// Where the leaps from the node whose links were tried last came to rest, if at no node.
    strays: Vec<Vec3>,
    scratch: Scratch,
}

impl Graph {
    pub(super) fn new(level: Arc<Level>, island: usize, config: WalkerConfig) -> Self {
        Self {
            level,
            island,
            config,
            spacing: SPACING * config.radius,
            steepest: libm::cosf(config.max_slope.to_radians()),
            tiles: Table::default(),
            nodes: Vec::new(),
            walks: Vec::new(),
            links: Vec::new(),
            arrivals: Table::default(),
            strays: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// The distance between samples, in metres.
    pub(super) fn spacing(&self) -> f32 {
        self.spacing
    }

    /// How many nodes have been built.
    pub(super) fn size(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    pub(super) fn trial(&mut self) -> Trial<'_> {
        let bodies = self.level.islands.bodies(self.island);
        let trial = Trial::new(bodies, &*self.level.gravity, self.config, &mut self.scratch);
        Trial { bounds: bodies.bounds().grown(self.config.height), ..trial }
    }

    /// The node at which a walker at `mark` stands.
    pub(super) fn locate(&mut self, mark: Mark) -> Option<NodeId> {
        /// No ground is further from a node than this.
        const REACH: f32 = 3.0;
        let position = mark.point;
        // Both sides of a face may have nodes, as near as each other.
        let up = if mark.up == Vec3::ZERO { self.up_at(position) } else { mark.up };
        let mut best: Option<(f32, NodeId)> = None;
        self.visit_near(position, REACH * self.spacing, |graph, id| {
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
    pub(super) fn locate_below(&mut self, position: Vec3) -> Option<NodeId> {
        /// Ground further down than this, in metres, has nothing to do with the point.
        const DEEPEST: f32 = 50.0;
        self.locate(Mark::loose(position)).or_else(|| {
            let ray = Ray::new(position, self.level.gravity.at(position), DEEPEST);
            let ground = self.bodies().cast_ray(ray, self.config.layers)?;
            self.locate(Mark { point: ground.point, up: -ray.direction })
        })
    }

    /// `point` with the up of the node that it is at, if it is at one.
    pub(super) fn mark_at(&self, point: Vec3, node: Option<NodeId>) -> Mark {
        Mark { point, up: node.map_or(Vec3::ZERO, |node| self.node(node).up) }
    }

    /// How a walker at `position` would stand, or zero.
    fn up_at(&self, position: Vec3) -> Vec3 {
        let up = match self.config.up {
            Up::Surface => self
                .bodies()
                .nearest(position, self.config.height, self.config.layers)
                .map(|hit| hit.normal),
            _ => self.level.gravity.pull(position, None).up(),
        };
        up.unwrap_or_default()
    }

    fn bodies(&self) -> &Bodies {
        self.level.islands.bodies(self.island)
    }

    /// Whether no wall or floor lies between `node` and `position`.
    fn is_beside(&self, node: &Node, position: Vec3) -> bool {
        let (lift, offset) = (node.up * self.config.radius, position - node.position);
        let on_its_ground = node.open && offset.dot(node.up).abs() < 0.2 * self.config.radius;
        let ray = Ray::between(node.position + lift, position + lift);
        on_its_ground || self.bodies().cast_ray(ray, self.config.layers).is_none()
    }

    /// Visits the nodes within `reach` metres of `point`, in a fixed order.
    fn visit_near(&mut self, point: Vec3, reach: f32, mut visit: impl FnMut(&Self, NodeId)) {
        if !point.is_finite() {
            return;
        }
        for tile in self.tiles_near(point, reach + MOST_SHIFT * self.spacing) {
            for id in self.tile(tile).map(NodeId) {
                if self.node(id).position.distance_squared(point) <= reach * reach {
                    visit(self, id);
                }
            }
        }
    }

    fn tiles_near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = IVec3> + use<> {
        let (low, high) = (self.tile_at(point - reach), self.tile_at(point + reach));
        (low.x..=high.x).flat_map(move |x| {
            (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| IVec3::new(x, y, z)))
        })
    }

    fn tile_at(&self, point: Vec3) -> IVec3 {
        ((point / self.spacing + TILE_SHIFT) / TILE).floor().as_ivec3()
    }

    fn tile_bounds(&self, tile: IVec3) -> Aabb {
        let min = (tile.as_vec3() * TILE - TILE_SHIFT) * self.spacing;
        Aabb { min, max: min + TILE * self.spacing }
    }

    /// The numbers of a tile's nodes.
    fn tile(&mut self, tile: IVec3) -> Range<u32> {
        if let Some(nodes) = self.tiles.get(&tile) {
            return nodes.clone();
        }
        let first = self.nodes.len() as u32;
        self.sample(tile);
        let nodes = first..self.nodes.len() as u32;
        self.tiles.insert(tile, nodes.clone());
        nodes
    }
}
