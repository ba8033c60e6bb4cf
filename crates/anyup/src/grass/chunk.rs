//! How blades are stored: 64 neighbours to a chunk, in 28 bytes each.

use std::ops::Range;

use glam::Vec3;

use super::lanes::{Flat, Lanes, Scalar, Vector};
use crate::geometry::{Aabb, prefetch};

/// The blades in a chunk.
pub(super) const BLADES: usize = 64;
/// Stands for 1 in half a word.
pub(super) const FULL: f32 = 32_767.0;
/// Stands for 1 in half of a stance. It is even, which frees the lowest bit.
const STANCE_FULL: f32 = 32_766.0;

/// Neighbouring blades, field by field. Each `i32` holds two signed halves, the low one first.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Chunk {
    /// The x, y and z of each root, in the body's frame.
    pub(super) roots: [[f32; BLADES]; 3],
    /// The direction at rest; see [`Stance`].
    pub(super) stances: [i32; BLADES],
    /// The height as a share of the lawn's tallest; and how many beats old `trampled` was when the
    /// chunk was last pressed.
    pub(super) heights_and_ages: [i32; BLADES],
    /// The hardest push that has not faded yet, as a share of the largest tilt.
    pub(super) trampled: [i32; BLADES],
    /// The push when the chunk was last pressed, as a share of the largest tilt.
    pub(super) held: [i32; BLADES],
}

impl Chunk {
    pub(super) const BARE: Self = Self {
        roots: [[0.0; BLADES]; 3],
        stances: [0; BLADES],
        heights_and_ages: [0; BLADES],
        trampled: [0; BLADES],
        held: [0; BLADES],
    };

    pub(super) fn plant(&mut self, lane: usize, root: Vec3, stance: i32, height_share: f32) {
        for axis in 0..3 {
            self.roots[axis][lane] = root[axis];
        }
        self.stances[lane] = stance;
        self.heights_and_ages[lane] = (height_share * FULL + 0.5) as i32;
    }

    /// Has the blades in `lanes` fetched from memory in the background.
    #[inline(always)]
    pub(super) fn prefetch(&self, lanes: Range<usize>) {
        /// The words in a line of the cache.
        const LINE: usize = 16;
        for lane in (lanes.start.next_multiple_of(LINE)..lanes.end).step_by(LINE) {
            self.roots.iter().for_each(|axis| prefetch(&axis[lane]));
            for words in [&self.stances, &self.heights_and_ages, &self.trampled, &self.held] {
                prefetch(&words[lane]);
            }
        }
    }

    pub(super) fn root(&self, lane: usize) -> Vec3 {
        Vec3::new(self.roots[0][lane], self.roots[1][lane], self.roots[2][lane])
    }

    pub(super) fn roots(&self) -> impl Iterator<Item = Vec3> {
        (0..BLADES).map(|lane| self.root(lane))
    }

    pub(super) fn bounds(&self) -> Aabb {
        Aabb::of(self.roots())
    }

    /// The blades from `lane` on, in a lawn whose tallest blade is `tallest` metres long.
    #[inline(always)]
    pub(super) fn stalk<L: Lanes>(&self, lanes: L, lane: usize, tallest: f32) -> Stalk<L> {
        let [x, y, z] = &self.roots;
        let [height, _] = lanes.load_halves(&self.heights_and_ages[lane..]);
        Stalk {
            root: Vector {
                x: lanes.load(&x[lane..]),
                y: lanes.load(&y[lane..]),
                z: lanes.load(&z[lane..]),
            },
            stance: Stance::load(lanes, &self.stances[lane..]),
            height: height * lanes.splat(1.0 / FULL) * lanes.splat(tallest),
        }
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
    pub(super) fn word(up: Vec3) -> i32 {
        let mirror = up * (STANCE_FULL / (1.0 + up.z.abs()));
        let (x, y) = (2 * libm::roundf(0.5 * mirror.x) as i32, libm::roundf(mirror.y) as i32);
        ((x + i32::from(up.z < 0.0)) & 0xffff) | (y << 16)
    }

    pub(super) fn up(self) -> Vec3 {
        Vec3::from(self.mirror) * self.scale - Vec3::Z * self.mirror.z
    }

    /// The unit direction of the blade under `tilt`.
    pub(super) fn tilted(self, tilt: Flat<Scalar>) -> Vec3 {
        let (mirror, flat) = (Vec3::from(self.mirror), Vec3::new(tilt.0[0], tilt.0[1], 0.0));
        let sideways = flat - mirror * (mirror.dot(flat) * self.scale);
        self.up() * (1.0 - tilt.length_squared()).sqrt() + sideways
    }
}
