//! Bounding volume hierarchies. A [`Bvh`] has exact boxes that can move, and is searched four at a
//! time. A [`PackedBvh`] holds the triangles of a mesh in a third of the memory.
//!
//! A tree only narrows a search down. Callers break ties by item, so its shape never shows in a result.

mod build;
mod forest;
mod packed;
mod search;

pub(crate) use forest::Forest;
pub(crate) use packed::PackedBvh;

use glam::{Vec3, Vec4};

use super::Aabb;
use build::{Binary, Cluster, ITEM, half_area};

const WIDTH: usize = 4;
/// Boxes count as this much nearer than they are, so that rounding never hides a tie.
const LENIENCE: f32 = 0.9999;
/// Fills the lanes of a node that have no child.
const VACANT: u32 = u32::MAX;

/// Aligned so that it lies in two cache lines, and not three.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Node {
    min: [Vec4; 3],
    max: [Vec4; 3],
    children: [u32; WIDTH],
}

impl Node {
    const EMPTY: Self =
        Self { min: [Vec4::INFINITY; 3], max: [Vec4::NEG_INFINITY; 3], children: [VACANT; WIDTH] };

    fn set_bounds(&mut self, lane: usize, bounds: Aabb) {
        for axis in 0..3 {
            self.min[axis][lane] = bounds.min[axis];
            self.max[axis][lane] = bounds.max[axis];
        }
    }

    /// A bit for each of its boxes that overlaps the one from `min` to `max`.
    #[inline]
    fn overlaps(&self, min: &[Vec4; 3], max: &[Vec4; 3]) -> u32 {
        let along = |axis: usize| self.min[axis].cmple(max[axis]) & self.max[axis].cmpge(min[axis]);
        (along(0) & along(1) & along(2)).bitmask()
    }

    fn bounds(&self) -> Aabb {
        Aabb {
            min: Vec3::from(self.min.map(Vec4::min_element)),
            max: Vec3::from(self.max.map(Vec4::max_element)),
        }
    }
}

/// A lane of a node.
#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    node: u32,
    lane: u8,
}

/// Where each item and node hangs, for trees whose items move.
#[derive(Clone, Debug, Default)]
struct Links {
    of_item: Vec<Slot>,
    of_node: Vec<Slot>,
}

/// A tree over items that are numbered in the order given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bvh {
    nodes: Vec<Node>,
    links: Option<Links>,
}

impl Bvh {
    /// A tree over these boxes. One that is empty or not finite counts as a point at the origin.
    pub(crate) fn new(boxes: impl IntoIterator<Item = Aabb>) -> Self {
        let finite = |bounds: Aabb| {
            if bounds.size().is_finite() { bounds } else { Aabb::around(Vec3::ZERO, 0.0) }
        };
        let mut tree = Self::default();
        let boxes: Vec<Aabb> = boxes.into_iter().map(finite).collect();
        if let Some(binary) = Binary::of(boxes.len(), &|item| boxes[item]) {
            let cluster = |id: u32, pairs: &[[Cluster; 2]]| match pairs.get(id as usize) {
                Some([one, other]) => Cluster { bounds: one.bounds.union(other.bounds), id },
                None => Cluster { bounds: boxes[(id ^ ITEM) as usize], id },
            };
            let mut pairs = Vec::with_capacity(binary.pairs.len());
            for ids in binary.pairs {
                pairs.push(ids.map(|id| cluster(id, &pairs)));
            }
            // Nearly every tree fits in this, and so is never copied as it grows.
            tree.nodes.reserve_exact(pairs.len() * 5 / 9 + 1);
            tree.widen(&pairs, cluster(binary.root, &pairs));
        }
        tree.nodes.shrink_to_fit();
        tree
    }

    /// Adds the node that stands for the binary subtree at `root`, and returns its index.
    fn widen(&mut self, pairs: &[[Cluster; 2]], root: Cluster) -> u32 {
        let mut open = [root; WIDTH];
        let mut count = 1;
        while count < WIDTH {
            let area = |lane: &usize| half_area(open[*lane].bounds);
            let inner = (0..count).filter(|&lane| open[lane].id & ITEM == 0);
            let Some(largest) = inner.max_by(|a, b| area(a).total_cmp(&area(b))) else {
                break;
            };
            [open[largest], open[count]] = pairs[open[largest].id as usize];
            count += 1;
        }
        let index = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        for (lane, &child) in open[..count].iter().enumerate() {
            self.nodes[index].set_bounds(lane, child.bounds);
            self.nodes[index].children[lane] =
                if child.id & ITEM != 0 { child.id } else { self.widen(pairs, child) };
        }
        index as u32
    }

    /// The box round all items.
    pub(crate) fn bounds(&self) -> Aabb {
        self.nodes.first().map_or(Aabb::EMPTY, Node::bounds)
    }

    /// Gives `item` a new box. The tree keeps its shape, so only the first call allocates.
    pub(crate) fn refit(&mut self, item: usize, bounds: Aabb) {
        let links = self.links.get_or_insert_with(|| Links::of(&self.nodes));
        let (mut slot, mut bounds) = (links.of_item[item], bounds);
        loop {
            let node = &mut self.nodes[slot.node as usize];
            node.set_bounds(slot.lane.into(), if bounds.is_empty() { Aabb::EMPTY } else { bounds });
            if slot.node == 0 {
                break;
            }
            (slot, bounds) = (links.of_node[slot.node as usize], node.bounds());
        }
    }
}

impl Links {
    fn of(nodes: &[Node]) -> Self {
        let mut links = Self {
            of_item: vec![Slot::default(); nodes.len() * WIDTH],
            of_node: vec![Slot::default(); nodes.len()],
        };
        for (index, node) in nodes.iter().enumerate() {
            for (lane, &child) in node.children.iter().enumerate() {
                let slot = Slot { node: index as u32, lane: lane as u8 };
                match child {
                    VACANT => {}
                    _ if child & ITEM != 0 => links.of_item[(child ^ ITEM) as usize] = slot,
                    _ => links.of_node[child as usize] = slot,
                }
            }
        }
        links
    }
}
