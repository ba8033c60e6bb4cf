//! Cameras for walkers.
