//! The ring that a landing sends outward. It passes like a gust, and tramples nothing.

use glam::Vec3;

use super::GrassConfig;
use super::bender::{Bender, Build};
use super::chunk::Stalk;
use super::lanes::{Flat, Lanes};
use super::push::{CORE, Push, smoothstep};
use super::recovery::Clock;
use crate::frame::Pose;
use crate::geometry::Aabb;

/// How fast a ring spreads, in m/s.
const SPEED: f32 = 6.0;
/// How far ahead of and behind its crest a ring is felt, in metres.
const WIDTH: f32 = 0.7;
/// A landing at this many m/s makes the strongest ring.
const HARD_LANDING: f32 = 5.0;
/// Ground that is this many metres above or below the landing is another floor.
const STOREY: f32 = 0.6;

/// One ring, in the lawn's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ring {
    center: Vec3,
    /// The lander's up. A round one has none, and each blade judges by its own.
    up: Vec3,
    strength: f32,
    pub(super) born: Clock,
    /// The radius of its crest, in metres.
    crest: f32,
    /// The radius at which it has died away, in metres.
    radius: f32,
}

impl Ring {
    /// The ring that `bender` starts on a lawn at `pose`, if it has just landed.
    pub(super) fn new(bender: &Bender, push: &Push, pose: Pose, born: Clock) -> Option<Self> {
        let up = match bender.build {
            Build::Upright => pose.local_vector(bender.now.axis().span()).normalize_or_zero(),
            Build::Round => Vec3::ZERO,
        };
        let strength = (bender.landing_speed / HARD_LANDING).min(1.0) * bender.strength.min(1.0);
        let ring = Self { center: push.origin, up, strength, born, crest: 0.0, radius: 0.0 };
        (bender.landing_speed > 0.0).then_some(ring)
    }

    /// Moves it to where it is at `clock`, and says whether it is still felt.
    pub(super) fn spread(&mut self, config: &GrassConfig, clock: Clock) -> bool {
        (self.crest, self.radius) = (clock.since(self.born) * SPEED, config.ring_radius);
        self.radius > CORE && self.crest < self.radius + WIDTH
    }

    /// A box that holds the root of every blade that it can bend.
    pub(super) fn bounds(&self) -> Aabb {
        Aabb::around(self.center, self.radius.min(self.crest + WIDTH))
    }

    /// How it tilts `stalk`, as a share of the largest tilt.
    #[inline(always)]
    pub(super) fn on<L: Lanes>(&self, lanes: L, stalk: &Stalk<L>) -> Flat<L> {
        let (zero, one) = (lanes.splat(0.0), lanes.splat(1.0));
        let offset = stalk.root.minus(lanes.vector(self.center));
        let distance = lanes.sqrt(offset.dot(offset));
        let off_crest = (distance - lanes.splat(self.crest)) * lanes.splat(1.0 / WIDTH);
        let crest = smoothstep(lanes, one - lanes.max(off_crest, zero - off_crest));
        let out = distance * lanes.splat(1.0 / self.radius);
        let left = lanes.saturate(one - out * out);

        // A chord of any ball is square to the sum of the normals at its ends, so this is zero
        // all over a planet, and grows only from one floor to another.
        let up = lanes.vector(self.up);
        let rise = (offset.dot(up) + stalk.stance.along(offset)) * lanes.splat(0.5 / STOREY);
        let same_floor = lanes.saturate(one - rise * rise);
        let same_side = lanes.saturate(one + stalk.stance.along(up) * lanes.splat(2.0));

        let away = stalk.stance.across(offset);
        let length = lanes.max(lanes.sqrt(away.length_squared()), lanes.splat(CORE));
        away.times(lanes.splat(self.strength) * crest * left * same_floor * same_side / length)
    }
}
