//! Tells whether the simulation is paused. Presses in a pause are for a menu, and are dropped.

use bevy::prelude::*;

use crate::mover::step::forget_presses;
use crate::schedule::AnyupSchedule;
use crate::{AnyupEase, Clock, Racer, Walker};

/// Whether the simulation is paused, and how far between two ticks this frame is drawn.
#[derive(Resource, Default)]
pub(crate) struct FrameTiming {
    /// Whether time stands still, or the fixed schedules have run on without the plugin's tick.
    pub(crate) is_paused: bool,
    /// How far through the last tick things are drawn, from 0 to 1.
    pub(crate) share: f32,
    /// The plugin's last tick, and when Bevy's fixed schedules had last run by then.
    ticks: u64,
    fixed_seconds: f64,
}

pub(crate) fn plugin(app: &mut App) {
    let forget = (forget_presses::<Walker>, forget_presses::<Racer>);
    let systems = (measure, forget.run_if(|timing: Res<FrameTiming>| timing.is_paused)).chain();
    let after_the_ticks = systems.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
    app.init_resource::<FrameTiming>()
        .add_systems(RunFixedMainLoop, after_the_ticks.before(AnyupEase));
}

fn measure(
    (time, fixed, clock): (Res<Time<Virtual>>, Res<Time<Fixed>>, Res<Clock>),
    schedule: Res<AnyupSchedule>,
    mut timing: ResMut<FrameTiming>,
) {
    if timing.ticks != clock.ticks() {
        (timing.ticks, timing.fixed_seconds) = (clock.ticks(), fixed.elapsed_secs_f64());
    }
    let is_held = schedule.is_fixed() && fixed.elapsed_secs_f64() > timing.fixed_seconds;
    timing.is_paused = is_held || time.is_paused() || time.relative_speed() == 0.0;
    timing.share = match schedule.is_fixed() && !is_held {
        true => fixed.overstep_fraction().min(1.0),
        false => 1.0,
    };
}
