//! Two registers' worth of blades in step.
//!
//! Pressing a blade is one long chain in which each operation waits for the last. A second chain
//! beside it gives the processor something to do meanwhile.

use std::ops::{Add, Div, Mul, Sub};

use super::lanes::Lanes;

/// Twice as many lanes as `L` has.
#[derive(Clone, Copy)]
pub(super) struct Twice<L>(pub(super) L);

#[derive(Clone, Copy)]
pub(super) struct Pair<F>(F, F);

macro_rules! operators {
    ($($operator:ident $method:ident),+) => {$(
        impl<F: $operator<Output = F>> $operator for Pair<F> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )+};
}
operators!(Add add, Sub sub, Mul mul, Div div);

/// Methods that do to each half what `L` does.
macro_rules! on_each_half {
    ($($method:ident($($argument:ident),+)),+) => {$(
        #[inline(always)]
        fn $method(self, $($argument: Self::Float),+) -> Self::Float {
            Pair(self.0.$method($($argument.0),+), self.0.$method($($argument.1),+))
        }
    )+};
}

impl<L: Lanes> Lanes for Twice<L> {
    const WIDTH: usize = 2 * L::WIDTH;
    type Float = Pair<L::Float>;

    on_each_half!(sqrt(value), min(a, b), max(a, b), if_positive(value, yes, no));

    #[inline(always)]
    fn any_positive(self, value: Self::Float) -> bool {
        self.0.any_positive(value.0) | self.0.any_positive(value.1)
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Self::Float {
        Pair(self.0.splat(value), self.0.splat(value))
    }

    #[inline(always)]
    fn load(self, values: &[f32]) -> Self::Float {
        Pair(self.0.load(values), self.0.load(&values[L::WIDTH..]))
    }

    #[inline(always)]
    fn store(self, value: Self::Float, values: &mut [f32]) {
        self.0.store(value.0, values);
        self.0.store(value.1, &mut values[L::WIDTH..]);
    }

    #[inline(always)]
    fn store_high_halves(self, high: Self::Float, words: &mut [i32]) {
        self.0.store_high_halves(high.0, words);
        self.0.store_high_halves(high.1, &mut words[L::WIDTH..]);
    }

    #[inline(always)]
    fn copy_if_positive(self, value: Self::Float, from: &[i32], to: &mut [i32]) {
        self.0.copy_if_positive(value.0, from, to);
        self.0.copy_if_positive(value.1, &from[L::WIDTH..], &mut to[L::WIDTH..]);
    }

    #[inline(always)]
    fn load_halves(self, words: &[i32]) -> [Self::Float; 2] {
        let (first, second) = (self.0.load_halves(words), self.0.load_halves(&words[L::WIDTH..]));
        [Pair(first[0], second[0]), Pair(first[1], second[1])]
    }

    #[inline(always)]
    fn load_parity(self, words: &[i32]) -> Self::Float {
        Pair(self.0.load_parity(words), self.0.load_parity(&words[L::WIDTH..]))
    }

    #[inline(always)]
    fn store_halves(self, [low, high]: [Self::Float; 2], words: &mut [i32]) {
        self.0.store_halves([low.0, high.0], words);
        self.0.store_halves([low.1, high.1], &mut words[L::WIDTH..]);
    }
}
