//! The C interface of anyup: a thin layer over [`anyup::world::World`].
//!
//! `include/anyup.h` is generated from this crate, and begins with the rules that every call follows.

#![allow(clippy::missing_safety_doc, reason = "the header gives one contract for all pointers")]
#![allow(unreachable_pub, reason = "C reaches each item by its symbol, and cbindgen by its `pub`")]

mod actions;
mod axes;
mod call;
mod cameras;
mod edits;
mod errands;
mod events;
mod float_mode;
mod grass;
mod inputs;
mod lawn_view;
mod levels;
mod motor;
mod motor_queries;
mod movers;
mod objects;
mod pointers;
mod queries;
mod races;
mod routes;
mod settings;
mod shapes;
mod snapshots;
mod step;
mod things;
mod triggers;
mod values;
mod world;
