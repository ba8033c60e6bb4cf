//! Cameras with an eased up of their own.
//!
//! A game holds a [`FollowRig`] for someone on foot, or a [`ChaseRig`] for a ship. A rig cuts,
//! blends, and draws between ticks. [`FollowCamera`], [`Stick`] and [`ChaseCamera`] are its parts.

mod blend;
mod boom;
mod chase;
mod follow;
#[cfg(feature = "serde")]
mod stored;
mod view;

pub use chase::*;
pub use follow::*;
pub use view::{Shot, View};
