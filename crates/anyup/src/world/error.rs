//! Why a world refused a call.

use glam::Vec3;

use super::{Handle, Id, Kind, Result, Subsystem};
use crate::config::{ConfigError, SettingError};
use crate::grass::{RestoreError, SowError};

/// Why a [`World`](super::World) refused a call. It is left as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The handle's thing was removed.
    #[error("the handle {0} is stale: what it named was removed")]
    Stale(Handle),
    /// The handle did not come from this world.
    #[error("this world never gave out the handle {0}")]
    Unknown(Handle),
    /// An [`Edit`](super::Edit) names something that is not here.
    #[error("nothing in this world has the id {}", .0.0)]
    NoSuchId(Id),
    /// The call is for another kind of thing.
    #[error("{handle} is {kind}, but this needs {wanted}")]
    WrongKind {
        /// The handle that was given.
        handle: Handle,
        /// What it names.
        kind: Kind,
        /// What the call needs, such as "a walker".
        wanted: &'static str,
    },
    /// Another mover has this name.
    #[error("a mover is already called {0:?}")]
    NameTaken(String),
    /// A race was added while there is one.
    #[error("this world has a race already; remove that first")]
    SecondRace,
    /// The call is for a racer that is in the race.
    #[error("this racer is not in a race")]
    NotInRace,
    /// No route could be found.
    #[error("no route was found: {0}")]
    NoRoute(#[from] crate::track::TrackError),
    /// The thing has no setting of this name.
    #[error("{kind} has no setting called {name:?}")]
    NoSuchSetting {
        /// What it is.
        kind: Kind,
        /// The name that was given.
        name: String,
    },
    /// A setting or an argument is out of range.
    #[error(transparent)]
    Invalid(#[from] ConfigError),
    /// Grass could not be sown.
    #[error(transparent)]
    Sow(#[from] SowError),
    /// A snapshot's cuts do not fit their lawn.
    #[error(transparent)]
    Cuts(#[from] RestoreError),
    /// A snapshot was taken in another level.
    #[error("the snapshot is of another level")]
    OtherLevel,
    /// A snapshot holds what no world could have saved.
    #[error("the snapshot is damaged: {0}")]
    Damaged(String),
    /// The host has [withheld](super::World::set_withheld) what the call needs.
    #[error("this needs the subsystem {0:?}, which the host has withheld")]
    Withheld(Subsystem),
}

impl WorldError {
    pub(super) fn of_setting(error: SettingError, kind: Kind, name: &str) -> Self {
        match error {
            SettingError::Invalid(error) => Self::Invalid(error),
            SettingError::Unknown(_) => Self::NoSuchSetting { kind, name: name.into() },
        }
    }
}

pub(super) fn finite(name: &'static str, vector: Vec3) -> Result<Vec3> {
    Ok(ConfigError::unless_finite(name, vector).map(|()| vector)?)
}

pub(super) fn finite_number(name: &'static str, number: f32) -> Result<f32> {
    match number.is_finite() {
        true => Ok(number),
        false => Err(ConfigError::new(name, format!("must be finite, but is {number}")).into()),
    }
}
