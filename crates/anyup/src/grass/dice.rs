//! Chance that is the same on every platform and in every version, so that a seed names one lawn.

/// The SplitMix64 generator.
pub(super) struct Dice(u64);

impl Dice {
    pub(super) fn new(state: u64) -> Self {
        Self(state)
    }

    /// Dice that belong to the thing of this `number`, so that leaving one out changes no other.
    #[inline]
    pub(super) fn of(number: u64, seed: u32) -> Self {
        Self(Self(number).word() ^ u64::from(seed).wrapping_mul(0xd6e8_feb8_6659_fd93))
    }

    #[inline]
    pub(super) fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub(super) fn share(&mut self) -> f32 {
        (self.word() >> 40) as f32 / (1 << 24) as f32
    }

    /// From -1 to 1.
    #[inline]
    pub(super) fn signed(&mut self) -> f32 {
        2.0 * self.share() - 1.0
    }
}

/// A hash of `words`, in their order.
pub(super) fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |hash, word| Dice(hash ^ word).word())
}
