//! Four vectors side by side, for SIMD.
//!
//! Each lane goes through just the operations that one `Vec3` would, so the bits are the same with
//! SSE2, with NEON and with neither.

use std::ops::{Mul, Sub};

use glam::{Vec3, Vec4};

/// Four vectors, held as their x's, their y's and their z's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vec3x4([Vec4; 3]);

impl Vec3x4 {
    #[inline]
    pub(crate) fn new([a, b, c, d]: [Vec3; 4]) -> Self {
        Self::from_fn(|axis| Vec4::new(a[axis], b[axis], c[axis], d[axis]))
    }

    #[inline]
    pub(crate) fn splat(vector: Vec3) -> Self {
        Self::from_fn(|axis| Vec4::splat(vector[axis]))
    }

    #[inline(always)]
    fn from_fn(part: impl Fn(usize) -> Vec4) -> Self {
        Self([part(0), part(1), part(2)])
    }

    /// The vector in lane `lane % 4`.
    #[inline]
    pub(crate) fn lane(self, lane: usize) -> Vec3 {
        let part = |axis: usize| self.0[axis].to_array()[lane % 4];
        Vec3::new(part(0), part(1), part(2))
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> Vec4 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline]
    pub(crate) fn cross(self, other: Self) -> Self {
        let ([ax, ay, az], [bx, by, bz]) = (self.0, other.0);
        Self([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::from_fn(|axis| self.0[axis] - other.0[axis])
    }
}

impl Mul<Vec4> for Vec3x4 {
    type Output = Self;

    #[inline]
    fn mul(self, factors: Vec4) -> Self {
        Self::from_fn(|axis| self.0[axis] * factors)
    }
}
