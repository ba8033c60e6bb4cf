//! Cutting grass, and its growing back.

mod shape;
mod snapshot;

pub use shape::Cut;
pub use snapshot::{Cuts, RestoreError};

use std::iter::Sum;
use std::sync::Arc;

use super::chunk::BLADES;
use super::lanes::Scalar;
use super::recovery::BEATS_PER_SECOND;
use super::{GrassConfig, Lawn};

/// Stands for a blade's whole length.
const WHOLE: f32 = u16::MAX as f32;
/// A cut that would take less than this share of a blade misses it, so that a sword that is held
/// in the stubble does not reap each tick's growth.
const WORTH_CUTTING: f32 = 0.05;

/// How much grass a cut took.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Harvest {
    /// The number of blades that are shorter for it.
    pub blades: usize,
    /// The length that they lost, all together, in metres.
    pub length: f32,
}

impl Sum for Harvest {
    fn sum<I: Iterator<Item = Self>>(harvests: I) -> Self {
        harvests.fold(Self::default(), |all, one| Self {
            blades: all.blades + one.blades,
            length: all.length + one.length,
        })
    }
}

/// What a cut left of one chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Stubble {
    chunk: u32,
    /// When it was cut.
    pub(super) beat: i64,
    /// The share of its length that each blade had then, in pairs.
    pub(super) shares: [[u16; 2]; BLADES / 2],
}

impl Stubble {
    /// The share of their length that blades have grown since the cut.
    fn regrowth(&self, config: &GrassConfig, beat: i64) -> f32 {
        beat.saturating_sub(self.beat).max(0) as f32 / (config.regrow_seconds * BEATS_PER_SECOND)
    }
}

impl Lawn {
    /// Cuts each blade where it enters `cut`, as it stands at rest, but no lower than the stubble.
    ///
    /// ```
    /// use anyup::grass::{Cut, GrassConfig, Lawn};
    /// use anyup::{frame::Pose, glam::Vec3, surface::Shape};
    ///
    /// let mut lawn = Lawn::sow(&Shape::sphere(5.0), Pose::IDENTITY, &GrassConfig::default())?;
    /// let harvest = lawn.cut(Cut::sphere(Vec3::Y * 5.0, 1.0));
    /// assert!(harvest.blades > 100);
    /// assert!(lawn.height_at(Vec3::Y * 5.0, 0.5) < 0.1);
    /// # Ok::<(), anyup::grass::SowError>(())
    /// ```
    pub fn cut(&mut self, cut: Cut) -> Harvest {
        let cut = cut.placed(self.pose.inverse());
        if !cut.is_sound() {
            return Harvest::default();
        }
        let mut chunks = Vec::new();
        self.index.overlapping(cut.bounds().grown(self.tallest), |chunk| chunks.push(chunk));
        chunks.sort_unstable();
        self.revision += 1;
        chunks.into_iter().map(|chunk| self.cut_chunk(chunk, &cut)).sum()
    }

    /// How much is missing from the whole lawn now.
    pub fn missing(&self) -> Harvest {
        let cut = self.stubble.iter().flat_map(|stubble| self.blades_of(stubble.chunk as usize));
        let blades = cut.map(|index| self.local_blade(index));
        let lengths = blades.map(|blade| blade.full_height - blade.height);
        lengths.map(|length| Harvest { blades: usize::from(length > 0.0), length }).sum()
    }

    fn cut_chunk(&mut self, chunk: usize, cut: &Cut) -> Harvest {
        let mut harvest = Harvest::default();
        let mut shares = [[u16::MAX; 2]; BLADES / 2];
        for lane in 0..self.blades_of(chunk).len() {
            let stalk = self.chunks[chunk].stalk(Scalar, lane, self.tallest);
            let mut share = self.grown(chunk, lane);
            if let Some(length) = cut.entered_by(stalk.root.into(), stalk.stance.up()) {
                let left = (length / stalk.height).max(self.config.stubble);
                if share - left > WORTH_CUTTING {
                    harvest.blades += 1;
                    harvest.length += (share - left) * stalk.height;
                    share = left;
                }
            }
            shares.as_flattened_mut()[lane] = (share * WHOLE + 0.5) as u16;
        }
        if harvest.blades > 0 {
            let stubble = Stubble { chunk: chunk as u32, beat: self.clock.beat(), shares };
            match self.find_stubble(chunk) {
                Ok(place) => Arc::make_mut(&mut self.stubble)[place] = stubble,
                Err(place) => Arc::make_mut(&mut self.stubble).insert(place, stubble),
            }
            self.revisions[chunk] = self.revision;
        }
        harvest
    }

    /// The share of its length that a blade has now.
    pub(super) fn grown(&self, chunk: usize, lane: usize) -> f32 {
        self.stubble_of(chunk).map_or(1.0, |stubble| {
            let left = f32::from(stubble.shares.as_flattened()[lane]) / WHOLE;
            (left + stubble.regrowth(&self.config, self.clock.beat())).min(1.0)
        })
    }

    /// Forgets the cuts that have grown out, once in each second.
    pub(super) fn regrow(&mut self) {
        if self.clock.seconds.fract() >= f64::from(self.dt) {
            return;
        }
        let growing = |stubble: &Stubble| stubble.regrowth(&self.config, self.clock.beat()) < 1.0;
        if !self.stubble.iter().all(growing) {
            for stubble in Arc::make_mut(&mut self.stubble).extract_if(.., |it| !growing(it)) {
                self.revisions[stubble.chunk as usize] = self.revision;
            }
        }
    }

    pub(super) fn stubble_of(&self, chunk: usize) -> Option<&Stubble> {
        self.find_stubble(chunk).ok().map(|place| &self.stubble[place])
    }

    fn find_stubble(&self, chunk: usize) -> Result<usize, usize> {
        self.stubble.binary_search_by_key(&chunk, |stubble| stubble.chunk as usize)
    }
}
