//! Chance that is the same on every platform and in every version, so that a seed names one lawn.

use std::f32::consts::TAU;

use glam::{IVec3, Vec3};

/// The SplitMix64 generator.
pub(super) struct Dice(u64);

impl Dice {
    pub(super) fn new(seed: u32) -> Self {
        Self(seed.into())
    }

    /// Dice that belong to one cell of a grid.
    pub(super) fn of_cell(cell: IVec3, seed: u32) -> Self {
        let mut dice = Self::new(seed);
        for part in cell.to_array() {
            dice.0 = dice.word() ^ u64::from(part.cast_unsigned());
        }
        dice
    }

    /// Dice that belong to one point, so that painting one blade out changes no other.
    pub(super) fn at(point: Vec3, seed: u32) -> Self {
        Self::of_cell(IVec3::from(point.to_array().map(|it| it.to_bits().cast_signed())), seed)
    }

    pub(super) fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    }

    /// From 0 up to, but not including, 1.
    pub(super) fn share(&mut self) -> f32 {
        (self.word() >> 40) as f32 / (1 << 24) as f32
    }

    /// From -1 to 1.
    pub(super) fn signed(&mut self) -> f32 {
        2.0 * self.share() - 1.0
    }

    /// A point of the unit disc that is square to the unit `normal`.
    pub(super) fn in_disc(&mut self, normal: Vec3) -> Vec3 {
        let (first, second) = normal.any_orthonormal_pair();
        let (sin, cos) = libm::sincosf(TAU * self.share());
        (first * cos + second * sin) * self.share().sqrt()
    }
}
