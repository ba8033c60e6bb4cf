//! Tracks and routes.
