//! A capsule that runs, jumps and falls in any gravity.
//!
//! ```
//! use anyup::surface::{Bodies, Body, Shape};
//! use anyup::walker::{Walker, WalkerConfig, WalkerInput};
//! use anyup::{Context, Scratch, frame::Pose, glam::Vec3};
//!
//! let mut planet = Bodies::default();
//! planet.add(Body::new(Shape::sphere(10.0), Pose::IDENTITY));
//! let gravity = |point: Vec3| -9.81 * point.normalize_or_zero();
//! let context = Context::new(&planet, &gravity, 1.0 / 60.0);
//!
//! let (config, mut scratch) = (WalkerConfig::default(), Scratch::default());
//! let mut fox = Walker::new(Vec3::Y * 10.0, Vec3::NEG_Z, &config, &context);
//! for _ in 0..318 {
//!     fox.step(&config, WalkerInput::default().with_forward(1.0), &context, &mut scratch);
//! }
//! // Half a lap later it stands on the south pole.
//! assert!(fox.is_grounded() && fox.position().distance(Vec3::NEG_Y * 10.0) < 0.1);
//! ```

mod air;
mod config;
mod events;
mod footing;
mod free;
mod moves;
mod posture;
mod ride;
mod run;
mod solid;
mod start;
mod state;
mod steer;
mod tick;

pub use config::{Up, WalkerConfig, WalkerInput};
pub use events::{Ground, Jump, WalkerEvents};
pub use state::Walker;
