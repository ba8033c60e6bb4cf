//! The rules of each stage of a tick, apart from where things are kept.
//!
//! [`World`](super::World) is these over storage of its own. An engine that keeps its own, as Bevy
//! does for rollback, calls the same ones, and so gets the same bits. Things are named by [`Id`](super::Id).

mod benders;
mod clock;
mod contest;
mod controls;
mod grass;
mod mover;
mod parting;
mod phase;
mod running;
mod scope;
mod triggers;

pub use benders::Benders;
pub use clock::Clock;
pub use contest::Contest;
pub use controls::{Buttons, Controls};
pub use grass::{GrassStage, LawnRelation};
pub use mover::Mover;
pub use parting::Parting;
pub use phase::TrajectoryPhase;
pub use running::{Running, SweptCapsule};
pub use scope::Scope;
pub use triggers::{Crossing, Touch, Triggers, Visit, Visits, Volume};
