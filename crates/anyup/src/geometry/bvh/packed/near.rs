//! The searches for all that is near a capsule or in a box, which movers make on every step.
//!
//! With many movers their time goes in waiting for memory. So they go down the tree a level at a
//! time, and ask for each node as soon as it is found, to wait for them all at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};
use glam::Vec3;

use super::{ITEM, Node, PackedBvh};
use crate::geometry::{Aabb, Capsule, LANES, LaneSet, Vec3x8, prefetch};

/// How many nodes can wait their turn, and how many items are handed over at once.
const BATCH: usize = 64;

/// A volume that a tree is searched with.
trait Probe: Copy {
    /// The boxes of `node` that it may touch.
    fn lanes<S: Simd>(self, simd: S, node: &Node) -> LaneSet;
}

impl Probe for Aabb {
    #[inline(always)]
    fn lanes<S: Simd>(self, simd: S, node: &Node) -> LaneSet {
        let (boxes, origin) = (node.boxes(simd), Vec3x8::splat(simd, node.origin));
        let (min, max) = (Vec3x8::splat(simd, self.min), Vec3x8::splat(simd, self.max));
        let reaches_min = (min - origin).is_at_most(boxes.centers + boxes.half_sizes);
        boxes.lanes.and(reaches_min & (boxes.centers - boxes.half_sizes).is_at_most(max - origin))
    }
}

/// A capsule, measured from its middle.
#[derive(Clone, Copy)]
struct Centered {
    middle: Vec3,
    half_span: Vec3,
    /// Half the size of its box.
    half_size: Vec3,
    /// The half span over its squared length.
    pace: Vec3,
    radius_squared: f32,
}

impl Centered {
    #[inline]
    fn new(capsule: Capsule) -> Self {
        let half_span = 0.5 * capsule.axis().span();
        Self {
            middle: capsule.start + half_span,
            half_span,
            half_size: half_span.abs() + capsule.radius,
            pace: half_span / half_span.length_squared().max(f32::MIN_POSITIVE),
            radius_squared: capsule.radius * capsule.radius,
        }
    }
}

impl Probe for Centered {
    /// The two are held apart along each axis, and along the line from the capsule's own axis to
    /// the middle of the box.
    #[inline(always)]
    fn lanes<S: Simd>(self, simd: S, node: &Node) -> LaneSet {
        let boxes = node.boxes(simd);
        let origin = Vec3x8::splat(simd, node.origin) - Vec3x8::splat(simd, self.middle);
        let centers = boxes.centers + origin;
        let reach = boxes.half_sizes + Vec3x8::splat(simd, self.half_size);
        let overlapping = boxes.lanes.and(centers.abs().is_at_most(reach));
        // A lone box that it overlaps is nearly always touched, and is not worth a closer look.
        if !overlapping.has_several() {
            return overlapping;
        }
        let share = centers.dot(Vec3x8::splat(simd, self.pace)).max(-1.0).min(1.0);
        let line = centers - Vec3x8::splat(simd, self.half_span) * share;
        let length_squared = line.dot(line);
        let gap = length_squared - line.abs().dot(boxes.half_sizes);
        overlapping.and(!(gap * gap.abs()).simd_gt(length_squared * self.radius_squared))
    }
}

impl PackedBvh {
    /// Visits, some at a time, each item whose box may touch `capsule`.
    #[inline]
    pub(crate) fn near(&self, capsule: Capsule, mut visit: impl FnMut(&[u32])) {
        if let Some(root) = self.root() {
            self.below(root, &Centered::new(capsule), &mut visit);
        }
    }

    /// Visits each item whose box may overlap `bounds`.
    #[inline]
    pub(crate) fn overlapping(&self, bounds: Aabb, mut visit: impl FnMut(usize)) {
        if let Some(root) = self.root() {
            self.below(root, &bounds, &mut |items| items.iter().for_each(|&it| visit(it as usize)));
        }
    }

    fn below(&self, root: u32, probe: &impl Probe, visit: &mut dyn FnMut(&[u32])) {
        dispatch!(Level::new(), simd => self.descend(simd, root, *probe, visit));
    }

    #[inline(always)]
    fn descend<S: Simd>(
        &self,
        simd: S,
        root: u32,
        probe: impl Probe,
        visit: &mut dyn FnMut(&[u32]),
    ) {
        let (mut waiting, mut next, mut end) = ([root; BATCH], 0, 1);
        let (mut items, mut found) = ([0; BATCH], 0);
        while next < end {
            let index = waiting[next % BATCH];
            next += 1;
            if end - next + LANES > BATCH {
                self.below(index, &{ probe }, visit);
                continue;
            }
            let node = &self.nodes[index as usize];
            let children: u32x8<S> = node.children.simd_into(simd);
            let touched = probe.lanes(simd, node);
            let is_item = (children & ITEM).simd_eq(ITEM);
            for lane in touched.and(!is_item) {
                waiting[end % BATCH] = node.children[lane];
                end += 1;
                if let Some(child) = self.nodes.get(node.children[lane] as usize) {
                    prefetch(&child.step);
                    prefetch(&child.children);
                }
            }
            for lane in touched.and(is_item) {
                items[found % BATCH] = node.children[lane] ^ ITEM;
                found += 1;
            }
            if found + LANES > BATCH {
                visit(&items[..std::mem::take(&mut found)]);
            }
        }
        if found > 0 {
            visit(&items[..found]);
        }
    }
}
