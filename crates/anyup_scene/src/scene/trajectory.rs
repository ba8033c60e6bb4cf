//! Where something is at any time.

use anyup::frame::{Motion, Movement, Pose};

/// A start, and the movements that carry it from there: its own, then those of its parents.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trajectory {
    start: Pose,
    /// From the outermost parent inward.
    carriers: Vec<Carrier>,
}

/// Something that moves by itself, and takes along whatever is fixed to it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Carrier {
    start: Pose,
    movement: Movement,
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
        let own = (!movement.is_still()).then_some(Carrier { start, movement });
        Self { start, carriers: self.carriers.iter().copied().chain(own).collect() }
    }

    /// The world pose at time zero.
    pub fn start(&self) -> Pose {
        self.start
    }

    /// Whether it stays at its start.
    pub fn is_still(&self) -> bool {
        self.carriers.is_empty()
    }

    /// The movements that carry it, from its outermost parent's to its own.
    pub fn movements(&self) -> impl Iterator<Item = Movement> {
        self.carriers.iter().map(|carrier| carrier.movement)
    }

    /// The world pose `seconds` after the start.
    pub fn pose_at(&self, seconds: f64) -> Pose {
        self.carriers.iter().rev().fold(self.start, |pose, carrier| {
            let now = carrier.movement.pose_at(carrier.start, seconds);
            if pose == carrier.start { now } else { now.pose(carrier.start.inverse().pose(pose)) }
        })
    }

    /// The move during the `tick`, counted from 0, of a simulation at `hz` ticks a second.
    pub fn motion(&self, tick: u64, hz: f64) -> Motion {
        Motion::new(self.pose_at(tick as f64 / hz), self.pose_at((tick + 1) as f64 / hz))
    }
}
