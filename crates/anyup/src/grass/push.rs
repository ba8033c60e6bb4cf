//! What a bender does to a blade, in the lawn's own frame.

use glam::Vec3;

use super::ball::Ball;
use super::bender::{Bender, Build};
use super::chunk::Stalk;
use super::ground::Ground;
use super::lanes::{Flat, Lanes, Vector};
use crate::frame::direction::flatten;
use crate::frame::{Motion, Pose};
use crate::geometry::{Aabb, Capsule, Segment};

/// Within this many metres of the axis the tilt eases to nothing, since "away" has no direction
/// there and would flip at the least move.
pub(super) const CORE: f32 = 0.06;
/// Out to this many metres from the axis the push is at its full strength.
const PLATEAU: f32 = 0.1;
/// The share of a blade's length by which a bender must overlap it to push it fully.
const GRIP: f32 = 0.25;
/// A length in metres that stands in for zero, so that nothing is divided by it.
const TINY: f32 = 1e-4;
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
    back_share: Vec3,
    /// Parts the blades that are right on its path forward, so that its wake has no seam. It is
    /// next to nothing at a crawl, where turning about would flip it.
    prow: Vec3,
    reach: f32,
    /// [`CORE`], or less for a small bender.
    core: f32,
    /// One over the distance in which the push falls from full to nothing.
    falloff: f32,
    strength: f32,
    body: Body,
    /// The normal of the slope that an upright bender stands on, unless that is level to it.
    slope: Option<Vec3>,
    /// From `origin` to the middle of its body, from where it must see a blade to bend it.
    middle: Vec3,
    /// How far from its axis, or from the middle of a round body, it can bend a root.
    girth: f32,
    /// Holds the root of every blade that it can bend.
    pub(super) bounds: Aabb,
}

#[derive(Clone, Copy, Debug)]
enum Body {
    /// Spans `low` to `high` metres along the unit `axis`. It ends the tick standing along `up`.
    Upright { axis: Vec3, up: Vec3, low: f32, high: f32 },
    /// Dotted with an offset, `span_share` gives the nearest share of `span`.
    Round { span: Vec3, span_share: Vec3, radius: f32 },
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
        let girth = match bender.build {
            Build::Upright => reach,
            Build::Round => libm::hypotf(reach, now.radius + lawn.tallest) + 0.5 * length,
        };
        let fits = |travel: f32| (2.0 * girth + length + travel) * 2.0 * girth <= lawn.most_area;
        let before = bender.before.and_then(|it| localize(it, lawn.motion.before));
        let before = before.filter(|it| fits(it.start.distance(now.start))).unwrap_or(now);
        let (body, back) = match bender.build {
            Build::Upright => (Body::upright(before, now)?, before.start - now.start),
            Build::Round => (Body::round(now), before.axis().at(0.5) - now.axis().at(0.5)),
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

    /// Lets an upright bender reach down the slope that it stands on, to blades below its feet.
    pub(super) fn find_slope(&mut self, ground: &Ground, tallest: f32) {
        /// Ground counts as a slope while the cosine of its angle is in this range: 3° to 75°.
        const SLOPING: std::ops::Range<f32> = 0.25..0.9986;
        let Body::Upright { up, .. } = self.body else { return };
        let Some(foot) = ground.nearest(self.origin, tallest) else { return };
        let cosine = foot.normal.dot(up);
        if SLOPING.contains(&cosine) {
            let drop = self.reach * (1.0 - cosine * cosine).sqrt() + tallest;
            self.slope = Some(foot.normal);
            self.bounds = self.bounds.swept(up * (-drop / cosine));
        }
    }

    /// Whether it comes within reach of `ball`.
    #[inline(always)]
    pub(super) fn nears(&self, ball: Ball) -> bool {
        let (within, offset) = (self.girth + ball.radius, ball.center - self.origin);
        let apart = match self.body {
            Body::Upright { axis, .. } => {
                let share = offset.dot(self.back_share);
                let share = if share > 1.0 { 1.0 } else { share };
                flatten(offset - self.back * if share > 0.0 { share } else { 0.0 }, axis)
            }
            Body::Round { .. } => {
                let offset = offset - self.middle;
                offset - Segment::new(Vec3::ZERO, self.back).nearest(offset)
            }
        };
        (apart.length_squared() <= within * within) & ball.meets(self.bounds)
    }

    /// The way that the middle of its body went, backward.
    pub(super) fn sight(&self) -> Segment {
        Segment::new(self.origin + self.middle, self.origin + self.middle + self.back)
    }

    /// Its path during the tick.
    pub(super) fn path(&self) -> Segment {
        Segment::new(self.origin + self.back, self.origin)
    }

    /// The way to `roots` from where it came nearest to them, and the share of `back` at which
    /// that was. What lies behind the start of the path was swept in the last tick, and now only
    /// feels the bender where it is.
    #[inline(always)]
    fn offset<L: Lanes>(&self, lanes: L, roots: Vector<L>) -> (Vector<L>, L::Float) {
        let (zero, offset) = (lanes.splat(0.0), roots.minus(lanes.vector(self.origin)));
        let nearest = lanes.max(offset.dot(lanes.vector(self.back_share)), zero);
        let nearest = lanes.if_positive(nearest - lanes.splat(1.0), zero, nearest);
        (offset.minus(lanes.vector(self.back).times(nearest)), nearest)
    }

    /// `offset` from the point of the path that is right beside `stalk`, if it passed that at this
    /// `share` of `back`. For a blade that leans along the path, the nearest point lies ahead or
    /// behind, and its push would work against the prow.
    #[inline(always)]
    fn beside<L: Lanes>(
        &self,
        lanes: L,
        stalk: &Stalk<L>,
        offset: Vector<L>,
        share: L::Float,
    ) -> Vector<L> {
        let (zero, direction) = (lanes.splat(0.0), self.back_share.normalize_or_zero());
        let (length, direction) = (lanes.splat(self.back.dot(direction)), lanes.vector(direction));
        let (away, path) = (stalk.stance.across(offset), stalk.stance.across(direction));
        let ahead = away.0[0] * path.0[0] + away.0[1] * path.0[1];
        // A path that runs along the blade has no such point.
        let slide = ahead / lanes.max(path.length_squared(), lanes.splat(0.25));
        // The point may lie in the last tick's path, but not where the bender is yet to come.
        let slide = lanes.min(lanes.max(slide, zero - share * length), length);
        offset.minus(direction.times(lanes.if_positive(share, slide, zero)))
    }

    /// How it tilts `stalk`, as a share of the largest tilt.
    #[inline(always)]
    pub(super) fn on<L: Lanes>(&self, lanes: L, stalk: &Stalk<L>) -> Flat<L> {
        let zero = lanes.splat(0.0);
        let (offset, share) = self.offset(lanes, stalk.root);
        let (mut sideways, squared, overlap) = match self.body {
            Body::Upright { axis, low, high, .. } => {
                let axis = lanes.vector(axis);
                let root = offset.dot(axis);
                let tip = root + stalk.stance.along(axis) * stalk.height;
                let mut over_feet = lanes.max(root, tip) - lanes.splat(low);
                if let Some(normal) = self.slope {
                    let normal = lanes.vector(normal);
                    let tip = offset.dot(normal) + stalk.stance.along(normal) * stalk.height;
                    over_feet = lanes.max(over_feet, tip);
                }
                let under_head = lanes.splat(high) - lanes.min(root, tip);
                let sideways = offset.minus(axis.times(root));
                (sideways, sideways.dot(sideways), lanes.min(over_feet, under_head))
            }
            Body::Round { span, span_share, radius } => {
                let nearest = lanes.saturate(offset.dot(lanes.vector(span_share)));
                let offset = offset.minus(lanes.vector(span).times(nearest));
                let offset = self.beside(lanes, stalk, offset, share);
                let root = stalk.stance.along(offset);
                let overlap = lanes.splat(radius) + lanes.min(root + stalk.height, zero - root);
                (offset, stalk.stance.across(offset).length_squared(), overlap)
            }
        };
        let (distance, inside_core) =
            (lanes.sqrt(squared), lanes.splat(self.core * self.core) - squared);
        // Few blades are in the core, and the rest need not wait for their distance.
        if lanes.any_positive(inside_core) {
            let depth = lanes.if_positive(inside_core, distance - lanes.splat(self.core), zero);
            sideways = sideways.minus(lanes.vector(self.prow).times(depth));
        }
        let away = stalk.stance.across(sideways);
        let length = lanes.max(lanes.sqrt(away.length_squared()), lanes.splat(self.core));
        let grip = lanes.max(stalk.height * lanes.splat(GRIP), lanes.splat(TINY));
        let gripped = lanes.min(lanes.max(overlap, zero), grip);
        let near =
            smoothstep(lanes, (lanes.splat(self.reach) - distance) * lanes.splat(self.falloff));
        away.times(lanes.splat(self.strength) * near * gripped / (grip * length))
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
        Some(Self::Upright { axis, up: last, low: bulge.min(0.0), high: height + bulge.max(0.0) })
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

    fn round(capsule: Capsule) -> Self {
        let span = capsule.axis().span();
        Self::Round { span, span_share: share_along(span), radius: capsule.radius }
    }
}

/// Rises from 0 to 1 as `share` does, and is level at both ends.
#[inline(always)]
pub(super) fn smoothstep<L: Lanes>(lanes: L, share: L::Float) -> L::Float {
    let share = lanes.saturate(share);
    share * share * (lanes.splat(3.0) - share - share)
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
