//! What an agent is asked to do, and how that is going.

use glam::Vec3;

/// What an [`Agent`](super::Agent) does in one tick. Points are in world space and may move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Task<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) distance: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind<'a> {
    Reach(Vec3),
    Flee(Vec3),
    Patrol(&'a [Vec3]),
    Wander(Vec3),
}

impl<'a> Task<'a> {
    /// Goes after the mover at `target`, until it is less than 2 m away.
    pub const fn chase(target: Vec3) -> Self {
        Self { kind: Kind::Reach(target), distance: 2.0 }
    }

    /// Goes to within 0.5 m of `point`, or of the ground just under it.
    pub const fn go_to(point: Vec3) -> Self {
        Self { kind: Kind::Reach(point), distance: 0.5 }
    }

    /// Runs from `threat`, until it is 12 m away.
    pub const fn flee(threat: Vec3) -> Self {
        Self { kind: Kind::Flee(threat), distance: 12.0 }
    }

    /// Passes within 1 m of each of `points` in turn, round and round. A point that cannot be
    /// reached is left out.
    pub const fn patrol(points: &'a [Vec3]) -> Self {
        Self { kind: Kind::Patrol(points), distance: 1.0 }
    }

    /// Strolls and rests by turns, within `radius` metres of `home`.
    pub const fn wander(home: Vec3, radius: f32) -> Self {
        Self { kind: Kind::Wander(home), distance: radius }
    }

    /// Sets the task's distance, in metres: how near to come, how far to flee or how far to roam.
    #[must_use]
    pub const fn with_distance(self, distance: f32) -> Self {
        Self { distance, ..self }
    }
}

/// How an agent's task is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Status {
    /// It is on its way.
    #[default]
    Moving,
    /// It is near enough to its goal, far enough from its threat, or resting between strolls.
    Arrived,
    /// It found no way, and goes to the nearest place that it can reach.
    Unreachable,
}
