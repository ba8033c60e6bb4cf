//! One suite of scenarios, on the built-in ground, on Avian and on Rapier.

mod avian;
mod bodies;
mod built_in;
mod colliders;
mod engine_rules;
mod large_ground;
mod level;
mod mirrored;
mod rapier;
