//! Bevy plugin for anyup: walkers, hover racers and grass on any surface.

pub mod grass;
