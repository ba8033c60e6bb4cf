//! A tree that never changes, with eight boxes to a node and a byte to each of their numbers.
//!
//! Its boxes are rounded outward, so a search may offer a few items that exact boxes would not.

mod near;
mod search;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};
use glam::Vec3;

use super::VACANT;
use super::build::{Binary, Cluster, ITEM};
use crate::geometry::{Aabb, LANES, LaneSet, Vec3x8};

/// Up to eight boxes, counted in steps from the least corner of them all.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
struct Node {
    origin: Vec3,
    /// In metres.
    step: f32,
    centers: [[u8; LANES]; 3],
    half_sizes: [[u8; LANES]; 3],
    children: [u32; LANES],
}

/// The boxes of a node, in metres from its origin.
#[derive(Clone, Copy)]
struct Boxes<S: Simd> {
    centers: Vec3x8<S>,
    half_sizes: Vec3x8<S>,
    /// The lanes that have a child.
    lanes: LaneSet,
}

impl Node {
    /// The node of at most eight `children`, which lie within `bounds`.
    fn of(children: &[Cluster], bounds: Aabb) -> Self {
        /// Each box is wider by at least this many steps, which covers the rounding of a search.
        const PAD: f64 = 1e-3;
        let (origin, most) = (bounds.min.as_dvec3(), f64::from(u8::MAX));
        let step = ((bounds.max.as_dvec3() - origin).max_element() / most) as f32;
        let mut node = Self {
            origin: bounds.min,
            step: step.max(f32::MIN_POSITIVE),
            centers: Default::default(),
            half_sizes: Default::default(),
            children: [VACANT; LANES],
        };
        let steps_in_a_metre = f64::from(node.step).recip();
        let in_steps = |corner: Vec3| (corner.as_dvec3() - origin) * steps_in_a_metre;
        for (lane, child) in children.iter().enumerate() {
            let (min, max) = (in_steps(child.bounds.min), in_steps(child.bounds.max));
            let center = (0.5 * (min + max) + 0.5).as_u8vec3();
            let reach = (max - center.as_dvec3()).max(center.as_dvec3() - min);
            let half_size = (reach + PAD + 1.0).as_u8vec3();
            for axis in 0..3 {
                node.centers[axis][lane] = center[axis];
                node.half_sizes[axis][lane] = half_size[axis];
            }
            node.children[lane] = child.id;
        }
        node
    }

    #[inline(always)]
    fn boxes<S: Simd>(&self, simd: S) -> Boxes<S> {
        let step = f32x8::splat(simd, self.step);
        let children: u32x8<S> = self.children.simd_into(simd);
        Boxes {
            centers: widen(simd, &self.centers) * step,
            half_sizes: widen(simd, &self.half_sizes) * step,
            lanes: LaneSet::first(LANES).and(children.simd_ne(VACANT)),
        }
    }
}

#[inline(always)]
fn widen<S: Simd>(simd: S, [x, y, z]: &[[u8; LANES]; 3]) -> Vec3x8<S> {
    #[inline(always)]
    fn floats<S: Simd>(simd: S, bytes: &[u8; LANES]) -> f32x8<S> {
        i32x8::from_fn(simd, |lane| bytes[lane].into()).to_float()
    }
    Vec3x8([floats(simd, x), floats(simd, y), floats(simd, z)])
}

/// A tree over items that are numbered from 0.
#[derive(Clone, Debug)]
pub(crate) struct PackedBvh {
    /// Each comes after its children, so the last is the root.
    nodes: Vec<Node>,
    bounds: Aabb,
}

impl Default for PackedBvh {
    fn default() -> Self {
        Self { nodes: Vec::new(), bounds: Aabb::EMPTY }
    }
}

impl PackedBvh {
    /// A tree over `count` items. `bounds` gives the finite box of each.
    pub(crate) fn new(count: usize, bounds: &dyn Fn(usize) -> Aabb) -> Self {
        let Some(Binary { root, pairs }) = Binary::of(count, bounds) else {
            return Self::default();
        };
        // Nearly every tree fits in this, and so is never copied as it grows.
        let nodes = Vec::with_capacity(count / 4 + 1);
        let mut packer = Packer { pairs: &pairs, bounds, nodes, open: Vec::new() };
        let lanes = packer.open(root);
        packer.close(0, lanes);
        packer.nodes.shrink_to_fit();
        Self { nodes: packer.nodes, bounds: packer.open[0].bounds }
    }

    /// The least box that holds all items.
    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        self.bounds
    }

    #[inline]
    fn root(&self) -> Option<u32> {
        self.nodes.len().checked_sub(1).map(|last| last as u32)
    }
}

/// Makes nodes of a binary tree, from its leaves up, so that each is at least half full.
struct Packer<'a> {
    pairs: &'a [[u32; 2]],
    bounds: &'a dyn Fn(usize) -> Aabb,
    nodes: Vec<Node>,
    /// The items and nodes that have no parent yet.
    open: Vec<Cluster>,
}

impl Packer<'_> {
    /// Adds what stands for the cluster `id` to the open list, and returns how many lanes that takes.
    fn open(&mut self, id: u32) -> usize {
        if id & ITEM != 0 {
            self.open.push(Cluster { bounds: (self.bounds)((id ^ ITEM) as usize), id });
            return 1;
        }
        let start = self.open.len();
        let [mut first, mut second] = self.pairs[id as usize].map(|id| self.open(id));
        if first + second > LANES {
            if 2 * second >= LANES {
                self.close(start + first, std::mem::replace(&mut second, 1));
            }
            if 2 * first >= LANES {
                self.close(start, std::mem::replace(&mut first, 1));
            }
        }
        first + second
    }

    /// Puts a node in the place of `count` entries of the open list, from `start` on.
    fn close(&mut self, start: usize, count: usize) {
        let children = &self.open[start..start + count];
        let bounds = children.iter().fold(Aabb::EMPTY, |all, child| all.union(child.bounds));
        let id = self.nodes.len() as u32;
        self.nodes.push(Node::of(children, bounds));
        self.open[start] = Cluster { bounds, id };
        self.open.drain(start + 1..start + count);
    }
}
