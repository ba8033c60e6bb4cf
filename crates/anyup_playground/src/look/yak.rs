//! The yak: one metre tall, facing -Z, with each part built round its joint.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::builder::{ModelBuilder, section};
use super::pose::{Joint, Part};
use crate::palette::{CREAM, GOLD, INK, ROSE};

const WOOL: Color = Color::srgb_u8(128, 88, 74);
const MUZZLE: Color = Color::srgb_u8(236, 196, 176);

pub(super) fn parts(wool: Option<Color>) -> Vec<Part> {
    let wool = wool.unwrap_or(WOOL);
    let mut parts = vec![
        Part::new(Joint::Trunk, [0.0, 0.0, 0.0], trunk(wool)),
        Part::new(Joint::Head, [0.0, 0.6, -0.36], head(wool)),
        Part::new(Joint::Tail, [0.0, 0.68, 0.44], tail(wool)),
    ];
    for side in [-1.0, 1.0] {
        for end in [-1.0, 1.0] {
            // A trot: diagonal legs swing together.
            let joint = Joint::Leg { beat: side * end * 0.7 };
            parts.push(Part::new(joint, [0.18 * side, 0.34, 0.24 * end], leg(wool)));
        }
    }
    parts
}

fn trunk(wool: Color) -> ModelBuilder {
    const LOCKS: u32 = 18;
    let body = ModelBuilder::default()
        .ball([0.0, 0.56, 0.03], [0.33, 0.31, 0.47], wool)
        .ball([0.0, 0.72, -0.16], [0.26, 0.26, 0.26], wool.lighter(0.03))
        .ball([0.0, 0.66, 0.16], [0.335, 0.225, 0.2], GOLD)
        .ball([0.0, 0.675, 0.16], [0.34, 0.225, 0.16], ROSE);
    (0..LOCKS).fold(body, |body, lock| {
        let (x, z) = (TAU * lock as f32 / LOCKS as f32).sin_cos();
        let at = |spread: f32, y: f32| [0.27 * x * spread, y, 0.03 + 0.4 * z * spread];
        let shade = wool.darker(0.015 * (lock % 3) as f32);
        body.tube(&[
            section(at(1.12, 0.14 + 0.05 * (lock % 2) as f32), 0.0, shade.darker(0.02)),
            section(at(1.08, 0.32), 0.075, shade),
            section(at(0.9, 0.56), 0.09, wool),
        ])
    })
}

fn head(wool: Color) -> ModelBuilder {
    let fringe = wool.lighter(0.1);
    ModelBuilder::default()
        .tube(&[
            section([0.12, 0.12, -0.12], 0.05, CREAM),
            section([0.26, 0.13, -0.12], 0.045, CREAM),
            section([0.35, 0.2, -0.14], 0.034, CREAM),
            section([0.37, 0.3, -0.16], 0.02, CREAM),
            section([0.33, 0.39, -0.17], 0.0, CREAM),
        ])
        .ball([0.22, 0.02, -0.08], [0.08, 0.035, 0.045], wool)
        .ball([0.1, 0.035, -0.275], [0.026, 0.032, 0.02], INK)
        .ball([0.106, 0.046, -0.291], [0.008; 3], Color::WHITE)
        .ball([0.05, -0.065, -0.383], [0.018, 0.014, 0.01], INK)
        .ball([0.08, 0.135, -0.21], [0.085, 0.065, 0.085], fringe)
        .mirrored()
        .ball([0.0, 0.0, -0.12], [0.19, 0.19, 0.19], wool)
        .ball([0.0, 0.16, -0.2], [0.09, 0.08, 0.11], fringe)
        .ball([0.0, -0.09, -0.28], [0.135, 0.095, 0.11], MUZZLE)
        .ball([0.0, -0.26, -0.12], [0.05, 0.055, 0.05], GOLD)
}

fn tail(wool: Color) -> ModelBuilder {
    ModelBuilder::default().tube(&[
        section([0.0, 0.0, 0.0], 0.025, wool),
        section([0.0, -0.03, 0.1], 0.025, wool),
        section([0.0, -0.16, 0.16], 0.06, wool.lighter(0.1)),
        section([0.0, -0.34, 0.17], 0.0, wool.lighter(0.1)),
    ])
}

fn leg(wool: Color) -> ModelBuilder {
    ModelBuilder::default()
        .tube(&[section([0.0, -0.3, 0.0], 0.06, wool.darker(0.03)), section([0.0; 3], 0.085, wool)])
        .ball([0.0, -0.3, -0.01], [0.07, 0.045, 0.08], INK)
}
