//! What a push does to a blade.

use glam::Vec3;

use super::lanes::{Flat, Lanes, Vector};
use super::push::{Body, Push, Slope, TINY};
use super::stalk::Stalk;

/// The share of a blade's length by which a bender must overlap it to push it fully.
const GRIP: f32 = 0.25;

/// Where roots lie to a bender, at the moment when it came nearest to each.
#[derive(Clone, Copy)]
pub(super) struct Approach<L: Lanes> {
    /// From its axis.
    offset: Vector<L>,
    /// For an upright bender, the height over its feet. For a round one, the share of its path
    /// backward at which that was.
    along: L::Float,
    /// The square of the length of `offset`.
    squared: L::Float,
}

impl Push {
    /// How it tilts `stalk`, as a share of the largest tilt.
    #[inline(always)]
    pub(super) fn on<L: Lanes>(&self, lanes: L, stalk: &Stalk<L>) -> Flat<L> {
        self.tilt(lanes, stalk, self.approach(lanes, stalk.root))
    }

    /// What lies behind the start of its path was swept in the last tick, and now only feels the
    /// bender where it is.
    #[inline(always)]
    pub(super) fn approach<L: Lanes>(&self, lanes: L, roots: Vector<L>) -> Approach<L> {
        let (zero, offset) = (lanes.splat(0.0), roots.minus(lanes.vector(self.origin)));
        let share = lanes.max(offset.dot(lanes.vector(self.back_share)), zero);
        let share = lanes.if_positive(share - lanes.splat(1.0), zero, share);
        let offset = offset.minus(lanes.vector(self.back).times(share));
        let (offset, along) = match self.body {
            Body::Upright { axis, .. } => {
                let height = offset.dot(lanes.vector(axis));
                (offset.minus(lanes.vector(axis).times(height)), height)
            }
            Body::Round { span, span_share, .. } => {
                let nearest = lanes.saturate(offset.dot(lanes.vector(span_share)));
                (offset.minus(lanes.vector(span).times(nearest)), share)
            }
        };
        Approach { offset, along, squared: offset.dot(offset) }
    }

    /// Whether it may bend any of those blades. If not, their tilts are exactly zero.
    #[inline(always)]
    pub(super) fn may_reach<L: Lanes>(&self, lanes: L, approach: &Approach<L>) -> bool {
        /// Keeps rounding from deciding.
        const LENIENCE: f32 = 1.01;
        lanes.any_positive(lanes.splat(self.girth * self.girth * LENIENCE) - approach.squared)
    }

    /// The rest of [`on`](Self::on), after its `approach` to the roots of `stalk`.
    #[inline(always)]
    pub(super) fn tilt<L: Lanes>(
        &self,
        lanes: L,
        stalk: &Stalk<L>,
        approach: Approach<L>,
    ) -> Flat<L> {
        let (zero, Approach { offset, along, squared }) = (lanes.splat(0.0), approach);
        let (mut sideways, squared, overlap) = match self.body {
            Body::Upright { axis, low, high, .. } => {
                let tip = along + stalk.stance.along(lanes.vector(axis)) * stalk.height;
                let mut over_feet = lanes.max(along, tip) - lanes.splat(low);
                let mut under_head = lanes.splat(high) - lanes.min(along, tip);
                if let Some(Slope { normal, low, high, .. }) = self.slope {
                    let (cosine, normal) = (lanes.splat(normal.dot(axis)), lanes.vector(normal));
                    let root = offset.dot(normal) + along * cosine;
                    let tip = root + stalk.stance.along(normal) * stalk.height;
                    over_feet = lanes.max(over_feet, tip - lanes.splat(low));
                    under_head = lanes.max(under_head, lanes.splat(high) - root);
                }
                (offset, squared, lanes.min(over_feet, under_head))
            }
            Body::Round { radius, heading, .. } => {
                let offset = self.beside(lanes, stalk, offset, along, heading);
                let root = stalk.stance.along(offset);
                let overlap = lanes.splat(radius) + lanes.min(root + stalk.height, zero - root);
                (offset, stalk.stance.across(offset).length_squared(), overlap)
            }
        };
        let distance = lanes.sqrt(squared);
        let inside_core = lanes.splat(self.core * self.core) - squared;
        // Few blades are in the core, and the rest need not wait for their distance.
        if lanes.any_positive(inside_core) {
            let depth = lanes.if_positive(inside_core, distance - lanes.splat(self.core), zero);
            sideways = sideways.minus(lanes.vector(self.prow).times(depth));
        }
        let away = stalk.stance.across(sideways);
        let length = lanes.max(lanes.sqrt(away.length_squared()), lanes.splat(self.core));
        let grip = stalk.height * lanes.splat(GRIP);
        let gripped = lanes.min(lanes.max(overlap, zero), grip) * lanes.splat(self.strength);
        let gripped = gripped / (lanes.max(grip, lanes.splat(TINY)) * length);
        let within = (lanes.splat(self.reach) - distance) * lanes.splat(self.falloff);
        away.times(smoothstep(lanes, within) * gripped)
    }

    /// `offset` from the point of the path that is right beside `stalk`, if it passed that at this
    /// `share` of `back`, which runs along `heading`. For a blade that leans along the path, the
    /// nearest point lies ahead or behind, and its push would work against the prow.
    #[inline(always)]
    fn beside<L: Lanes>(
        &self,
        lanes: L,
        stalk: &Stalk<L>,
        offset: Vector<L>,
        share: L::Float,
        heading: Vec3,
    ) -> Vector<L> {
        let zero = lanes.splat(0.0);
        let (length, heading) = (lanes.splat(self.back.dot(heading)), lanes.vector(heading));
        let (away, path) = (stalk.stance.across(offset), stalk.stance.across(heading));
        let ahead = away.0[0] * path.0[0] + away.0[1] * path.0[1];
        // A path that runs along the blade has no such point.
        let slide = ahead / lanes.max(path.length_squared(), lanes.splat(0.25));
        // The point may lie in the last tick's path, but not where the bender is yet to come.
        let slide = lanes.min(lanes.max(slide, zero - share * length), length);
        offset.minus(heading.times(lanes.if_positive(share, slide, zero)))
    }
}

/// Rises from 0 to 1 as `share` does, and is level at both ends.
#[inline(always)]
pub(super) fn smoothstep<L: Lanes>(lanes: L, share: L::Float) -> L::Float {
    let share = lanes.saturate(share);
    share * share * (lanes.splat(3.0) - share - share)
}
