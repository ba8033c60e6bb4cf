//! The push of a ball or a log, which is square to each blade, since it may lie or roll any way.

use glam::Vec3;

use super::{PushTilts, grip};
use crate::grass::blade_lanes::BladeLanes;
use crate::grass::chunk::Chunk;
use crate::grass::lanes::{Lanes, Vector, groups};
use crate::grass::push::Push;

impl PushTilts {
    #[inline(always)]
    pub(super) fn find_round<L: Lanes>(
        &mut self,
        lanes: L,
        push: &Push,
        [span, span_share]: [Vec3; 2],
        radius: f32,
        chunk: &Chunk,
    ) -> bool {
        let (zero, mut most) = (lanes.splat(0.0), lanes.splat(0.0));
        for lane in groups::<L>(chunk.lanes) {
            let blades = chunk.blades(lanes, lane);
            let (offset, passed) = push.nearest_to(lanes, blades.root);
            let nearest = lanes.saturate(offset.dot(lanes.vector(span_share)));
            let offset = offset.minus(lanes.vector(span).times(nearest));
            let offset = beside(lanes, push, &blades, offset, passed);

            let root = blades.frame.along(offset);
            let overlap = lanes.splat(radius) + lanes.min(root + blades.height, zero - root);
            let away = blades.frame.across(offset);
            let distance = lanes.sqrt(away.length_squared());
            let force = push.force(lanes, distance) * grip(lanes, overlap, blades.height);
            most = lanes.max(most, force);

            let path = blades.frame.across(lanes.vector(push.backward));
            self.set(lanes, lane, away.plus(path.times(push.parting(lanes, distance))), force);
        }
        lanes.any_less(zero, most)
    }
}

/// `offset` from the point of the path that is right beside `blades`, if `push` has `passed` that
/// by so many metres. For a blade that leans along the path, the nearest point lies ahead or
/// behind, and its push would work against the forward bias.
#[inline(always)]
fn beside<L: Lanes>(
    lanes: L,
    push: &Push,
    blades: &BladeLanes<L>,
    offset: Vector<L>,
    passed: L::Float,
) -> Vector<L> {
    let (zero, backward) = (lanes.splat(0.0), lanes.vector(push.backward));
    let (away, path) = (blades.frame.across(offset), blades.frame.across(backward));
    let ahead = away.0[0] * path.0[0] + away.0[1] * path.0[1];
    // A path that runs along the blade has no such point.
    let slide = ahead / lanes.max(path.length_squared(), lanes.splat(0.25));
    // The point may lie in the last tick's path, but not where the bender is yet to come.
    let slide = lanes.min(lanes.max(slide, zero - passed), lanes.splat(push.travel));
    offset.minus(backward.times(lanes.if_less(zero, passed, slide, zero)))
}
