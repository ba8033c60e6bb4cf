//! Hover racers, their tracks, their races and their camera.

mod air;
mod branches;
mod bumps;
mod condition;
mod course;
mod decks;
mod drivers;
mod finding;
mod handling;
mod holding;
mod jumps;
mod laid;
mod laps;
mod obstacles;
mod races;
mod ribbons;
mod robust;
mod rough;
mod saves;
mod servers;
mod squeezes;
mod surroundings;
mod tracks;
mod views;
mod walls;
mod world;
