//! Where a tick runs, and the names of its stages.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

/// Whether work must be finished within the tick that asks for it.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Lockstep(pub(crate) bool);

/// Takes in what has been spawned, changed or removed, and lets no time pass.
#[cfg(feature = "scene")]
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Settle;

/// All of a tick. Order the game's systems before or after it, or pause it with a run condition.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyupTick;

/// The stages of an [`AnyupTick`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnyupSystems {
    /// New and teleported movers are set down, and then the ground and the fields move.
    Prepare,
    /// Scripts, chasers and AI drivers write their controls.
    Steer,
    /// For the game's own systems that write controls from this tick's world. It is empty.
    Input,
    /// Walkers, racers and props step, in parallel.
    Move,
    /// Solid movers are parted, and their contacts are reported.
    Part,
    /// Laps are counted, and fallen racers put back.
    Race,
    /// The grass bends.
    Grass,
    /// Triggers are tested, [`Upright`](crate::Upright) things stood up and messages written.
    React,
    /// The cameras follow, and `Transform`s are written.
    Camera,
}

/// The schedule that [`AnyupPlugin`](crate::AnyupPlugin) was told to run in.
#[derive(Resource, Clone, Copy, Debug)]
pub struct AnyupSchedule(pub(crate) InternedScheduleLabel);

impl AnyupSchedule {
    /// The schedule that the plugin of `app` runs in.
    ///
    /// # Panics
    /// If the plugin has not been added.
    pub fn of(app: &App) -> InternedScheduleLabel {
        app.world().get_resource::<Self>().expect("add `AnyupPlugin` before its adapters").0
    }

    /// The schedule that has `set` in it, if there is one: that of a physics engine's step.
    pub fn holding(app: &App, set: impl SystemSet + Clone) -> Option<InternedScheduleLabel> {
        (app.world().resource::<Schedules>().iter())
            .find(|(_, schedule)| schedule.graph().system_sets.contains(set.clone()))
            .map(|(_, schedule)| schedule.label())
    }

    pub(crate) fn is_fixed(self) -> bool {
        [FixedPreUpdate.intern(), FixedUpdate.intern(), FixedPostUpdate.intern()].contains(&self.0)
    }
}
