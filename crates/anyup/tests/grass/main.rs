//! Grass, mostly on the underside of a planet.

mod bending;
mod clutter;
mod cost;
mod cutting;
mod extent;
mod flush;
mod gusts;
mod horizon;
mod movers;
mod queries;
mod recovery;
#[cfg(feature = "serde")]
mod released;
mod same_bits;
#[cfg(feature = "serde")]
mod saving;
mod sowing;
mod stage;
mod surroundings;
mod view;
