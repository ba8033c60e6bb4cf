//! A bender's path over a lawn, in the lawn's own frame.

use glam::Vec3;

use super::bender::{Bender, Build};
use super::ground::Ground;
use super::zone::Zone;
use crate::frame::direction::flatten;
use crate::frame::{Motion, Pose};
use crate::geometry::{Aabb, Capsule, Segment};

/// Within this many metres of the axis the tilt eases to nothing, since "away" has no direction
/// there and would flip at the least move.
pub(super) const CORE: f32 = 0.06;
/// Out to this many metres from the axis the push is at its full strength.
const PLATEAU: f32 = 0.1;
/// A length in metres that stands in for zero, so that nothing is divided by it.
pub(super) const TINY: f32 = 1e-4;
/// Further than this many metres from the lawn's origin, squares of lengths could overflow.
const FURTHEST: f32 = 1e9;

/// A bender's path during one tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Push {
    /// Its place among the benders that were given.
    pub(super) bender: usize,
    /// Its feet, or the start of its capsule, at the end of the tick.
    pub(super) origin: Vec3,
    /// From `origin` to where that was at the start of the tick.
    pub(super) back: Vec3,
    /// Dotted with an offset from `origin`, gives the share of `back` at which it came nearest.
    pub(super) back_share: Vec3,
    /// Parts the blades that are right on its path forward, so that its wake has no seam. It is
    /// next to nothing at a crawl, where turning about would flip it.
    pub(super) prow: Vec3,
    pub(super) reach: f32,
    /// [`CORE`], or less for a small bender.
    pub(super) core: f32,
    /// One over the distance in which the push falls from full to nothing.
    pub(super) falloff: f32,
    pub(super) strength: f32,
    pub(super) body: Body,
    /// What an upright bender stands on, unless that is level to it.
    pub(super) slope: Option<Slope>,
    /// From `origin` to the middle of its body, from where it must see a blade to bend it.
    middle: Vec3,
    /// How far from its axis it can bend a root.
    pub(super) girth: f32,
    /// Holds the root of every blade that it can bend.
    pub(super) bounds: Aabb,
}

/// Ground that is not square to the bender on it, who bends the grass both up and down that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slope {
    pub(super) normal: Vec3,
    /// The bender spans from `low` to `high` metres along `normal`. A round foot rests on its side,
    /// which is below its lowest point.
    pub(super) low: f32,
    pub(super) high: f32,
    /// How many metres below its feet, or over its head, a root that it bends may be.
    rise: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Body {
    /// Spans `low` to `high` metres along the unit `axis`. It ends the tick standing along `up`.
    Upright { axis: Vec3, up: Vec3, low: f32, high: f32, foot_radius: f32 },
    /// Dotted with an offset, `span_share` gives the nearest share of `span`. `heading` is the unit
    /// direction of `back_share`, or zero.
    Round { span: Vec3, span_share: Vec3, radius: f32, heading: Vec3 },
}

/// What a push needs to know of its lawn.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub(super) motion: Motion,
    /// No blade is longer, in metres.
    pub(super) tallest: f32,
    pub(super) plant_radius: f32,
    /// The most ground that one push may cover, in m².
    pub(super) most_area: f32,
}

impl Push {
    /// The push of `bender`, unless it can bend nothing.
    pub(super) fn new(index: usize, bender: &Bender, lawn: &Setting) -> Option<Self> {
        let now = localize(bender.now, lawn.motion.now)?;
        if !(bender.reach > TINY && bender.reach < FURTHEST && bender.strength > 0.0) {
            return None;
        }
        let reach = bender.reach + lawn.plant_radius;
        let length = now.axis().span().length();
        let (girth, half_width) = match bender.build {
            Build::Upright => (reach, reach),
            Build::Round => {
                let girth = libm::hypotf(reach, now.radius + lawn.tallest);
                (girth, girth + 0.5 * length)
            }
        };
        let fits =
            |travel: f32| (2.0 * half_width + length + travel) * 2.0 * half_width <= lawn.most_area;
        let before = bender.before.and_then(|it| localize(it, lawn.motion.before));
        let before = before.filter(|it| fits(it.start.distance(now.start))).unwrap_or(now);
        let (body, back) = match bender.build {
            Build::Upright => (Body::upright(before, now)?, before.start - now.start),
            Build::Round => {
                let back = before.axis().at(0.5) - now.axis().at(0.5);
                (Body::round(now, back), back)
            }
        };
        let (sideways, middle) = match body {
            Body::Upright { axis, low, high, .. } => {
                (flatten(back, axis), axis * (0.5 * (low + high)))
            }
            Body::Round { span, span_share, .. } => {
                (back - span * back.dot(span_share), span * 0.5)
            }
        };
        let core = CORE.min(0.3 * reach);
        fits(0.0).then(|| Self {
            bender: index,
            origin: now.start,
            back,
            back_share: share_along(sideways),
            prow: -2.0 * sideways * sideways.length() / sideways.length_squared().max(core * core),
            reach,
            core,
            falloff: 1.0 / (bender.reach - PLATEAU.min(0.8 * bender.reach)),
            strength: bender.strength.min(1.0),
            body,
            slope: None,
            middle,
            girth,
            bounds: body.bounds(now.start, reach, lawn.tallest).swept(back),
        })
    }

    /// Lets an upright bender reach along the slope that it stands on, to blades below its feet.
    pub(super) fn find_slope(&mut self, ground: &Ground, tallest: f32) {
        /// Ground counts as a slope while the cosine of its angle is in this range: 3° to 75°.
        const SLOPING: std::ops::Range<f32> = 0.25..0.9986;
        let Body::Upright { up, high, foot_radius, .. } = self.body else { return };
        let Some(foot) = ground.nearest(self.origin, tallest + foot_radius) else { return };
        let (normal, cosine) = (foot.normal, foot.normal.dot(up));
        if SLOPING.contains(&cosine) {
            let low = foot_radius * (cosine - 1.0);
            let rise = (self.reach * (1.0 - cosine * cosine).sqrt() + tallest - low) / cosine;
            self.slope = Some(Slope { normal, low, high: high * cosine, rise });
            self.bounds = self.bounds.swept(up * rise).swept(up * -rise);
        }
    }

    /// Holds the root of every blade that it can bend, where none is longer than `tallest`.
    pub(super) fn zone(&self, tallest: f32) -> Zone {
        let (axis, ends) = match self.body {
            Body::Upright { axis, low, high, .. } => {
                let more = self.slope.map_or(tallest, |slope| slope.rise);
                (axis, [low - more, high + more])
            }
            Body::Round { span, .. } => {
                (span.normalize_or_zero(), [-self.girth, span.length() + self.girth])
            }
        };
        Zone::swept(self.origin, axis, ends, self.girth, self.back)
    }

    /// The way that the middle of its body went, backward.
    pub(super) fn sight(&self) -> Segment {
        Segment::new(self.origin + self.middle, self.origin + self.middle + self.back)
    }

    /// Its path during the tick.
    pub(super) fn path(&self) -> Segment {
        Segment::new(self.origin + self.back, self.origin)
    }
}

impl Body {
    /// On curved ground the path is an arc, and the sweep only its chord. So the axis is the one
    /// halfway, and is lengthened by how far the arc bulges.
    fn upright(before: Capsule, now: Capsule) -> Option<Self> {
        let height = now.axis().span().length();
        let last = now.axis().span().try_normalize()?;
        let first = before.axis().span().try_normalize().filter(|first| first.dot(last) > 0.0);
        let first = first.unwrap_or(last);
        let bulge = (now.start - before.start).dot(last - first) / 8.0;
        let axis = (first + last).normalize();
        let (low, high) = (bulge.min(0.0), height + bulge.max(0.0));
        Some(Self::Upright { axis, up: last, low, high, foot_radius: now.radius })
    }

    fn bounds(self, origin: Vec3, reach: f32, tallest: f32) -> Aabb {
        match self {
            Self::Upright { axis, low, high, .. } => {
                let ends = Aabb::of([low - tallest, high + tallest].map(|end| origin + axis * end));
                let rim = (1.0 - axis * axis).map(|part| part.abs().sqrt()) * reach;
                Aabb { min: ends.min - rim, max: ends.max + rim }
            }
            Self::Round { span, radius, .. } => {
                Capsule::new(origin, origin + span, libm::hypotf(reach, radius + tallest)).bounds()
            }
        }
    }

    fn round(capsule: Capsule, back: Vec3) -> Self {
        let span = capsule.axis().span();
        let span_share = share_along(span);
        let heading = (back - span * back.dot(span_share)).normalize_or_zero();
        Self::Round { span, span_share, radius: capsule.radius, heading }
    }
}

/// A world capsule in the frame of a body at `pose`, if it is fit to reckon with.
fn localize(capsule: Capsule, pose: Pose) -> Option<Capsule> {
    let [start, end] = [capsule.start, capsule.end].map(|point| pose.local_point(point));
    let sizes = [start.length(), end.length(), capsule.radius];
    let fit = sizes.iter().all(|size| (0.0..FURTHEST).contains(size));
    fit.then_some(Capsule::new(start, end, capsule.radius))
}

fn share_along(span: Vec3) -> Vec3 {
    span / span.length_squared().max(TINY * TINY)
}
