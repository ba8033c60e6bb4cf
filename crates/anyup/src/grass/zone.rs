//! Where a bender, a gust or a cut can touch grass, and which patches of it lie there.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::Vec3;

use super::ball::Ball;
use crate::frame::direction::flatten;
use crate::geometry::{Capsule, LANES, LaneSet, Vec3x8, prefetch};

/// Holds every root that one thing can touch: a ball or a cylinder, swept along a path.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Zone {
    center: Vec3,
    radius: f32,
    /// Nothing is touched that is nearer than this to the centre.
    hollow: f32,
    /// A cylinder's unit axis. It is zero for a ball.
    axis: Vec3,
    half_length: f32,
    /// The part of the path that is square to `axis`.
    path: Vec3,
    /// Dotted with an offset from the centre, gives the nearest share of `path`.
    path_share: Vec3,
}

impl Zone {
    pub(super) fn ball(center: Vec3, radius: f32) -> Self {
        Self { center, radius, ..Self::default() }
    }

    /// A ball with a `hollow` of that radius.
    pub(super) fn shell(center: Vec3, radius: f32, hollow: f32) -> Self {
        Self { hollow, ..Self::ball(center, radius) }
    }

    /// A cylinder from `low` to `high` metres along the unit `axis`, or a ball if that is zero,
    /// which moves from `origin` by `travel`.
    #[inline]
    pub(super) fn swept(
        origin: Vec3,
        axis: Vec3,
        [low, high]: [f32; 2],
        radius: f32,
        travel: Vec3,
    ) -> Self {
        let (rise, path) = (travel.dot(axis), flatten(travel, axis));
        Self {
            center: origin + axis * (0.5 * (low + high + rise)),
            radius,
            hollow: 0.0,
            axis,
            half_length: 0.5 * (high - low + rise.abs()),
            path,
            path_share: path / path.length_squared().max(1e-12),
        }
    }

    /// About how much ground it covers, in m².
    pub(super) fn area(&self) -> f32 {
        2.0 * self.radius * (2.0 * self.radius + self.path.length())
    }

    /// A capsule that holds it.
    pub(super) fn hull(&self) -> Capsule {
        let (middle, half) = (self.center + 0.5 * self.path, self.axis * self.half_length);
        Capsule::new(middle - half, middle + half, self.radius + 0.5 * self.path.length())
    }

    /// Whether it may hold a root of `ball`.
    pub(super) fn meets(&self, ball: Ball) -> bool {
        self.meets_among(&Balls::new([ball])).has(0)
    }

    /// Those of `balls` of which it may hold a root.
    #[inline]
    pub(super) fn meets_among(&self, balls: &Balls) -> LaneSet {
        dispatch!(Level::new(), simd => self.meets_eight(simd, balls))
    }

    /// Those parts of a branch, which has these `balls`, of which it may hold a root.
    #[inline]
    pub(super) fn meets_parts(&self, balls: &[Balls]) -> Parts {
        dispatch!(Level::new(), simd => {
            let mut parts = 0;
            for balls in balls.iter().rev() {
                parts = parts << Balls::MOST | self.meets_eight(simd, balls).0;
            }
            Parts(parts)
        })
    }

    #[inline(always)]
    fn meets_eight<S: Simd>(&self, simd: S, balls: &Balls) -> LaneSet {
        let offset = Vec3x8::load(simd, &balls.centers) - Vec3x8::splat(simd, self.center);
        let (axis, path) = (Vec3x8::splat(simd, self.axis), Vec3x8::splat(simd, self.path));
        let share = offset.dot(Vec3x8::splat(simd, self.path_share)).max(0.0).min(1.0);
        let (height, radius): (_, f32x8<S>) = (offset.dot(axis), balls.radii.simd_into(simd));
        let outward = offset - axis * height - path * share;
        let (outer, inner) = (radius + self.radius, (-radius + self.hollow).max(0.0));
        let squared = outward.dot(outward);
        let is_beside = squared.simd_le(outer * outer) & squared.simd_ge(inner * inner);
        LaneSet::first(LANES).and(is_beside & height.abs().simd_le(radius + self.half_length))
    }
}

/// Some of the parts of a branch, one to a bit. It yields their places from the lowest up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Parts(pub(super) u32);

impl Parts {
    pub(super) const MOST: usize = u32::BITS as usize;
    pub(super) const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) fn has(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }
}

impl Iterator for Parts {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(place)
    }
}

/// Up to eight balls, which are tested together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Balls {
    centers: [[f32; LANES]; 3],
    radii: [f32; LANES],
}

impl Balls {
    pub(super) const MOST: usize = LANES;

    pub(super) fn new(balls: impl IntoIterator<Item = Ball>) -> Self {
        let (mut centers, mut radii) = ([[0.0; LANES]; 3], [f32::NEG_INFINITY; LANES]);
        for (place, Ball { center, radius }) in (0..Self::MOST).zip(balls) {
            [centers[0][place], centers[1][place], centers[2][place]] = center.to_array();
            radii[place] = radius;
        }
        Self { centers, radii }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self) {
        prefetch(&self.centers[0][0]);
        prefetch(&self.radii[0]);
    }
}
