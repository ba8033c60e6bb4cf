//! How a blade stands up again: a formula of the time since it was pressed.
//!
//! Nothing is integrated, so it is alike at any tick rate, and costs nothing until it is read.

use std::f32::consts::TAU;

use super::GrassConfig;
use super::cut::WHOLE;
use super::lanes::{Lanes, Scalar, Tangent2};

/// A lawn counts time in whole beats, so that ages add up without rounding.
pub(super) const BEATS_PER_SECOND: f32 = 1024.0;

/// The time on a lawn's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Clock {
    pub(super) seconds: f64,
    /// How many times its own length a blade could have grown so far.
    pub(super) lengths: f64,
}

impl Clock {
    /// The latest that it can be, which is after 30,000 years. No count of beats overflows.
    pub(super) const LAST: f64 = 1e12;

    #[inline]
    pub(super) fn advance(&mut self, dt: f32, config: &GrassConfig) {
        let grown = (f64::from(dt) / f64::from(config.regrow_seconds)).min(2.0);
        self.seconds = (self.seconds + f64::from(dt)).min(Self::LAST);
        self.lengths = (self.lengths + grown).min(Self::LAST);
    }

    #[inline]
    pub(super) fn beat(self) -> i64 {
        (self.seconds * f64::from(BEATS_PER_SECOND)) as i64
    }

    /// The growth so far, where [`WHOLE`] is a blade's length.
    #[inline]
    pub(super) fn growth(self) -> i64 {
        (self.lengths * f64::from(WHOLE)) as i64
    }

    /// The seconds since `earlier`, which are negative if that was rolled back.
    pub(super) fn since(self, earlier: Self) -> f32 {
        (self.seconds - earlier.seconds) as f32
    }
}

/// What is left of a trampling that has this share of its life `ahead`: from 1 down to 0.
#[inline(always)]
pub(super) fn fade<L: Lanes>(lanes: L, ahead: L::Float) -> L::Float {
    let ahead = lanes.max(ahead, lanes.splat(0.0));
    ahead * ahead
}

/// A number of beats after which a trail is sure to be gone.
pub(super) fn trail_beats(config: &GrassConfig) -> i64 {
    (config.trail_seconds * BEATS_PER_SECOND) as i64 + 2
}

/// The share of its tilt that a blade has, some `beats` after it was let go.
pub(super) fn recovery(config: &GrassConfig, beats: i64) -> f32 {
    let seconds = beats as f32 / BEATS_PER_SECOND;
    match fade(Scalar, 1.0 - seconds / config.trail_seconds) {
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
#[inline]
pub(super) fn blend(held: Tangent2<Scalar>, recovers: Tangent2<Scalar>) -> Tangent2<Scalar> {
    match (held.length_squared(), recovers.length_squared()) {
        (now, earlier) if now < earlier => held.plus(recovers.times(1.0 - (now / earlier).sqrt())),
        _ => held,
    }
}
