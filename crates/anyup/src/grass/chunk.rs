//! How blades are held while they are in memory: 64 neighbours to a chunk.

use std::ops::Range;

use glam::Vec3;

use super::cut::Stubble;
use super::lanes::{Flat, Lanes, Scalar, Vector, round};
use super::recovery::blend;
use super::shield::Slab;
use super::stalk::{Stalk, Stance};
use super::stand::{BLADES, Points, Stand};
use crate::geometry::{prefetch, with_best_simd};

/// Stands for 1 in half a word.
pub(super) const FULL: f32 = 32_767.0;
/// The words in a line of the processor's cache.
pub(super) const LINE: usize = 16;
/// A beat that is long before any other.
const NEVER: i64 = i64::MIN / 2;

/// Neighbouring blades, field by field. Each `i32` holds two signed halves, the low one first.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Chunk {
    /// In the body's frame.
    pub(super) roots: Points,
    /// The direction at rest; see [`Stance`].
    pub(super) stances: [i32; BLADES],
    /// The height, as a share of the tallest; and how many beats old `trampled` was at `pressed`.
    pub(super) heights_and_ages: [i32; BLADES],
    /// The hardest push that has not faded yet, as a share of the largest tilt.
    pub(super) trampled: [i32; BLADES],
    /// The push at `pressed`, as a share of the largest tilt.
    pub(super) held: [i32; BLADES],
    /// The beat at which it was last pressed.
    pub(super) pressed: i64,
    /// The number of its first blade within the lawn.
    pub(super) first: u64,
    /// No lane from this one on has a blade.
    pub(super) lanes: usize,
    /// The length of its longest blade, in metres.
    tallest: f32,
    /// It is worked out when a shield first comes near.
    slab: Option<Slab>,
    /// What is cut of it, with the epoch of the cuts for which that holds.
    pub(super) stubble: Option<(u64, Stubble)>,
}

impl Chunk {
    /// `stand` at rest, with its blades numbered from `first`.
    pub(super) fn new(first: u64, stand: &Stand) -> Self {
        with_best_simd(
            #[inline(always)]
            || {
                let tallest = stand.tallest();
                let scale = FULL / tallest.max(1e-30);
                let (mut stances, mut heights_and_ages) = ([0; BLADES], [0; BLADES]);
                for lane in 0..BLADES {
                    let height = stand.heights[lane];
                    stances[lane] = Stance::word(stand.ups.get(lane));
                    heights_and_ages[lane] = round(height * scale).max(i32::from(height > 0.0));
                }
                // An empty lane takes the root of a blade, and so is near nothing that no blade is.
                let (some, mut roots) = (stand.lanes().next().unwrap_or(0), stand.roots);
                for (row, own) in roots.0.iter_mut().zip(&stand.roots.0) {
                    for lane in 0..BLADES {
                        row[lane] = if stand.heights[lane] > 0.0 { own[lane] } else { own[some] };
                    }
                }
                Self {
                    roots,
                    stances,
                    heights_and_ages,
                    trampled: [0; BLADES],
                    held: [0; BLADES],
                    pressed: NEVER,
                    first,
                    lanes: stand.heights.iter().rposition(|&it| it > 0.0).map_or(0, |it| it + 1),
                    tallest,
                    slab: None,
                    stubble: None,
                }
            },
        )
    }

    /// Its blades at rest.
    pub(super) fn stand(&self) -> Stand {
        with_best_simd(
            #[inline(always)]
            || {
                let mut stand = Stand::BARE;
                for lane in 0..BLADES {
                    let stalk = self.stalk(Scalar, lane);
                    stand.plant(lane, stalk.root.into(), stalk.stance.up(), stalk.height);
                }
                stand
            },
        )
    }

    /// A slab that holds the middles of its blades.
    #[inline]
    pub(super) fn slab(&mut self) -> Slab {
        match self.slab {
            Some(slab) => slab,
            None => *self.slab.insert(Slab::of(&self.stand())),
        }
    }

    /// Starts to fetch it from memory. Finding where it is there takes the longest.
    #[inline(always)]
    pub(super) fn prefetch_ends(&self) {
        prefetch(&self.roots.0[0][0]);
        prefetch(&self.pressed);
    }

    /// Has some of its seven `rows` fetched in the background. In order, they come the fastest.
    #[inline(always)]
    pub(super) fn prefetch_rows(&self, rows: Range<usize>) {
        let words = [&self.stances, &self.heights_and_ages, &self.trampled, &self.held];
        for row in rows {
            for lane in (0..BLADES / LINE).map(|line| line * LINE) {
                match row {
                    0..3 => prefetch(&self.roots.0[row][lane]),
                    3..7 => prefetch(&words[row - 3][lane]),
                    _ => {}
                }
            }
        }
    }

    /// The roots from `lane` on.
    #[inline(always)]
    pub(super) fn roots<L: Lanes>(&self, lanes: L, lane: usize) -> Vector<L> {
        let [x, y, z] = &self.roots.0;
        Vector { x: lanes.load(&x[lane..]), y: lanes.load(&y[lane..]), z: lanes.load(&z[lane..]) }
    }

    /// The blades from `lane` on.
    #[inline(always)]
    pub(super) fn stalk<L: Lanes>(&self, lanes: L, lane: usize) -> Stalk<L> {
        let [height, _] = lanes.load_halves(&self.heights_and_ages[lane..]);
        Stalk {
            root: self.roots(lanes, lane),
            stance: Stance::load(lanes, &self.stances[lane..]),
            height: height * lanes.splat(1.0 / FULL) * lanes.splat(self.tallest),
        }
    }

    /// Each blade's tilt at `beat`, where the largest has the length `max_tilt`. `recovery` gives
    /// the share of a push that is left after so many beats.
    pub(super) fn tilts(&self, beat: i64, max_tilt: f32, recovery: impl Fn(i64) -> f32) -> Points {
        let waited = beat.saturating_sub(self.pressed);
        Points::from_fn(|lane| {
            let held = if waited == 0 { self.held[lane] } else { 0 };
            if held == 0 && self.trampled[lane] == 0 {
                return Vec3::ZERO;
            }
            let held = Flat(Scalar.load_halves(&[held]));
            let trampled = Flat(Scalar.load_halves(&self.trampled[lane..]));
            let age = waited.saturating_add(self.age(lane));
            let tilt = blend(held, trampled.times(recovery(age))).times(max_tilt / (FULL + 1.0));
            Stance::load(Scalar, &self.stances[lane..]).unfold(tilt)
        })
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
