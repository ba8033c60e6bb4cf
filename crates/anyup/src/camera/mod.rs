//! Cameras with an eased up of their own.
//!
//! A game holds a [`FollowRig`] for someone on foot, or a [`ChaseRig`] for a ship. A rig cuts,
//! blends, and draws between ticks. A [`ChaseCamera`] can also be stepped alone.

mod blend;
mod boom;
mod chase;
mod follow;
mod shift;
#[cfg(feature = "serde")]
mod stored;
mod view;

pub use chase::*;
pub use follow::*;
pub use view::{Shot, View};

/// The length of the tick in seconds, or zero if time does not move on.
fn elapsed(context: &crate::Context) -> f32 {
    if context.advances() { context.dt } else { 0.0 }
}
