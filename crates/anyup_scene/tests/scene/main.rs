//! Scene files and levels, from their text to what the movers in them do.

mod awkward_ground;
mod awkward_tracks;
mod bad_input;
mod builtin;
mod damage;
mod fields;
mod format;
mod grass;
mod levels;
mod racing;
mod reference;
mod replay;
mod same_bits;
mod stage;
mod typed;
mod walking;
