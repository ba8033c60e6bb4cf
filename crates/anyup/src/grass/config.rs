//! How grass grows, bends and recovers.

use super::{Lawn, SowError, ground};
use crate::config::settings;
use crate::surface::Shape;

settings! {
    /// How grass grows, bends and recovers. In a scene file `density` is the key `grass`, and the
    /// other keys begin with `grass_`.
    pub struct GrassConfig {
        /// Blades per m² of surface, whichever way that faces.
        density: f32 = 40.0 => 0.0..=1e9,
        /// The length of a blade, in metres.
        height: f32 = 0.5 => 0.001..=1000.0,
        /// Picks one of the many ways to place the blades.
        seed: u32 = 0,
        /// By what share of `height` a blade may be taller or shorter.
        height_spread: f32 = 0.0 => 0.0..=0.95,
        /// How far a blade at rest may lean from the normal, in degrees.
        lean: f32 = 0.0 => 0.0..=60.0,
        /// How strongly blades gather into tussocks, which are tallest in the middle and splay
        /// outward: from 0 (not at all) to 1.
        clumping: f32 = 0.0 => 0.0..=1.0,
        /// The distance from one tussock to the next, in metres.
        clump_size: f32 = 0.8 => 0.01..=1000.0,
        /// The steepest ground that grows grass, in degrees against the local gravity. The grass
        /// gets thinner and shorter over the last 5°.
        max_slope: f32 = 180.0 => 0.0..=180.0,
        /// The furthest that benders tilt a blade, alone or together, in degrees.
        max_tilt: f32 = 45.0 => 0.0..=85.0,
        /// How quickly a blade springs back, as wobbles per second.
        stiffness: f32 = 2.2 => 0.1..=20.0,
        /// How soon the wobble dies away: 0.1 rings like wire, and 1 does not overshoot.
        damping: f32 = 0.3 => 0.01..=1.0,
        /// The share of its tilt that a trampled blade keeps after springing back, and then
        /// loses slowly. At 0 nobody leaves a trail.
        trail_strength: f32 = 0.55 => 0.0..=1.0,
        /// How long after it was pressed a blade is at rest again, in seconds.
        trail_seconds: f32 = 3.0 => 0.1..=30.0,
        /// How far the ring from a landing travels, in metres. At 0 there is none.
        ring_radius: f32 = 3.0 => 0.0..=100.0,
        /// The share of its length that a blade keeps, however low it is cut.
        stubble: f32 = 0.15 => 0.0..=1.0,
        /// How long a blade takes to grow its whole length, in seconds. At `inf` it stays cut.
        regrow_seconds: f32 = 20.0 => 0.01..=f32::INFINITY,
        /// Which way blades stand: from 0 (along the ground's normal) to 1 (against gravity).
        upright: f32 = 0.0 => 0.0..=1.0,
        /// How far each plant spreads from its stem, in metres. Benders part a bush at its rim.
        plant_radius: f32 = 0.0 => 0.0..=100.0,
    }
}

impl GrassConfig {
    /// An uneven, tussocky meadow.
    pub fn meadow() -> Self {
        Self::default()
            .with_density(160.0)
            .with_height_spread(0.3)
            .with_lean(14.0)
            .with_clumping(0.45)
            .with_max_tilt(70.0)
            .with_trail_strength(0.8)
    }

    /// Sparse and tall, for drawing each blade as a chunky tuft.
    pub fn chunky() -> Self {
        Self::default()
            .with_density(5.0)
            .with_height(0.7)
            .with_height_spread(0.15)
            .with_lean(5.0)
            .with_max_tilt(55.0)
            .with_trail_strength(0.35)
    }

    /// Whether `other` sows the same blades, and differs at most in how they bend and regrow.
    pub fn sows_like(&self, other: &Self) -> bool {
        let sowing = |it: &Self| {
            let form =
                [it.height, it.height_spread, it.lean, it.clumping, it.clump_size, it.upright];
            (it.density, it.seed, it.max_slope, form)
        };
        sowing(self) == sowing(other)
    }

    /// Whether a setting goes by gravity, so that sowing needs some.
    pub fn needs_gravity(&self) -> bool {
        self.max_slope < 180.0 || self.upright > 0.0
    }

    /// How many blades this sows on `shape`, before any are thinned out.
    pub fn blades_on(&self, shape: &Shape) -> f64 {
        ground::area(shape) * f64::from(self.density)
    }

    /// Checks that this many `blades`, as from [`blades_on`](Self::blades_on), can be one lawn.
    pub fn check_blades(&self, blades: f64) -> Result<(), SowError> {
        if !blades.is_finite() {
            Err(SowError::NotFinite)
        } else if blades > Lawn::MAX_SOWN {
            Err(SowError::TooManyBlades { blades })
        } else if blades > Lawn::MAX_BLADES as f64 && self.density > Lawn::MAX_DENSITY {
            Err(SowError::TooDense { density: self.density })
        } else {
            Ok(())
        }
    }
}
