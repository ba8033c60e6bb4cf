//! The chart of a capsule or a ball.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3};

use super::Patch;
use crate::geometry::Capsule;
use crate::grass::ball::Ball;

/// A capsule, whose equal slices have equal areas. X runs along its axis, and Y round it.
#[derive(Clone, Copy, Debug)]
pub(in crate::grass) struct RoundChart {
    start: DVec3,
    axis: DVec3,
    across: [DVec3; 2],
    radius: f64,
    /// Of its axis, in radii.
    length: f64,
}

/// A circle round a capsule's axis. Lengths are in radii.
struct Section {
    /// Along the axis.
    height: f64,
    /// The part of that height which is in a cap.
    cap: f64,
    /// The radius of the circle.
    ring: f64,
}

impl RoundChart {
    pub(in crate::grass) fn new(capsule: Capsule) -> Self {
        let (start, radius) = (capsule.start.as_dvec3(), f64::from(capsule.radius.abs()));
        let span = capsule.end.as_dvec3() - start;
        let axis = span.normalize_or(DVec3::Y);
        let across = axis.any_orthonormal_pair().into();
        Self { start, axis, across, radius, length: span.length() / radius }
    }

    #[inline(always)]
    fn section(&self, x: f64) -> Section {
        let height = x * (self.length + 2.0) - 1.0;
        let over = if height > self.length { height - self.length } else { 0.0 };
        let cap = if height < 0.0 { height } else { over };
        Section { height, cap, ring: (1.0 - cap * cap).abs().sqrt() }
    }

    #[inline(always)]
    fn outward(&self, y: f64) -> DVec3 {
        let turn = on_circle(y - 0.5);
        self.across[0] * turn.x + self.across[1] * turn.y
    }

    /// A point, and the normal there.
    #[inline(always)]
    pub(in crate::grass) fn point(&self, at: DVec2) -> (DVec3, DVec3) {
        let Section { height, cap, ring } = self.section(at.x);
        let outward = self.outward(at.y) * ring;
        (self.start + (self.axis * height + outward) * self.radius, outward + self.axis * cap)
    }

    /// The distance from the axis and the height, in radii, at both ends of `patch`.
    fn rims(&self, patch: Patch) -> [DVec2; 2] {
        let (low, high) = (self.section(patch.min.x), self.section(patch.max.x));
        [DVec2::new(low.ring, low.height), DVec2::new(high.ring, high.height)]
    }

    pub(super) fn size(&self, patch: Patch) -> DVec2 {
        let [low, high] = self.rims(patch);
        let ring = self.section(patch.at(DVec2::splat(0.5)).x).ring;
        DVec2::new(low.distance(high), TAU * ring * (patch.max.y - patch.min.y))
    }

    /// Up to half a turn, a corner is furthest from the middle. A wider patch is centred on the
    /// axis, where the same holds.
    pub(super) fn ball(&self, patch: Patch) -> Ball {
        let (rims, turns) = (self.rims(patch), patch.max.y - patch.min.y);
        let middle = (rims[0] + rims[1]) * DVec2::new(if turns > 0.5 { 0.0 } else { 0.5 }, 0.5);
        let chord = 2.0 * on_circle(0.25 * turns).y;
        let squared = |rim: DVec2| rim.distance_squared(middle) + rim.x * middle.x * chord * chord;
        let outward = self.outward(patch.at(DVec2::splat(0.5)).y);
        let center = self.start + (self.axis * middle.y + outward * middle.x) * self.radius;
        let radius = squared(rims[0]).max(squared(rims[1])).sqrt() * self.radius;
        Ball::new(center.as_vec3(), radius as f32)
    }
}

/// The cosine and sine of up to half a turn either way, to 12 digits and with no branch.
#[inline(always)]
fn on_circle(turns: f64) -> DVec2 {
    let angle = turns * FRAC_PI_2;
    let mut series = 1.0;
    for divisor in [156.0, 110.0, 72.0, 42.0, 20.0, 6.0] {
        series = 1.0 - angle * angle * (1.0 / divisor) * series;
    }
    let sine = angle * series;
    let double = |it: DVec2| DVec2::new(1.0 - 2.0 * it.y * it.y, 2.0 * it.x * it.y);
    double(double(DVec2::new((1.0 - sine * sine).sqrt(), sine)))
}
