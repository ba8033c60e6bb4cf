//! The simulation's own time.

/// Counts ticks and seconds. While the ticks are of one length, its time is an exact multiple of
/// that, so that it does not drift.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clock {
    ticks: u64,
    /// Ticks a second.
    hz: f64,
    /// The tick after which that rate began.
    since_tick: u64,
    since_seconds: f64,
}

impl Default for Clock {
    /// At zero, and expecting 60 ticks a second.
    fn default() -> Self {
        Self { ticks: 0, hz: 60.0, since_tick: 0, since_seconds: 0.0 }
    }
}

impl Clock {
    /// Says how long the ticks last from now on, in seconds. Returns false, and changes nothing,
    /// unless `dt` is positive and finite.
    ///
    /// Hosts round 1/60 s differently, so a length within a millionth of a whole rate is that rate.
    pub fn set_dt(&mut self, dt: f32) -> bool {
        let measured = f64::from(dt).recip();
        if !(dt > 0.0 && dt.is_finite() && (measured as f32).is_finite()) {
            return false;
        }
        let whole = measured.round();
        let hz = if (measured - whole).abs() < 1e-6 * whole { whole } else { measured };
        if hz != self.hz {
            *self = Self { hz, since_tick: self.ticks, since_seconds: self.seconds(), ..*self };
        }
        true
    }

    /// Begins a tick.
    pub fn advance(&mut self) {
        self.ticks = self.ticks.saturating_add(1);
    }

    /// How many ticks have begun.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The time at the end of the latest tick, in seconds.
    pub fn seconds(&self) -> f64 {
        self.since_seconds + (self.ticks - self.since_tick) as f64 / self.hz
    }

    /// The length of the latest tick, in seconds.
    pub fn dt(&self) -> f32 {
        self.hz.recip() as f32
    }

    /// A clock that has run at this one's rate from zero.
    #[cfg(feature = "serde")]
    pub(crate) fn after(self, ticks: u64) -> Self {
        Self { ticks, since_tick: 0, since_seconds: 0.0, ..self }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn is_sound(&self) -> bool {
        self.since_tick <= self.ticks
            && self.dt() > 0.0
            && self.dt().is_finite()
            && self.seconds().is_finite()
    }
}
