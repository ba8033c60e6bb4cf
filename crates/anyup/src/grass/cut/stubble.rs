//! What cuts leave of a chunk, and how that grows back.
//!
//! A blade is as short as the cut that leaves the least of it, counting what has grown since. That
//! is worked out in whole numbers, so cuts give the same lengths in any order.

use super::WHOLE;
use crate::grass::batch::BLADES;

/// The fraction of each blade that is cut off, where [`WHOLE`] is all of it.
pub(super) type CutFractions = [u16; BLADES];

/// A chunk's stubble, as it was last worked out.
#[derive(Clone, Copy, Debug)]
pub(in crate::grass) struct CachedStubble {
    /// It holds while the lawn's history has this epoch.
    pub(super) epoch: u64,
    pub(super) stubble: Stubble,
}

/// What is cut of 64 blades.
#[derive(Clone, Copy, Debug)]
pub(in crate::grass) struct Stubble {
    /// The lawn's growth at the latest cut.
    at: i64,
    /// What was cut off the blades then.
    fractions: CutFractions,
}

impl Stubble {
    pub(in crate::grass) const UNCUT: Self = Self { at: i64::MIN / 2, fractions: [0; BLADES] };

    /// What is still missing from the blades at this `growth`.
    pub(super) fn fractions(&self, growth: i64) -> CutFractions {
        let (grown, mut fractions) = (self.regrowth(growth), self.fractions);
        for fraction in &mut fractions {
            *fraction = fraction.saturating_sub(grown);
        }
        fractions
    }

    /// The share of its length that a blade has at this `growth`.
    #[inline]
    pub(in crate::grass) fn grown(&self, lane: usize, growth: i64) -> f32 {
        f32::from(WHOLE - self.fractions[lane].saturating_sub(self.regrowth(growth)))
            / f32::from(WHOLE)
    }

    /// Whether every blade is whole at this `growth`.
    pub(in crate::grass) fn is_whole(&self, growth: i64) -> bool {
        self.fractions(growth) == [0; BLADES]
    }

    /// Adds a cut that took `fractions` at the growth `at`.
    pub(super) fn add(&mut self, at: i64, fractions: CutFractions) {
        let latest = self.at.max(at);
        let (mut own, new) = (self.fractions(latest), Self { at, fractions }.fractions(latest));
        for (own, &new) in own.iter_mut().zip(&new) {
            *own = new.max(*own);
        }
        *self = Self { at: latest, fractions: own };
    }

    #[inline]
    fn regrowth(&self, growth: i64) -> u16 {
        (growth - self.at).clamp(0, WHOLE.into()) as u16
    }
}
