//! What pushes grass aside.

use glam::Vec3;

use crate::geometry::{Aabb, Capsule};

/// Something that pushes grass aside during one tick, in world space.
///
/// Walkers and racers make their own, with `bender`. A bender that is not finite bends nothing.
///
/// ```
/// use anyup::{glam::Vec3, grass::Bender};
///
/// let before = Bender::sphere(Vec3::ZERO, 0.5);
/// let ball = Bender::sphere(Vec3::X * 4.0, 0.5).with_reach(1.2).swept_from(&before);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bender {
    pub(super) build: Build,
    /// At the end of the tick. An upright bender runs from its feet to its head.
    pub(super) now: Capsule,
    /// At the start of the tick, if it is swept.
    pub(super) before: Option<Capsule>,
    pub(super) reach: f32,
    pub(super) strength: f32,
    pub(super) landing_speed: f32,
}

/// Which way is sideways for a bender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Build {
    /// Square to its own axis.
    Upright,
    /// Square to each blade, since it may lie or roll any way.
    Round,
}

impl Bender {
    /// Someone who stands at `feet`, and is `height` metres tall along `up`.
    ///
    /// Blades within its reach (1 m unless set) of that axis tilt away, if they reach between its
    /// feet and its head.
    pub fn upright(feet: Vec3, up: Vec3, height: f32) -> Self {
        let head = feet + up.normalize_or_zero() * height;
        Self::new(Build::Upright, Capsule::new(feet, head, 0.0), 1.0)
    }

    /// A ball. Its reach is twice its radius unless set.
    pub fn sphere(center: Vec3, radius: f32) -> Self {
        Self::capsule(Capsule::sphere(center, radius))
    }

    /// A capsule that lies any way, such as a rolling log. Its reach is twice its radius unless set.
    pub fn capsule(capsule: Capsule) -> Self {
        Self::new(Build::Round, capsule, 2.0 * capsule.radius)
    }

    fn new(build: Build, now: Capsule, reach: f32) -> Self {
        Self { build, now, before: None, reach, strength: 1.0, landing_speed: 0.0 }
    }

    /// Sets how far from its axis, measured sideways, the tilt falls to nothing, in metres.
    #[must_use]
    pub const fn with_reach(self, reach: f32) -> Self {
        Self { reach, ..self }
    }

    /// Says that an upright bender ends in a half ball of this `radius`, as a capsule does. On a
    /// slope that holds its feet off the ground, and it still parts short grass downhill.
    #[must_use]
    pub fn with_foot_radius(self, radius: f32) -> Self {
        let radius = if self.build == Build::Upright { radius } else { self.now.radius };
        Self { now: Capsule::new(self.now.start, self.now.end, radius), ..self }
    }

    /// Sets how hard it pushes: from 0 to 1, which is the lawn's largest tilt.
    #[must_use]
    pub const fn with_strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// Says that it hit the ground in this tick at `speed` m/s, which sends a ring outward.
    #[must_use]
    pub const fn with_landing(self, speed: f32) -> Self {
        Self { landing_speed: speed, ..self }
    }

    /// Makes it push all along the way from where it was at the last tick, so that it leaves an
    /// unbroken wake at any speed.
    #[must_use]
    pub const fn swept_from(self, before: &Self) -> Self {
        Self { before: Some(before.now), ..self }
    }

    /// A box that holds it and its reach, all through the tick.
    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        let before = self.before.map(Capsule::bounds).filter(|it| it.size().is_finite());
        before.unwrap_or(Aabb::EMPTY).union(self.now.bounds()).grown(self.reach)
    }
}
