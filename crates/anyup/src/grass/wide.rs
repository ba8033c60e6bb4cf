//! Lanes in the processor's SIMD registers.

use fearless_simd::prelude::*;

use super::lanes::Lanes;

/// As many blades at a time as the processor's registers hold.
#[derive(Clone, Copy)]
pub(super) struct Wide<S>(pub(super) S);

impl<S: Simd> Lanes for Wide<S> {
    const WIDTH: usize = S::f32s::LEN;
    type Float = S::f32s;

    #[inline(always)]
    fn splat(self, value: f32) -> S::f32s {
        S::f32s::splat(self.0, value)
    }

    #[inline(always)]
    fn load(self, values: &[f32]) -> S::f32s {
        S::f32s::from_slice(self.0, &values[..Self::WIDTH])
    }

    #[inline(always)]
    fn load_halves(self, words: &[i32]) -> [S::f32s; 2] {
        let words = S::i32s::from_slice(self.0, &words[..Self::WIDTH]);
        [(words << 16_u32).to_float(), words.to_float()]
    }

    #[inline(always)]
    fn load_sign(self, words: &[i32]) -> S::f32s {
        let words = S::i32s::from_slice(self.0, &words[..Self::WIDTH]);
        ((words << 31_u32) | 1_f32.to_bits().cast_signed()).bitcast()
    }

    #[inline(always)]
    fn store_halves(self, [low, high]: [S::f32s; 2], words: &mut [i32]) {
        let (low, high): (S::i32s, S::i32s) = (low.to_int(), high.to_int());
        ((low & 0xffff) | (high << 16_u32)).store_slice(&mut words[..Self::WIDTH]);
    }

    #[inline(always)]
    fn store(self, value: S::f32s, values: &mut [f32]) {
        value.store_slice(&mut values[..Self::WIDTH]);
    }

    #[inline(always)]
    fn copy_unless_less(self, a: S::f32s, b: S::f32s, from: &[i32], to: &mut [i32]) {
        let (from, to) =
            (S::i32s::from_slice(self.0, &from[..Self::WIDTH]), &mut to[..Self::WIDTH]);
        let words: S::i32s = a.simd_lt(b).select(S::i32s::from_slice(self.0, to), from);
        words.store_slice(to);
    }

    #[inline(always)]
    fn count_if_less(self, a: S::f32s, b: S::f32s, more: i32, words: &mut [i32]) {
        let words = &mut words[..Self::WIDTH];
        let old = S::i32s::from_slice(self.0, words);
        let new: S::i32s = a.simd_lt(b).select(old + (more << 16), old & 0xffff);
        new.store_slice(words);
    }

    #[inline(always)]
    fn sqrt(self, value: S::f32s) -> S::f32s {
        value.sqrt()
    }

    #[inline(always)]
    fn min(self, a: S::f32s, b: S::f32s) -> S::f32s {
        a.min(b)
    }

    #[inline(always)]
    fn max(self, a: S::f32s, b: S::f32s) -> S::f32s {
        a.max(b)
    }

    #[inline(always)]
    fn if_less(self, a: S::f32s, b: S::f32s, yes: S::f32s, no: S::f32s) -> S::f32s {
        a.simd_lt(b).select(yes, no)
    }

    #[inline(always)]
    fn any_less(self, a: S::f32s, b: S::f32s) -> bool {
        a.simd_lt(b).any_true()
    }
}
