//! How blades are held while they are in memory: 64 neighbours to a chunk.

use std::ops::Range;

use super::batch::{BLADES, BladeBatch, Points, STRIDE};
use super::blade_lanes::{BladeFrame, BladeLanes};
use super::cut::CachedStubble;
use super::lanes::{HALF, Lanes, Scalar, Tangent2, Vector, halves, round};
use super::recovery::blend;
use super::slab::Slab;
use crate::geometry::{prefetch, with_best_simd};

/// 1 in signed 16-bit fixed point.
pub(super) const FULL: f32 = 32_767.0;
/// A beat that is long before any other.
const NEVER: i64 = i64::MIN / 2;

/// Neighbouring blades, field by field. Each `i32` holds two signed halves, the low one first.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Chunk {
    /// The beat at which it was last pressed.
    pub(super) pressed: i64,
    /// The number of its first blade within the lawn.
    pub(super) first: u64,
    /// No lane from this one on has a blade. It is a multiple of [`STRIDE`].
    pub(super) lanes: usize,
    /// The length of its longest blade, in metres.
    pub(super) tallest: f32,
    pub(super) slab: Slab,
    /// In the body's frame.
    pub(super) roots: Points,
    /// The direction at rest; see [`BladeFrame`].
    pub(super) frames: [i32; BLADES],
    /// The height, as a share of the tallest; and how many beats old `trampled` was at `pressed`.
    pub(super) heights_and_ages: [i32; BLADES],
    /// The hardest push that has not faded yet, as a share of the largest tilt.
    pub(super) trampled: [i32; BLADES],
    /// The push at `pressed`, as a share of the largest tilt.
    pub(super) held: [i32; BLADES],
    pub(super) stubble: Option<CachedStubble>,
}

impl Chunk {
    /// `batch` at rest, with its blades numbered from `first`.
    pub(super) fn new(first: u64, batch: &BladeBatch) -> Self {
        with_best_simd(
            #[inline(always)]
            || {
                let tallest = batch.tallest();
                let scale = FULL / tallest.max(1e-30);
                let (mut frames, mut heights_and_ages) = ([0; BLADES], [0; BLADES]);
                for lane in 0..BLADES {
                    let height = batch.heights[lane];
                    frames[lane] = BladeFrame::word(batch.ups.get(lane));
                    heights_and_ages[lane] = round(height * scale).max(i32::from(height > 0.0));
                }
                // An empty lane takes the root of a blade, and so is near nothing that no blade is.
                let (some, mut roots) = (batch.lanes().next().unwrap_or(0), batch.roots);
                for (row, own) in roots.0.iter_mut().zip(&batch.roots.0) {
                    for lane in 0..BLADES {
                        row[lane] = if batch.heights[lane] > 0.0 { own[lane] } else { own[some] };
                    }
                }
                let used = batch.heights.iter().rposition(|&it| it > 0.0).map_or(0, |it| it + 1);
                Self {
                    roots,
                    frames,
                    heights_and_ages,
                    trampled: [0; BLADES],
                    held: [0; BLADES],
                    pressed: NEVER,
                    first,
                    lanes: used.next_multiple_of(STRIDE),
                    tallest,
                    slab: Slab::of(batch),
                    stubble: None,
                }
            },
        )
    }

    /// Its blades at rest, as plain floats.
    pub(super) fn unpack(&self) -> BladeBatch {
        with_best_simd(
            #[inline(always)]
            || {
                let mut batch = BladeBatch::BARE;
                for lane in 0..BLADES {
                    let up = BladeFrame::exact(self.frames[lane]).up();
                    batch.plant(lane, self.roots.get(lane), up, self.heights(Scalar, lane));
                }
                batch
            },
        )
    }

    /// Prefetches a line at each of its ends, to start the lookups of its pages early.
    #[inline(always)]
    pub(super) fn prefetch_ends(&self) {
        prefetch(&self.pressed);
        prefetch(&self.held[BLADES - STRIDE - 1]);
    }

    /// Prefetches some of its seven `rows`, from `lane` to the end of a cache line.
    #[inline(always)]
    pub(super) fn prefetch_at(&self, rows: Range<usize>, lane: usize) {
        let words = [&self.frames, &self.heights_and_ages, &self.trampled, &self.held];
        for row in rows {
            match row {
                0..3 => prefetch(&self.roots.0[row][lane % BLADES]),
                _ => prefetch(&words[row - 3][lane % BLADES]),
            }
        }
    }

    /// The same for whole rows.
    #[inline(always)]
    pub(super) fn prefetch_rows(&self, rows: Range<usize>) {
        for lane in [0, STRIDE, 2 * STRIDE, 3 * STRIDE] {
            self.prefetch_at(rows.clone(), lane);
        }
    }

    /// The roots from `lane` on.
    #[inline(always)]
    pub(super) fn roots<L: Lanes>(&self, lanes: L, lane: usize) -> Vector<L> {
        let [x, y, z] = &self.roots.0;
        Vector { x: lanes.load(&x[lane..]), y: lanes.load(&y[lane..]), z: lanes.load(&z[lane..]) }
    }

    /// The lengths from `lane` on, in metres.
    #[inline(always)]
    fn heights<L: Lanes>(&self, lanes: L, lane: usize) -> L::Float {
        let [height, _] = lanes.load_halves(&self.heights_and_ages[lane..]);
        height * lanes.splat(1.0 / (FULL * HALF)) * lanes.splat(self.tallest)
    }

    /// The blades from `lane` on.
    #[inline(always)]
    pub(super) fn blades<L: Lanes>(&self, lanes: L, lane: usize) -> BladeLanes<L> {
        let frame = BladeFrame::load(lanes, &self.frames[lane..]);
        BladeLanes { root: self.roots(lanes, lane), frame, height: self.heights(lanes, lane) }
    }

    /// The tilt at `beat` of each blade that `batch` has of it, where the largest has the length
    /// `max_tilt`. `recovery` gives the share of a push that is left after so many beats.
    pub(super) fn tilts(
        &self,
        batch: &BladeBatch,
        beat: i64,
        max_tilt: f32,
        recovery: impl Fn(i64) -> f32,
    ) -> Points {
        let (waited, mut tilts) = (beat.saturating_sub(self.pressed), Points::ZERO);
        for lane in batch.lanes() {
            let held = if waited == 0 { self.held[lane] } else { 0 };
            if held != 0 || self.trampled[lane] != 0 {
                let left = recovery(waited.saturating_add(self.age(lane)));
                let recovers = Tangent2::<Scalar>(halves(self.trampled[lane])).times(left);
                let tilt = blend(Tangent2(halves(held)), recovers).times(max_tilt / (FULL + 1.0));
                tilts.set(lane, BladeFrame::exact(self.frames[lane]).unfold(tilt));
            }
        }
        tilts
    }

    /// Forgets each trampling that was not in the range of `beats`, which ends at the present.
    pub(super) fn keep_only(&mut self, beats: Range<i64>) {
        let pressed = self.pressed.min(beats.end - 1);
        for lane in 0..BLADES {
            let trampled = self.pressed - self.age(lane);
            let age = if beats.contains(&trampled) { pressed - trampled } else { 0 };
            self.trampled[lane] *= i32::from(beats.contains(&trampled));
            self.heights_and_ages[lane] =
                (self.heights_and_ages[lane] & 0xffff) | (age as i32) << 16;
        }
        if !beats.contains(&self.pressed) {
            (self.pressed, self.held) = (pressed, [0; BLADES]);
        }
    }

    fn age(&self, lane: usize) -> i64 {
        i64::from(self.heights_and_ages[lane] >> 16)
    }
}
