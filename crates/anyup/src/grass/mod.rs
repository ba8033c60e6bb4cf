//! Grass on any surface, which parts round whoever comes near and can be cut.
//!
//! A [`Lawn`] is sown on a shape and lives in that body's frame. Each tick it is given the body's
//! motion and the [`Bender`]s. Only the blades under a bender cost anything: a blade remembers how
//! hard it was pressed and when, and its way back up is a formula of the time since. A blade at
//! rest is not stored at all, so a lawn can be of any size. A [`LawnView`] holds those to draw.
//!
//! ```
//! use anyup::frame::{Motion, Pose};
//! use anyup::grass::{Bender, GrassConfig, Lawn};
//! use anyup::{glam::Vec3, surface::Shape};
//!
//! let mut lawn = Lawn::sow(&Shape::sphere(10.0), Pose::IDENTITY, &GrassConfig::default())?;
//!
//! // Someone stands on the underside.
//! let feet = Vec3::new(0.0, -10.0, 0.0);
//! let someone = Bender::upright(feet, Vec3::NEG_Y, 1.8);
//! lawn.step(Motion::still(Pose::IDENTITY), &[someone], 1.0 / 60.0);
//!
//! let blade = lawn.nearest(feet + Vec3::X * 0.4, 0.5).expect("the whole planet is sown");
//! assert!(blade.direction.x > 0.3, "it leans away");
//! # Ok::<(), anyup::grass::SowError>(())
//! ```

mod ball;
mod batch;
mod bed;
mod bender;
mod blade;
mod blade_lanes;
mod cache;
mod chunk;
mod clearance;
mod config;
mod cut;
mod flush;
mod ground;
mod gust;
mod lanes;
mod lawn;
mod leaves;
mod obstacle;
mod occluder;
mod occluder_set;
mod pool;
mod press;
mod push;
mod push_tilts;
mod query;
mod queue;
mod recovery;
mod slab;
mod sow;
mod step;
mod survey;
mod traversal;
mod view;
mod visibility;
mod wide;
mod wind;
mod zone;

pub use bender::Bender;
pub use blade::Blade;
pub use config::GrassConfig;
pub use cut::{Clipping, Cut, Cuts, Harvest, RestoreError};
pub use gust::Gust;
pub use lawn::Lawn;
pub(crate) use obstacle::{MovingBodies, Obstacle};
pub use query::Rustle;
pub use sow::{Growth, Seedbed, SowError, Spot, Sprout};
pub use view::{BladeBend, BladeInstance, Eye, GroundColors, Horizon, LawnView, Tile};
pub use wind::Wind;
