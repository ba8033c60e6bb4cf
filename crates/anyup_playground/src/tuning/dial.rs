//! Any setting as a slider: numbers, switches, choices, layers, and each axis of a vector.

use std::ops::RangeInclusive;

use anyup::config::Setting;
use anyup::surface::Layers;
use bevy::prelude::*;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant};
use bevy::reflect::{ReflectMut, ReflectRef};

/// A slider reaches this many times its setting's first value, if the limits allow.
const HEADROOM: f32 = 10.0;
/// The least that a slider reaches, for settings that start at nothing.
const LEAST_REACH: f32 = 20.0;
/// The share of a slider, at its left end, that unsets an optional setting.
const UNSET_SHARE: f32 = 0.04;
/// The slider offers no layer, each of this many alone, and all.
const LAYERS_OFFERED: u32 = 8;

/// The scale of one slider. It is even near zero and logarithmic further out.
#[derive(Clone, Debug)]
pub(super) struct Dial {
    range: RangeInclusive<f32>,
    /// Where the even part ends.
    knee: f32,
    /// Which of x, y and z it sets, if its setting is a vector.
    pub(super) axis: usize,
}

impl Dial {
    /// The sliders of a setting that is now at `field`: three for a vector, else one.
    pub(super) fn all(setting: &Setting, field: &dyn PartialReflect) -> Vec<Self> {
        let is_vector = field.represents::<Vec3>() || field.represents::<Option<Vec3>>();
        let limits = setting.limits.clone().unwrap_or(f32::MIN..=f32::MAX);
        let dial = |axis| {
            let size = number(field, axis).filter(|now| now.is_finite()).map_or(0.0, f32::abs);
            let reach =
                (size * HEADROOM).max(if size > 0.0 && !is_vector { 1.0 } else { LEAST_REACH });
            let least = if field.represents::<u32>() { 0.0 } else { -reach };
            let range = limits.start().max(least)..=limits.end().min(reach);
            Self { knee: range.end() / 20.0, range, axis }
        };
        (0..if is_vector { 3 } else { 1 }).map(dial).collect()
    }

    /// Where the slider stands for `field`, from 0 to 1.
    pub(super) fn share(&self, field: &dyn PartialReflect) -> f32 {
        if let Some((chosen, count)) = choice(field) {
            return chosen as f32 / (count - 1).max(1) as f32;
        }
        let [low, high] = self.ends();
        number(field, self.axis)
            .map_or(0.0, |now| f32::inverse_lerp(low, high, self.warp(now)).clamp(0.0, 1.0))
    }

    /// Sets `field` to what a `share` of the slider stands for.
    pub(super) fn turn(&self, field: &mut dyn PartialReflect, share: f32) {
        let share = share.clamp(0.0, 1.0);
        if let Some((_, count)) = choice(field) {
            return choose(field, ((share * count as f32) as usize).min(count - 1));
        }
        let [low, high] = self.ends();
        let exact = low.lerp(high, share).sinh() * self.knee;
        let value = tidy(exact, self.knee).clamp(*self.range.start(), *self.range.end());
        let is_set = share > UNSET_SHARE;
        let on_axis = |mut vector: Vec3| {
            vector[self.axis] = value;
            vector
        };
        if let Some(field) = field.try_downcast_mut::<f32>() {
            *field = value;
        } else if let Some(field) = field.try_downcast_mut::<u32>() {
            *field = value.round() as u32;
        } else if let Some(field) = field.try_downcast_mut::<i32>() {
            *field = value.round() as i32;
        } else if let Some(field) = field.try_downcast_mut::<Vec3>() {
            *field = on_axis(*field);
        } else if let Some(field) = field.try_downcast_mut::<Option<f32>>() {
            *field = is_set.then_some(value);
        } else if let Some(field) = field.try_downcast_mut::<Option<Vec3>>() {
            *field = is_set.then(|| on_axis(field.unwrap_or_default()));
        }
    }

    /// What the slider reads.
    pub(super) fn reading(&self, field: &dyn PartialReflect) -> String {
        if let Some(number) = number(field, self.axis) {
            return number.to_string();
        }
        if field.try_downcast_ref() == Some(&Layers::ALL) {
            return "all".into();
        }
        let written = super::value::of(field).map(|value| value.to_string());
        written.map_or("none".into(), |text| text.trim_matches('"').into())
    }

    fn warp(&self, value: f32) -> f32 {
        (value / self.knee).asinh()
    }

    fn ends(&self) -> [f32; 2] {
        [self.warp(*self.range.start()), self.warp(*self.range.end())]
    }
}

/// Rounds to about two figures, and more coarsely below `knee` so that zero can be hit.
fn tidy(value: f32, knee: f32) -> f32 {
    let scale = 10_f64.powi(1 - (value.abs().max(knee * 2.0) / 2.0).log10().floor() as i32);
    // Adding zero turns -0 into 0.
    ((f64::from(value) * scale).round() / scale) as f32 + 0.0
}

fn number(field: &dyn PartialReflect, axis: usize) -> Option<f32> {
    let field = super::value::inner(field)?;
    (field.try_downcast_ref::<f32>().copied())
        .or(field.try_downcast_ref::<u32>().map(|&whole| whole as f32))
        .or(field.try_downcast_ref::<i32>().map(|&whole| whole as f32))
        .or(field.try_downcast_ref::<Vec3>().map(|vector| vector[axis]))
}

fn offered_layers() -> impl Iterator<Item = Layers> {
    let single = (0..LAYERS_OFFERED).map(|layer| Layers(1 << layer));
    [Layers::NONE].into_iter().chain(single).chain([Layers::ALL])
}

/// For a setting with a few values: which it has, and how many there are.
fn choice(field: &dyn PartialReflect) -> Option<(usize, usize)> {
    if let Some(&on) = field.try_downcast_ref::<bool>() {
        return Some((usize::from(on), 2));
    }
    if let Some(layers) = field.try_downcast_ref::<Layers>() {
        let count = offered_layers().count();
        return Some((offered_layers().position(|one| one == *layers).unwrap_or(count - 1), count));
    }
    match field.reflect_ref() {
        ReflectRef::Enum(chosen) if !super::value::is_optional(field) => {
            Some((chosen.variant_index(), chosen.get_represented_enum_info()?.variant_len()))
        }
        _ => None,
    }
}

fn choose(field: &mut dyn PartialReflect, index: usize) {
    if let Some(on) = field.try_downcast_mut::<bool>() {
        *on = index == 1;
    } else if let Some(layers) = field.try_downcast_mut::<Layers>() {
        *layers = offered_layers().nth(index).unwrap_or(Layers::ALL);
    } else if let ReflectMut::Enum(chosen) = field.reflect_mut()
        && let Some(variant) =
            chosen.get_represented_enum_info().and_then(|all| all.variant_at(index))
    {
        chosen.apply(&DynamicEnum::new(variant.name(), DynamicVariant::Unit));
    }
}
