//! Which faces go on from the deck that a racer holds.

use glam::Vec3;

use super::RacerConfig;
use crate::frame::direction::flatten;
use crate::geometry::Ray;
use crate::surface::Surface;

/// Two ups within this cosine (12°) are on one gentle curve.
pub(super) const GENTLE: f32 = 0.978;

/// A flat face, by a point of it and its unit normal.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
}

impl Plane {
    #[inline]
    pub(super) fn height(self, point: Vec3) -> f32 {
        (point - self.point).dot(self.normal)
    }
}

/// Which way a ramp leads from a deck.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slope {
    Up,
    Down,
}

/// Decides which bends between faces a racer rides.
#[derive(Clone, Copy)]
pub(super) struct Crease<'a> {
    pub(super) config: &'a RacerConfig,
    pub(super) surface: &'a dyn Surface,
    /// The cosine of the sharpest bend that it rides on to a face of any length.
    rail_cosine: f32,
}

impl<'a> Crease<'a> {
    pub(super) fn of(config: &'a RacerConfig, surface: &'a dyn Surface) -> Self {
        Self { config, surface, rail_cosine: cosine(config.rail_angle.min(config.crease_angle)) }
    }

    /// Whether faces with these normals are one deck, however small they are.
    #[inline]
    pub(super) fn joins(self, a: Vec3, b: Vec3) -> bool {
        a.dot(b) >= self.rail_cosine
    }

    /// Whether `other` is a ramp from `deck`: within the crease angle, and too long for a rail.
    pub(super) fn is_ramp(self, deck: Plane, other: Plane, slope: Slope) -> bool {
        /// How long a ramp is at least, in the ship's sizes.
        const LENGTH: f32 = 4.0;
        if deck.normal.dot(other.normal) < cosine(self.config.crease_angle) {
            return false;
        }
        let (size, uphill) = (self.config.size(), flatten(deck.normal, other.normal));
        let seam = other.point - uphill * (deck.height(other.point) / uphill.length_squared());
        let way = if slope == Slope::Up { 1.0 } else { -1.0 };
        let far = seam + uphill.normalize_or_zero() * (way * LENGTH * size);
        let down = Ray::new(far + other.normal * size, -other.normal, 2.0 * size);
        let hit = self.surface.cast_ray(down, self.config.layers);
        hit.is_some_and(|hit| self.joins(hit.face_normal, other.normal))
    }
}

fn cosine(degrees: f32) -> f32 {
    /// Degrees added, so that rounding cannot decide a bend of exactly that angle.
    const SLACK: f32 = 0.05;
    libm::cosf((degrees + SLACK).to_radians())
}
