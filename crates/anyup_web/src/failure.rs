//! Why a call was refused, as JavaScript is told it.

use std::fmt::Display;

use anyup::config::ConfigError;
use anyup::world::{Subsystem, WorldError};
use anyup_scene::SceneError;

use crate::subsystems::SUBSYSTEMS;
use crate::wire::{List, Output, Put, camel_case};

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

/// It is one pointer, since every call passes several on.
pub(crate) struct Failure(Box<Cause>);

struct Cause {
    /// An `ErrorCode` of the package.
    code: &'static str,
    message: String,
    /// The names of the subsystems whose want is the cause.
    missing: Vec<&'static str>,
}

impl Failure {
    pub(crate) fn new(code: &'static str, message: impl Display) -> Self {
        Self(Box::new(Cause { code, message: message.to_string(), missing: Vec::new() }))
    }

    /// The error for a call that needs `subsystems`, whose parts are not linked.
    pub(crate) fn for_want_of(subsystems: &[Subsystem]) -> Self {
        let named = SUBSYSTEMS.iter().filter(|(_, it)| subsystems.contains(it));
        let missing: Vec<_> = named.map(|(name, _)| *name).collect();
        let names = missing.join("', '");
        let message = format!(
            "this needs the part '{names}', which this world has not loaded; write \
            `World.create({{ uses: ['{names}'] }})`, or first `await world.use('{names}')`"
        );
        Self(Box::new(Cause { code: "notLoaded", message, missing }))
    }

    /// An error that reads "`name` problem".
    pub(crate) fn invalid(name: &str, problem: impl Display) -> Self {
        Self::new("invalid", format_args!("`{}` {problem}", camel_case(name)))
    }
}

impl Put for Failure {
    fn put(self, output: &mut Output) {
        (self.0.code, self.0.message, List(self.0.missing)).put(output);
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
            WorldError::Withheld(subsystem) => return Self::for_want_of(&[subsystem]),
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
