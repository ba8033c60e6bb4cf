//! What a cut takes, for a game's loot and its flying clippings.

use std::iter::Sum;

use glam::{DVec3, Vec3};

use crate::frame::Pose;
use crate::frame::direction::turn;

/// How much grass a cut took, and where.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Harvest {
    /// The number of blades that are shorter for it.
    pub blades: usize,
    /// The length that they lost, all together, in metres.
    pub length: f32,
    /// The mean of the points at which they were cut, in world space. It is zero if none was.
    pub center: Vec3,
}

impl Sum for Harvest {
    fn sum<I: Iterator<Item = Self>>(harvests: I) -> Self {
        harvests.filter(|one| one.blades > 0).fold(Self::default(), |all, one| {
            let blades = all.blades.saturating_add(one.blades);
            let center =
                all.center + (one.center - all.center) * (one.blades as f32 / blades as f32);
            Self { blades, length: all.length + one.length, center }
        })
    }
}

/// The top that a cut took off one blade, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clipping {
    /// Where the blade was cut.
    pub position: Vec3,
    /// The unit direction in which it stood.
    pub up: Vec3,
    /// In metres.
    pub length: f32,
    /// A velocity that throws it up and away from the cut, in m/s.
    pub velocity: Vec3,
}

impl Clipping {
    /// How long one flies, in seconds.
    pub const SECONDS: f32 = 0.9;

    /// The same clipping of a body at `pose`, in world space.
    #[must_use]
    pub fn placed(self, pose: Pose) -> Self {
        let [up, velocity] = [self.up, self.velocity].map(|vector| pose.vector(vector));
        Self { position: pose.point(self.position), up, velocity, ..self }
    }

    /// Where it is to be drawn some `seconds` after it was cut, unless it is gone by then. It
    /// tumbles, falls back toward the ground that it grew on, and shrinks away.
    pub fn after(self, seconds: f32) -> Option<Self> {
        /// In m/s². A leaf falls more slowly than a stone.
        const FALL: f32 = 7.0;
        /// In radians for each metre that it is thrown.
        const TUMBLE: f32 = 3.0;
        let axis = self.up.cross(self.velocity).normalize_or(self.up.any_orthonormal_vector());
        (0.0..Self::SECONDS).contains(&seconds).then(|| Self {
            position: self.position + (self.velocity - self.up * (0.5 * FALL * seconds)) * seconds,
            up: turn(self.up, axis, TUMBLE * self.velocity.length() * seconds),
            length: self.length * (3.0 * (1.0 - seconds / Self::SECONDS)).min(1.0),
            velocity: self.velocity - self.up * (FALL * seconds),
        })
    }
}

/// A harvest as it is added up, in the lawn's frame.
#[derive(Default)]
pub(super) struct Tally {
    blades: f64,
    length: f64,
    positions: DVec3,
}

impl Tally {
    /// Adds a blade that stands for `weight` blades.
    pub(super) fn add(&mut self, position: Vec3, length: f32, weight: f64) {
        self.blades += weight;
        self.length += f64::from(length) * weight;
        self.positions += position.as_dvec3() * weight;
    }

    pub(super) fn harvest(&self, pose: Pose) -> Harvest {
        if self.blades == 0.0 {
            return Harvest::default();
        }
        let center = pose.point((self.positions / self.blades).as_vec3());
        Harvest { blades: self.blades as usize, length: self.length as f32, center }
    }
}
