//! What makes one blade unlike the next: spread of height, lean and tussocks.

use glam::{IVec3, Vec3};

use super::dice::Dice;
use super::scatter::Place;
use super::{Growth, Sprout};
use crate::frame::direction::flatten;
use crate::grass::GrassConfig;

/// How far blades splay at a full tussock's rim, as the tangent of the angle.
const SPLAY: f32 = 0.7;
/// By what share a full tussock's rim is lower than its middle.
const DOME: f32 = 0.6;
/// By what share one full tussock may be taller or shorter than another.
const VIGOUR: f32 = 0.45;

/// The blade that grows at `place`.
pub(super) fn sprout(
    place: &Place,
    growth: Growth,
    config: &GrassConfig,
    dice: &mut Dice,
) -> Sprout {
    let mut height = config.height * growth.height * (1.0 + config.height_spread * dice.signed());
    let mut up = place.normal;
    if config.lean > 0.0 {
        up += dice.in_disc(place.normal) * libm::tanf(config.lean.to_radians());
    }
    if config.clumping > 0.0 {
        let tussock = Tussock::nearest(place.position / config.clump_size, config.seed);
        let outward = flatten(tussock.offset, place.normal).clamp_length_max(1.0);
        let shape = VIGOUR * tussock.vigour + DOME * (0.4 - outward.length());
        height *= 1.0 + config.clumping * shape;
        up += outward * (config.clumping * SPLAY);
    }
    Sprout::new(place.position, up.normalize_or(place.normal), height)
}

/// Each cell of a grid in space holds one tussock, so they need no map of the surface.
struct Tussock {
    /// From its middle to the blade, in cells.
    offset: Vec3,
    /// From -1 to 1.
    vigour: f32,
}

impl Tussock {
    fn nearest(point: Vec3, seed: u32) -> Self {
        let corner = point.floor();
        let mut nearest = Self { offset: Vec3::splat(2.0), vigour: 0.0 };
        for bits in 0..8 {
            let step = IVec3::new(bits & 1, bits >> 1 & 1, bits >> 2);
            let mut dice = Dice::of_cell(corner.as_ivec3().wrapping_add(step), seed);
            let stray = Vec3::new(dice.signed(), dice.signed(), dice.signed()) * 0.4;
            let offset = point - corner - step.as_vec3() - stray;
            if offset.length_squared() < nearest.offset.length_squared() {
                nearest = Self { offset, vigour: dice.signed() };
            }
        }
        nearest
    }
}
