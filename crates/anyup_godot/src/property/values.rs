//! The values of one node's properties.

use std::cell::{Cell, RefCell};

use anyup::config::{Config, ConfigError, Kind, SettingError, Value};
use anyup::glam::Vec3;
use anyup::world::{Handle, SettingGroup};
use godot::prelude::*;

use super::{Form, Property, Schema, Usage, tidy};
use crate::convert::{vec3, vector3};
use crate::problem::{Problem, Result};

/// What a preset reads as while its group matches none.
pub(super) const NO_PRESET: &str = "custom";

/// The values of one node's properties, which the node and its space share. Any value is taken, and
/// is checked when it is used, so that settings that depend on each other can be set in any order.
pub(crate) struct PropertyValues {
    schema: &'static Schema,
    /// Those that have been set.
    values: RefCell<Vec<Option<Variant>>>,
    revision: Cell<u64>,
    input_revision: Cell<u64>,
    /// What was last found wrong with the node.
    pub(crate) problem: RefCell<Option<Problem>>,
    /// A thing that a level has added, for which the node is to stand.
    pub(crate) adopted: Cell<Option<Handle>>,
}

impl PropertyValues {
    pub(crate) fn new(schema: &'static Schema) -> Self {
        Self {
            schema,
            values: RefCell::new(vec![None; schema.properties.len()]),
            revision: Cell::new(0),
            input_revision: Cell::new(0),
            problem: RefCell::new(None),
            adopted: Cell::new(None),
        }
    }

    /// A number that grows whenever a property is set, other than an input.
    pub(crate) fn revision(&self) -> u64 {
        self.revision.get()
    }

    /// A number that grows whenever an input is set.
    pub(crate) fn input_revision(&self) -> u64 {
        self.input_revision.get()
    }

    /// The value of a property, as scripts and the inspector see it.
    pub(crate) fn get(&self, index: usize) -> Variant {
        let Some(property) = self.schema.properties.get(index) else { return Variant::nil() };
        match (property.form, &self.values.borrow()[index]) {
            (Form::Preset(group), _) => self.preset_of(group).to_variant(),
            (Form::Node(_), Some(node)) if !node.booleanize() => Variant::nil(),
            (_, Some(value)) => value.clone(),
            (_, None) => property.to_variant(&property.default),
        }
    }

    /// Sets a property, and says whether that may change which others the inspector shows.
    pub(crate) fn set(&self, index: usize, value: Variant) -> bool {
        let Some(property) = self.schema.properties.get(index) else { return false };
        let value = match property.form {
            Form::Preset(group) => return self.take_preset(group, &value.to_string()),
            Form::Value(_) | Form::Optional(_) => property.to_variant(&from_variant(&value)),
            _ => value,
        };
        self.values.borrow_mut()[index] = Some(value);
        let revision =
            if property.usage == Usage::Input { &self.input_revision } else { &self.revision };
        revision.set(revision.get() + 1);
        matches!(property.form, Form::Value(Kind::Choice(_) | Kind::Bool))
    }

    /// Sets the property of this name, if there is one.
    pub(crate) fn put(&self, name: &str, value: Variant) {
        self.schema.index(name).into_iter().for_each(|index| _ = self.set(index, value.clone()));
    }

    /// Sets the property of this name to one of anyup's values.
    pub(crate) fn put_value(&self, name: &str, value: Value) {
        if let Some(index) = self.schema.index(name) {
            self.set(index, self.schema.properties[index].to_variant(&tidy(value)));
        }
    }

    /// Whether the inspector is to show a property, given the choices that were made.
    pub(crate) fn shows(&self, name: &str) -> bool {
        let rule = self.schema.index(name).and_then(|it| self.schema.properties[it].shown_if);
        rule.is_none_or(|(choice, words)| words.contains(&&*self.variant(choice).to_string()))
    }

    /// The settings whose names begin with `prefix`, whether or not they are within their limits.
    pub(crate) fn unchecked<C: Config>(&self, prefix: &str) -> Result<C> {
        let (mut config, values) = (C::default(), self.values.borrow());
        for setting in C::SETTINGS {
            let index = self.schema.index(&format!("{prefix}{}", setting.name));
            let Some(value) = index.and_then(|index| values[index].as_ref()) else { continue };
            config.assign(setting.name, &from_variant(value)).map_err(|error| match error {
                SettingError::Invalid(error) => refusal(prefix, error),
                other => other.into(),
            })?;
        }
        Ok(config)
    }

    pub(crate) fn config<C: Config>(&self, group: SettingGroup) -> Result<C> {
        let config: C = self.unchecked(group.prefix)?;
        config.validate().map_err(|error| refusal(group.prefix, error))?;
        Ok(config)
    }

    pub(crate) fn variant(&self, name: &str) -> Variant {
        self.schema.index(name).map_or_else(Variant::nil, |index| self.get(index))
    }

    pub(crate) fn flag(&self, name: &str) -> bool {
        self.variant(name).booleanize()
    }

    pub(crate) fn amount(&self, name: &str) -> Result<f32> {
        let number = from_variant(&self.variant(name)).as_number().map(|number| number as f32);
        let number = number.filter(|number| (0.0..f32::INFINITY).contains(number));
        number.ok_or_else(|| self.must_be(name, "finite and not negative"))
    }

    pub(crate) fn vector(&self, name: &str) -> Result<Vec3> {
        let vector = self.variant(name).try_to().ok().map(vec3).filter(|it| it.is_finite());
        vector.ok_or_else(|| self.must_be(name, Kind::Vector))
    }

    pub(crate) fn layers(&self, name: &str) -> Result<u32> {
        self.variant(name).try_to().map_err(|_| self.must_be(name, Kind::Layers))
    }

    pub(crate) fn choice(&self, name: &str, words: &'static [&str]) -> Result<&'static str> {
        let word = self.variant(name).to_string();
        let word = words.iter().copied().find(|it| *it == word);
        word.ok_or_else(|| self.must_be(name, Kind::Choice(words)))
    }

    /// The node or the resource in a property, if one is given.
    pub(crate) fn object<C: Inherits<Object>>(&self, name: &str) -> Result<Option<Gd<C>>> {
        let Some(index) = self.schema.index(name) else { return Ok(None) };
        let (Form::Node(class) | Form::Resource(class), Some(value)) =
            (self.schema.properties[index].form, self.values.borrow()[index].clone())
        else {
            return Ok(None);
        };
        if value.object_id_unchecked().is_some_and(|id| !id.lookup_validity()) {
            return Err(Problem::new(format!("its `{name}` was freed")));
        }
        let is_fit = |it: &Gd<C>| it.upcast_ref::<Object>().is_class(class);
        let object = value.try_to::<Option<Gd<C>>>().ok().filter(|it| it.iter().all(is_fit));
        object.ok_or_else(|| self.must_be(name, format!("of the class {class}")))
    }

    /// The node in a property, if one is given. It is in the scene tree.
    pub(crate) fn node(&self, name: &str) -> Result<Option<Gd<Node3D>>> {
        match self.object::<Node3D>(name)? {
            Some(node) if !node.is_inside_tree() => {
                Err(Problem::new(format!("its `{name}` is not in the scene tree")))
            }
            node => Ok(node),
        }
    }

    fn must_be(&self, name: &str, wanted: impl std::fmt::Display) -> Problem {
        Problem::new(format!("`{name}` must be {wanted}, but is {}", self.variant(name)))
    }

    fn preset_of(&self, group: SettingGroup) -> &'static str {
        let has = |(name, value): &(String, Value)| from_variant(&self.variant(name)) == *value;
        let matches = |name: &&str| preset_values(group, name).is_ok_and(|all| all.iter().all(has));
        group.presets.iter().map(|preset| preset.name).find(matches).unwrap_or(NO_PRESET)
    }

    fn take_preset(&self, group: SettingGroup, name: &str) -> bool {
        match preset_values(group, name) {
            Ok(all) => all.into_iter().for_each(|(name, value)| self.put_value(&name, value)),
            Err(_) if name == NO_PRESET => {}
            Err(problem) => {
                godot::global::push_error(vslice![format!("{}: {problem}", self.schema.class)]);
            }
        }
        true
    }
}

/// The full name of each setting of a `group`, and its value in the preset of this `name`.
fn preset_values(group: SettingGroup, name: &str) -> Result<Vec<(String, Value)>> {
    let full_name = |own: &str| format!("{}{own}", group.prefix);
    let all = group.take_assignments(&mut vec![(full_name("preset"), Value::from(name))]);
    let all = all.map_err(|error| refusal(group.prefix, error))?;
    Ok(all.into_iter().map(|(own, value)| (full_name(own), tidy(value))).collect())
}

fn refusal(prefix: &str, error: ConfigError) -> Problem {
    Problem::new(format!("`{prefix}{}` {}", error.setting, error.problem))
}

fn from_variant(variant: &Variant) -> Value {
    match variant.get_type() {
        VariantType::NIL => Value::Unset,
        VariantType::BOOL => Value::Bool(variant.to()),
        VariantType::INT => Value::Number(variant.to::<i64>() as f64),
        VariantType::FLOAT => Value::Number(variant.to()),
        VariantType::VECTOR3 => Value::Vector(vec3(variant.to())),
        _ => Value::Word(variant.to_string()),
    }
}

impl Property {
    fn to_variant(&self, value: &Value) -> Variant {
        let is_whole = self.variant_type() == VariantType::INT;
        match value {
            Value::Bool(yes) => yes.to_variant(),
            Value::Number(number) if is_whole && number.fract() == 0.0 => {
                (*number as i64).to_variant()
            }
            Value::Number(number) => number.to_variant(),
            Value::Vector(vector) => vector3(*vector).to_variant(),
            Value::Word(word) => word.to_variant(),
            _ => Variant::nil(),
        }
    }
}
