//! Walkers, their cameras and crowds. Most scenarios are played in several orientations.

mod allocation;
mod awkward;
mod cameras;
mod clinging;
mod course;
mod crowds;
#[path = "../../examples/grappling_hook.rs"]
mod grappling_hook;
mod ground;
mod holds;
mod jumps;
mod moves;
mod open_ground;
mod overruns;
mod planets;
mod pushes;
mod resting;
mod riding;
mod rings;
#[cfg(feature = "serde")]
mod saves;
mod soak;
mod squeezes;
mod stage;
mod sturdiness;
mod surfaces;
