//! The search for what is near a capsule, which a walker makes on every step.
//!
//! With many walkers its time goes in waiting for memory. So it goes down the tree a level at a
//! time with no branch on what it reads, and the processor waits for many nodes at once.

use glam::{Vec3, Vec4};

use super::{Bvh, ITEM, Node, VACANT, WIDTH};
use crate::geometry::Capsule;

/// How many nodes can wait their turn, and how many items are handed over at once.
const BATCH: usize = 64;

/// A capsule, with each number in all four lanes.
struct Probe {
    min: [Vec4; 3],
    max: [Vec4; 3],
    start: [Vec4; 3],
    span: [Vec4; 3],
    /// The span over its squared length.
    pace: [Vec4; 3],
    radius_squared: Vec4,
}

impl Probe {
    #[inline]
    fn new(capsule: Capsule) -> Self {
        let splat = |vector: Vec3| vector.to_array().map(Vec4::splat);
        let (bounds, span) = (capsule.bounds(), capsule.axis().span());
        Self {
            min: splat(bounds.min),
            max: splat(bounds.max),
            start: splat(capsule.start),
            span: splat(span),
            pace: splat(span / span.length_squared().max(f32::MIN_POSITIVE)),
            radius_squared: Vec4::splat(capsule.radius * capsule.radius),
        }
    }

    /// A bit for each box of `node` that it may touch. The two are held apart along each axis, and
    /// along the line from the capsule's own axis to the middle of the box.
    #[inline]
    fn lanes(&self, node: &Node) -> u32 {
        let dot = |a: [Vec4; 3], b: [Vec4; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let half = each_axis(|axis| (node.max[axis] - node.min[axis]) * 0.5);
        let middle = each_axis(|axis| node.min[axis] - self.start[axis] + half[axis]);
        let share = dot(middle, self.pace).max(Vec4::ZERO).min(Vec4::ONE);
        let line = each_axis(|axis| middle[axis] - self.span[axis] * share);
        let length_squared = dot(line, line);
        let gap = length_squared - dot(each_axis(|axis| line[axis].abs()), half);
        let apart = (gap * gap.abs()).cmpgt(self.radius_squared * length_squared);
        node.overlaps(&self.min, &self.max) & !apart.bitmask()
    }
}

#[inline]
fn each_axis(part: impl Fn(usize) -> Vec4) -> [Vec4; 3] {
    [part(0), part(1), part(2)]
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
            let lanes = probe.lanes(node);
            for (lane, &child) in node.children.iter().enumerate() {
                let (is_near, is_item) = (lanes >> lane & 1 != 0, child & ITEM != 0);
                (waiting[end % BATCH], items[found % BATCH]) = (child, child ^ ITEM);
                end += usize::from(is_near & !is_item);
                found += usize::from(is_near & is_item & (child != VACANT));
            }
            if found + WIDTH > BATCH {
                visit(&items[..std::mem::take(&mut found)]);
            }
        }
        visit(&items[..found]);
    }
}
