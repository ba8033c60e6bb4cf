//! What every group of settings has in common: names, limits and validation.
//!
//! A setting has the same name and unit in code, in a scene file and in Blender.

use std::ops::RangeInclusive;

use glam::Vec3;

/// A group of settings that can list and check itself.
pub trait Config {
    /// Every setting of the group, for editors and file readers.
    const SETTINGS: &'static [Setting];

    /// Checks each setting against its limits and against the others.
    fn validate(&self) -> Result<(), ConfigError>;
}

/// The description of one setting.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setting {
    /// The name of the field, which is also its key in a scene file.
    pub name: &'static str,
    /// What it does, and its unit.
    pub help: &'static str,
    /// The values allowed, if it is a number.
    pub limits: Option<RangeInclusive<f32>>,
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

/// Declares a group of settings once, and derives its `Default`, `with_*` setters and [`Config`].
///
/// A field reads `name: Type = default => limits,`; the limits are optional. A trailing
/// `check path;` names a `fn(&Self) -> Result<(), ConfigError>` for rules that span fields.
macro_rules! settings {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $(
                $(#[doc = $help:literal])+
                $field:ident: $type:ty = $default:expr $(=> $limits:expr)?,
            )+
        }
        $(check $check:path;)?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
        #[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[doc = $help])+
                #[doc = concat!("\n\nDefault: `", stringify!($default), "`.")]
                pub $field: $type,
            )+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        pastey::paste! {
            impl $name {
                $(
                    #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
                    #[must_use]
                    pub const fn [<with_ $field>](mut self, $field: $type) -> Self {
                        self.$field = $field;
                        self
                    }
                )+
            }
        }

        impl $crate::config::Config for $name {
            const SETTINGS: &'static [$crate::config::Setting] = &[$(
                $crate::config::Setting {
                    name: stringify!($field),
                    help: concat!($($help),+).trim_ascii_start(),
                    limits: $crate::config::settings!(@limits $($limits)?),
                },
            )+];

            fn validate(&self) -> Result<(), $crate::config::ConfigError> {
                $($($crate::config::Limited::check(self.$field, stringify!($field), $limits)?;)?)+
                $($check(self)?;)?
                Ok(())
            }
        }
    };
    (@limits) => { None };
    (@limits $limits:expr) => { Some($limits) };
}
pub(crate) use settings;
