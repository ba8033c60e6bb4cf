//! Scripted movement for lifts, turntables and orbiting planets.

use glam::{Quat, Vec3};

use super::{Pose, rotation};
use crate::config::{ConfigError, settings};

settings! {
    /// How a body moves by itself. Its pose is a function of time, so it neither drifts nor needs
    /// a snapshot.
    pub struct Movement {
        /// Angular velocity about its own origin, in degrees per second and world axes.
        spin: Vec3 = Vec3::ZERO,
        /// It moves by this many metres at constant speed, comes back the same way, and repeats.
        shuttle: Vec3 = Vec3::ZERO,
        /// How long the shuttle takes one way, in seconds.
        shuttle_seconds: f32 = 4.0 => 1e-3..=1e6,
        /// Angular velocity round `orbit_center`, in degrees per second. It does not turn the body.
        orbit: Vec3 = Vec3::ZERO,
        /// The world point that it orbits.
        orbit_center: Vec3 = Vec3::ZERO,
    }
    check Movement::check;
}

impl Movement {
    /// Whether it leaves a body where it is.
    pub fn is_still(&self) -> bool {
        [self.spin, self.shuttle, self.orbit] == [Vec3::ZERO; 3]
    }

    /// The pose, `seconds` later, of a body that began at `start`.
    pub fn pose_at(&self, start: Pose, seconds: f64) -> Pose {
        if self.is_still() {
            return start;
        }
        let legs = (seconds / f64::from(self.shuttle_seconds)).rem_euclid(2.0);
        let shuttled = self.shuttle * (1.0 - (1.0 - legs).abs()) as f32;
        let arm = start.position - self.orbit_center;
        let orbited = rotation::rotate(turn_after(self.orbit, seconds), arm) - arm;
        let spun = rotation::compose(turn_after(self.spin, seconds), start.rotation);
        Pose::new(start.position + orbited + shuttled, rotation::normalize(spun))
    }

    fn check(&self) -> Result<(), ConfigError> {
        ConfigError::unless_finite("spin", self.spin)?;
        ConfigError::unless_finite("shuttle", self.shuttle)?;
        ConfigError::unless_finite("orbit", self.orbit)?;
        ConfigError::unless_finite("orbit_center", self.orbit_center)
    }
}

/// Whole turns are taken off in `f64`, so that a planet spins as evenly after a day as at first.
fn turn_after(degrees_per_second: Vec3, seconds: f64) -> Quat {
    let degrees = (degrees_per_second.as_dvec3().length() * seconds).rem_euclid(720.0);
    rotation::from_scaled_axis(degrees_per_second.normalize_or_zero() * degrees.to_radians() as f32)
}
