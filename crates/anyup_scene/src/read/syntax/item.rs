//! A value that knows its key and its place, whichever kind of file it came from.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyup::config::Config;
use anyup::glam::Vec3;
use anyup::world::SettingGroup;

use crate::error::{ErrorKind, Place, Result, SceneError};
use crate::limits;
use crate::model::{Extras, Limit};
use crate::spelling;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Nothing,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Item>),
    Table(Vec<Item>),
}

/// The members of a list share its key.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) key: Arc<str>,
    pub(crate) place: Place,
    pub(crate) value: Value,
}

impl Item {
    pub(crate) fn from_json(key: &str, json: &serde_json::Value, place: &Place) -> Self {
        use serde_json::Value as Json;
        let value = match json {
            Json::Null => Value::Nothing,
            Json::Bool(flag) => Value::Flag(*flag),
            Json::Number(number) => Value::Number(number.as_f64().unwrap_or(f64::NAN)),
            Json::String(text) => Value::Text(text.clone()),
            Json::Array(list) => {
                Value::List(list.iter().map(|json| Self::from_json(key, json, place)).collect())
            }
            Json::Object(table) => Value::Table(
                table.iter().map(|(key, json)| Self::from_json(key, json, place)).collect(),
            ),
        };
        Self { key: key.into(), place: place.clone(), value }
    }

    /// An item for each custom property.
    pub(crate) fn all_from_json(extras: &Extras, place: &Place) -> impl Iterator<Item = Self> {
        extras.iter().map(move |(key, json)| Self::from_json(key, json, place))
    }

    /// Whether it is a custom property in a level, where other tools have keys of their own.
    pub(crate) fn is_property(&self) -> bool {
        self.place.line.is_none()
    }

    /// An error that reads "`key` problem".
    pub(crate) fn error(&self, problem: impl Display) -> SceneError {
        self.place.bad_value(format!("`{}` {problem}", self.key))
    }

    /// The error for a key that is none of the `known` ones. `within` says of which table.
    pub(super) fn unknown<W: AsRef<str>>(
        &self,
        within: &str,
        known: impl Iterator<Item = W>,
    ) -> SceneError {
        let error =
            self.place.error(ErrorKind::UnknownKey, format!("unknown key `{}`{within}", self.key));
        match spelling::nearest(&self.key, known) {
            Some(name) => error.with_cure(format!("did you mean `{}`?", name.as_ref())),
            None => error.with_cure("docs/scene-format.md lists the keys"),
        }
    }

    pub(crate) fn must_be(&self, expected: impl Display) -> SceneError {
        self.error(format!("must be {expected}, but is {}", self.value))
    }

    /// Blender before 3.5 has no booleans, so 0 and 1 serve too.
    pub(crate) fn flag(&self) -> Result<bool> {
        match &self.value {
            Value::Flag(flag) => Ok(*flag),
            Value::Number(number) if [0.0, 1.0].contains(number) => Ok(*number == 1.0),
            Value::Text(text) if text.eq_ignore_ascii_case("true") => Ok(true),
            Value::Text(text) if text.eq_ignore_ascii_case("false") => Ok(false),
            _ => Err(self.must_be("true or false")),
        }
    }

    pub(crate) fn number(&self) -> Result<f64> {
        match &self.value {
            Value::Number(number) if !number.is_nan() => Ok(*number),
            Value::List(list) if list.len() == 1 && self.is_property() => list[0].number(),
            Value::Text(text) if text.trim().parse::<f64>().is_ok_and(f64::is_finite) => {
                let cure = match self.is_property() {
                    true => "change the property's type to Float",
                    false => "remove the quotes",
                };
                Err(self.must_be("a number").with_cure(cure))
            }
            _ => Err(self.must_be("a number")),
        }
    }

    pub(crate) fn within(&self, range: RangeInclusive<f64>) -> Result<f64> {
        match self.number()? {
            number if range.contains(&number) => Ok(number),
            _ => Err(self.must_be(format!("from {} to {}", range.start(), range.end()))),
        }
    }

    pub(crate) fn whole<T>(&self, range: RangeInclusive<T>) -> Result<T>
    where
        T: Copy + Into<f64> + TryFrom<i64>,
    {
        let number = self.within((*range.start()).into()..=(*range.end()).into())?;
        let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
        whole.ok_or_else(|| self.must_be("a whole number"))
    }

    /// A length, in metres.
    pub(crate) fn size(&self) -> Result<f32> {
        match self.number()? {
            number if number <= 0.0 => Err(self.must_be("more than 0")),
            _ => Ok(self.within(limits::SIZES)? as f32),
        }
    }

    /// A distance from the origin that may have either sign.
    pub(crate) fn coordinate(&self) -> Result<f32> {
        Ok(self.within(-limits::SIZES.end()..=*limits::SIZES.end())? as f32)
    }

    pub(crate) fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.must_be("text in quotes")),
        }
    }

    pub(crate) fn string(&self) -> Result<String> {
        self.text().map(str::to_owned)
    }

    /// Text that is short enough to be copied for each mover or node.
    pub(crate) fn name(&self) -> Result<String> {
        Limit::NAME.check_at(self.text()?.chars().count(), &self.place)?;
        self.string()
    }

    /// The meaning of whichever of the `choices` it names.
    pub(crate) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        Ok(choices[self.among(&names)?].1)
    }

    /// Whichever preset of `group` it names.
    pub(crate) fn preset<C: Config>(&self, group: SettingGroup) -> Result<C> {
        let names: Vec<&str> = group.presets.iter().map(|preset| preset.name).collect();
        Ok(group.presets[self.among(&names)?].config())
    }

    pub(super) fn among(&self, names: &[&str]) -> Result<usize> {
        let Value::Text(text) = &self.value else {
            return Err(self.must_be(spelling::one_of(names)));
        };
        names.iter().position(|name| spelling::same(name, text)).ok_or_else(|| {
            let error = self.place.bad_value(format!("unknown {} {text:?}", self.key));
            spelling::suggest(error, text, names.iter().copied())
        })
    }

    pub(crate) fn list(&self) -> Result<&[Item]> {
        match &self.value {
            Value::List(list) => Ok(list),
            _ => Err(self.must_be("a list in square brackets")),
        }
    }

    /// Each member of a list, as `read` makes it.
    pub(crate) fn each<T>(&self, read: impl Fn(&Item) -> Result<T>) -> Result<Vec<T>> {
        self.list()?.iter().map(read).collect()
    }

    /// A list of exactly `N` numbers, whose `form` is shown if it is anything else.
    pub(crate) fn numbers<T: Copy + Default, const N: usize>(
        &self,
        form: &str,
        read: impl Fn(&Item) -> Result<T>,
    ) -> Result<[T; N]> {
        let mut numbers = [T::default(); N];
        match &self.value {
            Value::List(list) if list.len() == N => {
                for (number, item) in numbers.iter_mut().zip(list) {
                    *number = read(item)?;
                }
                Ok(numbers)
            }
            _ => Err(self.must_be(form)),
        }
    }

    pub(crate) fn vector(&self) -> Result<Vec3> {
        self.numbers("[x, y, z]", Self::coordinate).map(Vec3::from)
    }

    /// A vector of any length but none.
    pub(crate) fn direction(&self) -> Result<Vec3> {
        let direction = self.vector()?.try_normalize();
        direction
            .ok_or_else(|| self.error("is zero").with_cure("give a direction, such as [0, 0, -1]"))
    }

    /// One length for all three axes, or one for each.
    pub(crate) fn sizes(&self) -> Result<Vec3> {
        match self.value {
            Value::Number(_) => self.size().map(Vec3::splat),
            _ => self.numbers("a number or [x, y, z]", Self::size).map(Vec3::from),
        }
    }
}

impl Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => write!(formatter, "empty"),
            Self::Flag(flag) => write!(formatter, "{flag}"),
            Self::Number(number) if number.abs() > 1e15 => write!(formatter, "{number:e}"),
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Text(text) => write!(formatter, "the text {text:?}"),
            Self::List(list) => write!(formatter, "a list of {}", list.len()),
            Self::Table(_) => write!(formatter, "a table"),
        }
    }
}
