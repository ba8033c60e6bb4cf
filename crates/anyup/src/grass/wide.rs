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
        [((words << 16_u32) >> 16_u32).to_float(), (words >> 16_u32).to_float()]
    }

    #[inline(always)]
    fn load_parity(self, words: &[i32]) -> S::f32s {
        (S::i32s::from_slice(self.0, &words[..Self::WIDTH]) & 1).to_float()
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
    fn store_high_halves(self, high: S::f32s, words: &mut [i32]) {
        let (words, high): (_, S::i32s) = (&mut words[..Self::WIDTH], high.to_int());
        ((S::i32s::from_slice(self.0, words) & 0xffff) | (high << 16_u32)).store_slice(words);
    }

    #[inline(always)]
    fn copy_if_positive(self, value: S::f32s, from: &[i32], to: &mut [i32]) {
        let (from, to) =
            (S::i32s::from_slice(self.0, &from[..Self::WIDTH]), &mut to[..Self::WIDTH]);
        let old = S::i32s::from_slice(self.0, to);
        let words: S::i32s = value.simd_gt(self.splat(0.0)).select(from, old);
        words.store_slice(to);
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
    fn if_positive(self, value: S::f32s, yes: S::f32s, no: S::f32s) -> S::f32s {
        value.simd_gt(self.splat(0.0)).select(yes, no)
    }

    #[inline(always)]
    fn any_positive(self, value: S::f32s) -> bool {
        value.simd_gt(self.splat(0.0)).any_true()
    }
}
