//! A race's clock: its countdown, and the time that is left to finish in.

use super::Race;

impl Race {
    /// Seconds since the start signal; negative during the countdown.
    pub fn time(&self) -> f32 {
        self.time_after(0.0)
    }

    pub(super) fn time_after(&self, dt: f32) -> f32 {
        self.exact_time_after(dt) as f32
    }

    pub(super) fn exact_time_after(&self, dt: f32) -> f64 {
        self.elapsed + f64::from(dt) - f64::from(self.config.countdown)
    }

    /// Seconds until the start signal, or 0 after it.
    pub fn countdown(&self) -> f32 {
        /// Less than this, in seconds, is the rounding in a sum of ticks.
        const ROUNDING: f32 = 1e-4;
        if self.time() < -ROUNDING { -self.time() } else { 0.0 }
    }

    /// Seconds in which ships can still finish, once there is a winner and if the rules set
    /// [`finish_within`](super::RaceConfig::finish_within). At 0 the race is over, and ranks stay.
    pub fn time_left(&self) -> Option<f32> {
        Some(self.deadline() - self.time())
            .filter(|left| left.is_finite())
            .map(|left| left.max(0.0))
    }

    /// The time after which no ship can finish. It is infinite until there is one.
    pub(super) fn deadline(&self) -> f32 {
        self.won_at.zip(self.config.finish_within).map_or(f32::INFINITY, |(won, more)| won + more)
    }
}
