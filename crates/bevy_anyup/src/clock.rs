//! The simulation's own time.

use bevy::prelude::*;

/// Counts the ticks. It stands still while they do not run, and it belongs in a rollback.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Resource, Default, Debug)]
pub struct Clock {
    ticks: u64,
    seconds: f64,
    dt: f32,
    /// Ticks a second, if they are not to be measured by `Time`.
    rate: Option<f64>,
}

impl Clock {
    /// A clock at zero whose ticks last exactly `1 / hz` seconds. `Time` rounds that to whole
    /// nanoseconds, which gives other bits than `anyup` does without Bevy.
    pub fn at_rate(hz: f64) -> Self {
        Self { rate: Some(hz), dt: (1.0 / hz) as f32, ..default() }
    }

    /// How many ticks have begun. In the first, it is 1.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The time at the end of the latest tick, in seconds.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The length of the latest tick, in seconds.
    pub fn dt(&self) -> f32 {
        self.dt
    }
}

pub(crate) fn advance(time: Res<Time>, mut clock: ResMut<Clock>) {
    clock.ticks += 1;
    match clock.rate {
        Some(hz) => clock.seconds = clock.ticks as f64 / hz,
        None => {
            clock.dt = time.delta_secs();
            clock.seconds += time.delta_secs_f64();
        }
    }
}
