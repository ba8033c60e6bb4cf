//! Finding the place on a route that is nearest to a point.

use glam::Vec3;

use super::Route;
use crate::geometry::{Aabb, Bvh};

/// The boxes of a route's segments. It follows from the points, so it never makes routes differ.
#[derive(Clone, Debug)]
pub(super) struct SegmentTree(Bvh);

impl SegmentTree {
    pub(super) fn new(points: &[Vec3]) -> Self {
        Self(Bvh::new(points.windows(2).map(|ends| Aabb::of([ends[0], ends[1]]))))
    }
}

impl PartialEq for SegmentTree {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The place on a route that a search chose.
#[derive(Clone, Copy)]
pub(crate) struct Match {
    /// Along the route, in metres.
    pub(crate) distance: f32,
    /// How far that place is from the point that was sought, plus any penalty, in metres.
    pub(crate) cost: f32,
}

impl Route {
    /// The distance along it of its nearest point to `point`.
    pub fn nearest(&self, point: Vec3) -> f32 {
        self.nearest_match(point).distance
    }

    /// Like [`nearest`](Self::nearest), and also says how far that is from `point`.
    pub(crate) fn nearest_match(&self, point: Vec3) -> Match {
        self.best_match(point, |_, _| 0.0)
    }

    /// Like [`nearest_match`](Self::nearest_match), but each place counts as further off by a
    /// `penalty` in metres, for its point and direction.
    pub(crate) fn best_match(&self, point: Vec3, penalty: impl Fn(Vec3, Vec3) -> f32) -> Match {
        /// Keeps a box in the search when rounding puts it just beyond a segment that ties.
        const SLACK: f32 = 1.001;
        let (mut best, mut least) = (0.0, f32::INFINITY);
        self.tree.0.nearest(point, f32::INFINITY, |index| {
            let segment = self.segment(index);
            let share = segment.nearest_share(point);
            let (at, direction) = (segment.at(share), segment.span().normalize_or_zero());
            let cost = at.distance(point) + penalty(at, direction);
            let distance = self.distances[index] + share * self.spacing_of(index);
            if cost < least || (cost == least && distance < best) {
                (best, least) = (distance, cost);
            }
            SLACK * least
        });
        Match { distance: best, cost: least }
    }

    /// Like [`nearest`](Self::nearest), but looks only at the segments that reach between the
    /// distances `from` and `to`, and counts on from those without wrapping.
    pub(crate) fn nearest_within(&self, point: Vec3, from: f32, to: f32) -> f32 {
        let (mut index, share) = self.segment_at(from);
        let from = if self.closed { from } else { self.wrap(from) };
        let mut start = from - share * self.spacing_of(index);
        let (mut best, mut least) = (from, f32::INFINITY);
        for _ in 0..self.points.len() {
            let (segment, spacing) = (self.segment(index), self.spacing_of(index));
            let share = segment.nearest_share(point);
            let gap = segment.at(share).distance_squared(point);
            if gap < least {
                (best, least) = (start + share * spacing, gap);
            }
            (start, index) = (start + spacing, (index + 1) % (self.points.len() - 1));
            if start >= to || (index == 0 && !self.closed) {
                break;
            }
        }
        best
    }
}
