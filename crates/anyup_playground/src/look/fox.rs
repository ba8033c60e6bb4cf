//! The fox: one metre tall, facing -Z, with each part built round its joint.

use bevy::prelude::*;

use super::builder::{ModelBuilder, section};
use super::pose::{Joint, Part};
use crate::palette::{CREAM, INK, ORANGE, TEAL};

const SOCK: Color = Color::srgb_u8(84, 48, 44);

pub(super) fn parts(fur: Option<Color>) -> Vec<Part> {
    let fur = fur.unwrap_or(ORANGE);
    let mut parts = vec![
        Part::new(Joint::Trunk, [0.0, 0.0, 0.0], trunk(fur)),
        Part::new(Joint::Head, [0.0, 0.53, 0.0], head(fur)),
        Part::new(Joint::Tail, [0.0, 0.27, 0.08], tail(fur)),
        Part::new(Joint::Scarf, [0.05, 0.52, 0.09], scarf()),
    ];
    for side in [-1.0, 1.0] {
        parts.push(Part::new(Joint::Leg { beat: side }, [0.065 * side, 0.24, 0.0], leg(fur)));
        parts.push(Part::new(Joint::Arm { side }, [0.11 * side, 0.47, 0.0], arm(fur)));
    }
    parts
}

fn trunk(fur: Color) -> ModelBuilder {
    ModelBuilder::default()
        .ball([0.0, 0.36, 0.0], [0.13, 0.19, 0.12], fur)
        .ball([0.0, 0.35, -0.04], [0.1, 0.145, 0.095], CREAM)
        .ball([0.0, 0.52, 0.0], [0.135, 0.05, 0.13], TEAL)
}

fn head(fur: Color) -> ModelBuilder {
    let ear = [[0.03, 0.25, 0.02], [0.18, 0.19, 0.02], [0.175, 0.47, 0.02]];
    let lining = [[0.07, 0.25, -0.02], [0.155, 0.22, -0.02], [0.16, 0.39, 0.0]];
    let ear_tip = [[0.115, 0.385, 0.02], [0.181, 0.37, 0.02], [0.178, 0.485, 0.02]];
    let cheek = [[0.1, 0.15, -0.03], [0.1, 0.02, -0.03], [0.265, 0.06, 0.0]];
    ModelBuilder::default()
        .gem(&ear, [[0.11, 0.25, -0.03], [0.11, 0.25, 0.09]], fur)
        .gem(&lining, [[0.12, 0.27, -0.04], [0.12, 0.27, 0.0]], CREAM)
        .gem(&ear_tip, [[0.155, 0.385, -0.005], [0.155, 0.385, 0.052]], SOCK)
        .gem(&cheek, [[0.12, 0.08, -0.12], [0.12, 0.08, 0.06]], CREAM)
        .ball([0.078, 0.165, -0.142], [0.022, 0.034, 0.018], INK)
        .ball([0.084, 0.178, -0.156], [0.007, 0.009, 0.006], Color::WHITE)
        .mirrored()
        .ball([0.0, 0.145, 0.0], [0.185, 0.15, 0.165], fur)
        .ball([0.0, 0.085, -0.045], [0.155, 0.085, 0.13], CREAM)
        .tube(&[
            section([0.0, 0.115, -0.1], 0.075, fur),
            section([0.0, 0.1, -0.18], 0.052, CREAM),
            section([0.0, 0.1, -0.255], 0.02, CREAM),
        ])
        .ball([0.0, 0.104, -0.26], [0.026, 0.021, 0.022], INK)
}

fn tail(fur: Color) -> ModelBuilder {
    ModelBuilder::default().tube(&[
        section([0.0, 0.0, 0.0], 0.03, fur),
        section([0.0, -0.01, 0.1], 0.07, fur),
        section([0.0, 0.01, 0.2], 0.105, fur),
        section([0.0, 0.06, 0.3], 0.11, fur),
        section([0.0, 0.1, 0.345], 0.098, fur),
        section([0.0, 0.11, 0.355], 0.095, CREAM),
        section([0.0, 0.18, 0.41], 0.06, CREAM),
        section([0.0, 0.28, 0.45], 0.0, CREAM),
    ])
}

fn scarf() -> ModelBuilder {
    let rim = [[0.0, 0.0, 0.0], [0.075, 0.0, 0.17], [0.04, 0.0, 0.27], [-0.03, 0.0, 0.18]];
    ModelBuilder::default().gem(&rim, [[0.02, 0.02, 0.12], [0.02, -0.02, 0.12]], TEAL)
}

fn leg(fur: Color) -> ModelBuilder {
    ModelBuilder::default()
        .tube(&[
            section([0.0, 0.04, 0.0], 0.06, fur),
            section([0.0, -0.1, 0.0], 0.045, fur),
            section([0.0, -0.13, 0.0], 0.04, SOCK),
            section([0.0, -0.21, 0.0], 0.035, SOCK),
        ])
        .ball([0.0, -0.21, -0.025], [0.045, 0.033, 0.07], SOCK)
}

fn arm(fur: Color) -> ModelBuilder {
    ModelBuilder::default()
        .tube(&[
            section([0.0, 0.02, 0.0], 0.035, fur),
            section([0.0, -0.09, 0.0], 0.033, fur),
            section([0.0, -0.16, 0.0], 0.028, SOCK),
        ])
        .ball([0.0, -0.17, 0.0], [0.036; 3], SOCK)
}
