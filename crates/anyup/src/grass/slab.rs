//! Where the blades of a chunk stand, in a few numbers that often answer for all of them.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, mask32x8};
use glam::Vec3;

use super::batch::{BLADES, BladeBatch, eight};
use crate::geometry::{LANES, Vec3x8};

/// A flat cylinder that holds the middles of some blades.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slab {
    pub(super) center: Vec3,
    /// The mean direction of the blades, of unit length or zero.
    pub(super) normal: Vec3,
    pub(super) radius: f32,
    pub(super) half_depth: f32,
    /// The direction of no blade is further than this from `normal`.
    pub(super) splay: f32,
}

impl Slab {
    pub(super) fn of(batch: &BladeBatch) -> Self {
        dispatch!(Level::new(), simd => Self::measure(simd, batch))
    }

    #[inline(always)]
    fn measure<S: Simd>(simd: S, batch: &BladeBatch) -> Self {
        let (zero, nothing) = (f32x8::splat(simd, 0.0), Vec3x8::splat(simd, Vec3::ZERO));
        let (mut middles, mut ups, mut count) = (nothing, nothing, 0);
        for part in 0..BLADES / LANES {
            let Eight { has_blade, middle, up } = Eight::of(simd, batch, part);
            middles = middles + Vec3x8::select(has_blade, middle, nothing);
            ups = ups + Vec3x8::select(has_blade, up, nothing);
            count += has_blade.to_bitmask().count_ones();
        }
        if count == 0 {
            return Self { radius: -1.0, ..Self::default() };
        }
        let (center, normal) = (total(middles) / count as f32, total(ups).normalize_or_zero());
        let (centers, normals) = (Vec3x8::splat(simd, center), Vec3x8::splat(simd, normal));
        let (mut radius, mut half_depth, mut splay) = (zero, zero, zero);
        for part in 0..BLADES / LANES {
            let Eight { has_blade, middle, up } = Eight::of(simd, batch, part);
            let (offset, lean) = (middle - centers, up - normals);
            let height = offset.dot(normals);
            let outward = offset - normals * height;
            radius = radius.max(has_blade.select(outward.dot(outward), zero));
            half_depth = half_depth.max(has_blade.select(height.abs(), zero));
            splay = splay.max(has_blade.select(lean.dot(lean), zero));
        }
        Self {
            center,
            normal,
            radius: radius.reduce_max().sqrt(),
            half_depth: half_depth.reduce_max(),
            splay: splay.reduce_max().sqrt(),
        }
    }

    /// Whether it holds no blade.
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.radius < 0.0
    }

    /// Whether all of it is less than `height` metres from its centre along `up`, which is of unit
    /// length or zero.
    #[inline(always)]
    pub(super) fn is_within(&self, height: f32, up: Vec3) -> bool {
        let (clearance, cosine) = (height - self.half_depth, up.dot(self.normal));
        clearance * clearance.abs() > self.radius * self.radius * (1.0 - cosine * cosine).abs()
    }
}

/// Eight lanes of a batch.
struct Eight<S: Simd> {
    /// Those that have a blade.
    has_blade: mask32x8<S>,
    middle: Vec3x8<S>,
    up: Vec3x8<S>,
}

impl<S: Simd> Eight<S> {
    #[inline(always)]
    fn of(simd: S, batch: &BladeBatch, part: usize) -> Self {
        let (height, up) = (eight(simd, &batch.heights, part), batch.ups.eight(simd, part));
        let middle = batch.roots.eight(simd, part) + up * (height * 0.5);
        Self { has_blade: height.simd_gt(0.0), middle, up }
    }
}

/// The sum of eight vectors, in the same order on every platform.
#[inline(always)]
fn total<S: Simd>(vectors: Vec3x8<S>) -> Vec3 {
    #[inline(always)]
    fn sum([a, b, c, d, e, f, g, h]: [f32; LANES]) -> f32 {
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
    let [x, y, z] = vectors.to_arrays();
    Vec3::new(sum(x), sum(y), sum(z))
}
