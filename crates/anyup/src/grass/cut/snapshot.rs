//! Saving and restoring what was cut.

use std::sync::Arc;

use super::Stubble;
use crate::frame::Pose;
use crate::grass::Lawn;
use crate::grass::recovery::Clock;

/// What was cut of a lawn, with its time and its pose: for saved games and for rollback.
///
/// Taking one copies nothing, since it shares the lawn's record until the next cut. That holds
/// 144 bytes for each 64 blades that a cut touched. Trails are not part of it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cuts {
    version: u32,
    blades: usize,
    clock: Clock,
    pose: Pose,
    #[cfg_attr(feature = "serde", serde(with = "unshared"))]
    stubble: Arc<Vec<Stubble>>,
}

/// Stores what an `Arc` holds. serde's own `rc` feature would do so for every crate in a game.
#[cfg(feature = "serde")]
mod unshared {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Arc, Stubble};

    pub(super) fn serialize<S: Serializer>(all: &[Stubble], to: S) -> Result<S::Ok, S::Error> {
        all.serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Arc<Vec<Stubble>>, D::Error> {
        Vec::deserialize(from).map(Arc::new)
    }
}

impl Cuts {
    const VERSION: u32 = 1;
}

/// Why [`Cuts`] could not be restored. The lawn is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// They were saved in a format that this version cannot read.
    #[error("the cuts were saved in format {0}, but only format {known} is known", known = Cuts::VERSION)]
    Version(u32),
    /// They were taken from a lawn that was sown differently.
    #[error("the cuts are of a lawn of {saved} blades, but this one has {sown}")]
    OtherLawn {
        /// The number of blades that the saved lawn had.
        saved: usize,
        /// The number of blades that this lawn has.
        sown: usize,
    },
    /// They hold what no lawn could have saved.
    #[error("the saved cuts are damaged")]
    Damaged,
}

impl Lawn {
    /// A snapshot of what is cut.
    pub fn cuts(&self) -> Cuts {
        let (blades, stubble) = (self.len, self.stubble.clone());
        Cuts { version: Cuts::VERSION, blades, clock: self.clock, pose: self.pose, stubble }
    }

    /// Goes back, or forward, to a snapshot of this lawn or of one that was sown alike. From then
    /// on, the same steps and cuts give the same lengths and harvests, bit for bit.
    pub fn restore(&mut self, cuts: &Cuts) -> Result<(), RestoreError> {
        self.check(cuts)?;
        self.revision += 1;
        for (these, those) in [(&self.stubble, &cuts.stubble), (&cuts.stubble, &self.stubble)] {
            for stubble in these.iter() {
                let twin = those.binary_search_by_key(&stubble.chunk, |other| other.chunk);
                if twin.ok().is_none_or(|twin| those[twin] != *stubble) {
                    self.revisions[stubble.chunk as usize] = self.revision;
                }
            }
        }
        self.stubble.clone_from(&cuts.stubble);
        self.clock = cuts.clock;
        self.set_pose(cuts.pose);
        self.rings.retain(|ring| cuts.clock.since(ring.born) >= 0.0);
        Ok(())
    }

    fn check(&self, cuts: &Cuts) -> Result<(), RestoreError> {
        if cuts.version != Cuts::VERSION {
            return Err(RestoreError::Version(cuts.version));
        }
        if cuts.blades != self.len {
            return Err(RestoreError::OtherLawn { saved: cuts.blades, sown: self.len });
        }
        let sound = cuts.clock.seconds.is_finite()
            && cuts.clock.seconds >= 0.0
            && cuts.stubble.is_sorted_by(|a, b| a.chunk < b.chunk)
            && cuts.stubble.last().is_none_or(|last| (last.chunk as usize) < self.chunks.len());
        if sound { Ok(()) } else { Err(RestoreError::Damaged) }
    }
}
