//! Eight vectors side by side, in the widest registers that the processor has.
//!
//! Operations are neither fused nor reordered, so every instruction set gives the same bits. All of
//! it is inlined into the caller, which is where the instruction set is switched on.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, mask32x8};
use glam::Vec3;

/// How many boxes or triangles are tested at once.
pub(crate) const LANES: usize = 8;

/// Does `work`, with all that is inlined into it compiled for AVX2 or AVX-512 where there is that.
#[inline(always)]
pub(crate) fn with_best_simd<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(Level::new(), _simd => work())
}

/// Eight vectors, held as their x's, their y's and their z's.
#[derive(Clone, Copy)]
pub(crate) struct Vec3x8<S: Simd>(pub(crate) [f32x8<S>; 3]);

impl<S: Simd> Vec3x8<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, Vec3 { x, y, z }: Vec3) -> Self {
        Self([f32x8::splat(simd, x), f32x8::splat(simd, y), f32x8::splat(simd, z)])
    }

    #[inline(always)]
    pub(crate) fn load(simd: S, &[x, y, z]: &[[f32; LANES]; 3]) -> Self {
        Self([x.simd_into(simd), y.simd_into(simd), z.simd_into(simd)])
    }

    #[inline(always)]
    pub(crate) fn to_arrays(self) -> [[f32; LANES]; 3] {
        [*self.0[0], *self.0[1], *self.0[2]]
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> f32x8<S> {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Self {
        let ([ax, ay, az], [bx, by, bz]) = (self.0, other.0);
        Self([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    }

    /// One over its length, which is finite for a zero too.
    #[inline(always)]
    pub(crate) fn length_recip(self) -> f32x8<S> {
        self.dot(self).max(f32::MIN_POSITIVE).sqrt().recip()
    }

    #[inline(always)]
    pub(crate) fn normalize_or_zero(self) -> Self {
        self * self.length_recip()
    }

    #[inline(always)]
    pub(crate) fn abs(self) -> Self {
        Self([self.0[0].abs(), self.0[1].abs(), self.0[2].abs()])
    }

    /// The lanes in which no part of it is greater than that of `other`.
    #[inline(always)]
    pub(crate) fn is_at_most(self, other: Self) -> mask32x8<S> {
        let ([ax, ay, az], [bx, by, bz]) = (self.0, other.0);
        ax.simd_le(bx) & ay.simd_le(by) & az.simd_le(bz)
    }

    /// `yes` in the lanes of `mask`, and `no` in the others.
    #[inline(always)]
    pub(crate) fn select(mask: mask32x8<S>, yes: Self, no: Self) -> Self {
        let ([ax, ay, az], [bx, by, bz]) = (yes.0, no.0);
        Self([mask.select(ax, bx), mask.select(ay, by), mask.select(az, bz)])
    }
}

impl<S: Simd> Add for Vec3x8<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }
}

impl<S: Simd> Sub for Vec3x8<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]])
    }
}

impl<S: Simd> Mul<f32x8<S>> for Vec3x8<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factors: f32x8<S>) -> Self {
        Self([self.0[0] * factors, self.0[1] * factors, self.0[2] * factors])
    }
}

/// Some of the lanes, one to a bit. It yields them from the lowest up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LaneSet(pub(crate) u32);

impl LaneSet {
    pub(crate) const NONE: Self = Self(0);

    /// The first `count` lanes.
    #[inline(always)]
    pub(crate) fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    /// Those of its lanes that are in `mask`.
    #[inline(always)]
    pub(crate) fn and<S: Simd>(self, mask: mask32x8<S>) -> Self {
        Self(self.0 & mask.to_bitmask() as u32)
    }

    #[inline(always)]
    pub(crate) fn has(self, lane: usize) -> bool {
        self.0 >> lane & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, is_in: bool) {
        self.0 = self.0 & !(1 << lane) | u32::from(is_in) << lane;
    }

    #[inline(always)]
    pub(crate) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Takes out the lane whose cost is least.
    #[inline(always)]
    pub(crate) fn take_least(&mut self, costs: &[f32; LANES]) -> Option<usize> {
        let mut others = *self;
        let first = others.next()?;
        let least =
            others.fold(first, |best, lane| if costs[lane] < costs[best] { lane } else { best });
        self.set(least, false);
        Some(least)
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lane = self.0.trailing_zeros() as usize % LANES;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}
