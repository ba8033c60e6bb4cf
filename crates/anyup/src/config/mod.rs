//! What every group of settings has in common: names, limits and validation.
//!
//! A setting has the same name and unit in code, in a scene file, in Blender and in every host.
//!
//! ```
//! use anyup::{config::Config, walker::WalkerConfig};
//!
//! let mut config = WalkerConfig::default();
//! config.set("jump_height", 2.5)?;
//! assert_eq!(config.get("jump_height"), Some(2.5.into()));
//! assert!(config.set("jump_height", -1.0).is_err());
//! # Ok::<(), anyup::config::SettingError>(())
//! ```

mod declare;
mod unit;
mod value;

pub(crate) use declare::{choices, settings};
pub use unit::Unit;
pub(crate) use value::{Field, SettingType};
pub use value::{Kind, Value};

use std::ops::RangeInclusive;

use glam::Vec3;

/// A group of settings that can list and check itself.
pub trait Config: Copy + Default {
    /// Every setting of the group, for editors and file readers.
    const SETTINGS: &'static [Setting];

    /// Checks each setting against its limits and against the others.
    fn validate(&self) -> Result<(), ConfigError>;

    /// The value of the setting of this name, if there is one.
    fn get(&self, name: &str) -> Option<Value>;

    /// Stores a value of the right kind, whatever its limits. Use it to change several settings
    /// that depend on each other, and then [`validate`](Self::validate).
    fn assign(&mut self, name: &str, value: &Value) -> Result<(), SettingError>;

    /// Changes one setting. After an error, nothing has changed.
    fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<(), SettingError> {
        let mut changed = *self;
        changed.assign(name, &value.into())?;
        changed.validate()?;
        *self = changed;
        Ok(())
    }

    /// The name and value of each setting that is not at its default.
    fn changes(&self) -> impl Iterator<Item = (&'static str, Value)> {
        let default = Self::default();
        Self::SETTINGS.iter().filter_map(move |Setting { name, .. }| {
            let value = self.get(name)?;
            (default.get(name)? != value).then_some((*name, value))
        })
    }
}

/// The description of one setting.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The name of the field, which is also its key in a scene file.
    pub name: &'static str,
    /// What it does, and its unit.
    pub help: &'static str,
    /// The values allowed, if it is a number.
    pub limits: Option<RangeInclusive<f32>>,
    /// The kind of value that it takes.
    pub kind: Kind,
    /// Whether it can also be [`Value::Unset`].
    pub optional: bool,
    pub(crate) default: fn() -> Value,
}

impl Setting {
    /// Its value until it is set.
    pub fn default(&self) -> Value {
        (self.default)()
    }

    /// What it is measured in, unless it is a share, a count, a direction or no number at all.
    pub fn unit(&self) -> Option<Unit> {
        Unit::named_in(self.help).filter(|_| matches!(self.kind, Kind::Number | Kind::Vector))
    }
}

/// Why a setting could not be changed by name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// No setting has this name.
    #[error("there is no setting called {0:?}")]
    Unknown(String),
    /// The value is of the wrong kind, or out of range.
    #[error(transparent)]
    Invalid(#[from] ConfigError),
}

/// A value that the simulation cannot work with.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{setting}` {problem}")]
#[non_exhaustive]
pub struct ConfigError {
    /// The name of the setting at fault.
    pub setting: &'static str,
    /// What is wrong with it, as the rest of a sentence: "must be positive, but is -1".
    pub problem: String,
}

impl ConfigError {
    /// An error that reads "`setting` problem".
    pub fn new(setting: &'static str, problem: impl Into<String>) -> Self {
        Self { setting, problem: problem.into() }
    }

    pub(crate) fn unless_finite(setting: &'static str, vector: Vec3) -> Result<(), Self> {
        match vector.length().is_finite() {
            true => Ok(()),
            false => Err(Self::new(setting, format!("must be finite, but is {vector}"))),
        }
    }
}

/// A setting's value that can be held against limits.
pub(crate) trait Limited: Copy {
    /// The number to check, if there is one.
    fn number(self) -> Option<f32>;

    fn check(self, setting: &'static str, limits: RangeInclusive<f32>) -> Result<(), ConfigError> {
        match self.number() {
            Some(number) if !limits.contains(&number) => Err(ConfigError::new(
                setting,
                format!("must be from {} to {}, but is {number}", limits.start(), limits.end()),
            )),
            _ => Ok(()),
        }
    }
}

impl Limited for f32 {
    fn number(self) -> Option<f32> {
        Some(self)
    }
}

impl Limited for u32 {
    fn number(self) -> Option<f32> {
        Some(self as f32)
    }
}

impl<T: Limited> Limited for Option<T> {
    fn number(self) -> Option<f32> {
        self.and_then(T::number)
    }
}
