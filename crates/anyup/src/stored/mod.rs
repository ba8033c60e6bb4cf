//! How a state is saved: through a type of its own, with a version.
//!
//! A save reads `{ "version": 2, "state": ... }` in any of serde's formats. Version 1 was the live
//! state's fields alone, so each [`Saved`] type keeps a frozen copy of those, and an upgrade.
//!
//! ```ignore
//! #[derive(Deserialize)]
//! struct Version1 { #[serde(default)] center: Lead<Vec3>, radius: f32 }
//! stored::version_1!(Version1, center: Vec3);
//!
//! #[derive(Serialize, Deserialize)]
//! struct Stored { center: Vec3, radius: f32, spin: f32 }
//!
//! impl Saved for Ball { /* NAME, VERSION, Stored, Version1, store, upgrade, load */ }
//! stored::serde_by_saved!(Ball);
//! ```

pub(crate) mod by_name;
mod read;
pub(crate) mod setting;

pub(crate) use read::deserialize;

use glam::Vec3;
use serde::de::DeserializeOwned;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A live state that is saved as another type.
pub(crate) trait Saved: Sized {
    /// The name of the live type, which some formats write.
    const NAME: &'static str;
    /// The version of `Stored`, from 2 up.
    const VERSION: u32;
    /// The present form. Settings in it go [`by_name`], so that a new one changes no layout.
    type Stored: Serialize + DeserializeOwned;
    /// The fields of version 1 in their order, or [`NoVersion1`].
    type Version1: Version1;

    fn store(&self) -> Self::Stored;
    fn upgrade(old: Self::Version1) -> Self::Stored;
    /// Checks what was read. The error is the rest of a sentence: "its radius is not positive".
    fn load(stored: Self::Stored) -> Result<Self, String>;
}

/// A form of version 1. Implement it with [`version_1!`].
///
/// In a format with no field names, such as bincode, only the value of the first field can tell
/// it from a later version. A later save begins with a [`Mark`] that the field never held.
pub(crate) trait Version1: DeserializeOwned {
    type First: Mark;

    fn lead(&mut self) -> &mut Lead<Self::First>;
}

/// The type of a first field, which has a value that no save of version 1 holds.
pub(crate) trait Mark: Serialize + DeserializeOwned {
    fn mark() -> Self;
    fn is_mark(&self) -> bool;
}

/// The first field of a [`Version1`], which may be read apart from the rest.
#[derive(Debug)]
pub(crate) struct Lead<T>(Option<T>);

/// Stands for the first version of a form that is newer than that.
#[derive(Deserialize)]
pub(crate) enum NoVersion1 {}

impl<T> Lead<T> {
    /// Its value. It has one in every form that [`Saved::upgrade`] is given, unless the field is
    /// the `version` itself.
    pub(crate) fn value(self) -> T
    where
        T: Default,
    {
        self.0.unwrap_or_default()
    }
}

impl<T> Default for Lead<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Lead<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        T::deserialize(from).map(|value| Self(Some(value)))
    }
}

impl Version1 for NoVersion1 {
    type First = u32;

    fn lead(&mut self) -> &mut Lead<u32> {
        match *self {}
    }
}

macro_rules! marks {
    ($($type:ty = $mark:expr),+) => {$(
        impl Mark for $type {
            fn mark() -> Self {
                $mark
            }

            fn is_mark(&self) -> bool {
                *self == $mark
            }
        }
    )+};
}
marks!(u32 = u32::MAX, f32 = f32::MAX, Vec3 = Vec3::MAX);

pub(crate) fn serialize<T: Saved, S: Serializer>(live: &T, to: S) -> Result<S::Ok, S::Error> {
    let marked = !to.is_human_readable();
    let mut fields = to.serialize_struct(T::NAME, 2 + usize::from(marked))?;
    if marked {
        fields.serialize_field("mark", &<T::Version1 as Version1>::First::mark())?;
    }
    fields.serialize_field("version", &T::VERSION)?;
    fields.serialize_field("state", &live.store())?;
    fields.end()
}

/// Names the first field of a form of version 1, which is a `#[serde(default)]` [`Lead`].
macro_rules! version_1 {
    ($form:ty, $field:ident: $type:ty) => {
        impl $crate::stored::Version1 for $form {
            type First = $type;

            fn lead(&mut self) -> &mut $crate::stored::Lead<$type> {
                &mut self.$field
            }
        }
    };
}
pub(crate) use version_1;

/// Gives a [`Saved`] type serde's two traits.
macro_rules! serde_by_saved {
    ($live:ty) => {
        impl serde::Serialize for $live {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                $crate::stored::serialize(self, to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $live {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::stored::deserialize(from)
            }
        }
    };
}
pub(crate) use serde_by_saved;
