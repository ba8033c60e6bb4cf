//! The push of someone who stands, which goes straight out from their axis.

use super::{GRIP, PushTilts, grip};
use crate::grass::chunk::Chunk;
use crate::grass::lanes::{Lanes, Tangent2, groups};
use crate::grass::push::{Heights, Push};

impl PushTilts {
    #[inline(always)]
    pub(super) fn find_upright<L: Lanes>(
        &mut self,
        lanes: L,
        push: &Push,
        heights: Heights,
        chunk: &Chunk,
        next: &Chunk,
    ) -> bool {
        // At first `away` is measured along `backward` and `side`, and `length` is from the axis.
        let (origin, backward) = (lanes.vector(push.origin), lanes.vector(push.backward));
        let side = lanes.vector(push.side);
        let mut least = lanes.splat(f32::INFINITY);
        for lane in groups::<L>(chunk.lanes) {
            next.prefetch_at(0..3, lane);
            let offset = chunk.roots(lanes, lane).minus(origin);
            let away =
                Tangent2::<L>([push.beyond_path(lanes, offset.dot(backward)), offset.dot(side)]);
            away.store(lanes, &mut self.away, lane);
            lanes.store(lanes.sqrt(away.length_squared()), &mut self.length[lane..]);
            least = lanes.min(least, away.length_squared());
        }
        if !lanes.any_less(least, lanes.splat(push.reach * push.reach)) {
            return false;
        }
        if lanes.any_less(least, lanes.splat(push.core * push.core)) {
            for lane in groups::<L>(chunk.lanes) {
                let parting = push.parting(lanes, lanes.load(&self.length[lane..]));
                lanes.store(lanes.load(&self.away[0][lane..]) + parting, &mut self.away[0][lane..]);
            }
        }
        for lane in groups::<L>(chunk.lanes) {
            next.prefetch_at(3..5, lane);
            let Tangent2([behind, beside]) = Tangent2::load(lanes, &self.away, lane);
            let away = backward.times(behind).plus(side.times(beside));
            let force = push.force(lanes, lanes.load(&self.length[lane..]));
            self.set(lanes, lane, chunk.blades(lanes, lane).frame.across(away), force);
        }
        if !grips_all(push, push.slope.map_or(heights, |slope| slope.heights), chunk) {
            self.loosen(lanes, push, heights, chunk);
        }
        true
    }

    /// Lessens the force on blades that hardly reach between the bender's feet and its head.
    #[inline(always)]
    fn loosen<L: Lanes>(&mut self, lanes: L, push: &Push, heights: Heights, chunk: &Chunk) {
        for lane in groups::<L>(chunk.lanes) {
            let (blades, axis) = (chunk.blades(lanes, lane), lanes.vector(heights.axis));
            let (offset, _) = push.nearest_to(lanes, blades.root);
            let root = offset.dot(axis);
            let tip = root + blades.frame.along(axis) * blades.height;
            let mut over_feet = lanes.max(root, tip) - lanes.splat(heights.low);
            let mut under_head = lanes.splat(heights.high) - lanes.min(root, tip);
            if let Some(slope) = push.slope {
                let normal = lanes.vector(slope.heights.axis);
                let root = offset.dot(normal);
                let tip = root + blades.frame.along(normal) * blades.height;
                over_feet = lanes.max(over_feet, tip - lanes.splat(slope.heights.low));
                under_head = lanes.max(under_head, lanes.splat(slope.heights.high) - root);
            }
            let grip = grip(lanes, lanes.min(over_feet, under_head), blades.height);
            lanes.store(lanes.load(&self.force[lane..]) * grip, &mut self.force[lane..]);
        }
    }
}

/// Whether `push` surely has a full grip on every blade of `chunk`, as on most ground.
#[inline(always)]
fn grips_all(push: &Push, Heights { axis, low, high }: Heights, chunk: &Chunk) -> bool {
    let slab = &chunk.slab;
    let (middle, rise) = ((slab.center - push.origin).dot(axis), push.back.dot(axis));
    let room = (middle - rise.max(0.0) - low).min(high + rise.min(0.0) - middle);
    // The half of a blade that is past its middle gives all the overlap, unless it leans far.
    let least_cosine = axis.dot(slab.normal) - slab.splay;
    slab.is_within(room - chunk.tallest * (GRIP - 0.5 * least_cosine).max(0.0), axis)
}
