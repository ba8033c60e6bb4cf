//! Settings as C passes them: a name and a value.

use std::ffi::c_char;

use anyup::config::{Config, Setting, Value};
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
/// is in the world's axes. As a walker, a racer or a lawn is added,
/// "preset" or "grass_preset" names a ready-made tuning, which the other settings then change.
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

    /// The config of `group`: its preset or its defaults, changed by those that were given for it.
    pub(crate) fn take<C: Config>(&mut self, group: SettingGroup) -> Result<C> {
        let is_preset = |(name, _): &mut (&str, Value)| {
            !group.presets.is_empty() && name.strip_prefix(group.prefix) == Some("preset")
        };
        let mut config = match self.left.extract_if(.., is_preset).last() {
            None => C::default(),
            Some((name, value)) => {
                let preset = group.presets.iter().find(|it| Some(it.name) == value.as_word());
                let unknown = || {
                    let names: Vec<_> = group.presets.iter().map(|it| it.name).collect();
                    AnyupStatus::UnknownName
                        .because(format!("`{name}` must be one of {names:?}, but is {value}"))
                };
                preset.ok_or_else(unknown)?.config()
            }
        };
        for (name, value) in self.left.extract_if(.., |(name, _)| find(&[group], name).is_some()) {
            if let Some(setting) = find(&[group], name) {
                let assigned = config.assign(setting.name, &self.axes.setting_in(setting, value));
                assigned.map_err(|error| AnyupStatus::BadValue.because(error))?;
            }
        }
        config.validate()?;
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

    /// All of them, in anyup's units, for a thing that has these `groups`.
    pub(crate) fn for_groups(self, groups: &[SettingGroup]) -> Result<Vec<(String, Value)>> {
        let convert = |(name, value): (&str, Value)| {
            let setting = find(groups, name).ok_or_else(|| unknown(name))?;
            Ok((name.into(), self.axes.setting_in(setting, value)))
        };
        self.left.into_iter().map(convert).collect()
    }
}

/// The setting of this full name.
pub(crate) fn find(groups: &[SettingGroup], name: &str) -> Option<&'static Setting> {
    groups.iter().find_map(|group| {
        group.settings.iter().find(|it| name.strip_prefix(group.prefix) == Some(it.name))
    })
}

pub(crate) fn unknown(name: &str) -> Failure {
    AnyupStatus::UnknownName.because(format!("it has no setting called {name:?}"))
}
