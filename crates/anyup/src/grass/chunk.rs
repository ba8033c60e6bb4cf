//! How blades are held while they are in memory: 64 neighbours to a chunk.

use std::ops::Range;

use glam::Vec3;

use super::cut::Stubble;
use super::lanes::{Flat, Lanes, Scalar, Vector};
use super::recovery::blend;
use super::shield::Slab;
use super::stand::{BLADES, Points, Stand};
use crate::geometry::{prefetch, with_best_simd};

/// Stands for 1 in half a word.
pub(super) const FULL: f32 = 32_767.0;
/// Stands for 1 in half of a stance. It is even, which frees the lowest bit.
const STANCE_FULL: f32 = 32_766.0;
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
    /// The height as a share of `tallest`; and how many beats old `trampled` was at `pressed`.
    pub(super) heights_and_ages: [i32; BLADES],
    /// The hardest push that has not faded yet, as a share of the largest tilt.
    pub(super) trampled: [i32; BLADES],
    /// The push at `pressed`, as a share of the largest tilt.
    pub(super) held: [i32; BLADES],
    /// The beat at which it was last pressed.
    pub(super) pressed: i64,
    /// The number of its first blade within the lawn.
    pub(super) first: u64,
    /// The length of its longest blade, in metres.
    pub(super) tallest: f32,
    /// Holds the middles of its blades. It is worked out when a shield first comes near.
    pub(super) slab: Option<Slab>,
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
                Self {
                    roots: stand.roots,
                    stances,
                    heights_and_ages,
                    trampled: [0; BLADES],
                    held: [0; BLADES],
                    pressed: NEVER,
                    first,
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

    /// Has the blades in `lanes` fetched from memory in the background.
    #[inline(always)]
    pub(super) fn prefetch(&self, lanes: Range<usize>) {
        /// The words in a line of the cache.
        const LINE: usize = 16;
        prefetch(&self.pressed);
        for lane in (lanes.start.next_multiple_of(LINE)..lanes.end).step_by(LINE) {
            self.roots.0.iter().for_each(|axis| prefetch(&axis[lane]));
            for words in [&self.stances, &self.heights_and_ages, &self.trampled, &self.held] {
                prefetch(&words[lane]);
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

/// What never changes about a blade.
#[derive(Clone, Copy)]
pub(super) struct Stalk<L: Lanes> {
    pub(super) root: Vector<L>,
    pub(super) stance: Stance<L>,
    /// In metres, uncut.
    pub(super) height: L::Float,
}

/// A blade's direction at rest, stored as the mirror that swaps it with the Z axis.
///
/// The same mirror takes the plane square to the blade to the XY plane, so one word gives a whole
/// frame, with no square root and no direction in which it fails.
#[derive(Clone, Copy)]
pub(super) struct Stance<L: Lanes> {
    /// The mirror's normal, scaled so that its z is 1 or -1.
    mirror: Vector<L>,
    /// 2 over the squared length of `mirror`.
    scale: L::Float,
}

impl<L: Lanes> Stance<L> {
    #[inline(always)]
    fn load(lanes: L, words: &[i32]) -> Self {
        let ([x, y], flipped) = (lanes.load_halves(words), lanes.load_parity(words));
        let (one, unit) = (lanes.splat(1.0), lanes.splat(1.0 / STANCE_FULL));
        let (x, y) = ((x - flipped) * unit, y * unit);
        let mirror = Vector { x, y, z: one - flipped - flipped };
        Self { mirror, scale: lanes.splat(2.0) / (one + x * x + y * y) }
    }

    /// The part of `vector` that is square to the blade.
    #[inline(always)]
    pub(super) fn across(self, vector: Vector<L>) -> Flat<L> {
        let depth = self.mirror.dot(vector) * self.scale;
        Flat([vector.x - self.mirror.x * depth, vector.y - self.mirror.y * depth])
    }

    /// The part of `vector` that is along the blade.
    #[inline(always)]
    pub(super) fn along(self, vector: Vector<L>) -> L::Float {
        self.mirror.dot(vector) * self.scale - self.mirror.z * vector.z
    }
}

impl Stance<Scalar> {
    /// The word that stands for the unit direction `up`.
    #[inline(always)]
    fn word(up: Vec3) -> i32 {
        let mirror = up * (STANCE_FULL / (1.0 + up.z.abs()));
        let (x, y) = (2 * round(0.5 * mirror.x), round(mirror.y));
        ((x + i32::from(up.z < 0.0)) & 0xffff) | (y << 16)
    }

    #[inline(always)]
    pub(super) fn up(self) -> Vec3 {
        Vec3::from(self.mirror) * self.scale - Vec3::Z * self.mirror.z
    }

    /// `tilt` in the lawn's frame.
    fn unfold(self, tilt: Flat<Scalar>) -> Vec3 {
        let (mirror, flat) = (Vec3::from(self.mirror), Vec3::new(tilt.0[0], tilt.0[1], 0.0));
        flat - mirror * (mirror.dot(flat) * self.scale)
    }
}

/// The nearest whole number to a `value` below 2²². Unlike a cast, this runs with SIMD.
#[inline(always)]
pub(super) fn round(value: f32) -> i32 {
    /// Floats of this size have no fraction, so the sum's lowest bits are the answer.
    const SHIFT: f32 = 12_582_912.0;
    (value + SHIFT).to_bits().cast_signed().wrapping_sub(SHIFT.to_bits().cast_signed())
}
