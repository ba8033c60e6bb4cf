//! Cameras that follow someone on foot, and the stick that steers by them.

mod camera;
mod config;
mod rig;
mod state;
mod stick;
#[cfg(feature = "serde")]
mod stored;
mod target;

pub use camera::FollowCamera;
pub use config::{FollowConfig, FollowInput, FollowMode};
pub use rig::FollowRig;
pub use stick::Stick;
pub use target::FollowTarget;
