//! Where something is at any time.

use std::iter;
use std::sync::Arc;

use super::{Motion, Movement, Pose};

/// A start, and the movements that carry it from there: its own, then those of its parents.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trajectory {
    start: Pose,
    carrier: Option<Arc<Carrier>>,
}

/// Something that moves by itself, and takes along whatever is fixed to it.
#[derive(Debug, PartialEq)]
struct Carrier {
    start: Pose,
    movement: Movement,
    /// What carries it in turn.
    outer: Option<Arc<Carrier>>,
}

impl Trajectory {
    /// From `start`, by `movement`.
    pub fn new(start: Pose, movement: Movement) -> Self {
        Self::default().child(start, movement)
    }

    /// The trajectory of something that starts at the world pose `start`, rides on this one, and
    /// has a `movement` of its own besides.
    #[must_use]
    pub fn child(&self, start: Pose, movement: Movement) -> Self {
        let outer = self.carrier.clone();
        let carrier = if movement.is_still() {
            outer
        } else {
            Some(Carrier { start, movement, outer }.into())
        };
        Self { start, carrier }
    }

    /// The world pose at time zero.
    pub fn start(&self) -> Pose {
        self.start
    }

    /// Whether it stays at its start.
    pub fn is_still(&self) -> bool {
        self.carrier.is_none()
    }

    /// The movements that carry it, from its own to its outermost parent's.
    pub fn movements(&self) -> impl Iterator<Item = Movement> {
        self.carriers().map(|carrier| carrier.movement)
    }

    /// The world pose `seconds` after the start.
    pub fn pose_at(&self, seconds: f64) -> Pose {
        self.carriers().fold(self.start, |pose, carrier| {
            let now = carrier.movement.pose_at(carrier.start, seconds);
            if pose == carrier.start { now } else { now.pose(carrier.start.inverse().pose(pose)) }
        })
    }

    /// The move during the `tick`, counted from 0, of a simulation at `hz` ticks a second.
    pub fn motion(&self, tick: u64, hz: f64) -> Motion {
        Motion::new(self.pose_at(tick as f64 / hz), self.pose_at((tick + 1) as f64 / hz))
    }

    fn carriers(&self) -> impl Iterator<Item = &Carrier> {
        iter::successors(self.carrier.as_deref(), |carrier| carrier.outer.as_deref())
    }
}
