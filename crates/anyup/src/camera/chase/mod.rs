//! Cameras for racers.
