//! The chart of a triangle.

use glam::{DVec2, DVec3};

use super::Patch;
use crate::geometry::Triangle;
use crate::grass::ball::Ball;

/// A triangle. X runs along `base`, and Y along `rise`, which is square to that.
#[derive(Clone, Copy, Debug)]
pub(in crate::grass) struct FlatChart {
    start: DVec3,
    base: DVec3,
    rise: DVec3,
    /// The share of `base` at which it is widest.
    foot: f64,
    /// The share of `rise` by which its lower edge climbs along `base`.
    skew: f64,
}

/// A line across a triangle, square to its `base`.
#[derive(Clone, Copy)]
struct Section {
    /// The share of `base` that lies behind it.
    along: f64,
    /// Its length, as a share of `rise`.
    width: f64,
}

impl FlatChart {
    /// X runs from the sharpest corner to the shortest edge, which gives the most compact parts. A
    /// triangle that is too blunt for that has X along its longest edge.
    pub(in crate::grass) fn new(triangle: &Triangle) -> Self {
        let [a, b, c] = triangle.corners;
        let (a, b, c) = (a.as_dvec3(), b.as_dvec3(), c.as_dvec3());
        let side = |[a, b, _]: [DVec3; 3]| a.distance_squared(b);
        let shorter = |best, next| if side(next) < side(best) { next } else { best };
        let [low, high, start] = shorter(shorter([a, b, c], [b, c, a]), [c, a, b]);
        let rise = high - low;
        let skew = (low - start).dot(rise) / rise.length_squared();
        let (base, overhang) = (low - start - rise * skew, skew.max(-1.0 - skew).max(0.0));
        if (rise * overhang).length_squared() <= 0.25 * base.length_squared() {
            return Self { start, base, rise, foot: 1.0, skew };
        }
        let longer = |best, next| if side(next) > side(best) { next } else { best };
        let [start, end, top] = longer(longer([a, b, c], [b, c, a]), [c, a, b]);
        let base = end - start;
        let foot = ((top - start).dot(base) / base.length_squared()).clamp(1e-12, 1.0 - 1e-12);
        Self { start, base, rise: top - start - base * foot, foot, skew: 0.0 }
    }

    #[inline(always)]
    fn section(&self, x: f64) -> Section {
        let widens = x <= self.foot;
        let (area, whole) = if widens { (x, self.foot) } else { (1.0 - x, 1.0 - self.foot) };
        let width = (area.abs() / whole).sqrt();
        Section { along: if widens { width * whole } else { 1.0 - width * whole }, width }
    }

    /// The share of `rise` at `y` on `section`.
    #[inline(always)]
    fn height(&self, section: Section, y: f64) -> f64 {
        section.width * y + self.skew * section.along
    }

    #[inline(always)]
    pub(in crate::grass) fn point(&self, at: DVec2) -> DVec3 {
        let section = self.section(at.x);
        self.start + self.base * section.along + self.rise * self.height(section, at.y)
    }

    /// The middle of `patch` in shares of `base` and `rise`, and the square of its distance to the
    /// furthest corner.
    pub(super) fn circle(&self, Patch { min, max }: Patch) -> (DVec2, f64) {
        let [start, end] = [self.section(min.x), self.section(max.x)];
        let widest = Section { along: self.foot, width: 1.0 };
        let peak = if (min.x..max.x).contains(&self.foot) { widest } else { end };
        let low = self.height(start, min.y).min(self.height(end, min.y));
        let high = self.height(start, max.y).max(self.height(peak, max.y));
        let middle = 0.5 * DVec2::new(start.along + end.along, low + high);
        let scale = DVec2::new(self.base.length_squared(), self.rise.length_squared());
        let furthest = |it: Section| {
            let across = (self.height(it, max.y) - middle.y).max(middle.y - self.height(it, min.y));
            let offset = DVec2::new(it.along - middle.x, across);
            (offset * offset).dot(scale)
        };
        (middle, furthest(start).max(furthest(peak)).max(furthest(end)))
    }

    pub(super) fn ball(&self, (middle, squared): (DVec2, f64)) -> Ball {
        let center = self.start + self.base * middle.x + self.rise * middle.y;
        Ball::new(center.as_vec3(), squared.sqrt() as f32)
    }

    /// Splits along whichever axis leaves the smaller balls, since a split along Y is a fan.
    pub(super) fn split(&self, patch: Patch, share: f64) -> [(Patch, Ball); 2] {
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
