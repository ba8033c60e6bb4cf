//! Maps from the unit square to a triangle or a capsule, which keep areas in proportion.
//!
//! So any rectangle of the square is owed its share of the blades, and can be sown by itself. The
//! sums are in `f64`, which tells blades apart on a planet, and use only operations that round
//! alike everywhere.

mod flat;
mod round;

pub(super) use flat::FlatChart;
pub(super) use round::RoundChart;

use glam::DVec2;

use crate::grass::ball::Ball;

/// A rectangle of the unit square.
#[derive(Clone, Copy, Debug)]
pub(in crate::grass) struct Patch {
    pub(super) min: DVec2,
    pub(super) max: DVec2,
}

impl Patch {
    pub(super) const WHOLE: Self = Self { min: DVec2::ZERO, max: DVec2::ONE };

    /// The point that is these `shares` of the way across it.
    #[inline(always)]
    pub(super) fn at(self, shares: DVec2) -> DVec2 {
        self.min + (self.max - self.min) * shares
    }

    /// Its two parts, if it is split at a `share` of the way along `axis`.
    fn split(self, axis: usize, share: f64) -> [Self; 2] {
        let (mut low, mut high) = (self, self);
        low.max[axis] = self.at(DVec2::splat(share))[axis];
        high.min[axis] = low.max[axis];
        [low, high]
    }
}

/// Either kind of chart.
#[derive(Clone, Copy, Debug)]
pub(super) enum Chart {
    Flat(FlatChart),
    Round(RoundChart),
}

impl Chart {
    /// Two compact parts of `patch` with their balls. The first has this `share` of its area.
    pub(super) fn split(&self, patch: Patch, share: f64) -> [(Patch, Ball); 2] {
        match self {
            Self::Flat(chart) => chart.split(patch, share),
            Self::Round(chart) => {
                let size = chart.size(patch);
                let [low, high] = patch.split(usize::from(size.y > size.x), share);
                [(low, chart.ball(low)), (high, chart.ball(high))]
            }
        }
    }

    pub(super) fn ball(&self, patch: Patch) -> Ball {
        match self {
            Self::Flat(chart) => chart.ball(chart.circle(patch)),
            Self::Round(chart) => chart.ball(patch),
        }
    }
}
