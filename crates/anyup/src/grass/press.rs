//! Pressing one chunk: the only work that a tick does on blades.

use fearless_simd::{Level, dispatch};

use super::batch::{BLADES, Row};
use super::chunk::{Chunk, FULL};
use super::gust::Wave;
use super::lanes::{HALF, Lanes, Scalar, Tangent2, groups};
use super::occluder_set::OccluderSet;
use super::push::Push;
use super::push_tilts::PushTilts;
use super::recovery::fade;
use super::wide::Wide;

/// All that presses a lawn in one tick. Its sources are numbered through the pushes, and then on
/// through the waves.
pub(super) struct Press<'a> {
    pub(super) pushes: &'a [Push],
    pub(super) waves: &'a [Wave],
    /// What may shield the grass from each source.
    pub(super) occluder_sets: &'a [OccluderSet],
    pub(super) beat: i64,
    /// One over the life of a trail, in beats.
    pub(super) fading: f32,
    pub(super) simd: bool,
}

/// A tilt for each blade of a chunk, where the largest has the length [`FULL`].
trait Tilts {
    fn get<L: Lanes>(&self, lanes: L, lane: usize) -> Tangent2<L>;
}

impl Tilts for PushTilts {
    #[inline(always)]
    fn get<L: Lanes>(&self, lanes: L, lane: usize) -> Tangent2<L> {
        self.tilt(lanes, lane, FULL)
    }
}

/// What several sources do together.
#[repr(align(64))]
struct Sum([Row; 2]);

impl Sum {
    #[inline(always)]
    fn add<L: Lanes>(&mut self, lanes: L, lane: usize, tilt: Tangent2<L>) {
        self.get(lanes, lane).plus(tilt).store(lanes, &mut self.0, lane);
    }
}

impl Tilts for Sum {
    #[inline(always)]
    fn get<L: Lanes>(&self, lanes: L, lane: usize) -> Tangent2<L> {
        Tangent2::load(lanes, &self.0, lane)
    }
}

/// One chunk to press.
pub(super) struct Job<'a> {
    pub(super) chunk: &'a mut Chunk,
    /// In order.
    pub(super) sources: &'a [u32],
    /// It is fetched from memory meanwhile, a few rows at a time.
    pub(super) next: Option<&'a Chunk>,
    /// Scratch space.
    pub(super) tilts: &'a mut PushTilts,
}

impl Press<'_> {
    /// Does `job`, and returns a checksum of the trampling.
    #[inline(always)]
    pub(super) fn run(&self, job: &mut Job) -> u64 {
        match *job.sources {
            _ if !self.simd => self.press_by_scalar(job),
            [source] if (source as usize) < self.pushes.len() => {
                dispatch!(Level::new(), simd => self.press_by_one(Wide(simd), job))
            }
            _ => dispatch!(Level::new(), simd => self.press_by_all(Wide(simd), job)),
        }
    }

    #[inline(never)]
    fn press_by_scalar(&self, job: &mut Job) -> u64 {
        self.press_by_all(Scalar, job)
    }

    /// Most chunks feel one push and nothing else. This gives them the bits that a sum would.
    #[inline(always)]
    fn press_by_one<L: Lanes>(&self, lanes: L, job: &mut Job) -> u64 {
        let Job { chunk, sources, next, tilts } = job;
        let reaches = self.find(lanes, sources[0], chunk, *next, tilts);
        if reaches { self.trample(lanes, chunk, &**tilts) } else { 0 }
    }

    #[inline(always)]
    fn press_by_all<L: Lanes>(&self, lanes: L, job: &mut Job) -> u64 {
        let Job { chunk, sources, next, tilts } = job;
        let (pushes, waves) =
            sources.split_at(sources.partition_point(|&it| (it as usize) < self.pushes.len()));
        let (mut trampling, mut is_pressed) = (Sum([[0.0; BLADES]; 2]), !waves.is_empty());
        for &source in pushes {
            if self.find(lanes, source, chunk, *next, tilts) {
                is_pressed = true;
                for lane in groups::<L>(chunk.lanes) {
                    trampling.add(lanes, lane, tilts.get(lanes, lane));
                }
            }
        }
        // One push alone is never past the largest tilt.
        if pushes.len() > 1 {
            for lane in groups::<L>(chunk.lanes) {
                trampling.get(lanes, lane).capped(lanes, FULL).store(lanes, &mut trampling.0, lane);
            }
        }
        let checksum = if is_pressed { self.trample(lanes, chunk, &trampling) } else { 0 };
        if !waves.is_empty() {
            next.unwrap_or(chunk).prefetch_rows(0..7);
            self.blow(lanes, chunk, &mut trampling, waves);
        }
        checksum
    }

    /// Sets `tilts` to what the push `source` does to the blades of `chunk` that it can see, and
    /// says whether that may be anything.
    #[inline(always)]
    fn find<L: Lanes>(
        &self,
        lanes: L,
        source: u32,
        chunk: &Chunk,
        next: Option<&Chunk>,
        tilts: &mut PushTilts,
    ) -> bool {
        let (push, occluder_set) =
            (&self.pushes[source as usize], &self.occluder_sets[source as usize]);
        let reaches = tilts.find(lanes, push, chunk, next.unwrap_or(chunk));
        if reaches && may_shield(occluder_set, chunk) {
            shield(occluder_set, chunk, tilts);
        }
        reaches
    }

    /// Holds the blades aside by `trampling`. That replaces what they remember, unless more is left
    /// of that. So no age is kept that is longer than a trail's life. Returns a checksum of it.
    #[inline(always)]
    fn trample<L: Lanes>(&self, lanes: L, chunk: &mut Chunk, trampling: &impl Tilts) -> u64 {
        /// The square root of 1 / `HALF`, so that fading also takes that factor out of a half.
        const UNIT: f32 = 1.0 / 256.0;
        let waited = self.beat.saturating_sub(chunk.pressed).clamp(0, FULL as i64) as i32;
        let life = lanes.splat((1.0 - waited as f32 * self.fading) * UNIT);
        let pace = lanes.splat(self.fading * (UNIT / HALF));
        for lane in groups::<L>(chunk.lanes) {
            let new = trampling.get(lanes, lane);
            lanes.store_halves(new.0, &mut chunk.held[lane..]);

            let [_, age] = lanes.load_halves(&chunk.heights_and_ages[lane..]);
            let old = Tangent2::<L>(lanes.load_halves(&chunk.trampled[lane..]));
            let left = fade(lanes, life - age * pace);
            let (new, old) = (new.length_squared(), old.length_squared() * (left * left));
            lanes.copy_unless_less(new, old, &chunk.held[lane..], &mut chunk.trampled[lane..]);
            lanes.count_if_less(new, old, waited, &mut chunk.heights_and_ages[lane..]);
        }
        chunk.pressed = self.beat;
        let sum = chunk.held.iter().fold(0_u32, |sum, it| sum.wrapping_add(it.cast_unsigned()));
        u64::from(sum).wrapping_mul(chunk.first << 1 | 1)
    }

    /// Holds the blades aside by `waves` as well as by `all` that tramples them. Waves leave no trail.
    #[inline(always)]
    fn blow<L: Lanes>(&self, lanes: L, chunk: &mut Chunk, all: &mut Sum, waves: &[u32]) {
        for &source in waves {
            let wave = &self.waves[source as usize - self.pushes.len()];
            let occluder_set = &self.occluder_sets[source as usize];
            let visibility =
                may_shield(occluder_set, chunk).then(|| visibility(occluder_set, chunk)).flatten();
            let visibility = visibility.as_ref().unwrap_or(&[1.0; BLADES]);
            for lane in groups::<L>(chunk.lanes) {
                let tilt = wave.on(lanes, &chunk.blades(lanes, lane));
                all.add(
                    lanes,
                    lane,
                    tilt.times(lanes.load(&visibility[lane..]) * lanes.splat(FULL)),
                );
            }
        }
        for lane in groups::<L>(chunk.lanes) {
            lanes.store_halves(all.get(lanes, lane).capped(lanes, FULL).0, &mut chunk.held[lane..]);
        }
    }
}

#[inline(always)]
fn may_shield(occluder_set: &OccluderSet, chunk: &Chunk) -> bool {
    !occluder_set.is_empty() && !occluder_set.is_below(&chunk.slab)
}

#[inline(never)]
fn visibility(occluder_set: &OccluderSet, chunk: &Chunk) -> Option<Row> {
    occluder_set.visibility(&chunk.slab, || chunk.unpack())
}

#[inline(never)]
fn shield(occluder_set: &OccluderSet, chunk: &Chunk, tilts: &mut PushTilts) {
    if let Some(visibility) = &visibility(occluder_set, chunk) {
        tilts.shield(visibility);
    }
}
