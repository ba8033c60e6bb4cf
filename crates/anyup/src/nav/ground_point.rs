//! A point of the ground with its up, and the way toward it.

use glam::Vec3;

use crate::frame::Pose;
use crate::frame::direction::flatten;
use crate::geometry::Capsule;
use crate::walker::{Walker, WalkerConfig};

/// Lifts a ray off the face that it starts on, in metres.
pub(super) const SKIN: f32 = 0.02;

/// Where a walker's feet are or would be, and how it stands there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct GroundPoint {
    pub(super) point: Vec3,
    /// Of unit length, or zero if it is not known.
    pub(super) up: Vec3,
}

impl GroundPoint {
    pub(super) fn of(walker: &Walker) -> Self {
        Self { point: walker.position(), up: walker.up() }
    }

    /// A point that may be anywhere, off the ground too.
    pub(super) fn loose(point: Vec3) -> Self {
        Self { point, up: Vec3::ZERO }
    }

    #[inline]
    pub(super) fn placed(self, pose: Pose) -> Self {
        Self { point: pose.point(self.point), up: pose.vector(self.up) }
    }

    /// The body of a walker that stands here.
    pub(super) fn capsule(self, config: &WalkerConfig) -> Capsule {
        let top = (config.height - config.radius).max(config.radius);
        Capsule::new(
            self.point + self.up * config.radius,
            self.point + self.up * top,
            config.radius,
        )
    }

    /// The part of that body that cannot step over things, made `radius` wide but no taller.
    pub(super) fn trunk(self, config: &WalkerConfig, radius: f32) -> Capsule {
        let top = (config.height - radius).max(radius);
        let bottom = (config.step_height + radius).min(top);
        Capsule::new(self.point + self.up * bottom, self.point + self.up * top, radius)
    }

    /// The level vector that leads a walker of `radius` from here toward `goal`.
    ///
    /// A goal round an edge or up a wall may be straight below or above. Its up then says which
    /// way the ground bends.
    #[inline]
    pub(super) fn way_to(self, goal: Self, radius: f32) -> Vec3 {
        let offset = goal.point - self.point;
        let rise = offset.dot(self.up).clamp(-radius, radius);
        flatten(offset - goal.up * rise, self.up)
    }

    /// How far a walker of `radius` has to go to `goal`, with its swing round any edge.
    #[inline]
    pub(super) fn gap_to(self, goal: Self, radius: f32) -> f32 {
        let swing = if goal.up == Vec3::ZERO { 0.0 } else { self.up.distance(goal.up) };
        self.point.distance(goal.point) + radius * swing
    }
}
