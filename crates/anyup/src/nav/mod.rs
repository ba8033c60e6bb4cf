//! Finding the way in any gravity.
//!
//! A [`Navigator`] holds a level and builds its walkable graph piece by piece, where it is needed.
//! An [`Agent`] uses it to turn a [`Task`] into the same input that a player gives.
//!
//! ```
//! use anyup::nav::{Agent, Navigator, Task};
//! use anyup::surface::{Bodies, Body, Shape};
//! use anyup::walker::{Walker, WalkerConfig};
//! use anyup::{Context, Scratch, frame::Pose, glam::Vec3};
//!
//! let mut bodies = Bodies::default();
//! bodies.add(Body::new(Shape::sphere(10.0), Pose::IDENTITY));
//! let gravity = |point: Vec3| point.normalize() * -9.81;
//! let navigator = Navigator::new(&bodies, gravity);
//!
//! let (config, context) = (WalkerConfig::default(), Context::new(&bodies, &gravity, 1.0 / 60.0));
//! let mut yak = Walker::new(Vec3::Y * 10.0, Vec3::X, &config, &context);
//! let (mut agent, mut scratch) = (Agent::default(), Scratch::default());
//! let fox = Vec3::NEG_Y * 10.0;
//! for _ in 0..360 {
//!     let input = agent.steer(Task::chase(fox), &yak, &config, &navigator, &context);
//!     yak.step(&config, input, &context, &mut scratch);
//! }
//! assert!(yak.position().distance(fox) < 2.0);
//! ```

mod agent;
mod budget;
mod frozen;
mod graph;
mod ground_point;
mod leap;
mod level;
mod navigator;
mod obstacle;
mod path;
mod progress;
mod rationed;
mod route;
mod router;
mod search;
mod survey;
mod table;
mod task;
mod trial;

pub use agent::Agent;
pub use navigator::Navigator;
pub use path::{Path, Waypoint};
pub use progress::Progress;
// For `anyup check`. It shows how the graph is built, which may change.
#[doc(hidden)]
pub use survey::{Spot, Stray, Survey, Way};
pub use task::{Status, Task};
