//! What a cut takes, for a game's loot and its flying clippings.

use std::iter::Sum;

use glam::{DVec3, Vec3};

use crate::frame::Pose;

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
