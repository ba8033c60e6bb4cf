//! The searches for the nearest item, from a point or along a ray.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::Vec3;

use super::super::LENIENCE;
use super::{Boxes, ITEM, PackedBvh};
use crate::geometry::{LaneSet, Ray, Vec3x8};

/// What orders the boxes of a search.
trait Measure {
    /// The cost of each of the `boxes` of a node at `origin`, and the lanes that have one.
    fn costs<S: Simd>(&self, simd: S, origin: Vec3, boxes: Boxes<S>) -> (f32x8<S>, LaneSet);
}

/// The squared distance from a point.
struct FromPoint(Vec3);

impl Measure for FromPoint {
    #[inline(always)]
    fn costs<S: Simd>(&self, simd: S, origin: Vec3, boxes: Boxes<S>) -> (f32x8<S>, LaneSet) {
        let offsets = boxes.centers + Vec3x8::splat(simd, origin - self.0);
        let Vec3x8([x, y, z]) = offsets.abs() - boxes.half_sizes;
        let outside = Vec3x8([x.max(0.0), y.max(0.0), z.max(0.0)]);
        (outside.dot(outside), boxes.lanes)
    }
}

/// The distance at which a ray enters.
struct AlongRay {
    origin: Vec3,
    pace: Vec3,
    rounding: f32,
}

impl Measure for AlongRay {
    #[inline(always)]
    fn costs<S: Simd>(&self, simd: S, origin: Vec3, boxes: Boxes<S>) -> (f32x8<S>, LaneSet) {
        let offsets = boxes.centers + Vec3x8::splat(simd, origin - self.origin);
        let (mut enter, mut leave) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, f32::INFINITY));
        for axis in 0..3 {
            let middle = offsets.0[axis] * self.pace[axis];
            let half = (boxes.half_sizes.0[axis] + self.rounding) * self.pace[axis].abs();
            (enter, leave) = (enter.max(middle - half), leave.min(middle + half));
        }
        (enter, boxes.lanes.and((enter * LENIENCE).simd_le(leave)))
    }
}

impl PackedBvh {
    /// Visits items within `reach` of `point`, near ones first. `visit` returns the reach that is
    /// still of interest.
    #[inline]
    pub(crate) fn nearest(&self, point: Vec3, reach: f32, mut visit: impl FnMut(usize) -> f32) {
        self.search(reach * reach, &FromPoint(point), &mut |item| {
            let reach = visit(item).max(0.0);
            reach * reach
        });
    }

    /// Visits items whose box `ray` may meet, near ones first. `visit` returns the length that is
    /// still of interest.
    #[inline]
    pub(crate) fn along(&self, ray: Ray, mut visit: impl FnMut(usize) -> f32) {
        let measure = AlongRay {
            origin: ray.origin,
            pace: ray.inverse_direction(),
            rounding: ray.rounding(),
        };
        self.search(ray.length, &measure, &mut visit);
    }

    fn search(&self, limit: f32, measure: &impl Measure, visit: &mut dyn FnMut(usize) -> f32) {
        if let Some(root) = self.root() {
            // A cost that has overflowed is beyond any limit.
            let limit = if limit > f32::MAX { f32::MAX } else { limit };
            dispatch!(Level::new(), simd => self.search_below(simd, root, limit, measure, visit));
        }
    }

    /// Descends in order of cost, leaving out what costs more than `limit`. Returns the new limit.
    fn search_below<S: Simd>(
        &self,
        simd: S,
        node: u32,
        mut limit: f32,
        measure: &impl Measure,
        visit: &mut dyn FnMut(usize) -> f32,
    ) -> f32 {
        simd.vectorize(
            #[inline(always)]
            move || {
                let node = &self.nodes[node as usize];
                let (costs, mut lanes) = measure.costs(simd, node.origin, node.boxes(simd));
                let costs = costs * LENIENCE;
                loop {
                    lanes = lanes.and(costs.simd_le(limit));
                    limit = match lanes.take_least(&costs).map(|lane| node.children[lane]) {
                        None => return limit,
                        Some(child) if child & ITEM != 0 => {
                            limit.min(visit((child ^ ITEM) as usize))
                        }
                        Some(child) => self.search_below(simd, child, limit, measure, visit),
                    };
                }
            },
        )
    }
}
