//! Tells which version a save is of, before the rest of it is read.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Lead, Mark, Saved, Version1};

/// A format with no field names reads as many values as there are names here, at most.
const FIELDS: [&str; 32] = {
    let mut names = [""; 32];
    (names[0], names[1], names[2]) = ("mark", "version", "state");
    names
};

pub(crate) fn deserialize<'de, T: Saved, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let stored = from.deserialize_struct(T::NAME, &FIELDS, AnyVersion::<T>(PhantomData))?;
    T::load(stored)
        .map_err(|cause| Error::custom(format!("the saved {} is damaged: {cause}", T::NAME)))
}

struct AnyVersion<T>(PhantomData<T>);

impl<'de, T: Saved> Visitor<'de> for AnyVersion<T> {
    type Value = T::Stored;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a saved {}", T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T::Stored, A::Error> {
        let (mut version, mut state) = (None, None);
        while let Some(Key(key)) = map.next_key()? {
            match key.as_str() {
                "mark" => _ = map.next_value::<<T::Version1 as Version1>::First>()?,
                "state" => state = Some(map.next_value()?),
                "version" => match map.next_value()? {
                    1 => {
                        return T::Version1::deserialize(MapAccessDeserializer::new(map))
                            .map(T::upgrade);
                    }
                    found => version = Some(check::<T, _>(found)?),
                },
                _ if version.is_some() || state.is_some() => {
                    return Err(Error::unknown_field(&key, &FIELDS[1..3]));
                }
                _ => {
                    let whole = MapAccessDeserializer::new(Rewound { key: Some(key), map });
                    let mut old = T::Version1::deserialize(whole)?;
                    return match old.lead() {
                        Lead(Some(_)) => Ok(T::upgrade(old)),
                        Lead(None) => Err(Error::custom("its first field is missing")),
                    };
                }
            }
        }
        version.ok_or_else(|| Error::missing_field("version"))?;
        state.ok_or_else(|| Error::missing_field("state"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<T::Stored, A::Error> {
        let short = || Error::custom(format!("the saved {} is cut short", T::NAME));
        let first: <T::Version1 as Version1>::First = seq.next_element()?.ok_or_else(short)?;
        if first.is_mark() {
            check::<T, _>(seq.next_element()?.ok_or_else(short)?)?;
            return seq.next_element()?.ok_or_else(short);
        }
        let rest = SeqAccessDeserializer::new(Headless { begun: false, seq });
        let mut old = T::Version1::deserialize(rest)?;
        *old.lead() = Lead(Some(first));
        Ok(T::upgrade(old))
    }
}

fn check<T: Saved, E: Error>(version: u32) -> Result<u32, E> {
    match version == T::VERSION {
        true => Ok(version),
        false => Err(E::custom(format!(
            "this {} was saved in version {version} of its format, and this anyup reads up to \
            version {}; use a newer anyup",
            T::NAME,
            T::VERSION
        ))),
    }
}

/// The name of a field.
struct Key(String);

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_identifier(Key(String::new()))
    }
}

impl Visitor<'_> for Key {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the name of a field")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self, E> {
        Ok(Self(name.into()))
    }
}

/// A map whose first key has been read, and is given again.
struct Rewound<A> {
    key: Option<String>,
    map: A,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Rewound<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        match self.key.take() {
            Some(key) => seed.deserialize(key.into_deserializer()).map(Some),
            None => self.map.next_key_seed(seed),
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

/// A sequence whose first value has been read, and is reported as missing.
struct Headless<A> {
    begun: bool,
    seq: A,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Headless<A> {
    type Error = A::Error;

    fn next_element_seed<V: DeserializeSeed<'de>>(
        &mut self,
        seed: V,
    ) -> Result<Option<V::Value>, A::Error> {
        match std::mem::replace(&mut self.begun, true) {
            true => self.seq.next_element_seed(seed),
            false => Ok(None),
        }
    }
}
