//! Random numbers and hashes that are the same on every platform and in every version.
//!
//! A seed names one lawn, and saves hold the state of an agent's generator, so neither may change.

/// 2⁶⁴ over the golden ratio. It is odd, so multiplying by it loses nothing.
pub(crate) const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The SplitMix64 generator. Any number is a good state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rng(pub(crate) u64);

impl Rng {
    /// A generator for the item with this `number` alone, so that leaving one out changes no other.
    #[inline]
    pub(crate) fn for_item(number: u64, seed: u32) -> Self {
        Self(Self(number).next_u64() ^ u64::from(seed).wrapping_mul(0xd6e8_feb8_6659_fd93))
    }

    #[inline]
    pub(crate) fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub(crate) fn next_f32(&mut self) -> f32 {
        (self.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// From -1 to 1.
    #[inline]
    pub(crate) fn next_signed(&mut self) -> f32 {
        2.0 * self.next_f32() - 1.0
    }
}

/// A hash of `words`, in their order.
pub(crate) fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |hash, word| Rng(hash ^ word).next_u64())
}

/// Adds `word` to a `hash` that is quicker and weaker than that. Its high bits are the best mixed.
#[inline]
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(29) ^ word).wrapping_mul(GOLDEN)
}
