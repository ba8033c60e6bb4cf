//! Up to 64 neighbouring blades at rest, laid out so that a plain loop over them runs with SIMD.

use glam::{Vec3, Vec4};

use crate::geometry::Aabb;

/// The blades in a stand, and so in a chunk.
pub(super) const BLADES: usize = 64;

/// A number for each blade.
pub(super) type Row = [f32; BLADES];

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
    pub(super) fn set(&mut self, lane: usize, point: Vec3) {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]] = point.to_array();
    }
}

/// Blades in their lawn's frame. A lane with no height has no blade.
#[derive(Clone, Debug)]
pub(super) struct Stand {
    pub(super) roots: Points,
    /// Unit directions.
    pub(super) ups: Points,
    /// In metres, uncut.
    pub(super) heights: Row,
}

impl Stand {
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
        let most = |row| self.fold(row, Vec4::NEG_INFINITY, Vec4::max).max_element();
        Aabb {
            min: Vec3::new(self.least(x), self.least(y), self.least(z)),
            max: Vec3::new(most(x), most(y), most(z)),
        }
    }

    /// The sum of the directions of its blades.
    pub(super) fn total_up(&self) -> Vec3 {
        let total = |axis: usize| {
            let [a, b, c, d] = self.fold(&self.ups.0[axis], Vec4::ZERO, |a, b| a + b).to_array();
            a + b + c + d
        };
        Vec3::new(total(0), total(1), total(2))
    }

    /// The least of the numbers in `row` that belong to a blade.
    pub(super) fn least(&self, row: &Row) -> f32 {
        self.fold(row, Vec4::INFINITY, Vec4::min).min_element()
    }

    /// Joins the numbers in `row` four at a time, with `neutral` for a lane that has no blade.
    #[inline(always)]
    fn fold(&self, row: &Row, neutral: Vec4, join: impl Fn(Vec4, Vec4) -> Vec4) -> Vec4 {
        let fours = row.as_chunks::<4>().0.iter().zip(self.heights.as_chunks::<4>().0);
        fours.fold(neutral, |all, (&four, &heights)| {
            let stands = Vec4::from_array(heights).cmpgt(Vec4::ZERO);
            join(all, Vec4::select(stands, Vec4::from_array(four), neutral))
        })
    }
}
