//! Walkers.
