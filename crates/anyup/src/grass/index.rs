//! Finding the chunks that are near something.
//!
//! A tree leads to runs of neighbouring chunks, and a ball round each chunk does the rest. A tree
//! all the way down would be too large to stay in the cache.

use std::ops::Range;

use glam::Vec3;

use super::chunk::Chunk;
use crate::geometry::{Aabb, Bvh};

/// The chunks in a run. It is a power of two, so a run is a compact patch.
const RUN: usize = 16;

/// A ball that holds the roots of a chunk.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ball {
    pub(super) center: Vec3,
    pub(super) radius: f32,
}

impl Ball {
    fn of(chunk: &Chunk) -> Self {
        /// Keeps rounding from hiding the root that is furthest out.
        const LENIENCE: f32 = 1.001;
        let center = chunk.bounds().center();
        let furthest = chunk.roots().map(|root| root.distance_squared(center)).fold(0.0, f32::max);
        Self { center, radius: LENIENCE * furthest.sqrt() }
    }

    #[inline]
    pub(super) fn meets(self, bounds: Aabb) -> bool {
        let nearest = self.center.max(bounds.min).min(bounds.max);
        nearest.distance_squared(self.center) <= self.radius * self.radius
    }
}

/// Where the chunks of a lawn are, in its frame.
#[derive(Clone)]
pub(super) struct Index {
    /// Over the roots of each run.
    pub(super) runs: Bvh,
    pub(super) balls: Vec<Ball>,
}

impl Index {
    pub(super) fn new(chunks: &[Chunk]) -> Self {
        let bounds = |run: &[Chunk]| run.iter().map(Chunk::bounds).fold(Aabb::EMPTY, Aabb::union);
        Self {
            runs: Bvh::new(chunks.chunks(RUN).map(bounds)),
            balls: chunks.iter().map(Ball::of).collect(),
        }
    }

    pub(super) fn chunks_of(&self, run: usize) -> Range<usize> {
        run * RUN..self.balls.len().min((run + 1) * RUN)
    }

    /// Visits each chunk that may have a root in `bounds`.
    pub(super) fn overlapping(&self, bounds: Aabb, mut visit: impl FnMut(usize)) {
        self.runs.overlapping(bounds, |run| {
            self.chunks_of(run)
                .filter(|&chunk| self.balls[chunk].meets(bounds))
                .for_each(&mut visit);
        });
    }

    /// Visits chunks that may have a root within `reach` of `point`. `visit` returns the reach that
    /// is still of interest.
    pub(super) fn nearest(&self, point: Vec3, mut reach: f32, mut visit: impl FnMut(usize) -> f32) {
        self.runs.nearest(point, reach, |run| {
            for chunk in self.chunks_of(run) {
                if self.balls[chunk].center.distance(point) <= reach + self.balls[chunk].radius {
                    reach = visit(chunk);
                }
            }
            reach
        });
    }
}
