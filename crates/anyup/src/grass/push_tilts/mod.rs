//! What one push does to the blades of one chunk.
//!
//! It is worked out in short passes over the chunk. Each keeps its numbers in registers, and those
//! for rare cases are left out for a whole chunk at a time.

mod round;
mod upright;

use super::batch::{BLADES, Row};
use super::chunk::Chunk;
use super::lanes::{Lanes, Tangent2, Vector, groups};
use super::push::{Push, PushShape, TINY};

/// The share of a blade's length by which a bender must overlap it to push it fully.
const GRIP: f32 = 0.25;

/// Which way, and how hard, each blade is pushed.
#[repr(C, align(64))]
pub(super) struct PushTilts {
    /// From the bender to the blade, in the plane square to that.
    away: [Row; 2],
    /// The length of `away`, or the core of the push if that is more.
    length: Row,
    /// As a share of the largest tilt.
    force: Row,
}

impl PushTilts {
    pub(super) const NONE: Self =
        Self { away: [[0.0; BLADES]; 2], length: [1.0; BLADES], force: [0.0; BLADES] };

    /// Works out what `push` does to `chunk`, and says whether that may be anything. Meanwhile it
    /// has the `next` chunk fetched from memory.
    #[inline(always)]
    pub(super) fn find<L: Lanes>(
        &mut self,
        lanes: L,
        push: &Push,
        chunk: &Chunk,
        next: &Chunk,
    ) -> bool {
        let reaches = match push.body {
            PushShape::Upright { heights, .. } => {
                self.find_upright(lanes, push, heights, chunk, next)
            }
            PushShape::Round { span, span_share, radius } => {
                next.prefetch_rows(0..5);
                self.find_round(lanes, push, [span, span_share], radius, chunk)
            }
        };
        if reaches {
            for lane in groups::<L>(chunk.lanes) {
                next.prefetch_at(5..7, lane);
                let squared = Tangent2::load(lanes, &self.away, lane).length_squared();
                let length = lanes.sqrt(lanes.max(squared, lanes.splat(push.core * push.core)));
                lanes.store(length, &mut self.length[lane..]);
            }
        } else {
            next.prefetch_rows(3..7);
        }
        reaches
    }

    /// Spares the blades where `visibility` is 0.
    pub(super) fn shield(&mut self, visibility: &Row) {
        self.force.iter_mut().zip(visibility).for_each(|(force, seen)| *force *= seen);
    }

    /// The tilts from `lane` on, where the largest has the length `full`.
    #[inline(always)]
    pub(super) fn tilt<L: Lanes>(&self, lanes: L, lane: usize, full: f32) -> Tangent2<L> {
        let force = lanes.load(&self.force[lane..]) * lanes.splat(full);
        Tangent2::load(lanes, &self.away, lane).times(force / lanes.load(&self.length[lane..]))
    }

    #[inline(always)]
    fn set<L: Lanes>(&mut self, lanes: L, lane: usize, away: Tangent2<L>, force: L::Float) {
        away.store(lanes, &mut self.away, lane);
        lanes.store(force, &mut self.force[lane..]);
    }
}

impl Push {
    /// The offset of `roots` from its origin when that came nearest to each, and how many metres
    /// backward along its path that was.
    #[inline(always)]
    fn nearest_to<L: Lanes>(&self, lanes: L, roots: Vector<L>) -> (Vector<L>, L::Float) {
        let offset = roots.minus(lanes.vector(self.origin));
        let behind = offset.dot(lanes.vector(self.backward));
        let passed = behind - self.beyond_path(lanes, behind);
        (offset.minus(lanes.vector(self.back / self.travel.max(TINY)).times(passed)), passed)
    }

    /// `behind`, in metres along `backward`, or zero where its path went by. What lies behind the
    /// start of its path was swept in the last tick, and now only feels the bender where it is.
    #[inline(always)]
    fn beyond_path<L: Lanes>(&self, lanes: L, behind: L::Float) -> L::Float {
        lanes.if_less(lanes.splat(self.travel), behind, behind, lanes.min(behind, lanes.splat(0.0)))
    }

    /// How far along `backward` the forward bias moves a blade that is at `distance` from the axis.
    #[inline(always)]
    fn parting<L: Lanes>(&self, lanes: L, distance: L::Float) -> L::Float {
        lanes.min(distance - lanes.splat(self.core), lanes.splat(0.0))
            * lanes.splat(self.forward_bias)
    }

    /// Its force at `distance` from its axis.
    #[inline(always)]
    fn force<L: Lanes>(&self, lanes: L, distance: L::Float) -> L::Float {
        let within = (lanes.splat(self.reach) - distance) * lanes.splat(self.falloff);
        smoothstep(lanes, within, self.strength)
    }
}

/// The share of a push that is felt by blades of this `height`, which a bender overlaps so far.
#[inline(always)]
fn grip<L: Lanes>(lanes: L, overlap: L::Float, height: L::Float) -> L::Float {
    let full = height * lanes.splat(GRIP);
    lanes.min(lanes.max(overlap, lanes.splat(0.0)), full) / lanes.max(full, lanes.splat(TINY))
}

/// Rises from 0 to `top` as `share` does to 1, and is level at both ends.
#[inline(always)]
pub(super) fn smoothstep<L: Lanes>(lanes: L, share: L::Float, top: f32) -> L::Float {
    let share = lanes.saturate(share);
    share * share * (lanes.splat(3.0 * top) - share * lanes.splat(2.0 * top))
}
