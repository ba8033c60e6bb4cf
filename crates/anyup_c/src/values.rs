//! Settings as C passes them: a name and a value.

use std::ffi::c_char;

use anyup::config::{Config, ConfigError, SettingError, Value};
use anyup::world::SettingGroup;

use crate::axes::{AnyupAxes, AnyupVec3};
use crate::call::{AnyupStatus, Failure, Result};
use crate::pointers::{choice, list, text};

/// Which field of an AnyupValue counts.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyupValueKind {
    /// `number`, which also serves for a whole number, for layers, and as 0 or 1 for no or yes.
    Number = 0,
    /// `vector`.
    Vector = 1,
    /// `word`.
    Word = 2,
    /// None: an optional setting that is not given.
    Unset = 3,
}

/// The value of a setting.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupValue {
    /// An AnyupValueKind.
    pub kind: i32,
    pub vector: AnyupVec3,
    pub number: f64,
    /// A word that anyup gives lasts as long as the library.
    pub word: *const c_char,
}

/// A setting, by the name that a scene file gives it, less `camera_` for a camera's own. A vector
/// is in the world's axes. For a walker, a racer or a lawn, "preset" or "grass_preset" sets the whole
/// group to a ready-made tuning, which the other settings then change. As a walker is added or
/// given a preset, its "radius" and "height" also scale its steps and its crouch, as in a scene file.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupSetting {
    pub name: *const c_char,
    pub value: AnyupValue,
}

/// The settings of one call, which are taken group by group.
pub(crate) struct Given<'a> {
    axes: AnyupAxes,
    left: Vec<(&'a str, Value)>,
}

impl Given<'_> {
    pub(crate) unsafe fn read(
        settings: *const AnyupSetting,
        count: usize,
        axes: AnyupAxes,
    ) -> Result<Self> {
        use AnyupValueKind::{Number, Unset, Vector, Word};
        let read = |AnyupSetting { name, value }: &AnyupSetting| {
            let value = match choice(&[Number, Vector, Word, Unset], value.kind, "AnyupValueKind")?
            {
                Number => Value::Number(value.number),
                Vector => Value::Vector(axes.direction_in(value.vector)),
                Word => unsafe { text(value.word, "word") }?.into(),
                Unset => Value::Unset,
            };
            Ok((unsafe { text(*name, "name") }?, value))
        };
        Ok(Self {
            axes,
            left: unsafe { list(settings, count, "settings") }?
                .iter()
                .map(read)
                .collect::<Result<_>>()?,
        })
    }

    /// The config of `group` for a new thing.
    pub(crate) fn take<C: Config>(&mut self, group: SettingGroup) -> Result<C> {
        self.convert(group);
        let config: C = group.take_config(&mut self.left).map_err(|error| match error {
            SettingError::Invalid(error) => refusal(group, error),
            other => AnyupStatus::UnknownName.because(other),
        })?;
        config.validate().map_err(|error| refusal(group, error))?;
        Ok(config)
    }

    /// The config of a call that has only one.
    pub(crate) fn only<C: Config>(mut self, group: SettingGroup) -> Result<C> {
        let config = self.take(group)?;
        self.finish().map(|()| config)
    }

    /// Refuses any that no group took.
    pub(crate) fn finish(self) -> Result {
        self.left.first().map_or(Ok(()), |(name, _)| Err(unknown(name)))
    }

    /// All of them, with presets written out, for a thing that has these `groups`.
    pub(crate) fn for_groups(mut self, groups: &[SettingGroup]) -> Result<Vec<(String, Value)>> {
        let mut values = Vec::new();
        for &group in groups {
            self.convert(group);
            let own =
                group.take_assignments(&mut self.left).map_err(|error| refusal(group, error))?;
            values
                .extend(own.into_iter().map(|(name, it)| (format!("{}{name}", group.prefix), it)));
        }
        self.finish().map(|()| values)
    }

    /// Puts those of `group` in anyup's units.
    fn convert(&mut self, group: SettingGroup) {
        for (name, value) in &mut self.left {
            if let Some(setting) = group.find(name) {
                *value = self.axes.setting_in(setting, value.clone());
            }
        }
    }
}

fn refusal(group: SettingGroup, error: ConfigError) -> Failure {
    let status =
        if error.setting == "preset" { AnyupStatus::UnknownName } else { AnyupStatus::BadValue };
    status.because(format!("`{}{}` {}", group.prefix, error.setting, error.problem))
}

pub(crate) fn unknown(name: &str) -> Failure {
    AnyupStatus::UnknownName.because(format!("it has no setting called {name:?}"))
}
