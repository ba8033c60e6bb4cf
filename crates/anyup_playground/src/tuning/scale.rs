//! Any setting as a slider: numbers, switches, choices, layers, and each axis of a vector.

use std::ops::RangeInclusive;

use anyup::config::{Kind, Setting, Value};
use anyup::surface::Layers;
use bevy::prelude::*;

use super::group::Tunable;

/// A slider reaches this many times its setting's first value, if the limits allow.
const HEADROOM: f32 = 10.0;
/// The least that a slider reaches, for settings that start at nothing.
const LEAST_REACH: f32 = 20.0;
/// The share of a slider, at its left end, that unsets an optional number or vector.
const UNSET_SHARE: f32 = 0.04;
/// The slider offers no layer, each of this many alone, and all.
const LAYERS_OFFERED: u32 = 8;

/// The scale of one slider. It is even near zero and logarithmic further out.
#[derive(Clone, Debug)]
pub(super) struct SliderScale {
    pub(super) setting: &'static Setting,
    range: RangeInclusive<f32>,
    /// Where the even part ends.
    knee: f32,
    /// Which of x, y and z it sets, if its setting is a vector.
    axis: usize,
}

impl SliderScale {
    /// The sliders of one `setting` of `config`: three for a vector, else one.
    pub(super) fn all(setting: &'static Setting, config: &dyn Tunable) -> Vec<Self> {
        let (is_vector, now) = (setting.kind == Kind::Vector, config.value(setting.name));
        let is_signed = is_vector || config.can_hold(setting.name, &Value::Number(-1.0));
        let limits = setting.limits.clone().unwrap_or(f32::MIN..=f32::MAX);
        let scale = |axis| {
            let size = number(&now, axis).filter(|now| now.is_finite()).map_or(0.0, f32::abs);
            let reach =
                (size * HEADROOM).max(if size > 0.0 && !is_vector { 1.0 } else { LEAST_REACH });
            let least = if is_signed { -reach } else { 0.0 };
            let range = limits.start().max(least)..=limits.end().min(reach);
            Self { setting, knee: range.end() / 20.0, range, axis }
        };
        (0..if is_vector { 3 } else { 1 }).map(scale).collect()
    }

    /// Where the slider stands for `value`, from 0 to 1.
    pub(super) fn share(&self, value: &Value) -> f32 {
        if let Some(choices) = self.choices() {
            let last = choices.len() - 1;
            let chosen = choices.iter().position(|choice| choice == value).unwrap_or(last);
            return chosen as f32 / last.max(1) as f32;
        }
        let [low, high] = self.ends();
        number(value, self.axis)
            .map_or(0.0, |now| f32::inverse_lerp(low, high, self.warp(now)).clamp(0.0, 1.0))
    }

    /// The value at a `share` of the slider. A vector keeps the other axes that it has `now`.
    pub(super) fn value_at(&self, share: f32, now: &Value) -> Value {
        let share = share.clamp(0.0, 1.0);
        if let Some(choices) = self.choices() {
            let chosen = (share * choices.len() as f32) as usize;
            return choices[chosen.min(choices.len() - 1)].clone();
        }
        let [low, high] = self.ends();
        let exact = low.lerp(high, share).sinh() * self.knee;
        let amount = tidy(exact, self.knee).clamp(*self.range.start(), *self.range.end());
        match self.setting.kind {
            _ if self.setting.optional && share <= UNSET_SHARE => Value::Unset,
            Kind::Integer => amount.round().into(),
            Kind::Vector => {
                let mut vector = if let Value::Vector(now) = *now { now } else { Vec3::ZERO };
                vector[self.axis] = amount;
                vector.into()
            }
            _ => amount.into(),
        }
    }

    /// The text beside the slider.
    pub(super) fn reading(&self, value: &Value) -> String {
        match value {
            Value::Word(word) => word.clone(),
            Value::Vector(vector) => vector[self.axis].to_string(),
            _ if self.setting.kind == Kind::Layers && *value == Layers::ALL.into() => "all".into(),
            _ => value.to_string(),
        }
    }

    /// The values on offer, from left to right, if the setting has only a few.
    fn choices(&self) -> Option<Vec<Value>> {
        let values: Vec<Value> = match self.setting.kind {
            Kind::Bool => vec![false.into(), true.into()],
            Kind::Choice(words) => words.iter().map(|&word| word.into()).collect(),
            Kind::Layers => offered_layers().map(Value::from).collect(),
            _ => return None,
        };
        Some(self.setting.optional.then_some(Value::Unset).into_iter().chain(values).collect())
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

fn number(value: &Value, axis: usize) -> Option<f32> {
    match *value {
        Value::Number(number) => Some(number as f32),
        Value::Vector(vector) => Some(vector[axis]),
        _ => None,
    }
}

fn offered_layers() -> impl Iterator<Item = Layers> {
    let single = (0..LAYERS_OFFERED).map(|layer| Layers(1 << layer));
    [Layers::NONE].into_iter().chain(single).chain([Layers::ALL])
}
