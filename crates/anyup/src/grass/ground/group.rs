//! The top of a lawn's tree, which gathers neighbouring triangles or sprouts.

use std::ops::Range;

use glam::Vec3;

use crate::geometry::Aabb;
use crate::grass::ball::Ball;
use crate::grass::stand::BLADES;

/// Blades are counted in whole numbers of this many to the blade, so that sums have no order.
const ONE_BLADE: u128 = 1 << 32;

/// A triangle, a capsule or a sprout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Part {
    pub(super) shape: u32,
    /// The triangle's or the sprout's number.
    pub(super) index: u32,
}

/// A part that is yet to be given its place.
pub(super) struct Claim {
    part: Part,
    center: Vec3,
    due: u128,
}

impl Claim {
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
    pub(super) fn new(mut claims: Vec<Claim>, bounds: &impl Fn(Part) -> Aabb) -> Self {
        let (parts, ends) = (Vec::with_capacity(claims.len()), Vec::with_capacity(claims.len()));
        let mut tree = Self { groups: vec![Group::default()], parts, ends };
        if !claims.is_empty() {
            tree.fill(0, &mut claims, &mut (ONE_BLADE / 2), bounds);
        }
        tree
    }

    /// Makes the group at `index`, adds what it is due to `owed`, and returns its box.
    fn fill(
        &mut self,
        index: usize,
        claims: &mut [Claim],
        owed: &mut u128,
        bounds: &impl Fn(Part) -> Aabb,
    ) -> Aabb {
        let (first_blade, first_part) = (*owed / ONE_BLADE, self.parts.len());
        let due: u128 = claims.iter().map(|claim| claim.due).sum();
        let (whole, halves) = if claims.len() == 1 || due <= BLADES as u128 * ONE_BLADE {
            *owed += due;
            (self.add_parts(claims, due, bounds), 0)
        } else {
            let halves = self.groups.len();
            self.groups.resize(halves + 2, Group::default());
            let (low, high) = halve(claims, due);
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
        claims: &mut [Claim],
        due: u128,
        bounds: &impl Fn(Part) -> Aabb,
    ) -> Aabb {
        let axis = longest_axis(claims);
        claims.sort_unstable_by_key(|claim| order(claim, axis));
        let mut passed = 0;
        for claim in claims.iter() {
            passed += claim.due;
            self.parts.push(claim.part);
            self.ends.push(passed as f64 / due.max(1) as f64);
        }
        claims.iter().map(|claim| bounds(claim.part)).fold(Aabb::EMPTY, Aabb::union)
    }
}

/// Splits `claims` across their longest side, into shares that come near to filling whole chunks.
fn halve(claims: &mut [Claim], due: u128) -> (&mut [Claim], &mut [Claim]) {
    /// Parts differ in area, so a chunk is planned with room to spare.
    const PLANNED: u128 = 58 * ONE_BLADE;
    let (axis, chunks) = (longest_axis(claims), due.div_ceil(PLANNED));
    let split = ((claims.len() as u128 * (chunks / 2) / chunks) as usize).max(1);
    claims.select_nth_unstable_by_key(split, |claim| order(claim, axis));
    claims.split_at_mut(split)
}

fn longest_axis(claims: &[Claim]) -> usize {
    Aabb::of(claims.iter().map(|claim| claim.center)).size().max_position()
}

/// No two claims tie, so the result does not depend on the sorting algorithm.
#[inline]
fn order(claim: &Claim, axis: usize) -> (i32, Part) {
    let bits = claim.center[axis].to_bits().cast_signed();
    (bits ^ (bits >> 31 & i32::MAX), claim.part)
}
