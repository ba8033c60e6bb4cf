//! The value of any setting, as it crosses to a host, an editor or a file.

use std::fmt;

use glam::Vec3;

use super::ConfigError;
use crate::surface::Layers;

/// The value of a setting.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// An optional setting that is not given.
    Unset,
    /// Yes or no.
    Bool(bool),
    /// Any number, whole or not. Layers are one too.
    Number(f64),
    /// A point or a direction.
    Vector(Vec3),
    /// One of the words of a [`Kind::Choice`].
    Word(String),
}

/// The kind of value that a setting takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A [`Value::Bool`], or the number 0 or 1.
    Bool,
    /// A [`Value::Number`].
    Number,
    /// A whole number.
    Integer,
    /// A whole number with a bit for each of 32 layers.
    Layers,
    /// A [`Value::Vector`].
    Vector,
    /// One of these words.
    Choice(&'static [&'static str]),
}

impl Value {
    /// Its number, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// Its word, if it is one.
    pub fn as_word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    fn as_integer<T: TryFrom<i64>>(&self) -> Option<T> {
        let number = self.as_number().filter(|number| number.fract() == 0.0)?;
        T::try_from(number as i64).ok()
    }
}

/// A type that a setting can have.
pub(crate) trait SettingType: Copy {
    const KIND: Kind;
    const OPTIONAL: bool = false;

    fn value(self) -> Value;
    fn from_value(value: &Value) -> Option<Self>;
}

/// A field of a group of settings, whatever its type.
pub(crate) trait Field {
    fn read(&self) -> Value;
    /// Refuses a value of the wrong kind, by the name `setting`.
    fn write(&mut self, setting: &'static str, value: &Value) -> Result<(), ConfigError>;
}

impl<T: SettingType> Field for T {
    fn read(&self) -> Value {
        self.value()
    }

    fn write(&mut self, setting: &'static str, value: &Value) -> Result<(), ConfigError> {
        *self = T::from_value(value).ok_or_else(|| wrong_kind(setting, T::KIND, value))?;
        Ok(())
    }
}

fn wrong_kind(setting: &'static str, kind: Kind, value: &Value) -> ConfigError {
    ConfigError::new(setting, format!("must be {kind}, but is {value}"))
}

macro_rules! setting_types {
    ($($type:ty: $kind:ident, $to:expr, $from:expr;)+) => {$(
        impl SettingType for $type {
            const KIND: Kind = Kind::$kind;

            fn value(self) -> Value {
                $to(self)
            }

            fn from_value(value: &Value) -> Option<Self> {
                $from(value)
            }
        }

        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                value.value()
            }
        }
    )+};
}

setting_types! {
    bool: Bool, Value::Bool, |value: &Value| match *value {
        Value::Bool(yes) => Some(yes),
        Value::Number(number) if number == 0.0 || number == 1.0 => Some(number == 1.0),
        _ => None,
    };
    f32: Number, |it| Value::Number(f64::from(it)), |value: &Value| {
        value.as_number().map(|number| number as f32).filter(|number| !number.is_nan())
    };
    u32: Integer, |it| Value::Number(f64::from(it)), Value::as_integer;
    i32: Integer, |it| Value::Number(f64::from(it)), Value::as_integer;
    Layers: Layers, |it: Layers| Value::from(it.0), |value: &Value| value.as_integer().map(Layers);
    Vec3: Vector, Value::Vector, |value: &Value| match *value {
        Value::Vector(vector) if vector.is_finite() => Some(vector),
        _ => None,
    };
}

impl<T: SettingType> SettingType for Option<T> {
    const KIND: Kind = T::KIND;
    const OPTIONAL: bool = true;

    fn value(self) -> Value {
        self.map_or(Value::Unset, T::value)
    }

    fn from_value(value: &Value) -> Option<Self> {
        if *value == Value::Unset { Some(None) } else { T::from_value(value).map(Some) }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(word: &str) -> Self {
        Self::Word(word.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => formatter.write_str("none"),
            Self::Bool(yes) => yes.fmt(formatter),
            Self::Number(number) if f64::from(*number as f32) == *number => {
                (*number as f32).fmt(formatter)
            }
            Self::Number(number) => number.fmt(formatter),
            Self::Vector(vector) => vector.fmt(formatter),
            Self::Word(word) => write!(formatter, "{word:?}"),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => formatter.write_str("true or false"),
            Self::Number => formatter.write_str("a number"),
            Self::Integer => formatter.write_str("a whole number that fits in 32 bits"),
            Self::Layers => formatter.write_str("a whole number with a bit for each of 32 layers"),
            Self::Vector => formatter.write_str("three finite numbers"),
            Self::Choice(words) => write!(formatter, "one of {words:?}"),
        }
    }
}
