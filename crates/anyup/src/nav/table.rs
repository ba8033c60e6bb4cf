//! A quick hash map for small integer keys. It is only ever looked up, never walked in order.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub(super) type Table<K, V> = HashMap<K, V, BuildHasherDefault<Multiplier>>;

/// Multiplicative hashing. The keys are our own, so it need not stand up to chosen ones.
#[derive(Default)]
pub(super) struct Multiplier(u64);

impl Hasher for Multiplier {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(4) {
            self.write_u32(chunk.iter().fold(0, |word, &byte| word << 8 | u32::from(byte)));
        }
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        /// 2⁶⁴ over the golden ratio, which spreads neighbouring keys furthest apart.
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        self.0 = (self.0 ^ u64::from(word)).wrapping_mul(GOLDEN).rotate_left(26);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
