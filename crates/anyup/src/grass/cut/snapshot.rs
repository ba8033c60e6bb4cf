//! Saving and restoring what was cut.

use std::sync::Arc;

use super::{CutRecord, Log};
#[cfg(feature = "serde")]
use crate::grass::GrassConfig;
use crate::grass::Lawn;
use crate::grass::recovery::Clock;

/// What was cut of a lawn, with its time: for saved games and for rollback.
///
/// Cuts are places in the body's frame, so they hold for another seed or density, and after an
/// edit of the ground. Taking them copies nothing. Trails and the lawn's pose are no part of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cuts {
    pub(super) clock: Clock,
    pub(super) trample_checksum: u64,
    /// The fingerprint of the ground that they were taken from.
    pub(super) ground: u32,
    pub(super) log: Log,
    /// Cuts of version 1, which only the lawn that they were made on can turn into places.
    #[cfg(feature = "serde")]
    pub(super) numbered: Option<Arc<super::version1::Numbered>>,
}

/// Why [`Cuts`] could not be restored. The lawn is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// None of them touches this lawn's ground.
    #[error("none of the cuts lies on this lawn's ground, so they are of another lawn")]
    OtherGround,
    /// They are of version 1, which names blades, and no density of up to three digits gives this
    /// ground that many.
    #[error(
        "the cuts name the blades of a lawn of {saved}, but this one had {sown}; give `Lawn::upgrade_cuts` the settings that they were saved with, on the same ground"
    )]
    OtherLawn {
        /// The number of blades that the saved lawn had.
        saved: usize,
        /// The number of blades that this lawn had in that version.
        sown: usize,
    },
    /// They are of version 1, which names blades and not their seed. They fit neither this lawn's
    /// seed nor the default.
    #[error(
        "the cuts name blades by number, and were saved under another seed or on other ground; give `Lawn::upgrade_cuts` the settings that they were saved with"
    )]
    OtherSowing,
}

impl Lawn {
    /// A snapshot of what is cut.
    pub fn cuts(&self) -> Cuts {
        Cuts {
            clock: self.clock,
            trample_checksum: self.trample_checksum,
            ground: self.bed.ground().fingerprint(),
            log: self.history.log.clone(),
            #[cfg(feature = "serde")]
            numbered: None,
        }
    }

    /// Goes back, or forward, to a snapshot of this lawn or of another on much the same ground.
    /// From then on, the same steps and cuts on the same sowing give the same lengths and harvests,
    /// bit for bit. The lawn stays where it is.
    pub fn restore(&mut self, cuts: &Cuts) -> Result<(), RestoreError> {
        #[cfg(feature = "serde")]
        if cuts.numbered.is_some() {
            return self.restore(&self.as_places(cuts, None)?);
        }
        let is_here = |record: &Arc<CutRecord>| {
            self.bed.is_near(record.cut.center, 1.001 * record.cut.reach())
        };
        let is_own = cuts.ground == self.bed.ground().fingerprint();
        if !is_own && !cuts.log.is_empty() && !cuts.log.iter().any(is_here) {
            return Err(RestoreError::OtherGround);
        }
        self.history.replace(&cuts.log);
        if self.clock != cuts.clock {
            self.forget_trails_outside(cuts.clock);
            self.tick.pushes.clear();
        }
        (self.clock, self.trample_checksum) = (cuts.clock, cuts.trample_checksum);
        self.waves.retain(|wave| wave.is_older_than(cuts.clock));
        Ok(())
    }

    /// Turns `cuts` of version 1 into places, given the settings that this ground was sown with
    /// when they were saved. Newer cuts come back as they are.
    ///
    /// [`restore`](Self::restore) does this by itself, unless that seed was neither this lawn's nor
    /// the default, or that density was another one of more than three digits.
    #[cfg(feature = "serde")]
    pub fn upgrade_cuts(
        &self,
        cuts: &Cuts,
        saved_with: &GrassConfig,
    ) -> Result<Cuts, RestoreError> {
        self.as_places(cuts, Some(saved_with))
    }

    #[cfg(feature = "serde")]
    fn as_places(
        &self,
        cuts: &Cuts,
        saved_with: Option<&GrassConfig>,
    ) -> Result<Cuts, RestoreError> {
        let Some(numbered) = &cuts.numbered else { return Ok(cuts.clone()) };
        Ok(Cuts { log: numbered.places(self, saved_with, cuts.clock)?, numbered: None, ..*cuts })
    }
}
