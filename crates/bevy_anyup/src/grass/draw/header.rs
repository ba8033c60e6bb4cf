//! What the shader needs to know of a lawn besides its blades. It is sent in every frame.

use anyup::grass::Lawn;
use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use super::GrassLook;
use super::detail::{Eye, MOST_EYES, WIDEST};
use super::patches::Drawn;

/// The gusts' pattern repeats after this many metres, so their travel can wrap round.
const GUST_PERIOD: f64 = 1000.0;

/// Field for field, the start of `Lawn` in `blade.wgsl`, which says what each one is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    eyes: [[f32; 4]; MOST_EYES],
    root_color: [f32; 3],
    color_spread: f32,
    tip_color: [f32; 3],
    width: f32,
    dry_color: [f32; 3],
    droop: f32,
    wind: [f32; 3],
    sway: f32,
    gusts: f32,
    suppleness: f32,
    softness: f32,
    detail_distance: f32,
    widest: f32,
    eye_count: u32,
    beat: u32,
    overstep: f32,
    tallest: f32,
    max_tilt: f32,
    stiffness: f32,
    damping: f32,
    trail_strength: f32,
    trail_seconds: f32,
    regrowth: f32,
}

/// What all lawns share in a frame.
pub(super) struct Weather<'a> {
    pub(super) eyes: &'a [Eye],
    pub(super) wind: Vec3,
    /// The seconds since the last tick.
    pub(super) overstep: f32,
}

impl Header {
    pub(super) const WORDS: usize = size_of::<Self>() / 4;

    pub(super) fn new(lawn: &Lawn, drawn: &Drawn, look: &GrassLook, weather: &Weather) -> Self {
        let config = lawn.config();
        let linear = |color: Color| color.to_linear().to_f32_array_no_alpha();
        let mut eyes = [[0.0; 4]; MOST_EYES];
        for (packed, eye) in eyes.iter_mut().zip(weather.eyes) {
            let position = drawn.from_world.transform_point3(eye.position);
            *packed = position.extend(eye.fixed_distance.unwrap_or(-1.0)).into();
        }
        Self {
            eyes,
            root_color: linear(look.root_color),
            color_spread: look.color_spread,
            tip_color: linear(look.tip_color),
            width: look.width,
            dry_color: linear(look.dry_color),
            droop: look.droop.to_radians(),
            wind: drawn.from_world.transform_vector3(weather.wind).normalize_or_zero().into(),
            sway: (look.sway * weather.wind.length() / 10.0).min(60.0).to_radians(),
            gusts: (drawn.gusts % GUST_PERIOD) as f32,
            suppleness: look.suppleness,
            softness: look.softness,
            detail_distance: look.detail_distance,
            widest: WIDEST,
            eye_count: weather.eyes.len() as u32,
            beat: lawn.packed().beat(),
            overstep: weather.overstep,
            tallest: lawn.packed().tallest(),
            max_tilt: config.max_tilt.to_radians().sin(),
            stiffness: config.stiffness,
            damping: config.damping,
            trail_strength: config.trail_strength,
            trail_seconds: config.trail_seconds,
            regrowth: config.regrow_seconds.recip(),
        }
    }
}
