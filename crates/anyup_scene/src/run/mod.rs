//! Running a scene with no window.

mod actor;
mod digest;
mod racing;
mod simulation;
mod snapshot;
mod touch;
mod walking;

pub use actor::{Actor, Events, Input};
pub(crate) use digest::Digest;
pub use simulation::Simulation;
pub use snapshot::Snapshot;
pub use touch::Touch;

use anyup::Context;
use anyup::glam::Vec3;
use anyup::nav::Navigator;
use anyup::race::Race;
use anyup::track::Route;

/// What every actor may look at during one tick.
struct Tick<'a> {
    /// Counted from 0.
    number: u64,
    hz: f64,
    context: Context<'a>,
    navigator: &'a Navigator,
    /// Where each mover was when the tick began.
    positions: &'a [Vec3],
    race: Option<(&'a Race, &'a Route)>,
}
