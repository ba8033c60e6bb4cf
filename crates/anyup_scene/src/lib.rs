//! Scene files, glTF levels and a headless runner for anyup.

pub mod check;
pub mod model;
