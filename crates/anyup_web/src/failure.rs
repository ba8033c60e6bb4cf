//! Why a call was refused, as JavaScript is told it.

use std::fmt::Display;

use anyup::config::ConfigError;
use anyup::world::WorldError;
use anyup_scene::SceneError;

use crate::wire::camel_case;

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

pub(crate) struct Failure {
    /// An `ErrorCode` of the package.
    pub(crate) code: &'static str,
    pub(crate) message: String,
}

impl Failure {
    pub(crate) fn new(code: &'static str, message: impl Display) -> Self {
        Self { code, message: message.to_string() }
    }

    /// An error that reads "`name` problem".
    pub(crate) fn invalid(name: &str, problem: impl Display) -> Self {
        Self::new("invalid", format_args!("`{}` {problem}", camel_case(name)))
    }
}

impl From<ConfigError> for Failure {
    fn from(error: ConfigError) -> Self {
        Self::invalid(error.setting, camel_case(&error.problem))
    }
}

impl From<WorldError> for Failure {
    fn from(error: WorldError) -> Self {
        let code = match error {
            WorldError::Invalid(error) => return error.into(),
            WorldError::Stale(_) | WorldError::Unknown(_) | WorldError::NoSuchId(_) => "stale",
            WorldError::WrongKind { .. } | WorldError::NotInRace => "wrongKind",
            WorldError::NoRoute(_) => "noRoute",
            WorldError::OtherLevel | WorldError::Damaged(_) | WorldError::Cuts(_) => "save",
            _ => "invalid",
        };
        Self::new(code, error)
    }
}

impl From<SceneError> for Failure {
    fn from(error: SceneError) -> Self {
        Self::new("level", error)
    }
}
