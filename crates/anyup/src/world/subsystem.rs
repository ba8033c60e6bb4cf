//! The parts of the simulation that a host may load late, as the npm package does.

use super::{Edit, Result, Thing, World, WorldError};

/// A part of the simulation whose code runs only in a world that holds something of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subsystem {
    /// Lawns.
    Grass,
    /// Walkers on errands.
    Paths,
    /// Racers and the race.
    Racing,
}

impl World {
    /// Has it refuse every edit and every snapshot that would bring in one of these `subsystems`,
    /// and no other. This is for a host that has not loaded their code.
    pub fn set_withheld(&mut self, subsystems: Vec<Subsystem>) {
        self.withheld = subsystems;
    }

    /// The subsystems that it [refuses](Self::set_withheld). By default there are none.
    pub fn withheld(&self) -> &[Subsystem] {
        &self.withheld
    }

    /// Every edit and every thing of a snapshot passes through here, before anything changes.
    pub(super) fn admit(&self, subsystem: Option<Subsystem>) -> Result<()> {
        let withheld = subsystem.filter(|it| self.withheld.contains(it));
        withheld.map_or(Ok(()), |it| Err(WorldError::Withheld(it)))
    }
}

impl Edit {
    /// The subsystem that it brings into a world. Other edits only change what is there.
    pub(super) fn subsystem(&self) -> Option<Subsystem> {
        match self {
            Self::Add(thing) => match &**thing {
                Thing::Object { object, .. } => object.grass.map(|_| Subsystem::Grass),
                Thing::Racer { .. } | Thing::Race { .. } => Some(Subsystem::Racing),
                _ => None,
            },
            Self::Change(_, object) => object.grass.map(|_| Subsystem::Grass),
            Self::Errand(_, Some(_)) => Some(Subsystem::Paths),
            _ => None,
        }
    }
}
