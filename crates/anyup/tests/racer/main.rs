//! Hover racers, their tracks, their races and their camera.

mod air;
mod bumps;
mod condition;
mod course;
mod decks;
mod drivers;
mod handling;
mod holding;
mod races;
mod robust;
mod tracks;
mod views;
mod walls;
mod world;
