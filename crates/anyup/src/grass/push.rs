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
    /// The unit direction of the part of `back` that is square to its body. A round one that
    /// keeps still has none.
    pub(super) backward: Vec3,
    /// The unit direction that is square to that and to an upright body.
    pub(super) side: Vec3,
    /// The length of that part of `back`, in metres.
    pub(super) travel: f32,
    /// How far it parts the blades that are right on its path forward, so that its wake has no seam.
    /// It is next to nothing at a crawl, where turning about would flip it.
    pub(super) forward_bias: f32,
    pub(super) reach: f32,
    /// [`CORE`], or less for a small bender.
    pub(super) core: f32,
    /// One over the distance in which the push falls from full to nothing.
    pub(super) falloff: f32,
    pub(super) strength: f32,
    pub(super) body: PushShape,
    /// What an upright bender stands on, unless that is level to it.
    pub(super) slope: Option<Slope>,
    /// From `origin` to the middle of its body, from where it must see a blade to bend it.
    middle: Vec3,
    /// How far from its axis it can bend a root.
    max_radius: f32,
    /// Holds the root of every blade that it can bend.
    pub(super) bounds: Aabb,
}

/// The heights that a bender spans, in metres from its origin along the unit `axis`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Heights {
    pub(super) axis: Vec3,
    pub(super) low: f32,
    pub(super) high: f32,
}

/// Ground that is not square to the bender on it, who bends the grass both up and down that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slope {
    /// Along its normal. A round foot rests on its side, which is below its lowest point.
    pub(super) heights: Heights,
    /// How many metres below its feet, or over its head, a root that it bends may be.
    rise: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum PushShape {
    /// It ends the tick standing along `up`.
    Upright { heights: Heights, up: Vec3, foot_radius: f32 },
    /// Dotted with an offset, `span_share` gives the nearest share of `span`.
    Round { span: Vec3, span_share: Vec3, radius: f32 },
}

/// What a push needs to know of its lawn.
#[derive(Clone, Copy)]
pub(super) struct LawnFacts {
    pub(super) motion: Motion,
    /// No blade is longer, in metres.
    pub(super) tallest: f32,
    pub(super) plant_radius: f32,
    /// The most ground that one push may cover, in m².
    pub(super) most_area: f32,
}

impl Push {
    /// The push of `bender`, unless it can bend nothing.
    pub(super) fn new(index: usize, bender: &Bender, lawn: &LawnFacts) -> Option<Self> {
        let now = localize(bender.now, lawn.motion.now)?;
        if !(bender.reach > TINY && bender.reach < FURTHEST && bender.strength > 0.0) {
            return None;
        }
        let reach = bender.reach + lawn.plant_radius;
        let length = now.axis().span().length();
        let (max_radius, half_width) = match bender.build {
            Build::Upright => (reach, reach),
            Build::Round => {
                let max_radius = libm::hypotf(reach, now.radius + lawn.tallest);
                (max_radius, max_radius + 0.5 * length)
            }
        };
        let fits =
            |travel: f32| (2.0 * half_width + length + travel) * 2.0 * half_width <= lawn.most_area;
        let before = bender.before.and_then(|it| localize(it, lawn.motion.before));
        let before = before.filter(|it| fits(it.start.distance(now.start))).unwrap_or(now);
        let (body, back) = match bender.build {
            Build::Upright => (PushShape::upright(before, now)?, before.start - now.start),
            Build::Round => (PushShape::round(now), before.axis().at(0.5) - now.axis().at(0.5)),
        };
        let (backward, side, middle) = match body {
            PushShape::Upright { heights: Heights { axis, low, high }, .. } => {
                let sideways = Some(flatten(back, axis)).filter(|it| it.length() > TINY);
                let side = sideways.and_then(|sideways| axis.cross(sideways).try_normalize());
                let side = side.unwrap_or_else(|| axis.any_orthonormal_vector());
                (side.cross(axis), side, axis * (0.5 * (low + high)))
            }
            PushShape::Round { span, span_share, .. } => {
                ((back - span * back.dot(span_share)).normalize_or_zero(), Vec3::ZERO, span * 0.5)
            }
        };
        let travel = Some(back.dot(backward)).filter(|&it| it > TINY).unwrap_or(0.0);
        let core = CORE.min(0.3 * reach);
        fits(0.0).then(|| Self {
            bender: index,
            origin: now.start,
            back,
            backward,
            side,
            travel,
            forward_bias: 2.0 * (travel * travel / (core * core)).min(1.0),
            reach,
            core,
            falloff: 1.0 / (bender.reach - PLATEAU.min(0.8 * bender.reach)),
            strength: bender.strength.min(1.0),
            body,
            slope: None,
            middle,
            max_radius,
            bounds: body.bounds(now.start, reach, lawn.tallest).swept(back),
        })
    }

    /// Lets an upright bender reach along the slope that it stands on, to blades below its feet.
    pub(super) fn find_slope(&mut self, ground: &Ground, tallest: f32) {
        /// Ground counts as a slope while the cosine of its angle is in this range: 3° to 75°.
        const SLOPING: std::ops::Range<f32> = 0.25..0.9986;
        let PushShape::Upright { heights, up, foot_radius } = self.body else { return };
        let Some(foot) = ground.nearest(self.origin, tallest + foot_radius) else { return };
        let (normal, cosine) = (foot.normal, foot.normal.dot(up));
        if SLOPING.contains(&cosine) {
            let low = foot_radius * (cosine - 1.0);
            let rise = (self.reach * (1.0 - cosine * cosine).sqrt() + tallest - low) / cosine;
            let heights = Heights { axis: normal, low, high: heights.high * cosine };
            self.slope = Some(Slope { heights, rise });
            self.bounds = self.bounds.swept(up * rise).swept(up * -rise);
        }
    }

    /// Holds the root of every blade that it can bend, where none is longer than `tallest`.
    pub(super) fn zone(&self, tallest: f32) -> Zone {
        let (axis, ends) = match self.body {
            PushShape::Upright { heights: Heights { axis, low, high }, .. } => {
                let more = self.slope.map_or(tallest, |slope| slope.rise);
                (axis, [low - more, high + more])
            }
            PushShape::Round { span, .. } => {
                (span.normalize_or_zero(), [-self.max_radius, span.length() + self.max_radius])
            }
        };
        Zone::swept(self.origin, axis, ends, self.max_radius, self.back)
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

impl PushShape {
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
        Some(Self::Upright {
            heights: Heights { axis, low, high },
            up: last,
            foot_radius: now.radius,
        })
    }

    fn bounds(self, origin: Vec3, reach: f32, tallest: f32) -> Aabb {
        match self {
            Self::Upright { heights: Heights { axis, low, high }, .. } => {
                let ends = Aabb::of([low - tallest, high + tallest].map(|end| origin + axis * end));
                let rim = (1.0 - axis * axis).map(|part| part.abs().sqrt()) * reach;
                Aabb { min: ends.min - rim, max: ends.max + rim }
            }
            Self::Round { span, radius, .. } => {
                Capsule::new(origin, origin + span, libm::hypotf(reach, radius + tallest)).bounds()
            }
        }
    }

    fn round(capsule: Capsule) -> Self {
        let span = capsule.axis().span();
        let span_share = span / span.length_squared().max(TINY * TINY);
        Self::Round { span, span_share, radius: capsule.radius }
    }
}

/// A world capsule in the frame of a body at `pose`, if it is fit to reckon with.
fn localize(capsule: Capsule, pose: Pose) -> Option<Capsule> {
    let [start, end] = [capsule.start, capsule.end].map(|point| pose.local_point(point));
    let sizes = [start.length(), end.length(), capsule.radius];
    let fit = sizes.iter().all(|size| (0.0..FURTHEST).contains(size));
    fit.then_some(Capsule::new(start, end, capsule.radius))
}
