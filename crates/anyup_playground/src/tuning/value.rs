//! A setting's value, as a scene file writes it.

use anyup::surface::Layers;
use bevy::prelude::*;
use bevy::reflect::ReflectRef;
use toml_edit::Value;

/// The value of `field`, or nothing if it is unset.
pub(super) fn of(field: &dyn PartialReflect) -> Option<Value> {
    let field = inner(field)?;
    let variant = field.reflect_ref().as_enum().ok().map(|chosen| chosen.variant_name());
    (field.try_downcast_ref::<f32>().map(|&number| real(number)))
        .or(field.try_downcast_ref::<u32>().map(|&whole| i64::from(whole).into()))
        .or(field.try_downcast_ref::<i32>().map(|&whole| i64::from(whole).into()))
        .or(field.try_downcast_ref::<bool>().map(|&on| on.into()))
        .or(field.try_downcast_ref::<Vec3>().map(|at| Value::from_iter(at.to_array().map(real))))
        .or(field.try_downcast_ref::<Layers>().map(|set| i64::from(set.0).into()))
        .or(variant.map(|name| snake_case(name).into()))
}

pub(super) fn is_optional(field: &dyn PartialReflect) -> bool {
    field.reflect_type_ident() == Some("Option")
}

/// What an optional `field` holds, or any other field itself.
pub(super) fn inner(field: &dyn PartialReflect) -> Option<&dyn PartialReflect> {
    match field.reflect_ref() {
        ReflectRef::Enum(option) if is_optional(field) => option.field_at(0),
        _ => Some(field),
    }
}

/// By way of its shortest text, so that 0.1 is not written as 0.10000000149.
fn real(number: f32) -> Value {
    number.to_string().parse().unwrap_or_else(|_| f64::from(number).into())
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for (index, letter) in name.char_indices() {
        snake.extend((index > 0 && letter.is_uppercase()).then_some('_'));
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
