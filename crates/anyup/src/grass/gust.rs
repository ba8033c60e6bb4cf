//! Air that passes over the grass and tramples nothing: a landing's ring, a blast or a gust.

use glam::Vec3;

use super::GrassConfig;
use super::bender::{Bender, Build};
use super::blade_lanes::BladeLanes;
use super::lanes::{Lanes, Tangent2};
use super::push::{CORE, Push};
use super::push_tilts::smoothstep;
use super::recovery::Clock;
use super::zone::Zone;
use crate::frame::Pose;
use crate::geometry::Aabb;

/// How fast a ring spreads, in m/s.
const SPEED: f32 = 6.0;
/// How far ahead of and behind its crest a ring is felt, in metres.
const WIDTH: f32 = 0.7;
/// A blast of a larger radius than this many metres is faster and wider in proportion.
const USUAL_RADIUS: f32 = 3.0;
/// A landing at this many m/s makes the strongest ring.
const HARD_LANDING: f32 = 5.0;
/// Ground that is this many metres above or below the landing is another floor.
const STOREY: f32 = 0.6;

/// A blast or a gust at a point, in world space, for [`Lawn::blow`](super::Lawn::blow). Walls
/// shield the grass from it, and it leaves no trail. One that is not finite bends nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Gust {
    center: Vec3,
    radius: f32,
    strength: f32,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
enum Form {
    /// A ring that keeps to the floor of a lander with this up. A round lander has none, and each
    /// blade judges by its own.
    Landing {
        up: Vec3,
    },
    Blast,
    Breeze {
        direction: Vec3,
        seconds: f32,
    },
}

impl Gust {
    /// A ring that spreads from `center` and dies away at `radius` metres, as from an explosion.
    pub fn blast(center: Vec3, radius: f32) -> Self {
        Self { center, radius, strength: 1.0, form: Form::Blast }
    }

    /// Wind along `direction` within `radius` metres of `center`, which swells and dies away over
    /// `seconds`, as from a fan or a spell.
    pub fn along(center: Vec3, direction: Vec3, radius: f32, seconds: f32) -> Self {
        let form = Form::Breeze { direction: direction.normalize_or_zero(), seconds };
        Self { center, radius, strength: 1.0, form }
    }

    /// Sets how hard it blows: from 0 to 1, which is the lawn's largest tilt.
    #[must_use]
    pub const fn with_strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// Whether all its numbers are finite.
    pub fn is_finite(&self) -> bool {
        let seconds = if let Form::Breeze { seconds, .. } = self.form { seconds } else { 0.0 };
        (self.center.length() + self.radius + self.strength + seconds).is_finite()
    }
}

/// A gust on its way, in the lawn's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wave {
    gust: Gust,
    /// From where it must see a blade to bend it.
    pub(super) eye: Vec3,
    born: Clock,
    /// The radius of a ring's crest, in metres.
    crest: f32,
    /// How far from its crest a ring is felt, in metres.
    width: f32,
    /// The share of its strength that it has now.
    swell: f32,
}

impl Wave {
    /// `gust` on a lawn at `pose`, unless it can bend nothing.
    pub(super) fn of_gust(gust: Gust, pose: Pose, widest: f32, born: Clock) -> Option<Self> {
        let center = pose.local_point(gust.center);
        let form = match gust.form {
            Form::Breeze { direction, seconds } => {
                Form::Breeze { direction: pose.local_vector(direction), seconds }
            }
            form => form,
        };
        let is_sound = gust.is_finite() && gust.strength > 0.0;
        let gust = Gust { center, radius: gust.radius.min(widest), form, ..gust };
        is_sound.then(|| Self::new(gust, center, born))
    }

    /// The ring that `bender` starts on a lawn at `pose`, if it has just landed.
    pub(super) fn of_landing(
        bender: &Bender,
        push: &Push,
        pose: Pose,
        born: Clock,
    ) -> Option<Self> {
        (bender.landing_speed > 0.0).then(|| {
            let up = match bender.build {
                Build::Upright => pose.local_vector(bender.now.axis().span()).normalize_or_zero(),
                Build::Round => Vec3::ZERO,
            };
            let strength =
                (bender.landing_speed / HARD_LANDING).min(1.0) * bender.strength.min(1.0);
            let ring =
                Gust { center: push.origin, radius: 0.0, strength, form: Form::Landing { up } };
            Self::new(ring, push.sight().start, born)
        })
    }

    fn new(gust: Gust, eye: Vec3, born: Clock) -> Self {
        let gust = gust.with_strength(gust.strength.min(1.0));
        Self { gust, eye, born, crest: 0.0, width: WIDTH, swell: 1.0 }
    }

    /// Moves it to where it is at `clock`, and says whether it is still felt.
    pub(super) fn spread(&mut self, config: &GrassConfig, widest: f32, clock: Clock) -> bool {
        let age = clock.since(self.born);
        match self.gust.form {
            Form::Landing { .. } => {
                (self.crest, self.gust.radius) = (age * SPEED, config.ring_radius.min(widest));
            }
            Form::Blast => {
                let size = (self.gust.radius / USUAL_RADIUS).max(1.0).sqrt();
                (self.crest, self.width) = (age * SPEED * size, WIDTH * size);
            }
            Form::Breeze { seconds, .. } => {
                let share = age / seconds;
                (self.width, self.swell) = (self.gust.radius, 4.0 * share * (1.0 - share));
            }
        }
        self.gust.radius > CORE && self.swell > 0.0 && self.crest < self.gust.radius + self.width
    }

    /// A box that holds the root of every blade that it can bend.
    pub(super) fn bounds(&self) -> Aabb {
        Aabb::around(self.gust.center, self.reach())
    }

    /// A box that holds those that it will ever bend, unless it is a landing's ring.
    pub(super) fn widest(&self) -> Aabb {
        Aabb::around(self.gust.center, self.gust.radius)
    }

    /// Whether it had begun when a snapshot was taken at `clock`. A ring is born within a step, and
    /// a gust between two, where a replay will blow it again.
    pub(super) fn is_older_than(&self, clock: Clock) -> bool {
        let age = clock.since(self.born);
        age > 0.0 || (age == 0.0 && matches!(self.gust.form, Form::Landing { .. }))
    }

    /// A shell that holds the roots of [`bounds`](Self::bounds).
    pub(super) fn zone(&self) -> Zone {
        Zone::shell(self.gust.center, self.reach(), self.crest - self.width)
    }

    fn reach(&self) -> f32 {
        self.gust.radius.min(self.crest + self.width)
    }

    /// How it tilts `blades`, as a share of the largest tilt.
    #[inline(always)]
    pub(super) fn on<L: Lanes>(&self, lanes: L, blades: &BladeLanes<L>) -> Tangent2<L> {
        let (zero, one) = (lanes.splat(0.0), lanes.splat(1.0));
        let offset = blades.root.minus(lanes.vector(self.gust.center));
        let distance = lanes.sqrt(offset.dot(offset));
        let off_crest = (distance - lanes.splat(self.crest)) * lanes.splat(1.0 / self.width);
        let on_crest = one - lanes.max(off_crest, zero - off_crest);
        let mut strength = smoothstep(lanes, on_crest, self.gust.strength * self.swell);
        match self.gust.form {
            Form::Breeze { direction, .. } => {
                return blades.frame.across(lanes.vector(direction)).times(strength);
            }
            Form::Landing { up } => {
                // A chord of any ball is square to the sum of the normals at its ends, so this is
                // zero all over a planet, and grows only from one floor to another.
                let up = lanes.vector(up);
                let rise =
                    (offset.dot(up) + blades.frame.along(offset)) * lanes.splat(0.5 / STOREY);
                let same_side = lanes.saturate(one + blades.frame.along(up) * lanes.splat(2.0));
                strength = strength * lanes.saturate(one - rise * rise) * same_side;
            }
            Form::Blast => {}
        }
        let out = distance * lanes.splat(1.0 / self.gust.radius);
        let away = blades.frame.across(offset);
        let length = lanes.max(lanes.sqrt(away.length_squared()), lanes.splat(CORE));
        away.times(strength * lanes.saturate(one - out * out) / length)
    }
}
