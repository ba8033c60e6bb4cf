//! Running a scene with no window: its world, and the scripts that play in it.

mod build;
mod host;
mod scripts;
mod simulation;

pub use anyup::world::{Actor, Events, Input, Snapshot};
pub use build::{MoverHandles, SceneHandles};
pub use simulation::Simulation;
