//! Pressing the chunks that benders and waves touch: the only work that a tick does on blades.

use fearless_simd::{Level, Simd, dispatch};

use super::cache::PAGE;
use super::chunk::{Chunk, FULL};
use super::gust::Wave;
use super::lanes::{Flat, Lanes, Scalar, Wide};
use super::push::Push;
use super::recovery::fade;
use super::stand::{BLADES, Row};
use super::twice::Twice;

/// A chunk, and one thing that may bend it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// Where the chunk is in the cache.
    pub(super) slot: u32,
    /// Counts the pushes, and then on through the waves.
    pub(super) source: u32,
    /// Which of the tick's veils says what blades are shielded. Past their end, none is.
    pub(super) veil: u32,
}

impl Contact {
    /// Sorted by this, those of one chunk lie together, in the order of their sources.
    #[inline]
    pub(super) fn order(&self) -> u64 {
        u64::from(self.slot) << 32 | u64::from(self.source)
    }

    #[inline]
    fn target(self) -> usize {
        self.slot as usize
    }
}

/// All that presses a lawn in one tick.
pub(super) struct Press<'a> {
    pub(super) pushes: &'a [Push],
    pub(super) waves: &'a [Wave],
    /// For each blade of a chunk, 0 if it is shielded and otherwise 1.
    pub(super) veils: &'a [Row],
    pub(super) beat: i64,
    /// One over the life of a trail, in beats.
    pub(super) fading: f32,
    pub(super) simd: bool,
}

impl Press<'_> {
    /// Presses the chunks in `pages` by their sorted `contacts`. Returns a checksum of the
    /// trampling, which does not depend on where the chunks are kept.
    pub(super) fn run(&self, pages: &mut [Vec<Chunk>], first: usize, contacts: &[Contact]) -> u64 {
        match pages {
            _ if contacts.is_empty() => 0,
            [page] => self.run_page(page, first, contacts),
            _ => {
                let (low, high) = pages.split_at_mut(pages.len() / 2);
                let split = first + low.len() * PAGE;
                let (early, late) =
                    contacts.split_at(contacts.partition_point(|it| it.target() < split));
                both(contacts.len(), || self.run(low, first, early), || self.run(high, split, late))
            }
        }
    }

    fn run_page(&self, chunks: &mut [Chunk], first: usize, contacts: &[Contact]) -> u64 {
        let split = contacts[contacts.len() / 2].target();
        if is_worth_sharing(contacts.len()) && contacts[0].target() < split {
            let (low, high) = chunks.split_at_mut(split - first);
            let (early, late) =
                contacts.split_at(contacts.partition_point(|it| it.target() < split));
            let work = contacts.len();
            both(work, || self.run_page(low, first, early), || self.run_page(high, split, late))
        } else if self.simd {
            dispatch!(Level::new(), simd => self.each_wide(simd, chunks, first, contacts))
        } else {
            self.each(Scalar, chunks, first, contacts)
        }
    }

    /// AVX-512 has the registers for four chains at once, and the others for two.
    #[inline(always)]
    fn each_wide<S: Simd>(
        &self,
        simd: S,
        chunks: &mut [Chunk],
        first: usize,
        contacts: &[Contact],
    ) -> u64 {
        if const { Wide::<S>::WIDTH == 16 } {
            self.each(Twice(Twice(Wide(simd))), chunks, first, contacts)
        } else {
            self.each(Twice(Wide(simd)), chunks, first, contacts)
        }
    }

    #[inline(always)]
    fn each<L: Lanes>(
        &self,
        lanes: L,
        chunks: &mut [Chunk],
        first: usize,
        contacts: &[Contact],
    ) -> u64 {
        let mut checksum = 0_u64;
        let mut targets = contacts.chunk_by(|a, b| a.target() == b.target()).peekable();
        while let Some(contacts) = targets.next() {
            let index = contacts[0].target();
            let next = targets.peek().map_or(index, |next| next[0].target());
            // Two short passes spill fewer registers than one long one.
            let groups = (0..BLADES / L::WIDTH).map(|group| group * L::WIDTH);
            let mut trampling = [0; BLADES];
            for lane in groups.clone() {
                chunks[next - first].prefetch(lane..lane + L::WIDTH);
                let push = self.hold(lanes, &mut chunks[index - first], lane, contacts);
                lanes.store_halves(push.times(lanes.splat(FULL)).0, &mut trampling[lane..]);
            }
            let chunk = &mut chunks[index - first];
            let waited = self.beat.saturating_sub(chunk.pressed) as f32;
            for lane in groups {
                let push = Flat(lanes.load_halves(&trampling[lane..]));
                self.remember(lanes, chunk, lane, push, waited);
            }
            chunk.pressed = self.beat;
            let sum = trampling.iter().fold(0_u32, |sum, it| sum.wrapping_add(it.cast_unsigned()));
            checksum = checksum.wrapping_add(u64::from(sum).wrapping_mul(chunk.first << 1 | 1));
        }
        checksum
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
        let stalk = chunk.stalk(lanes, lane);
        let (mut trampling, mut pushes, mut gust) = (Flat::zero(lanes), 0, None);
        for contact in contacts {
            let (source, veil) = (contact.source as usize, self.veils.get(contact.veil as usize));
            if let Some(push) = self.pushes.get(source) {
                trampling = trampling.plus(veiled(lanes, push.on(lanes, &stalk), veil, lane));
            } else {
                let wave = self.waves[source - self.pushes.len()].on(lanes, &stalk);
                gust =
                    Some(gust.unwrap_or(Flat::zero(lanes)).plus(veiled(lanes, wave, veil, lane)));
            }
            pushes += usize::from(source < self.pushes.len());
        }
        // One push alone is never past the largest tilt.
        if pushes > 1 {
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

#[inline(always)]
fn veiled<L: Lanes>(lanes: L, tilt: Flat<L>, veil: Option<&Row>, lane: usize) -> Flat<L> {
    match veil {
        Some(veil) => tilt.times(lanes.load(&veil[lane..])),
        None => tilt,
    }
}

/// Whether this many `contacts` take longer than waking a thread does.
#[cfg(feature = "rayon")]
fn is_worth_sharing(contacts: usize) -> bool {
    contacts >= 512 && rayon::current_num_threads() > 1
}

#[cfg(not(feature = "rayon"))]
fn is_worth_sharing(_contacts: usize) -> bool {
    false
}

/// The sum of two checksums, which take this many `contacts` together.
fn both(contacts: usize, a: impl FnOnce() -> u64 + Send, b: impl FnOnce() -> u64 + Send) -> u64 {
    let (a, b) = match is_worth_sharing(contacts) {
        #[cfg(feature = "rayon")]
        true => rayon::join(a, b),
        _ => (a(), b()),
    };
    a.wrapping_add(b)
}
