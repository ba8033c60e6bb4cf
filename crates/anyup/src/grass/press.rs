//! Pressing one chunk: the only work that a tick does on blades.

use fearless_simd::{Level, Simd, dispatch};

use super::chunk::{Chunk, FULL, LINE};
use super::gust::Wave;
use super::lanes::{Flat, Lanes, Scalar};
use super::push::Push;
use super::recovery::fade;
use super::screen::Screen;
use super::shield::Slab;
use super::stand::{BLADES, Row};
use super::twice::Twice;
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

/// A tilt for each blade of a chunk, as a share of the largest.
///
/// Its alignment also aligns the stack, and so the registers that are spilled there. Without that
/// a tick can take a third longer.
#[repr(align(64))]
struct Tilts([Row; 2]);

impl Tilts {
    const ZERO: Self = Self([[0.0; BLADES]; 2]);

    #[inline(always)]
    fn get<L: Lanes>(&self, lanes: L, lane: usize) -> Flat<L> {
        Flat([lanes.load(&self.0[0][lane..]), lanes.load(&self.0[1][lane..])])
    }

    /// Adds `tilt` to the blades from `lane` on, where `veil` does not shield them.
    #[inline(always)]
    fn add<L: Lanes>(&mut self, lanes: L, lane: usize, tilt: Flat<L>, veil: Option<&Row>) {
        let tilt = match veil {
            Some(veil) => tilt.times(lanes.load(&veil[lane..])),
            None => tilt,
        };
        let Flat([x, y]) = self.get(lanes, lane).plus(tilt);
        lanes.store(x, &mut self.0[0][lane..]);
        lanes.store(y, &mut self.0[1][lane..]);
    }
}

impl Press<'_> {
    /// Presses `chunk` by these `sources`, which are in order, while the `next` is fetched from
    /// memory, a row at a time. Returns a checksum of the trampling.
    pub(super) fn run(&self, chunk: &mut Chunk, sources: &[u32], next: Option<&Chunk>) -> u64 {
        if self.simd {
            dispatch!(Level::new(), simd => self.run_wide(simd, chunk, sources, next))
        } else {
            self.run_on(Scalar, chunk, sources, next)
        }
    }

    /// AVX-512 has the registers for four chains at once, and the others for two.
    #[inline(always)]
    fn run_wide<S: Simd>(
        &self,
        simd: S,
        chunk: &mut Chunk,
        sources: &[u32],
        next: Option<&Chunk>,
    ) -> u64 {
        if const { Wide::<S>::WIDTH == 16 } {
            self.run_on(Twice(Twice(Wide(simd))), chunk, sources, next)
        } else {
            self.run_on(Twice(Wide(simd)), chunk, sources, next)
        }
    }

    #[inline(always)]
    fn run_on<L: Lanes>(
        &self,
        lanes: L,
        chunk: &mut Chunk,
        mut sources: &[u32],
        next: Option<&Chunk>,
    ) -> u64 {
        let (mut trampling, mut pushes) = (Tilts::ZERO, 0);
        while let [source, rest @ ..] = sources
            && let Some(push) = self.pushes.get(*source as usize)
        {
            let (mut veil, mut reaches) = (None, false);
            find_veil(&self.screens[*source as usize], chunk, &mut veil);
            for lane in groups::<L>(BLADES) {
                if let Some(next) = next {
                    next.prefetch_rows(lane / LINE..(lane + L::WIDTH) / LINE);
                }
                if lane >= chunk.lanes {
                    continue;
                }
                let approach = push.approach(lanes, chunk.roots(lanes, lane));
                if push.may_reach(lanes, &approach) {
                    let tilt = push.tilt(lanes, &chunk.stalk(lanes, lane), approach);
                    trampling.add(lanes, lane, tilt, veil.as_ref());
                    reaches = true;
                }
            }
            (sources, pushes) = (rest, pushes + usize::from(reaches));
        }
        if pushes == 0 && sources.is_empty() {
            return 0;
        }
        let checksum = self.trample(lanes, chunk, &trampling, pushes, next);
        if !sources.is_empty() {
            self.blow(lanes, chunk, &trampling, sources);
        }
        checksum
    }

    /// Holds the blades aside by the `trampling` of so many `pushes`. That replaces what they
    /// remember, where it is harder than what is left of that. Returns a checksum of it.
    #[inline(always)]
    fn trample<L: Lanes>(
        &self,
        lanes: L,
        chunk: &mut Chunk,
        trampling: &Tilts,
        pushes: usize,
        next: Option<&Chunk>,
    ) -> u64 {
        let (zero, full) = (lanes.splat(0.0), lanes.splat(FULL));
        let waited = (self.beat.saturating_sub(chunk.pressed) as f32).clamp(0.0, FULL);
        for lane in groups::<L>(chunk.lanes) {
            if let Some(next) = next {
                next.prefetch_rows((BLADES + lane) / LINE..(BLADES + lane + L::WIDTH) / LINE);
            }
            let new = trampling.get(lanes, lane);
            // One push alone is never past the largest tilt.
            let new = if pushes > 1 { new.capped(lanes) } else { new }.times(full);
            lanes.store_halves(new.0, &mut chunk.held[lane..]);

            let [_, age] = lanes.load_halves(&chunk.heights_and_ages[lane..]);
            let age = lanes.min(age + lanes.splat(waited), full);
            let old = Flat::<L>(lanes.load_halves(&chunk.trampled[lane..]));
            let left = fade(lanes, age * lanes.splat(self.fading));
            let harder = new.length_squared() - old.length_squared() * (left * left);
            lanes.copy_if_positive(harder, &chunk.held[lane..], &mut chunk.trampled[lane..]);
            let age = lanes.if_positive(harder, zero, age);
            lanes.store_high_halves(age, &mut chunk.heights_and_ages[lane..]);
        }
        chunk.pressed = self.beat;
        let sum = chunk.held.iter().fold(0_u32, |sum, it| sum.wrapping_add(it.cast_unsigned()));
        u64::from(sum).wrapping_mul(chunk.first << 1 | 1)
    }

    /// Holds the blades aside by `waves` as well as by their `trampling`. Waves leave no trail.
    #[inline(always)]
    fn blow<L: Lanes>(&self, lanes: L, chunk: &mut Chunk, trampling: &Tilts, waves: &[u32]) {
        let mut air = Tilts::ZERO;
        for &source in waves {
            let (wave, mut veil) = (&self.waves[source as usize - self.pushes.len()], None);
            find_veil(&self.screens[source as usize], chunk, &mut veil);
            for lane in groups::<L>(chunk.lanes) {
                air.add(lanes, lane, wave.on(lanes, &chunk.stalk(lanes, lane)), veil.as_ref());
            }
        }
        for lane in groups::<L>(chunk.lanes) {
            let held = trampling.get(lanes, lane).capped(lanes).plus(air.get(lanes, lane));
            let held = held.capped(lanes).times(lanes.splat(FULL));
            lanes.store_halves(held.0, &mut chunk.held[lane..]);
        }
    }
}

/// The first lane of each group that `L` takes at a time, among the first so many `lanes`.
#[inline(always)]
fn groups<L: Lanes>(lanes: usize) -> impl Iterator<Item = usize> {
    (0..lanes.div_ceil(L::WIDTH).min(BLADES / L::WIDTH)).map(|group| group * L::WIDTH)
}

/// Sets `veil` if `screen` hides some blades of `chunk`. Returning one would copy it every time.
#[inline(always)]
fn find_veil(screen: &Screen, chunk: &mut Chunk, veil: &mut Option<Row>) {
    #[inline(never)]
    fn look(screen: &Screen, slab: &Slab, chunk: &Chunk, veil: &mut Option<Row>) {
        *veil = screen.veil(slab, || chunk.stand());
    }
    if !screen.is_empty() {
        let slab = chunk.slab();
        if !screen.is_below(&slab) {
            look(screen, &slab, chunk, veil);
        }
    }
}
