//! The rules of a race.

use crate::config::settings;

settings! {
    /// The rules of a race. By default it is free practice: ships start at once where they are,
    /// and laps are counted without end.
    pub struct RaceConfig {
        /// The laps to drive. At 0 there is no finish. An open route is driven once.
        laps: u32 = 0 => 0.0..=1e4,
        /// How long the ships are held before the start, in seconds.
        countdown: f32 = 0.0 => 0.0..=3600.0,
        /// Whether ships are lined up behind the route's first point, in the order of entry.
        grid: bool = false,
        /// Ships side by side on the grid.
        grid_columns: u32 = 2 => 1.0..=64.0,
        /// From each ship on the grid to the next, sideways and backward, in metres.
        grid_spacing: f32 = 5.0 => 0.01..=1e3,
        /// Whether a ship that falls off, is wrecked, cuts the course or asks for it is put back
        /// on the route.
        respawn: bool = true,
        /// How far under the route a ship may fall before that, in metres.
        fall_depth: f32 = 20.0 => 0.0..=1e6,
        /// How long a ship may stay in the air before that, in seconds.
        longest_flight: f32 = 10.0 => 0.0..=1e6,
        /// How long after the winner the others may still finish, in seconds. Unset, the race
        /// waits for all.
        finish_within: Option<f32> = None => 0.0..=1e6,
    }
}
