//! The simulation's own time.

use anyup::world::stage;
use bevy::prelude::*;

/// Counts the ticks. It stands still while they do not run, and it belongs in a rollback.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(opaque, Resource, Default, Debug, Clone)]
pub struct Clock {
    clock: stage::Clock,
    /// Whether the ticks have a length of their own, and are not measured by `Time`.
    has_rate: bool,
}

impl Clock {
    /// A clock at zero whose ticks last `1 / hz` seconds, whatever `Time` says.
    pub fn at_rate(hz: f64) -> Self {
        let mut clock = stage::Clock::default();
        Self { has_rate: clock.set_dt(hz.recip() as f32), clock }
    }

    /// How many ticks have begun. In the first, it is 1.
    pub fn ticks(&self) -> u64 {
        self.clock.ticks()
    }

    /// The time at the end of the latest tick, in seconds.
    pub fn seconds(&self) -> f64 {
        self.clock.seconds()
    }

    /// The length of the latest tick, in seconds.
    pub fn dt(&self) -> f32 {
        self.clock.dt()
    }
}

/// A tick of no length is not run.
pub(crate) fn time_passes(time: Res<Time>, clock: Res<Clock>) -> bool {
    clock.has_rate || !time.delta().is_zero()
}

pub(crate) fn measure(time: Res<Time>, mut clock: ResMut<Clock>) {
    if !clock.has_rate {
        clock.clock.set_dt(time.delta_secs());
    }
}

pub(crate) fn advance(mut clock: ResMut<Clock>) {
    clock.clock.advance();
}
