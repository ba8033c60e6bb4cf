//! Cameras that follow a ship.

mod camera;
mod config;
mod rig;
#[cfg(feature = "serde")]
mod stored;

pub use camera::ChaseCamera;
pub use config::{ChaseConfig, ChaseMode};
pub use rig::{ChaseRig, ChaseTarget};
