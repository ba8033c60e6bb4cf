//! A window in which to play anyup's scenes.
fn main() {}
