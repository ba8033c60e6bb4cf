//! The anyup command: run, inspect and check levels with no window.
fn main() {}
