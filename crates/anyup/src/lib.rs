//! Walkers, hover racers and grass for games in which any direction can be up.
//!
//! Nothing here knows which way is up. Each tick a mover asks a [`Gravity`](gravity::Gravity)
//! which way it falls and a [`Surface`](surface::Surface) what is near it, and works in its own
//! frame. There is no engine, file, clock or global state, and the same input gives the same bits.
//!
//! Units are metres, seconds and, in settings, degrees. Axes are right-handed; a mover's own up is
//! +Y and its forward is -Z.
//!
//! Begin at [`world::World`], which holds a whole game. Each other module can also be used alone.
//!
//! # Features
//! - `serde`: saving snapshots, edits and single states.
//! - `rayon`: stepping movers and grass in parallel, with the same result.
//! - `bevy_reflect`: `Reflect` on settings, for editors.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

// Each module uses only those above it.

mod random;

mod sort;

pub mod config;

#[cfg(feature = "serde")]
mod stored;

pub mod frame;

pub mod geometry;

pub mod surface;

pub mod gravity;

#[cfg(feature = "serde")]
mod twin;

mod context;
pub use context::{Context, Scratch};

pub mod crowd;

pub mod track;

pub mod motor;

pub mod walker;

pub mod racer;

pub mod prop;

pub mod grass;

mod bending;

pub mod camera;

mod filming;

pub mod race;

pub mod nav;

pub mod world;

pub use glam;
