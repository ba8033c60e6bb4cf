//! The settings of one call, which are taken group by group.

use anyup::config::{Config, ConfigError, SettingError, Value};
use anyup::glam::Vec3;
use anyup::world::SettingGroup;

use crate::failure::{Failure, Result};
use crate::wire::{Input, Take, Word, camel_case};

pub(crate) struct Options {
    left: Vec<(Word, Value)>,
    /// The groups that have had their share, whose names an error can suggest.
    asked: Vec<SettingGroup>,
}

impl Take for Options {
    fn take(input: &mut Input, name: &str) -> Result<Self> {
        let mut left = Vec::new();
        while let Some(word) = input.take::<Option<Word>>(name)? {
            let value = input.take(word.as_str())?;
            left.push((word, value));
        }
        Ok(Self { left, asked: Vec::new() })
    }
}

type Assign<'a> = &'a mut dyn FnMut(&str, &Value) -> std::result::Result<(), SettingError>;

impl Options {
    /// Whether any is meant for a group that has a prefix.
    pub(crate) fn mention(&self, group: SettingGroup) -> bool {
        self.left.iter().any(|(name, _)| name.as_str().starts_with(group.prefix))
    }

    /// `config`, changed by the preset and then the settings that were given for its `group`.
    pub(crate) fn change<C: Config>(&mut self, group: SettingGroup, mut config: C) -> Result<C> {
        self.assign(group, &mut |name, value| config.assign(name, value))?;
        config.validate().map_err(|error| in_group(group, error))?;
        Ok(config)
    }

    pub(crate) fn config<C: Config>(&mut self, group: SettingGroup) -> Result<C> {
        self.change(group, C::default())
    }

    /// The config of a call that has only one.
    pub(crate) fn only<C: Config>(mut self, group: SettingGroup) -> Result<C> {
        let config = self.config(group)?;
        self.finish().map(|()| config)
    }

    /// The same for sticks and buttons, which the world clamps to their limits.
    pub(crate) fn input<C: Config>(self, group: SettingGroup) -> Result<C> {
        let mut input = C::default();
        for (name, value) in &self.left {
            let assigned = input.assign(name.as_str(), value);
            assigned.map_err(|error| refusal(group, error))?;
        }
        Ok(input)
    }

    pub(crate) fn value(&mut self, name: &str) -> Option<Value> {
        let place = self.left.iter().position(|(word, _)| word.as_str() == name)?;
        Some(self.left.remove(place).1)
    }

    /// A size that belongs to no group, and must be given.
    pub(crate) fn size(&mut self, name: &str) -> Result<f32> {
        let size = self.value(name).and_then(|it| it.as_number()).map(|it| it as f32);
        let size = size.filter(|size| (0.0..=f32::MAX).contains(size));
        size.ok_or_else(|| Failure::invalid(name, "must be a finite size, in metres"))
    }

    /// The same along three axes.
    pub(crate) fn sizes(&mut self, name: &str) -> Result<Vec3> {
        match self.value(name) {
            Some(Value::Vector(size)) => Ok(size.abs()),
            _ => Err(Failure::invalid(name, "must be three sizes, in metres")),
        }
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.left.iter().any(|(word, _)| word.as_str() == name)
    }

    /// Refuses any that nothing took.
    pub(crate) fn finish(self) -> Result {
        self.left.first().map_or(Ok(()), |(name, _)| Err(unknown(name.as_str(), &self.asked)))
    }

    /// All of them by their full names, with presets written out, for a thing that has `groups`.
    pub(crate) fn for_groups(mut self, groups: &[SettingGroup]) -> Result<Vec<(String, Value)>> {
        let mut values = Vec::new();
        for &group in groups {
            self.assign(group, &mut |name, value| {
                values.push((format!("{}{name}", group.prefix), value.clone()));
                Ok(())
            })?;
        }
        self.finish().map(|()| values)
    }

    fn assign(&mut self, group: SettingGroup, assign: Assign) -> Result {
        self.asked.push(group);
        let mut values = self.preset(group)?;
        for setting in group.settings {
            let is_its =
                |name: &Word| name.as_str().strip_prefix(group.prefix) == Some(setting.name);
            if let Some(place) = self.left.iter().position(|(name, _)| is_its(name)) {
                values.push((setting.name, self.left.remove(place).1));
            }
        }
        values
            .iter()
            .try_for_each(|(name, value)| assign(name, value).map_err(|it| refusal(group, it)))
    }

    /// Every value of the preset that was given for `group`, or none.
    fn preset(&mut self, group: SettingGroup) -> Result<Vec<(&'static str, Value)>> {
        let key = format!("{}preset", group.prefix);
        let Some(given) = (!group.presets.is_empty()).then(|| self.value(&key)).flatten() else {
            return Ok(Vec::new());
        };
        let Some(preset) = group.presets.iter().find(|it| Some(it.name) == given.as_word()) else {
            let names: Vec<_> = group.presets.iter().map(|it| it.name).collect();
            return Err(Failure::invalid(
                &key,
                format!("must be one of {names:?}, but is {given}"),
            ));
        };
        Ok(group
            .settings
            .iter()
            .map(|it| (it.name, it.default()))
            .chain(preset.changes())
            .collect())
    }
}

fn in_group(group: SettingGroup, error: ConfigError) -> Failure {
    Failure::invalid(&format!("{}{}", group.prefix, error.setting), camel_case(&error.problem))
}

fn refusal(group: SettingGroup, error: SettingError) -> Failure {
    match error {
        SettingError::Invalid(error) => in_group(group, error),
        SettingError::Unknown(name) => unknown(&name, &[group]),
        error => Failure::new("invalid", error),
    }
}

/// The error for a `name` that none of `groups` has.
pub(crate) fn unknown(name: &str, groups: &[SettingGroup]) -> Failure {
    const MOST_SLIPS: usize = 2;
    let names = groups.iter().flat_map(|group| {
        group.settings.iter().map(|setting| format!("{}{}", group.prefix, setting.name))
    });
    let near = names.map(|it| (strsim::levenshtein(name, &it), it)).min_by_key(|(slips, _)| *slips);
    let cure = near.filter(|(slips, _)| *slips <= MOST_SLIPS);
    let cure =
        cure.map_or_else(String::new, |(_, it)| format!("; did you mean `{}`?", camel_case(&it)));
    Failure::invalid(name, format!("is not an option here{cure}"))
}
