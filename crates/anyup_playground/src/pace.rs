//! Pause, single step, slow motion, and what a tick costs.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeSystems;
use bevy_anyup::prelude::*;

use crate::controls::Shortcut;
use crate::overlay::{Overlay, Shown};

/// The speeds that slow motion goes through, as shares of real time.
const SPEEDS: [f32; 3] = [1.0, 0.25, 0.05];
/// The weight of the newest tick in the running mean of the cost.
const COST_BLEND: f32 = 0.05;

/// How the simulation's time runs.
#[derive(Resource, Default)]
pub(crate) struct Pace {
    /// Whether time runs on behind the menu, as it must for a screenshot to reach its moment.
    pub(crate) ignores_menu: bool,
    paused: bool,
    steps_asked: u32,
    slowness: usize,
    tick_began: Option<Instant>,
    tick_cost: Duration,
}

impl Pace {
    pub(crate) fn is_paused(&self) -> bool {
        self.paused
    }

    /// Simulated seconds in a real one.
    pub(crate) fn speed(&self) -> f32 {
        SPEEDS[self.slowness]
    }

    /// A running mean of the time that anyup's systems take in a tick.
    pub(crate) fn tick_cost(&self) -> Duration {
        self.tick_cost
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Pace>()
        .add_systems(Update, handle_shortcuts)
        .add_systems(First, (set_speed.before(TimeSystems), step.after(TimeSystems)))
        .add_systems(FixedPostUpdate, (begin_tick.before(AnyupTick), end_tick.after(AnyupTick)));
}

fn handle_shortcuts(mut shortcuts: MessageReader<Shortcut>, mut pace: ResMut<Pace>) {
    for shortcut in shortcuts.read() {
        match shortcut {
            Shortcut::Pause => pace.paused = !pace.paused,
            Shortcut::Step => (pace.paused, pace.steps_asked) = (true, pace.steps_asked + 1),
            Shortcut::SlowMotion => pace.slowness = (pace.slowness + 1) % SPEEDS.len(),
            _ => {}
        }
    }
}

fn set_speed(pace: Res<Pace>, shown: Res<Shown>, mut time: ResMut<Time<Virtual>>) {
    time.set_relative_speed(pace.speed());
    if pace.paused || (shown.has(Overlay::Menu) && !pace.ignores_menu) {
        time.pause()
    } else {
        time.unpause()
    }
}

/// Moves the paused clock on by whole ticks, so that animation steps with the simulation.
fn step(mut pace: ResMut<Pace>, fixed: Res<Time<Fixed>>, mut time: ResMut<Time<Virtual>>) {
    if pace.steps_asked > 0 {
        time.advance_by(fixed.timestep() * std::mem::take(&mut pace.steps_asked));
    }
}

fn begin_tick(mut pace: ResMut<Pace>) {
    pace.tick_began = Some(Instant::now());
}

fn end_tick(mut pace: ResMut<Pace>) {
    let cost = pace.tick_began.take().map_or(Duration::ZERO, |began| began.elapsed());
    pace.tick_cost = pace.tick_cost.mul_f32(1.0 - COST_BLEND) + cost.mul_f32(COST_BLEND);
}
