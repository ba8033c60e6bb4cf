//! Maps from the unit square to a triangle or a capsule, which keep areas in proportion.
//!
//! So any rectangle of the square is owed its share of the blades, and can be sown by itself. The
//! sums are in `f64`, which tells blades apart on a planet, and use only operations that round
//! alike everywhere.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3};

use crate::geometry::{Capsule, Triangle};
use crate::grass::ball::Ball;

/// A rectangle of the unit square.
#[derive(Clone, Copy, Debug)]
pub(in crate::grass) struct Patch {
    pub(super) min: DVec2,
    pub(super) max: DVec2,
}

impl Patch {
    pub(super) const WHOLE: Self = Self { min: DVec2::ZERO, max: DVec2::ONE };

    /// The point that is these `shares` of the way across it.
    #[inline(always)]
    pub(super) fn at(self, shares: DVec2) -> DVec2 {
        self.min + (self.max - self.min) * shares
    }

    /// Its two parts, if it is split at a `share` of the way along `axis`.
    fn split(self, axis: usize, share: f64) -> [Self; 2] {
        let (mut low, mut high) = (self, self);
        low.max[axis] = self.at(DVec2::splat(share))[axis];
        high.min[axis] = low.max[axis];
        [low, high]
    }
}

/// A triangle. X runs along its longest edge, and Y straight up from that.
#[derive(Clone, Copy, Debug)]
pub(super) struct FlatChart {
    start: DVec3,
    base: DVec3,
    rise: DVec3,
    /// The share of `base` over which the third corner stands.
    foot: f64,
}

impl FlatChart {
    pub(super) fn new(triangle: &Triangle) -> Self {
        let [a, b, c] = triangle.corners;
        let (a, b, c) = (a.as_dvec3(), b.as_dvec3(), c.as_dvec3());
        let side = |[a, b, _]: [DVec3; 3]| a.distance_squared(b);
        let longer = |best, next| if side(next) > side(best) { next } else { best };
        let [start, end, top] = longer(longer([a, b, c], [b, c, a]), [c, a, b]);
        let base = end - start;
        let foot = ((top - start).dot(base) / base.length_squared()).clamp(1e-12, 1.0 - 1e-12);
        Self { start, base, rise: top - start - base * foot, foot }
    }

    /// At `x`, the share of `base` that lies behind and the share of `rise` that lies above.
    #[inline(always)]
    fn section(&self, x: f64) -> (f64, f64) {
        let climbs = x < self.foot;
        let (area, whole) = if climbs { (x, self.foot) } else { (1.0 - x, 1.0 - self.foot) };
        let height = (area.abs() / whole).sqrt();
        (if climbs { height * whole } else { 1.0 - height * whole }, height)
    }

    #[inline(always)]
    pub(super) fn point(&self, at: DVec2) -> DVec3 {
        let (along, height) = self.section(at.x);
        self.start + self.base * along + self.rise * (height * at.y)
    }

    /// The middle of `patch` in shares of `base` and `rise`, and the square of its distance to the
    /// furthest corner.
    fn circle(&self, Patch { min, max }: Patch) -> (DVec2, f64) {
        let [start, end] = [self.section(min.x), self.section(max.x)];
        let peak = if (min.x..max.x).contains(&self.foot) { (self.foot, 1.0) } else { end };
        let (low, high) = (start.1.min(end.1) * min.y, start.1.max(peak.1) * max.y);
        let middle = 0.5 * DVec2::new(start.0 + end.0, low + high);
        let scale = DVec2::new(self.base.length_squared(), self.rise.length_squared());
        let furthest = |(along, height): (f64, f64)| {
            let across = (height * max.y - middle.y).max(middle.y - height * min.y);
            let offset = DVec2::new(along - middle.x, across);
            (offset * offset).dot(scale)
        };
        (middle, furthest(start).max(furthest(peak)).max(furthest(end)))
    }

    fn ball(&self, (middle, squared): (DVec2, f64)) -> Ball {
        let center = self.start + self.base * middle.x + self.rise * middle.y;
        Ball::new(center.as_vec3(), squared.sqrt() as f32)
    }

    /// Splits along whichever axis leaves the smaller balls, since a split along Y is a fan.
    fn split(&self, patch: Patch, share: f64) -> [(Patch, Ball); 2] {
        let split = |axis| {
            let [low, high] = patch.split(axis, share);
            let circles = [self.circle(low), self.circle(high)];
            (circles[0].1 + circles[1].1, [low, high], circles)
        };
        let (x, y) = (split(0), split(1));
        let (_, [low, high], circles) = if y.0 < x.0 { y } else { x };
        [(low, self.ball(circles[0])), (high, self.ball(circles[1]))]
    }
}

/// A capsule, whose equal slices have equal areas. X runs along its axis, and Y round it.
#[derive(Clone, Copy, Debug)]
pub(super) struct RoundChart {
    start: DVec3,
    axis: DVec3,
    across: [DVec3; 2],
    radius: f64,
    /// Of its axis, in radii.
    length: f64,
}

impl RoundChart {
    pub(super) fn new(capsule: Capsule) -> Self {
        let (start, radius) = (capsule.start.as_dvec3(), f64::from(capsule.radius.abs()));
        let span = capsule.end.as_dvec3() - start;
        let axis = span.normalize_or(DVec3::Y);
        let across = axis.any_orthonormal_pair().into();
        Self { start, axis, across, radius, length: span.length() / radius }
    }

    /// At `x`, in radii: the height along the axis, the part of that which is in a cap, and the
    /// distance from the axis.
    #[inline(always)]
    fn section(&self, x: f64) -> [f64; 3] {
        let height = x * (self.length + 2.0) - 1.0;
        let over = if height > self.length { height - self.length } else { 0.0 };
        let cap = if height < 0.0 { height } else { over };
        [height, cap, (1.0 - cap * cap).abs().sqrt()]
    }

    #[inline(always)]
    fn outward(&self, y: f64) -> DVec3 {
        let turn = on_circle(y - 0.5);
        self.across[0] * turn.x + self.across[1] * turn.y
    }

    /// A point, and the normal there.
    #[inline(always)]
    pub(super) fn point(&self, at: DVec2) -> (DVec3, DVec3) {
        let [height, cap, ring] = self.section(at.x);
        let outward = self.outward(at.y) * ring;
        (self.start + (self.axis * height + outward) * self.radius, outward + self.axis * cap)
    }

    /// The distance from the axis and the height, in radii, at both ends of `patch`.
    fn rims(&self, patch: Patch) -> [DVec2; 2] {
        let (low, high) = (self.section(patch.min.x), self.section(patch.max.x));
        [DVec2::new(low[2], low[0]), DVec2::new(high[2], high[0])]
    }

    fn size(&self, patch: Patch) -> DVec2 {
        let [low, high] = self.rims(patch);
        let ring = self.section(patch.at(DVec2::splat(0.5)).x)[2];
        DVec2::new(low.distance(high), TAU * ring * (patch.max.y - patch.min.y))
    }

    /// Up to half a turn, a corner is furthest from the middle. A wider patch is centred on the
    /// axis, where the same holds.
    fn ball(&self, patch: Patch) -> Ball {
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

/// Either kind of chart.
#[derive(Clone, Copy, Debug)]
pub(super) enum Chart {
    Flat(FlatChart),
    Round(RoundChart),
}

impl Chart {
    /// Two compact parts of `patch` with their balls. The first has this `share` of its area.
    pub(super) fn split(&self, patch: Patch, share: f64) -> [(Patch, Ball); 2] {
        match self {
            Self::Flat(chart) => chart.split(patch, share),
            Self::Round(chart) => {
                let size = chart.size(patch);
                let [low, high] = patch.split(usize::from(size.y > size.x), share);
                [(low, chart.ball(low)), (high, chart.ball(high))]
            }
        }
    }

    pub(super) fn ball(&self, patch: Patch) -> Ball {
        match self {
            Self::Flat(chart) => chart.ball(chart.circle(patch)),
            Self::Round(chart) => chart.ball(patch),
        }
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
