//! Where a bender, a gust or a cut can touch grass, and which patches of it lie there.

use glam::{Vec3, Vec4};

use super::ball::Ball;
use crate::frame::direction::flatten;
use crate::geometry::prefetch;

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

    /// Whether it may hold a root of `ball`.
    pub(super) fn meets(&self, ball: Ball) -> bool {
        self.meets_among(&Balls::new([ball])) != 0
    }

    /// A bit for each of `balls` of which it may hold a root.
    #[inline]
    pub(super) fn meets_among(&self, Balls([low, high]): &Balls) -> u32 {
        self.meets_four(low) | self.meets_four(high) << 4
    }

    #[inline(always)]
    fn meets_four(&self, &[x, y, z, radius]: &[Vec4; 4]) -> u32 {
        let (x, y, z) = (x - self.center.x, y - self.center.y, z - self.center.z);
        let along = |way: Vec3| x * way.x + y * way.y + z * way.z;
        let (height, share) =
            (along(self.axis), along(self.path_share).max(Vec4::ZERO).min(Vec4::ONE));
        let x = x - height * self.axis.x - share * self.path.x;
        let y = y - height * self.axis.y - share * self.path.y;
        let z = z - height * self.axis.z - share * self.path.z;
        let squared = x * x + y * y + z * z;
        let (outer, inner) = (radius + self.radius, (self.hollow - radius).max(Vec4::ZERO));
        let is_beside = squared.cmple(outer * outer) & squared.cmpge(inner * inner);
        (is_beside & height.abs().cmple(radius + self.half_length)).bitmask()
    }
}

/// Up to eight balls, which are tested together. Each four has its x, y, z and radius.
#[derive(Clone, Copy, Debug)]
pub(super) struct Balls([[Vec4; 4]; 2]);

impl Balls {
    pub(super) const MOST: usize = 8;

    pub(super) fn new(balls: impl IntoIterator<Item = Ball>) -> Self {
        let mut fours = [[Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::NEG_INFINITY]; 2];
        for (place, Ball { center, radius }) in (0..Self::MOST).zip(balls) {
            for (row, value) in fours[place / 4].iter_mut().zip(center.extend(radius).to_array()) {
                row[place % 4] = value;
            }
        }
        Self(fours)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self) {
        self.0.iter().for_each(|four| prefetch(&four[0]));
    }
}
