//! Input in a pause is for a menu, and is not kept for the next tick.

use bevy::prelude::*;

use crate::{Clock, Racer, Walker, camera, mover};

pub(crate) fn plugin(app: &mut App) {
    let forget =
        (mover::forget_presses::<Walker>, mover::forget_presses::<Racer>, camera::forget_looks);
    let after_the_ticks = forget.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
    app.add_systems(RunFixedMainLoop, after_the_ticks.run_if(is_paused));
}

/// When the plugin last ticked, and when Bevy's fixed schedules had last run by then.
#[derive(Default)]
struct LastTick {
    ticks: u64,
    fixed_seconds: f64,
}

/// Whether time stands still, or the fixed schedules have run on without the plugin's tick.
fn is_paused(
    (time, fixed, clock): (Res<Time<Virtual>>, Res<Time<Fixed>>, Res<Clock>),
    schedule: Res<crate::engine::AnyupSchedule>,
    mut last: Local<LastTick>,
) -> bool {
    if last.ticks != clock.ticks() {
        *last = LastTick { ticks: clock.ticks(), fixed_seconds: fixed.elapsed_secs_f64() };
    }
    time.is_paused() || (schedule.is_fixed() && fixed.elapsed_secs_f64() > last.fixed_seconds)
}
