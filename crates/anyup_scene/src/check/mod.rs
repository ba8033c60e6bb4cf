//! Play-testing a level.
