//! Cameras that follow someone on foot, and the stick that steers by them.

mod camera;
mod config;
mod stick;

pub use camera::FollowCamera;
pub use config::{FollowConfig, FollowInput, FollowMode};
pub use stick::Stick;
