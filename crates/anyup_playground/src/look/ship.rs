//! The ship: built for a radius of one metre, facing -Z.

use bevy::prelude::*;

use super::builder::{ModelBuilder, section};
use crate::palette::{CREAM, INK, NIGHT};

/// The middle of the right-hand engine's mouth. The left one is its mirror image.
pub(super) const NOZZLE: Vec3 = Vec3::new(0.82, 0.0, 1.35);

pub(super) fn hull(paint: Color) -> ModelBuilder {
    let wing = [[0.2, 0.0, -0.6], [1.55, -0.14, 0.95], [1.5, -0.14, 1.3], [0.2, 0.0, 0.9]];
    let fin = [[0.82, 0.15, 0.3], [1.05, 0.8, 1.25], [1.03, 0.75, 1.45], [0.82, 0.15, 1.1]];
    let body = [
        [0.0, -0.05, -2.1],
        [0.3, 0.0, -1.3],
        [0.58, 0.0, 0.3],
        [0.4, 0.0, 1.3],
        [-0.4, 0.0, 1.3],
        [-0.58, 0.0, 0.3],
        [-0.3, 0.0, -1.3],
    ];
    let Vec3 { x, y, z } = NOZZLE;
    ModelBuilder::default()
        .gem(&wing, [[0.6, 0.1, 0.6], [0.6, -0.12, 0.6]], paint)
        .gem(&fin, [[0.95, 0.35, 0.95], [0.83, 0.38, 0.95]], paint)
        .tube(&[
            section([x, y, -0.55], 0.0, paint),
            section([x, y, -0.25], 0.15, paint),
            section([x, y, -0.2], 0.16, CREAM),
            section([x, y, 0.5], 0.25, CREAM),
            section([x, y, z - 0.25], 0.25, CREAM),
            section([x, y, z - 0.22], 0.26, INK),
            section([x, y, z], 0.22, INK),
            section([x, y, z + 0.01], 0.0, INK),
        ])
        .mirrored()
        .gem(&body, [[0.0, 0.42, 0.6], [0.0, -0.26, 0.3]], paint)
        .ball([0.0, 0.2, 0.1], [0.32, 0.2, 0.85], CREAM)
        .ball([0.0, 0.3, -0.05], [0.25, 0.24, 0.55], NIGHT.lighter(0.04))
}

/// Both engines' flames, one metre long from the plane of the nozzles.
pub(super) fn flames(paint: Color) -> ModelBuilder {
    let Vec3 { x, y, .. } = NOZZLE;
    ModelBuilder::default()
        .tube(&[
            section([x, y, 0.0], 0.17, Color::WHITE),
            section([x, y, 0.3], 0.15, paint.lighter(0.3)),
            section([x, y, 1.0], 0.0, paint),
        ])
        .mirrored()
}
