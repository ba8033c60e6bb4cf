//! Pressing the chunks that benders and rings touch: the only work that a tick does on blades.

use fearless_simd::{Level, Simd, dispatch};

use super::chunk::{BLADES, Chunk, FULL};
use super::lanes::{Flat, Lanes, Scalar, Wide};
use super::push::Push;
use super::recovery::fade;
use super::ring::Ring;
use super::twice::Twice;

/// A chunk or a run, and one thing that may bend it. Sorted, those of one target lie together, and in
/// an order that does not depend on how they were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Contact(u64);

impl Contact {
    /// `source` counts the pushes, and then on through the rings.
    pub(super) fn new(target: usize, source: usize) -> Self {
        Self((target as u64) << 32 | source as u64)
    }

    pub(super) fn target(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub(super) fn source(self) -> usize {
        self.0 as u32 as usize
    }
}

/// All that presses a lawn in one tick.
pub(super) struct Press<'a> {
    pub(super) pushes: &'a [Push],
    pub(super) rings: &'a [Ring],
    /// For each chunk, the beat at which it was pressed before.
    pub(super) pressed: &'a [i64],
    pub(super) beat: i64,
    /// One over the life of a trail, in beats.
    pub(super) fading: f32,
    pub(super) tallest: f32,
    pub(super) simd: bool,
}

impl Press<'_> {
    /// Presses `chunks`, the first of which has the number `first`, by their sorted `contacts`.
    pub(super) fn run(&self, chunks: &mut [Chunk], first: usize, contacts: &[Contact]) {
        #[cfg(feature = "rayon")]
        if let Some(middle) = Self::halfway(contacts) {
            let split = contacts[middle].target();
            let (low, high) = chunks.split_at_mut(split - first);
            rayon::join(
                || self.run(low, first, &contacts[..middle]),
                || self.run(high, split, &contacts[middle..]),
            );
            return;
        }
        if self.simd {
            dispatch!(Level::new(), simd => self.each_wide(simd, chunks, first, contacts));
        } else {
            self.each(Scalar, chunks, first, contacts);
        }
    }

    /// Where to share `contacts` between two threads, if that is worth it.
    #[cfg(feature = "rayon")]
    fn halfway(contacts: &[Contact]) -> Option<usize> {
        /// Fewer contacts take less time than waking a thread does.
        const WORTH_SHARING: usize = 512;
        if contacts.len() < WORTH_SHARING || rayon::current_num_threads() == 1 {
            return None;
        }
        let chunk = contacts[contacts.len() / 2].target();
        Some(contacts.partition_point(|contact| contact.target() < chunk)).filter(|&at| at > 0)
    }

    /// AVX-512 has the registers for four chains at once, and the others for two.
    #[inline(always)]
    fn each_wide<S: Simd>(
        &self,
        simd: S,
        chunks: &mut [Chunk],
        first: usize,
        contacts: &[Contact],
    ) {
        if const { Wide::<S>::WIDTH == 16 } {
            self.each(Twice(Twice(Wide(simd))), chunks, first, contacts);
        } else {
            self.each(Twice(Wide(simd)), chunks, first, contacts);
        }
    }

    #[inline(always)]
    fn each<L: Lanes>(&self, lanes: L, chunks: &mut [Chunk], first: usize, contacts: &[Contact]) {
        let mut targets = contacts.chunk_by(|a, b| a.target() == b.target()).peekable();
        while let Some(contacts) = targets.next() {
            let index = contacts[0].target();
            let next = targets.peek().map_or(index, |next| next[0].target());
            let waited = self.beat.saturating_sub(self.pressed[index]) as f32;
            // Two short passes spill fewer registers than one long one.
            let groups = (0..BLADES / L::WIDTH).map(|group| group * L::WIDTH);
            let mut trampling = [0; BLADES];
            for lane in groups.clone() {
                chunks[next - first].prefetch(lane..lane + L::WIDTH);
                let push = self.hold(lanes, &mut chunks[index - first], lane, contacts);
                lanes.store_halves(push.times(lanes.splat(FULL)).0, &mut trampling[lane..]);
            }
            for lane in groups {
                let push = Flat(lanes.load_halves(&trampling[lane..]));
                self.remember(lanes, &mut chunks[index - first], lane, push, waited);
            }
        }
    }

    /// Holds the blades from `lane` on aside, and returns the part of that which tramples them.
    #[inline(always)]
    fn hold<L: Lanes>(
        &self,
        lanes: L,
        chunk: &mut Chunk,
        lane: usize,
        contacts: &[Contact],
    ) -> Flat<L> {
        let stalk = chunk.stalk(lanes, lane, self.tallest);
        let (mut trampling, mut gust) = (Flat::zero(lanes), None);
        for contact in contacts {
            if let Some(push) = self.pushes.get(contact.source()) {
                trampling = trampling.plus(push.on(lanes, &stalk));
            } else {
                let ring = &self.rings[contact.source() - self.pushes.len()];
                gust = Some(gust.unwrap_or(Flat::zero(lanes)).plus(ring.on(lanes, &stalk)));
            }
        }
        // One push alone is never past the largest tilt.
        if contacts.len() > 1 {
            trampling = trampling.capped(lanes);
        }
        let held = match gust {
            Some(gust) => trampling.plus(gust).capped(lanes),
            None => trampling,
        };
        lanes.store_halves(held.times(lanes.splat(FULL)).0, &mut chunk.held[lane..]);
        trampling
    }

    /// Ages what the blades remember by `waited` beats, and replaces it where the `new` push, as
    /// it is stored, is harder than what is left of it.
    #[inline(always)]
    fn remember<L: Lanes>(
        &self,
        lanes: L,
        chunk: &mut Chunk,
        lane: usize,
        new: Flat<L>,
        waited: f32,
    ) {
        let (zero, full) = (lanes.splat(0.0), lanes.splat(FULL));
        let [height, age] = lanes.load_halves(&chunk.heights_and_ages[lane..]);
        let age = lanes.min(lanes.max(age + lanes.splat(waited), zero), full);
        let old = Flat::<L>(lanes.load_halves(&chunk.trampled[lane..]));
        let left = old.times(fade(lanes, age * lanes.splat(self.fading)));
        let harder = new.length_squared() - left.length_squared();
        let trampled = [
            lanes.if_positive(harder, new.0[0], old.0[0]),
            lanes.if_positive(harder, new.0[1], old.0[1]),
        ];
        lanes.store_halves(trampled, &mut chunk.trampled[lane..]);
        let age = lanes.if_positive(harder, zero, age);
        lanes.store_halves([height, age], &mut chunk.heights_and_ages[lane..]);
    }
}
