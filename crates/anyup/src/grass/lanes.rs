//! Arithmetic on one blade or on many at once, so that each rule is written once for both.
//!
//! Only operations that IEEE 754 rounds exactly are offered, so every width gives the same bits.
//! All of it is inlined into the caller, which is where the instruction set is switched on.

use std::ops::{Add, Div, Mul, Sub};

use glam::Vec3;

use super::batch::{BLADES, Row};

/// What the high half of a word counts in.
pub(super) const HALF: f32 = 65_536.0;

/// A way to work on `WIDTH` numbers at a time.
pub(super) trait Lanes: Copy {
    const WIDTH: usize;
    type Float: Copy
        + Add<Output = Self::Float>
        + Sub<Output = Self::Float>
        + Mul<Output = Self::Float>
        + Div<Output = Self::Float>;

    fn splat(self, value: f32) -> Self::Float;
    fn load(self, values: &[f32]) -> Self::Float;
    fn store(self, value: Self::Float, values: &mut [f32]);
    /// The signed low and high halves of each word, times [`HALF`]. The high one is too large by
    /// less than 1, since the low one is left in it as a fraction.
    fn load_halves(self, words: &[i32]) -> [Self::Float; 2];
    /// 1 for each word that is even, and -1 for the others.
    fn load_sign(self, words: &[i32]) -> Self::Float;
    /// Rounds toward zero. Both halves must fit 16 bits.
    fn store_halves(self, halves: [Self::Float; 2], words: &mut [i32]);
    /// Copies the words, except where `a` is less than `b`.
    fn copy_unless_less(self, a: Self::Float, b: Self::Float, from: &[i32], to: &mut [i32]);
    /// Adds `more` to the high halves where `a` is less than `b`, and sets the others to zero.
    fn count_if_less(self, a: Self::Float, b: Self::Float, more: i32, words: &mut [i32]);
    fn sqrt(self, value: Self::Float) -> Self::Float;
    fn min(self, a: Self::Float, b: Self::Float) -> Self::Float;
    fn max(self, a: Self::Float, b: Self::Float) -> Self::Float;
    /// `yes` where `a` is less than `b`, and `no` elsewhere.
    fn if_less(
        self,
        a: Self::Float,
        b: Self::Float,
        yes: Self::Float,
        no: Self::Float,
    ) -> Self::Float;
    /// Whether `a` is less than `b` in any lane.
    fn any_less(self, a: Self::Float, b: Self::Float) -> bool;

    /// `value` held between 0 and 1.
    #[inline(always)]
    fn saturate(self, value: Self::Float) -> Self::Float {
        self.min(self.max(value, self.splat(0.0)), self.splat(1.0))
    }

    #[inline(always)]
    fn vector(self, vector: Vec3) -> Vector<Self> {
        Vector { x: self.splat(vector.x), y: self.splat(vector.y), z: self.splat(vector.z) }
    }
}

/// One blade at a time: the reference, and the way that queries read.
#[derive(Clone, Copy)]
pub(super) struct Scalar;

impl Lanes for Scalar {
    const WIDTH: usize = 1;
    type Float = f32;

    #[inline(always)]
    fn splat(self, value: f32) -> f32 {
        value
    }

    #[inline(always)]
    fn load(self, values: &[f32]) -> f32 {
        values[0]
    }

    #[inline(always)]
    fn load_halves(self, words: &[i32]) -> [f32; 2] {
        [(words[0] << 16) as f32, words[0] as f32]
    }

    #[inline(always)]
    fn load_sign(self, words: &[i32]) -> f32 {
        (1 - 2 * (words[0] & 1)) as f32
    }

    #[inline(always)]
    fn store_halves(self, [low, high]: [f32; 2], words: &mut [i32]) {
        words[0] = (low as i32 & 0xffff) | ((high as i32) << 16);
    }

    #[inline(always)]
    fn store(self, value: f32, values: &mut [f32]) {
        values[0] = value;
    }

    #[inline(always)]
    fn copy_unless_less(self, a: f32, b: f32, from: &[i32], to: &mut [i32]) {
        to[0] = if a < b { to[0] } else { from[0] };
    }

    #[inline(always)]
    fn count_if_less(self, a: f32, b: f32, more: i32, words: &mut [i32]) {
        words[0] = if a < b { words[0].wrapping_add(more << 16) } else { words[0] & 0xffff };
    }

    #[inline(always)]
    fn sqrt(self, value: f32) -> f32 {
        value.sqrt()
    }

    #[inline(always)]
    fn min(self, a: f32, b: f32) -> f32 {
        a.min(b)
    }

    #[inline(always)]
    fn max(self, a: f32, b: f32) -> f32 {
        a.max(b)
    }

    #[inline(always)]
    fn if_less(self, a: f32, b: f32, yes: f32, no: f32) -> f32 {
        if a < b { yes } else { no }
    }

    #[inline(always)]
    fn any_less(self, a: f32, b: f32) -> bool {
        a < b
    }
}

/// The first lane of each group that `L` takes at a time, among the first so many `lanes` of a chunk.
#[inline(always)]
pub(super) fn groups<L: Lanes>(lanes: usize) -> impl Iterator<Item = usize> {
    (0..lanes.min(BLADES) / L::WIDTH).map(|group| group * L::WIDTH)
}

/// A vector for each lane, in the body's frame.
#[derive(Clone, Copy)]
pub(super) struct Vector<L: Lanes> {
    pub(super) x: L::Float,
    pub(super) y: L::Float,
    pub(super) z: L::Float,
}

impl<L: Lanes> Vector<L> {
    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> L::Float {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }

    #[inline(always)]
    pub(super) fn minus(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }

    #[inline(always)]
    pub(super) fn times(self, scale: L::Float) -> Self {
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale }
    }
}

impl From<Vector<Scalar>> for Vec3 {
    #[inline(always)]
    fn from(vector: Vector<Scalar>) -> Self {
        Self::new(vector.x, vector.y, vector.z)
    }
}

/// A vector for each lane, in the plane square to that blade. As a tilt, its length is the sine of
/// the angle, so it is alike in every direction.
#[derive(Clone, Copy)]
pub(super) struct Tangent2<L: Lanes>(pub(super) [L::Float; 2]);

impl<L: Lanes> Tangent2<L> {
    #[inline(always)]
    pub(super) fn load(lanes: L, [x, y]: &[Row; 2], lane: usize) -> Self {
        Self([lanes.load(&x[lane..]), lanes.load(&y[lane..])])
    }

    #[inline(always)]
    pub(super) fn store(self, lanes: L, [x, y]: &mut [Row; 2], lane: usize) {
        lanes.store(self.0[0], &mut x[lane..]);
        lanes.store(self.0[1], &mut y[lane..]);
    }

    #[inline(always)]
    pub(super) fn length_squared(self) -> L::Float {
        self.0[0] * self.0[0] + self.0[1] * self.0[1]
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }

    #[inline(always)]
    pub(super) fn times(self, scale: L::Float) -> Self {
        Self([self.0[0] * scale, self.0[1] * scale])
    }

    /// Shortened to the length `most` where it is longer.
    #[inline(always)]
    pub(super) fn capped(self, lanes: L, most: f32) -> Self {
        let most = lanes.splat(most);
        self.times(most / lanes.max(lanes.sqrt(self.length_squared()), most))
    }
}

/// The signed low and high halves of `word`.
#[inline(always)]
pub(super) fn halves(word: i32) -> [f32; 2] {
    [(word << 16 >> 16) as f32, (word >> 16) as f32]
}

/// The nearest whole number to a `value` below 2²². Unlike a cast, this runs with SIMD.
#[inline(always)]
pub(super) fn round(value: f32) -> i32 {
    /// Floats of this size have no fraction, so the sum's lowest bits are the answer.
    const SHIFT: f32 = 12_582_912.0;
    (value + SHIFT).to_bits().cast_signed().wrapping_sub(SHIFT.to_bits().cast_signed())
}
