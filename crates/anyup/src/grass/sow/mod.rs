//! Sowing: where blades grow, and how each stands.

mod recipe;
mod seedbed;
mod vary;

pub(super) use recipe::Recipe;
pub use seedbed::Seedbed;

use glam::Vec3;

use super::Lawn;
use crate::config::ConfigError;

/// Why a lawn could not be sown.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SowError {
    /// There would be more than [`Lawn::MAX_SOWN`].
    #[error(
        "{blades:.0} blades of grass are more than the limit of {}; lower the density or sow a smaller area",
        Lawn::MAX_SOWN
    )]
    TooManyBlades {
        /// How many were asked for.
        blades: f64,
    },
    /// A lawn of more than [`Lawn::MAX_BLADES`] would be denser than [`Lawn::MAX_DENSITY`].
    #[error(
        "{density} blades of grass to the m² are more than the limit of {} for a lawn of over {} blades; lower the density or sow a smaller area",
        Lawn::MAX_DENSITY,
        Lawn::MAX_BLADES
    )]
    TooDense {
        /// The density that was asked for.
        density: f32,
    },
    /// The shape's size or the pose is NaN or infinite.
    #[error("grass cannot be sown on a shape whose size or place is not finite")]
    NotFinite,
    /// The paint is shorter than the mesh's list of positions.
    #[error("the mesh uses vertex {vertex}, but only {painted} vertices are painted")]
    MissingPaint {
        /// The vertex that has no paint.
        vertex: u32,
        /// How many have.
        painted: usize,
    },
    /// A sprout's root, direction or height cannot be used.
    #[error("sprout {index} needs a finite root, a direction and a positive height")]
    BadSprout {
        /// Its place in the list.
        index: usize,
    },
    /// A setting is out of range.
    #[error(transparent)]
    Config(#[from] ConfigError),
}

/// How well grass grows somewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Growth {
    /// The share of the blades that come up, from 0 to 1.
    pub density: f32,
    /// What their height is multiplied by.
    pub height: f32,
}

impl Growth {
    /// As the config says.
    pub const FULL: Self = Self::new(1.0, 1.0);
    /// No grass.
    pub const BARE: Self = Self::new(0.0, 1.0);
    /// A function's blades are no more than this many times as tall as the tallest without it. A
    /// lawn must know how far its blades can reach before it has grown them.
    pub const MAX_HEIGHT: f32 = 8.0;

    /// A share `density` of the blades, at `height` times their height.
    #[inline]
    pub const fn new(density: f32, height: f32) -> Self {
        Self { density, height }
    }

    #[inline]
    pub(super) fn times(self, other: Self) -> Self {
        Self::new(self.density * other.density, self.height * other.height)
    }
}

/// A place where a blade may grow, in world space as the body lies when it is sown.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// A point of the surface.
    pub position: Vec3,
    /// The smooth unit normal there.
    pub normal: Vec3,
}

/// A blade, tuft or flower that is planted by hand, in its body's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprout {
    /// Where it grows.
    pub root: Vec3,
    /// Its direction at rest.
    pub up: Vec3,
    /// Its length, in metres.
    pub height: f32,
}

impl Sprout {
    /// At `root`, and `height` metres long along `up`, which need not be of unit length.
    #[inline]
    pub const fn new(root: Vec3, up: Vec3, height: f32) -> Self {
        Self { root, up, height }
    }
}
