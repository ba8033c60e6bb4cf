//! The properties of nodes: anyup's settings, from their one declaration, and a few of the nodes'
//! own.

mod help;
mod register;
mod schema;
mod values;

pub(crate) use help::register_help;
pub(crate) use register::register;
pub(crate) use schema::{INPUT_PREFIX, Schema};
pub(crate) use values::PropertyValues;

use std::ops::RangeInclusive;

use anyup::config::{Kind, Setting, Unit, Value};
use anyup::glam::Vec3;
use anyup::world::SettingGroup;

#[derive(Clone)]
pub(crate) struct Property {
    name: String,
    help: &'static str,
    form: Form,
    default: Value,
    limits: Option<RangeInclusive<f32>>,
    unit: Option<Unit>,
    usage: Usage,
    /// The inspector shows it only while this choice is one of these words.
    shown_if: Option<(&'static str, &'static [&'static str])>,
}

#[derive(Clone, Copy)]
enum Form {
    Value(Kind),
    /// It may be null. The inspector gives it a check box.
    Optional(Kind),
    /// Setting it sets the whole group.
    Preset(SettingGroup),
    /// The name of an action in the input map, or nothing.
    Action,
    /// A node of this class.
    Node(&'static str),
    /// A resource of this class.
    Resource(&'static str),
    Text,
    Dictionary,
}

#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Saved,
    /// It is saved, but not in the inspector.
    Hidden,
    /// It is in the inspector, but not saved.
    Shown,
    /// Only scripts see it, and they may set it in every tick.
    Input,
}

impl Property {
    fn new(name: &str, form: Form, default: Value, help: &'static str) -> Self {
        let (name, usage) = (name.into(), Usage::Saved);
        Self { name, help, form, default, limits: None, unit: None, usage, shown_if: None }
    }

    fn of_setting(prefix: &str, setting: &Setting) -> Self {
        let form = if setting.optional { Form::Optional } else { Form::Value }(setting.kind);
        let name = format!("{prefix}{}", setting.name);
        let property = Self::new(&name, form, tidy(setting.default()), setting.help);
        Self { limits: setting.limits.clone(), unit: setting.unit(), ..property }
    }

    pub(crate) fn flag(name: &str, default: bool, help: &'static str) -> Self {
        Self::new(name, Form::Value(Kind::Bool), default.into(), help)
    }

    /// A number that is not negative.
    pub(crate) fn amount(name: &str, default: f64, unit: Unit, help: &'static str) -> Self {
        let property = Self::new(name, Form::Value(Kind::Number), default.into(), help);
        Self { limits: Some(0.0..=1e7), unit: Some(unit), ..property }
    }

    /// A point or a size, in metres.
    pub(crate) fn vector(name: &str, default: Vec3, help: &'static str) -> Self {
        let property = Self::new(name, Form::Value(Kind::Vector), default.into(), help);
        Self { unit: Some(Unit::Metres), ..property }
    }

    /// Layers, of which only the first is on by default.
    pub(crate) fn layers(name: &str, help: &'static str) -> Self {
        Self::new(name, Form::Value(Kind::Layers), 1_u32.into(), help)
    }

    /// One of some `words`: by default the first.
    pub(crate) fn choice(name: &str, words: &'static [&'static str], help: &'static str) -> Self {
        Self::new(name, Form::Value(Kind::Choice(words)), words[0].into(), help)
    }

    pub(crate) fn action(name: &str, default: &str, help: &'static str) -> Self {
        Self::new(name, Form::Action, default.into(), help)
    }

    pub(crate) fn node(name: &str, class: &'static str, help: &'static str) -> Self {
        Self::new(name, Form::Node(class), Value::Unset, help)
    }

    pub(crate) fn resource(name: &str, class: &'static str, help: &'static str) -> Self {
        Self::new(name, Form::Resource(class), Value::Unset, help)
    }

    pub(crate) fn hidden_text(name: &str, help: &'static str) -> Self {
        Self { usage: Usage::Hidden, ..Self::new(name, Form::Text, "".into(), help) }
    }

    pub(crate) fn hidden_dictionary(name: &str, help: &'static str) -> Self {
        Self { usage: Usage::Hidden, ..Self::new(name, Form::Dictionary, Value::Unset, help) }
    }

    pub(crate) fn shown_if(self, choice: &'static str, words: &'static [&'static str]) -> Self {
        Self { shown_if: Some((choice, words)), ..self }
    }
}

/// Widens a number to the `f64` that is written as it is, so that 0.4 does not show as 0.40000001.
fn tidy(value: Value) -> Value {
    match value {
        Value::Number(number) if number.fract() != 0.0 => {
            Value::Number(value.to_string().parse().unwrap_or(number))
        }
        other => other,
    }
}
