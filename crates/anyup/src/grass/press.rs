//! Pressing one chunk: the only work that a tick does on blades.

use fearless_simd::{Level, dispatch};

use super::chunk::{Chunk, FULL};
use super::gust::Wave;
use super::lanes::{Flat, HALF, Lanes, Scalar, groups};
use super::push::Push;
use super::recovery::fade;
use super::screen::Screen;
use super::shove::Shove;
use super::stand::{BLADES, Row};
use super::wide::Wide;

/// All that presses a lawn in one tick. Its sources are numbered through the pushes, and then on
/// through the waves.
pub(super) struct Press<'a> {
    pub(super) pushes: &'a [Push],
    pub(super) waves: &'a [Wave],
    /// What may shield the grass from each source.
    pub(super) screens: &'a [Screen],
    pub(super) beat: i64,
    /// One over the life of a trail, in beats.
    pub(super) fading: f32,
    pub(super) simd: bool,
}

/// A tilt for each blade of a chunk, where the largest has the length [`FULL`].
trait Tilts {
    fn get<L: Lanes>(&self, lanes: L, lane: usize) -> Flat<L>;
}

impl Tilts for Shove {
    #[inline(always)]
    fn get<L: Lanes>(&self, lanes: L, lane: usize) -> Flat<L> {
        self.tilt(lanes, lane, FULL)
    }
}

/// What several sources do together.
#[repr(align(64))]
struct Sum([Row; 2]);

impl Sum {
    #[inline(always)]
    fn add<L: Lanes>(&mut self, lanes: L, lane: usize, tilt: Flat<L>) {
        self.get(lanes, lane).plus(tilt).store(lanes, &mut self.0, lane);
    }
}

impl Tilts for Sum {
    #[inline(always)]
    fn get<L: Lanes>(&self, lanes: L, lane: usize) -> Flat<L> {
        Flat::load(lanes, &self.0, lane)
    }
}

/// One chunk to press.
pub(super) struct Job<'a> {
    pub(super) chunk: &'a mut Chunk,
    /// In order.
    pub(super) sources: &'a [u32],
    /// It is fetched from memory meanwhile, a few rows at a time.
    pub(super) next: Option<&'a Chunk>,
    /// Room to work in.
    pub(super) shove: &'a mut Shove,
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
        let Job { chunk, sources, next, shove } = job;
        let reaches = self.find(lanes, sources[0], chunk, *next, shove);
        if reaches { self.trample(lanes, chunk, &**shove) } else { 0 }
    }

    #[inline(always)]
    fn press_by_all<L: Lanes>(&self, lanes: L, job: &mut Job) -> u64 {
        let Job { chunk, sources, next, shove } = job;
        let (pushes, waves) =
            sources.split_at(sources.partition_point(|&it| (it as usize) < self.pushes.len()));
        let (mut trampling, mut is_pressed) = (Sum([[0.0; BLADES]; 2]), !waves.is_empty());
        for &source in pushes {
            if self.find(lanes, source, chunk, *next, shove) {
                is_pressed = true;
                for lane in groups::<L>(chunk.lanes) {
                    trampling.add(lanes, lane, shove.get(lanes, lane));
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

    /// Has `shove` say what the push `source` does to the blades of `chunk` that it can see, and
    /// says whether that may be anything.
    #[inline(always)]
    fn find<L: Lanes>(
        &self,
        lanes: L,
        source: u32,
        chunk: &Chunk,
        next: Option<&Chunk>,
        shove: &mut Shove,
    ) -> bool {
        let (push, screen) = (&self.pushes[source as usize], &self.screens[source as usize]);
        let reaches = shove.find(lanes, push, chunk, next.unwrap_or(chunk));
        if reaches && may_shield(screen, chunk) {
            shield(screen, chunk, shove);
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
            let old = Flat::<L>(lanes.load_halves(&chunk.trampled[lane..]));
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
            let screen = &self.screens[source as usize];
            let veil = may_shield(screen, chunk).then(|| veil(screen, chunk)).flatten();
            let veil = veil.as_ref().unwrap_or(&[1.0; BLADES]);
            for lane in groups::<L>(chunk.lanes) {
                let tilt = wave.on(lanes, &chunk.stalk(lanes, lane));
                all.add(lanes, lane, tilt.times(lanes.load(&veil[lane..]) * lanes.splat(FULL)));
            }
        }
        for lane in groups::<L>(chunk.lanes) {
            lanes.store_halves(all.get(lanes, lane).capped(lanes, FULL).0, &mut chunk.held[lane..]);
        }
    }
}

#[inline(always)]
fn may_shield(screen: &Screen, chunk: &Chunk) -> bool {
    !screen.is_empty() && !screen.is_below(&chunk.slab)
}

#[inline(never)]
fn veil(screen: &Screen, chunk: &Chunk) -> Option<Row> {
    screen.veil(&chunk.slab, || chunk.stand())
}

#[inline(never)]
fn shield(screen: &Screen, chunk: &Chunk, shove: &mut Shove) {
    if let Some(veil) = &veil(screen, chunk) {
        shove.shield(veil);
    }
}
