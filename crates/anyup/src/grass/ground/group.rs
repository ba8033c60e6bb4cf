//! The top of a lawn's tree, which gathers neighbouring triangles or sprouts.

use std::ops::Range;

use glam::Vec3;

use crate::geometry::Aabb;
use crate::grass::ball::Ball;
use crate::grass::batch::BLADES;

/// Blades are counted in whole numbers of this many to the blade, so that sums have no order.
const ONE_BLADE: u128 = 1 << 32;

/// A triangle, a capsule or a sprout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Part {
    pub(super) shape: u32,
    /// The triangle's or the sprout's number.
    pub(super) index: u32,
}

/// A part that is yet to be given its place in the tree.
pub(super) struct PendingPart {
    part: Part,
    center: Vec3,
    due: u128,
}

impl PendingPart {
    pub(super) fn new(part: Part, center: Vec3, blades: f64) -> Self {
        Self { part, center, due: (blades * ONE_BLADE as f64) as u128 }
    }
}

/// Neighbouring parts, and the blades that they are owed.
#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    pub(super) blades: Range<u64>,
    pub(super) ball: Ball,
    pub(super) parts: Range<u32>,
    /// The first of its two halves, or 0 if it is one part or fits in one chunk.
    pub(super) halves: u32,
}

/// A tree of groups, whose root is the first.
#[derive(Debug)]
pub(super) struct Groups {
    pub(super) groups: Vec<Group>,
    pub(super) parts: Vec<Part>,
    /// For each part, the share of its smallest group's area that lies before its end.
    pub(super) ends: Vec<f64>,
}

impl Groups {
    /// `bounds` gives the box of a part.
    pub(super) fn new(mut pending: Vec<PendingPart>, bounds: &impl Fn(Part) -> Aabb) -> Self {
        let (parts, ends) = (Vec::with_capacity(pending.len()), Vec::with_capacity(pending.len()));
        let mut tree = Self { groups: vec![Group::default()], parts, ends };
        if !pending.is_empty() {
            tree.fill(0, &mut pending, &mut (ONE_BLADE / 2), bounds);
        }
        tree
    }

    /// Makes the group at `index`, adds what it is due to `owed`, and returns its box.
    fn fill(
        &mut self,
        index: usize,
        pending: &mut [PendingPart],
        owed: &mut u128,
        bounds: &impl Fn(Part) -> Aabb,
    ) -> Aabb {
        let (first_blade, first_part) = (*owed / ONE_BLADE, self.parts.len());
        let due: u128 = pending.iter().map(|item| item.due).sum();
        let (whole, halves) = if pending.len() == 1 || due <= BLADES as u128 * ONE_BLADE {
            *owed += due;
            (self.add_parts(pending, due, bounds), 0)
        } else {
            let halves = self.groups.len();
            self.groups.resize(halves + 2, Group::default());
            let (low, high) = halve(pending, due);
            let low = self.fill(halves, low, owed, bounds);
            (low.union(self.fill(halves + 1, high, owed, bounds)), halves as u32)
        };
        self.groups[index] = Group {
            blades: first_blade as u64..(*owed / ONE_BLADE) as u64,
            ball: Ball::around(whole),
            parts: first_part as u32..self.parts.len() as u32,
            halves,
        };
        whole
    }

    fn add_parts(
        &mut self,
        pending: &mut [PendingPart],
        due: u128,
        bounds: &impl Fn(Part) -> Aabb,
    ) -> Aabb {
        let axis = longest_axis(pending);
        pending.sort_unstable_by_key(|item| order(item, axis));
        let mut passed = 0;
        for item in pending.iter() {
            passed += item.due;
            self.parts.push(item.part);
            self.ends.push(passed as f64 / due.max(1) as f64);
        }
        pending.iter().map(|item| bounds(item.part)).fold(Aabb::EMPTY, Aabb::union)
    }
}

/// Splits `pending` across their longest side, into shares that come near to filling whole chunks.
fn halve(pending: &mut [PendingPart], due: u128) -> (&mut [PendingPart], &mut [PendingPart]) {
    /// Parts differ in area, so a chunk is planned with room to spare.
    const PLANNED: u128 = 58 * ONE_BLADE;
    let (axis, chunks) = (longest_axis(pending), due.div_ceil(PLANNED));
    let split = ((pending.len() as u128 * (chunks / 2) / chunks) as usize).max(1);
    pending.select_nth_unstable_by_key(split, |item| order(item, axis));
    pending.split_at_mut(split)
}

fn longest_axis(pending: &[PendingPart]) -> usize {
    Aabb::of(pending.iter().map(|item| item.center)).size().max_position()
}

/// No two parts tie, so the result does not depend on the sorting algorithm.
#[inline]
fn order(item: &PendingPart, axis: usize) -> (i32, Part) {
    let bits = item.center[axis].to_bits().cast_signed();
    (bits ^ (bits >> 31 & i32::MAX), item.part)
}
