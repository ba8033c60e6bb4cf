//! A bounding volume hierarchy: built by `obvhs`, and searched four boxes at a time.
//!
//! It only narrows a search down. Callers break ties by item, so its shape never shows in a result.

mod near;
mod search;

use glam::{Vec3, Vec4};
use obvhs::bvh2::node::Bvh2Node;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};

use super::Aabb;

const WIDTH: usize = 4;
/// Marks a child that is an item, not a node.
const ITEM: u32 = 1 << 31;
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
        let boxes: Vec<obvhs::aabb::Aabb> = boxes
            .into_iter()
            .map(
                |bounds| {
                    if bounds.size().is_finite() { bounds } else { Aabb::around(Vec3::ZERO, 0.0) }
                },
            )
            .map(|bounds| {
                obvhs::aabb::Aabb::new(bounds.min.to_array().into(), bounds.max.to_array().into())
            })
            .collect();
        let mut tree = Self::default();
        if !boxes.is_empty() {
            let binary = PlocBuilder::with_capacity(boxes.len()).build(
                PlocSearchDistance::VeryLow,
                &boxes,
                (0..boxes.len() as u32).collect(),
                SortPrecision::U64,
                0,
            );
            drop(boxes);
            tree.widen(&binary.nodes, &binary.primitive_indices, binary.nodes[0]);
            tree.nodes.shrink_to_fit();
        }
        tree
    }

    /// Adds the node that stands for the binary subtree at `root`, and returns its index.
    fn widen(&mut self, binary: &[Bvh2Node], items: &[u32], root: Bvh2Node) -> u32 {
        let mut open = [root; WIDTH];
        let mut count = 1;
        while count < WIDTH {
            let area = |lane: &usize| open[*lane].aabb().half_area();
            let inner = (0..count).filter(|&lane| !open[lane].is_leaf());
            let Some(largest) = inner.max_by(|a, b| area(a).total_cmp(&area(b))) else {
                break;
            };
            let first = open[largest].first_index as usize;
            (open[largest], open[count]) = (binary[first], binary[first + 1]);
            count += 1;
        }
        let index = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        for (lane, child) in open[..count].iter().enumerate() {
            let bounds = child.aabb();
            let bounds =
                Aabb { min: bounds.min.to_array().into(), max: bounds.max.to_array().into() };
            self.nodes[index].set_bounds(lane, bounds);
            self.nodes[index].children[lane] = match child.is_leaf() {
                true => items[child.first_index as usize] | ITEM,
                false => self.widen(binary, items, *child),
            };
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
