//! What an agent is asked to do, and how that is going.

use glam::Vec3;

use crate::frame::Pose;
use crate::walker::WalkerConfig;

/// What an [`Agent`](super::Agent) does in one tick. Points are in world space and may move.
///
/// The distances given here are for walkers of the usual radius, 0.4 m. They follow the size of the
/// agent and of its target, unless [`with_distance`](Self::with_distance) sets them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Task<'a> {
    pub(super) kind: Kind<'a>,
    distance: Option<f32>,
    pub(super) target_radius: Option<f32>,
    /// Takes its points to the world.
    pub(super) space: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind<'a> {
    Chase(Vec3),
    GoTo(Vec3),
    Flee(Vec3),
    Patrol(&'a [Vec3]),
    Wander(Vec3),
}

impl<'a> Task<'a> {
    /// Goes after the mover at `target`, until it is less than 2 m away.
    pub const fn chase(target: Vec3) -> Self {
        Self::new(Kind::Chase(target))
    }

    /// Goes to within 0.5 m of `point`, or of the ground just under it.
    pub const fn go_to(point: Vec3) -> Self {
        Self::new(Kind::GoTo(point))
    }

    /// Runs from `threat`, until it is 12 m away.
    pub const fn flee(threat: Vec3) -> Self {
        Self::new(Kind::Flee(threat))
    }

    /// Passes within 1 m of each of `points` in turn, round and round. A point that cannot be
    /// reached is left out.
    pub const fn patrol(points: &'a [Vec3]) -> Self {
        Self::new(Kind::Patrol(points))
    }

    /// Strolls and rests by turns, within `radius` metres of `home`.
    pub const fn wander(home: Vec3, radius: f32) -> Self {
        Self::new(Kind::Wander(home)).with_distance(radius)
    }

    /// Sets the task's distance, in metres: how near to come, how far to flee or how far to roam.
    #[must_use]
    pub const fn with_distance(self, distance: f32) -> Self {
        Self { distance: Some(distance), ..self }
    }

    /// Says how wide the mover is that it chases or flees: its radius, in metres.
    #[must_use]
    pub const fn with_target_radius(self, radius: f32) -> Self {
        Self { target_radius: Some(radius), ..self }
    }

    /// Takes the task's points to be in the frame of a body at `pose`, so that they ride with it.
    #[must_use]
    pub const fn on(self, pose: Pose) -> Self {
        Self { space: pose, ..self }
    }

    const fn new(kind: Kind<'a>) -> Self {
        Self { kind, distance: None, target_radius: None, space: Pose::IDENTITY }
    }

    /// The task's distance for a walker of this `radius`, in metres.
    pub(super) fn distance(&self, radius: f32) -> f32 {
        let (touching, lesser) = (radius + self.target_radius(), radius.min(self.target_radius()));
        self.distance.unwrap_or(match self.kind {
            Kind::Chase(_) => (5.0 * lesser).max(touching + lesser),
            Kind::Flee(_) => 15.0 * touching,
            Kind::GoTo(_) => 1.25 * radius,
            Kind::Patrol(_) | Kind::Wander(_) => 2.5 * radius,
        })
    }

    /// How far from its point a walker of this `radius` must be able to stop, in metres. Only a
    /// close arrival is worth slowing for: a chaser that slowed early would never catch up.
    pub(super) fn stop(&self, radius: f32) -> Option<f32> {
        match (self.kind, self.distance) {
            (Kind::Chase(_), None) => Some(radius + self.target_radius()),
            _ => (self.distance(radius) < 2.5 * radius).then_some(0.0),
        }
    }

    fn target_radius(&self) -> f32 {
        self.target_radius.unwrap_or(WalkerConfig::default().radius)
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
    /// It has been in the air for a while, and not by a leap of its own.
    Falling,
}

impl Status {
    /// Its name in snake case, such as `"arrived"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Moving => "moving",
            Self::Arrived => "arrived",
            Self::Unreachable => "unreachable",
            Self::Falling => "falling",
        }
    }
}
