//! Grass, mostly on the underside of a planet.

mod bending;
mod cost;
mod cutting;
mod movers;
mod queries;
mod recovery;
mod same_bits;
mod sowing;
mod stage;
