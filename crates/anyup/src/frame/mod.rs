//! Standing up, carrying a heading and easing, with no favoured direction.
//!
//! Everything here gives the same bits on every platform, which glam's quaternion products do not.

pub(crate) mod direction;
mod heading;
mod keyframes;
mod lag;
mod movement;
mod pose;
pub(crate) mod rotation;
mod trajectory;

pub use heading::Frame;
pub use keyframes::{Channel, Interpolation, Key, Keyframes, Playback};
pub(crate) use lag::Lag;
pub use movement::Movement;
pub use pose::{Motion, Pose};
pub use trajectory::Trajectory;

/// The share of a gap to close in `dt` seconds, so that what is left shrinks by `exp(-rate * t)`
/// at any tick rate.
pub fn ease(rate: f32, dt: f32) -> f32 {
    -libm::expm1f(-rate * dt)
}

/// The mean of `exp(-rate * t)` over a tick, given how much it `eased` in that tick.
#[inline]
pub(crate) fn mean_left(eased: f32, rate: f32, dt: f32) -> f32 {
    if eased > 0.0 { eased / (rate * dt) } else { 1.0 }
}

/// Rises from 0 to 1 as `share` does, with no slope at either end.
#[inline]
pub(crate) fn smoothstep(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}
