//! The settings of one call, which are taken group by group.

use anyup::config::{Config, ConfigError, Kind, SettingError, Value};
use anyup::glam::Vec3;
use anyup::world::SettingGroup;
use anyup_scene::nearest_word;

use crate::failure::{Failure, Result};
use crate::wire::{Input, Take, Word, camel_case, unsigned_mask};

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

impl Options {
    /// Whether any is meant for a group that has a prefix.
    pub(crate) fn mention(&self, group: SettingGroup) -> bool {
        self.left.iter().any(|(name, _)| name.as_str().starts_with(group.prefix))
    }

    /// `config`, changed by the preset and then the settings that were given for its `group`.
    pub(crate) fn change<C: Config>(&mut self, group: SettingGroup, mut config: C) -> Result<C> {
        for (name, value) in self.values(group)? {
            config.assign(name, &value).map_err(|error| refusal(group, error))?;
        }
        valid(group, config)
    }

    /// The config of a new thing.
    pub(crate) fn config<C: Config>(&mut self, group: SettingGroup) -> Result<C> {
        self.ask(group);
        valid(group, group.take_config(&mut self.left).map_err(|error| refusal(group, error))?)
    }

    /// The config of a call that has only one.
    pub(crate) fn only<C: Config>(mut self, group: SettingGroup) -> Result<C> {
        let config = self.config(group)?;
        self.finish().map(|()| config)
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
            for (name, value) in self.values(group)? {
                values.push((format!("{}{name}", group.prefix), value));
            }
        }
        self.finish().map(|()| values)
    }

    fn values(&mut self, group: SettingGroup) -> Result<Vec<(&'static str, Value)>> {
        self.ask(group);
        group.take_assignments(&mut self.left).map_err(|error| in_group(group, error))
    }

    /// Notes that `group` is to have its share, and makes its masks unsigned.
    fn ask(&mut self, group: SettingGroup) {
        self.asked.push(group);
        for (name, value) in &mut self.left {
            if let Value::Number(mask) = value
                && group.find(name.as_str()).is_some_and(|setting| setting.kind == Kind::Layers)
            {
                *mask = unsigned_mask(*mask);
            }
        }
    }
}

fn valid<C: Config>(group: SettingGroup, config: C) -> Result<C> {
    config.validate().map(|()| config).map_err(|error| in_group(group, error))
}

/// Takes options that are sticks and buttons, which the world clamps to their limits.
pub(crate) fn take_controls<C: Config>(input: &mut Input, group: &SettingGroup) -> Result<C> {
    let mut controls = C::default();
    while input.take("input")? {
        let name: Word = input.take("input")?;
        let value = input.take(name.as_str())?;
        controls.assign(name.as_str(), &value).map_err(|error| refusal(*group, error))?;
    }
    Ok(controls)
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
    let names = groups.iter().flat_map(|group| {
        group.settings.iter().map(|setting| format!("{}{}", group.prefix, setting.name))
    });
    let suggestion = nearest_word(name, names)
        .map_or_else(String::new, |it| format!("; did you mean `{}`?", camel_case(&it)));
    Failure::invalid(name, format!("is not an option here{suggestion}"))
}
