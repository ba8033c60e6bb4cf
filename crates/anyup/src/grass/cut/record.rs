//! One cut as it is remembered.

use glam::Vec3;

use super::shape::Swing;
use super::stubble::CutFractions;
use super::{Cut, WHOLE, WORTH_CUTTING};
use crate::geometry::{Aabb, Bounded, with_best_simd};
use crate::grass::batch::{BLADES, BladeBatch, Row};
use crate::grass::lanes::round;
use crate::grass::occluder::Occluder;
use crate::grass::occluder_set::OccluderSet;

/// A cut in the lawn's frame. It names a place and no blade, so it holds for any sowing.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::grass) struct CutRecord {
    /// The lawn's growth when it was made.
    pub(super) at: i64,
    pub(super) cut: Cut,
    /// If it has one, it is a mown spot: it shortens just the blades that are rooted in its ball
    /// and stand toward this side.
    pub(super) side: Option<Vec3>,
    /// The least share of a blade that it leaves.
    pub(super) stubble: f32,
    /// What stood in its way. They are kept, so that a later edit of a wall changes no cut.
    pub(super) occluder_set: Option<Box<OccluderSet>>,
}

impl CutRecord {
    /// The numbers in a record, apart from its occluders.
    pub(super) const WORDS: usize = 15;

    /// The same, behind these `occluders`.
    pub(super) fn with_occluders(self, occluders: Vec<Occluder>) -> Self {
        let occluder_set =
            (!occluders.is_empty()).then(|| Box::new(OccluderSet::new(occluders, self.cut.eye())));
        Self { occluder_set, ..self }
    }

    pub(super) fn occluders(&self) -> &[Occluder] {
        self.occluder_set.as_ref().map_or(&[], |occluder_set| &occluder_set.occluders)
    }

    /// What it takes from each blade of `batch`, if nothing shields it.
    pub(super) fn unshielded(&self, batch: &BladeBatch) -> CutFractions {
        with_best_simd(
            #[inline(always)]
            || {
                let entries = self.entries(batch);
                let mut fractions = [0; BLADES];
                for (lane, fraction) in fractions.iter_mut().enumerate() {
                    let left = entries[lane] / batch.heights[lane];
                    let taken = 1.0 - if left < self.stubble { self.stubble } else { left };
                    let taken = if taken > WORTH_CUTTING { taken } else { 0.0 };
                    *fraction = round(taken * f32::from(WHOLE)) as u16;
                }
                fractions
            },
        )
    }

    #[inline(always)]
    fn entries(&self, batch: &BladeBatch) -> Row {
        let mut entries = self.cut.entries(batch);
        if let Some(side) = self.side {
            for (lane, entry) in entries.iter_mut().enumerate() {
                let is_mown = (*entry == 0.0) & (batch.ups.get(lane).dot(side) > 0.0);
                *entry = if is_mown { 0.0 } else { f32::INFINITY };
            }
        }
        entries
    }

    /// Spares the blades of `batch` that are behind its occluders, and says whether any were.
    pub(super) fn spare(&self, batch: &BladeBatch, fractions: &mut CutFractions) -> bool {
        let before = *fractions;
        let occluder_set = self.occluder_set.as_ref().filter(|_| before != [0; BLADES]);
        if let Some(visibility) =
            occluder_set.and_then(|occluder_set| occluder_set.visibility_of(batch))
        {
            fractions
                .iter_mut()
                .zip(visibility)
                .for_each(|(fraction, seen)| *fraction *= u16::from(seen > 0.0));
        }
        *fractions != before
    }

    /// Whether nothing shows of it at this `growth`.
    pub(in crate::grass) fn has_grown_out(&self, growth: i64) -> bool {
        growth - self.at >= i64::from(WHOLE)
    }

    /// Its time, the bits of its numbers, and its kind. They are stored, so their order stays.
    ///
    /// | words | hold |
    /// |---|---|
    /// | 0 | `at` |
    /// | 1 to 3 | the centre |
    /// | 4 to 6, 7 to 9 | an arc's `facing` and `up`. A mown spot has its `side` in place of `up` |
    /// | 10, 11, 12 | the radius, and an arc's degrees and thickness |
    /// | 13 | `stubble` |
    /// | 14 | 0 for a sphere, 1 for an arc, and 2 for a mown spot |
    pub(super) fn words(&self) -> [i64; Self::WORDS] {
        let side = self.side.unwrap_or_default();
        let plain = Swing { up: side, facing: Vec3::ZERO, degrees: 0.0, thickness: 0.0 };
        let Swing { up, facing, degrees, thickness } = self.cut.swing.unwrap_or(plain);
        let sizes = [self.cut.radius, degrees, thickness];
        let numbers = [self.cut.center.to_array(), facing.to_array(), up.to_array(), sizes];
        let mut words = [0; Self::WORDS];
        let numbers = numbers.into_iter().flatten().chain([self.stubble]);
        words[1..].iter_mut().zip(numbers).for_each(|(word, it)| *word = it.to_bits().into());
        words[0] = self.at;
        words[14] = i64::from(self.cut.swing.is_some()) + 2 * i64::from(self.side.is_some());
        words
    }

    /// The record that has these [`words`](Self::words), if it is one that a lawn could have made.
    #[cfg(feature = "serde")]
    pub(super) fn from_words(words: [i64; Self::WORDS]) -> Option<Self> {
        let number = |at: usize| f32::from_bits(words[at] as u32);
        let vector = |at: usize| Vec3::new(number(at), number(at + 1), number(at + 2));
        let swing =
            Swing { facing: vector(4), up: vector(7), degrees: number(11), thickness: number(12) };
        let side = (words[14] == 2).then_some(swing.up);
        let swing = (words[14] == 1).then_some(swing);
        let cut = Cut { center: vector(1), radius: number(10), swing };
        let record = Self { at: words[0], cut, side, stubble: number(13), occluder_set: None };
        let is_sound = cut.is_sound() && (0.0..=1.0).contains(&record.stubble);
        (is_sound && record.words() == words).then_some(record)
    }
}

impl Bounded for std::sync::Arc<CutRecord> {
    fn extent(&self) -> Aabb {
        Aabb::around(self.cut.center, self.cut.reach())
    }
}
