//! Fills a group of settings through serde, so that every setting of the simulation is a key.

use std::fmt::Display;

use anyup::config::Config;
use serde::Serialize;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use super::item::{Item, Value};
use crate::error::{Place, Result, SceneError};

/// `base`, with the `given` value for each of the settings named.
pub(super) fn changed<C>(base: &C, given: &[(&str, &Item)]) -> Result<C>
where
    C: Default + Serialize + DeserializeOwned,
{
    let [base, default] =
        [base, &C::default()].map(|config| serde_json::to_value(config).unwrap_or_default());
    // Whatever is left out gets its default, which JSON could not hold if it is infinite.
    let kept: Vec<Item> = (base.as_object().into_iter().flatten())
        .filter(|&(name, value)| {
            *value != default[name] && given.iter().all(|(other, _)| other != name)
        })
        .map(|(name, value)| Item::from_json(name, value, &Place::default()))
        .collect();
    let settings = kept.iter().map(|item| (&*item.key, item)).chain(given.iter().copied());
    C::deserialize(MapDeserializer::new(settings.map(|(name, item)| (name, Typed(item)))))
        .map_err(|Refusal(error)| error.in_file(&given[0].1.place))
}

impl Item {
    /// The default settings, with this as the value of the one called `name`.
    pub(crate) fn setting<C>(&self, name: &str) -> Result<C>
    where
        C: Config + Serialize + DeserializeOwned,
    {
        let config = changed(&C::default(), &[(name, self)])?;
        config.validate().map(|()| config).map_err(|error| self.error(error.problem))
    }
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct Refusal(#[from] SceneError);

impl de::Error for Refusal {
    fn custom<T: Display>(message: T) -> Self {
        Self(Place::default().bad_value(message))
    }
}

/// Offers an item as whatever type a setting asks for, or says why it is not one.
struct Typed<'a>(&'a Item);

impl IntoDeserializer<'_, Refusal> for Typed<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Typed<'_> {
    type Error = Refusal;

    /// False, so that a setting asks for its exact type and not for any value. That gives better
    /// errors.
    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        let value = match &self.0.value {
            Value::Nothing => visitor.visit_unit(),
            Value::Flag(flag) => visitor.visit_bool(*flag),
            Value::Number(_) => visitor.visit_f64(self.0.number()?),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(list) => {
                SeqDeserializer::new(list.iter().map(Typed)).deserialize_any(visitor)
            }
            Value::Table(table) => {
                let entries = table.iter().map(|item| (item.key.to_lowercase(), Typed(item)));
                MapDeserializer::new(entries).deserialize_any(visitor)
            }
        };
        value.map_err(|Refusal(error)| match *error.place() == Place::default() {
            true => Refusal(self.0.error(format!("has an {}", error.cause()))),
            false => Refusal(error),
        })
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_bool(self.0.flag()?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_f32(self.0.number()? as f32)
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_i32(self.0.whole(i32::MIN..=i32::MAX)?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_u32(self.0.whole(0..=u32::MAX)?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.deserialize_u32(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        match self.0.value {
            Value::Nothing => visitor.visit_none(),
            Value::Text(ref text) if text.eq_ignore_ascii_case("none") => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        visitor.visit_newtype_struct(self)
    }

    /// These are glam's vectors.
    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        match &self.0.value {
            Value::List(list) if list.len() == length => _ = self.0.each(Item::coordinate)?,
            _ => Err(self.0.must_be(format!("a list of {length} numbers")))?,
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        let Value::Table(items) = &self.0.value else { Err(self.0.must_be("a table"))? };
        for item in items.iter().filter(|item| !item.is_property()) {
            if !fields.iter().any(|field| field.eq_ignore_ascii_case(&item.key)) {
                Err(item.unknown(&format!(" in `{}`", self.0.key), fields.iter()))?;
            }
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        visitor.visit_enum(variants[self.0.among(variants)?].into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u8 u16 f64 char str string bytes byte_buf unit unit_struct seq tuple map
        identifier ignored_any
    }
}
