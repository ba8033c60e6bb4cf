//! Grass.
