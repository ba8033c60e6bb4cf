//! A capsule that runs, jumps and falls in any gravity. Each of its moves is a [`Mode`] that drives
//! the public [`motor`](crate::motor), as a move of the game's own does.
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

mod climb;
mod commands;
mod config;
mod dash;
mod events;
mod jump;
pub(crate) mod ledge;
mod mode;
mod state;
mod steer;
#[cfg(feature = "serde")]
mod stored;
pub(crate) mod swim;
mod tick;
mod walk;

pub use crate::motor::{Ground, Up};
pub use config::{WalkerConfig, WalkerInput};
pub use events::{Jump, WalkerEvents};
pub use mode::Mode;
pub use state::Walker;
