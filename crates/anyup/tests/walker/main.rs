//! Walkers, their cameras and crowds. Most scenarios are played in several orientations.

mod allocation;
mod cameras;
mod clinging;
mod course;
mod crowds;
mod ground;
mod jumps;
mod moves;
mod planets;
mod riding;
mod stage;
mod sturdiness;
