//! Reads one setting of a group. JSON writes infinity as `null`, which must come back.

use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer};

use crate::config::{Kind, SettingType, Value};

pub(crate) fn deserialize<'de, T, D>(from: D) -> Result<T, D::Error>
where
    T: SettingType + Deserialize<'de>,
    D: Deserializer<'de>,
{
    if T::KIND != Kind::Number || T::OPTIONAL || !from.is_human_readable() {
        return T::deserialize(from);
    }
    let number = Value::Number(from.deserialize_any(NumberOrNull)?);
    T::from_value(&number).ok_or_else(|| Error::custom("a setting is not a number"))
}

struct NumberOrNull;

impl Visitor<'_> for NumberOrNull {
    type Value = f64;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a number")
    }

    fn visit_f64<E>(self, number: f64) -> Result<f64, E> {
        Ok(number)
    }

    fn visit_i64<E>(self, number: i64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_u64<E>(self, number: u64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_unit<E>(self) -> Result<f64, E> {
        Ok(f64::INFINITY)
    }
}
