//! How a blade stands up again: a formula of the time since it was pressed.
//!
//! Nothing is integrated, so it is alike at any tick rate, and costs nothing until it is read.

use std::f32::consts::TAU;

use super::GrassConfig;
use super::lanes::{Flat, Lanes, Scalar};

/// A lawn counts time in whole beats, so that ages add up without rounding.
pub(super) const BEATS_PER_SECOND: f32 = 1024.0;

/// The time on a lawn's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Clock {
    pub(super) seconds: f64,
}

impl Clock {
    pub(super) fn beat(self) -> i64 {
        (self.seconds * f64::from(BEATS_PER_SECOND)) as i64
    }

    /// The seconds since `earlier`, which are negative if that was rolled back.
    pub(super) fn since(self, earlier: Self) -> f32 {
        (self.seconds - earlier.seconds) as f32
    }
}

/// What is left of a trampling after `age`, a share of the trail's life: from 1 down to 0.
#[inline(always)]
pub(super) fn fade<L: Lanes>(lanes: L, age: L::Float) -> L::Float {
    let left = lanes.saturate(lanes.splat(1.0) - age);
    left * left
}

/// The share of its tilt that a blade has, `seconds` after it was let go.
pub(super) fn recovery(config: &GrassConfig, seconds: f32) -> f32 {
    match fade(Scalar, seconds / config.trail_seconds) {
        0.0 => 0.0,
        left => {
            let kept = config.trail_strength;
            left * (kept + (1.0 - kept) * wobble(config, seconds))
        }
    }
}

/// A damped spring that is let go from 1.
fn wobble(config: &GrassConfig, seconds: f32) -> f32 {
    /// Keeps a critically damped spring from dividing by zero.
    const LEAST_SWING: f32 = 1e-3;
    let phase = TAU * config.stiffness * seconds;
    let swing = (1.0 - config.damping * config.damping).sqrt().max(LEAST_SWING);
    let (sin, cos) = libm::sincosf(swing * phase);
    libm::expf(-config.damping * phase) * (cos + sin * config.damping / swing)
}

/// The tilt of a blade that is `held` by benders while it `recovers` from an earlier push. The
/// benders take over smoothly, and wholly once they push as hard.
pub(super) fn blend(held: Flat<Scalar>, recovers: Flat<Scalar>) -> Flat<Scalar> {
    match (held.length_squared(), recovers.length_squared()) {
        (now, earlier) if now < earlier => held.plus(recovers.times(1.0 - (now / earlier).sqrt())),
        _ => held,
    }
}
