//! The search for what is near a capsule, which a walker makes on every step.
//!
//! With many walkers its time goes in waiting for memory. So it goes down the tree a level at a
//! time, and asks for each node as soon as it is found, to wait for them all at once.

use glam::Vec4;

use super::{Bvh, ITEM, Node, VACANT, WIDTH};
use crate::geometry::{Capsule, Lanes, prefetch, with_best_simd};

/// How many nodes can wait their turn, and how many items are handed over at once.
const BATCH: usize = 64;

/// A capsule, with each number in all four lanes.
struct Probe {
    min: Lanes,
    max: Lanes,
    start: Lanes,
    span: Lanes,
    /// The span over its squared length.
    pace: Lanes,
    radius_squared: Vec4,
}

impl Probe {
    #[inline]
    fn new(capsule: Capsule) -> Self {
        let (bounds, span) = (capsule.bounds(), capsule.axis().span());
        Self {
            min: Lanes::splat(bounds.min),
            max: Lanes::splat(bounds.max),
            start: Lanes::splat(capsule.start),
            span: Lanes::splat(span),
            pace: Lanes::splat(span / span.length_squared().max(f32::MIN_POSITIVE)),
            radius_squared: Vec4::splat(capsule.radius * capsule.radius),
        }
    }

    /// A bit for each box of `node` that it may touch. The two are held apart along each axis, and
    /// along the line from the capsule's own axis to the middle of the box.
    #[inline(always)]
    fn lanes(&self, node: &Node) -> u32 {
        // A lone box that it overlaps is nearly always touched, and is not worth a closer look.
        let overlaps = node.overlaps(&self.min.0, &self.max.0);
        if overlaps & overlaps.wrapping_sub(1) == 0 {
            return overlaps;
        }
        let half = (Lanes(node.max) - Lanes(node.min)) * Vec4::splat(0.5);
        let middle = Lanes(node.min) - self.start + half;
        let line = middle - self.span * middle.dot(self.pace).max(Vec4::ZERO).min(Vec4::ONE);
        let length_squared = line.dot(line);
        let gap = length_squared - line.abs().dot(half);
        let apart = (gap * gap.abs()).cmpgt(self.radius_squared * length_squared);
        overlaps & !apart.bitmask()
    }
}

impl Bvh {
    /// Visits, some at a time, each item whose box may touch `capsule`.
    #[inline]
    pub(crate) fn near(&self, capsule: Capsule, mut visit: impl FnMut(&[u32])) {
        if !self.nodes.is_empty() {
            self.near_below(0, &Probe::new(capsule), &mut visit);
        }
    }

    fn near_below(&self, root: u32, probe: &Probe, visit: &mut impl FnMut(&[u32])) {
        with_best_simd(
            #[inline(always)]
            || self.descend(root, probe, visit),
        );
    }

    #[inline(always)]
    fn descend(&self, root: u32, probe: &Probe, visit: &mut impl FnMut(&[u32])) {
        let (mut waiting, mut next, mut end) = ([root; BATCH], 0, 1);
        let (mut items, mut found) = ([0; BATCH], 0);
        while next < end {
            let index = waiting[next % BATCH];
            next += 1;
            if end - next + WIDTH > BATCH {
                self.near_below(index, probe, visit);
                continue;
            }
            let node = &self.nodes[index as usize];
            let mut lanes = probe.lanes(node);
            while lanes != 0 {
                let child = node.children[lanes.trailing_zeros() as usize % WIDTH];
                if let Some(below) = self.nodes.get(child as usize) {
                    prefetch(&below.min[0]);
                    prefetch(&below.children);
                }
                (waiting[end % BATCH], items[found % BATCH]) = (child, child ^ ITEM);
                end += usize::from(child & ITEM == 0);
                found += usize::from(child & ITEM != 0 && child != VACANT);
                lanes &= lanes - 1;
            }
            if found + WIDTH > BATCH {
                visit(&items[..std::mem::take(&mut found)]);
            }
        }
        visit(&items[..found]);
    }
}
