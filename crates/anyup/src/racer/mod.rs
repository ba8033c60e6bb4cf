//! Racers.
