//! Stores a group of settings as the names and values of those that are not at their defaults:
//! `#[serde(with = "crate::stored::by_name")]`. They are validated as they are read.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::config::{Config, Value};

pub(crate) fn serialize<C: Config, S: Serializer>(config: &C, to: S) -> Result<S::Ok, S::Error> {
    // Collecting would compile a sort for each group.
    let mut changes = BTreeMap::new();
    changes.extend(config.changes());
    changes.serialize(to)
}

pub(crate) fn deserialize<'de, C: Config, D: Deserializer<'de>>(from: D) -> Result<C, D::Error> {
    let Unchecked(config) = Unchecked::<C>::deserialize(from)?;
    config.validate().map(|()| config).map_err(Error::custom)
}

/// The same for settings that may be missing.
pub(crate) mod optional {
    use super::{ByName, Config, Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<C: Config, S: Serializer>(
        config: &Option<C>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        config.map(ByName).serialize(to)
    }

    pub(crate) fn deserialize<'de, C: Config, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<C>, D::Error> {
        Ok(Option::<ByName<C>>::deserialize(from)?.map(|ByName(config)| config))
    }
}

/// Settings that are stored by name, for where an attribute cannot say so.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent, bound = "C: Config")]
pub(crate) struct ByName<C>(#[serde(with = "self")] pub(crate) C);

/// The same for input, whose limits are the step's to keep.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(transparent, bound = "C: Config")]
pub(crate) struct Unchecked<C>(#[serde(with = "self")] pub(crate) C);

impl<'de, C: Config> Deserialize<'de> for Unchecked<C> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut config = C::default();
        for (name, value) in BTreeMap::<String, Value>::deserialize(from)? {
            config.assign(&name, &value).map_err(Error::custom)?;
        }
        Ok(Self(config))
    }
}

/// A [`Value`] as it is stored. JSON has no infinity.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredValue {
    Unset,
    Bool(bool),
    Number(f64),
    Infinity { negative: bool },
    Vector(Vec3),
    Word(String),
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let stored = match *self {
            Self::Unset => StoredValue::Unset,
            Self::Bool(yes) => StoredValue::Bool(yes),
            Self::Number(it) if it.is_infinite() => StoredValue::Infinity { negative: it < 0.0 },
            Self::Number(number) => StoredValue::Number(number),
            Self::Vector(vector) => StoredValue::Vector(vector),
            Self::Word(ref word) => StoredValue::Word(word.clone()),
        };
        stored.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(match StoredValue::deserialize(from)? {
            StoredValue::Unset => Self::Unset,
            StoredValue::Bool(yes) => Self::Bool(yes),
            StoredValue::Number(number) => Self::Number(number),
            StoredValue::Infinity { negative: true } => Self::Number(f64::NEG_INFINITY),
            StoredValue::Infinity { negative: false } => Self::Number(f64::INFINITY),
            StoredValue::Vector(vector) => Self::Vector(vector),
            StoredValue::Word(word) => Self::Word(word),
        })
    }
}
