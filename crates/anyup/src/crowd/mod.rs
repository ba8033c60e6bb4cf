//! Keeping solid movers apart.
