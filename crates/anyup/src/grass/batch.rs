//! Up to 64 neighbouring blades at rest, laid out so that a plain loop over them runs with SIMD.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::Vec3;

use crate::geometry::{Aabb, LANES, Vec3x8};

/// The blades in a batch, and so in a chunk.
pub(super) const BLADES: usize = 64;
/// Cells are split at multiples of this many blades, and a tick presses a multiple of it.
pub(super) const STRIDE: usize = 16;

/// A number for each blade.
pub(super) type Row = [f32; BLADES];

/// One `part` of `row`, which is in parts of eight.
#[inline(always)]
pub(super) fn eight<S: Simd>(simd: S, row: &Row, part: usize) -> f32x8<S> {
    row.as_chunks::<LANES>().0[part].simd_into(simd)
}

/// A vector for each blade.
#[derive(Clone, Copy, Debug)]
pub(super) struct Points(pub(super) [Row; 3]);

impl Points {
    pub(super) const ZERO: Self = Self([[0.0; BLADES]; 3]);

    #[inline(always)]
    pub(super) fn from_fn(point: impl Fn(usize) -> Vec3) -> Self {
        let mut points = Self::ZERO;
        for lane in 0..BLADES {
            points.set(lane, point(lane));
        }
        points
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }

    #[inline(always)]
    pub(super) fn eight<S: Simd>(&self, simd: S, part: usize) -> Vec3x8<S> {
        let [x, y, z] = &self.0;
        Vec3x8([eight(simd, x, part), eight(simd, y, part), eight(simd, z, part)])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, point: Vec3) {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]] = point.to_array();
    }
}

/// Up to 64 blades at rest, in their lawn's frame. A lane with no height has no blade.
#[derive(Clone, Debug)]
pub(super) struct BladeBatch {
    pub(super) roots: Points,
    /// Unit directions.
    pub(super) ups: Points,
    /// In metres, uncut.
    pub(super) heights: Row,
}

impl BladeBatch {
    pub(super) const BARE: Self =
        Self { roots: Points::ZERO, ups: Points::ZERO, heights: [0.0; BLADES] };

    #[inline(always)]
    pub(super) fn plant(&mut self, lane: usize, root: Vec3, up: Vec3, height: f32) {
        self.roots.set(lane, root);
        self.ups.set(lane, up);
        self.heights[lane] = height;
    }

    /// The lanes that have a blade.
    pub(super) fn lanes(&self) -> impl Iterator<Item = usize> + Clone {
        (0..BLADES).filter(|&lane| self.heights[lane] > 0.0)
    }

    /// The point that is a `share` of the way up each blade.
    #[inline(always)]
    pub(super) fn points_at(&self, share: f32) -> Points {
        Points::from_fn(
            #[inline(always)]
            |lane| self.roots.get(lane) + self.ups.get(lane) * (self.heights[lane] * share),
        )
    }

    /// The point that is so many `metres` up each blade.
    #[inline(always)]
    pub(super) fn lifted(&self, metres: f32) -> Points {
        Points::from_fn(
            #[inline(always)]
            |lane| self.roots.get(lane) + self.ups.get(lane) * metres,
        )
    }

    #[inline(always)]
    pub(super) fn tallest(&self) -> f32 {
        // Lengths are never negative, so they sort as their bits do, and whole numbers vectorise.
        f32::from_bits(self.heights.iter().fold(0, |most, it| most.max(it.abs().to_bits())))
    }

    /// A box that holds its blades, however they lean.
    pub(super) fn bounds(&self) -> Aabb {
        self.bounds_of(&self.roots).grown(self.tallest())
    }

    /// The box round those of `points` that belong to a blade.
    pub(super) fn bounds_of(&self, Points([x, y, z]): &Points) -> Aabb {
        let [x, y, z] = dispatch!(Level::new(), simd => {
            [self.range(simd, x), self.range(simd, y), self.range(simd, z)]
        });
        Aabb { min: Vec3::new(x[0], y[0], z[0]), max: Vec3::new(x[1], y[1], z[1]) }
    }

    /// The least of the numbers in `row` that belong to a blade.
    pub(super) fn least(&self, row: &Row) -> f32 {
        dispatch!(Level::new(), simd => self.range(simd, row)[0])
    }

    /// The least and the greatest of them.
    #[inline(always)]
    fn range<S: Simd>(&self, simd: S, row: &Row) -> [f32; 2] {
        let mut least = f32x8::splat(simd, f32::INFINITY);
        let mut most = f32x8::splat(simd, f32::NEG_INFINITY);
        let none = (least, most);
        for part in 0..BLADES / LANES {
            let (has_blade, own) =
                (eight(simd, &self.heights, part).simd_gt(0.0), eight(simd, row, part));
            least = least.min(has_blade.select(own, none.0));
            most = most.max(has_blade.select(own, none.1));
        }
        [least.reduce_min(), most.reduce_max()]
    }
}
