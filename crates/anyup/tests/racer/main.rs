//! Hover racers, their tracks, their races and their camera.

mod air;
mod bumps;
mod condition;
mod course;
mod decks;
mod drivers;
mod handling;
mod holding;
mod laid;
mod races;
mod ribbons;
mod robust;
mod rough;
mod saves;
mod tracks;
mod views;
mod walls;
mod world;
