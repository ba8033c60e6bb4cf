//! An agent's chance choices.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::frame::Frame;

/// The SplitMix64 generator.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Dice(pub(super) u64);

impl Dice {
    /// A number from 0 up to 1.
    pub(super) fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 40) as f32 / (1 << 24) as f32
    }

    /// Any unit direction square to the up of `frame`.
    pub(super) fn direction(&mut self, frame: Frame) -> Vec3 {
        frame.turned(TAU * self.roll()).forward()
    }
}
