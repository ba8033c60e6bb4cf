//! The plugin, and the order of a tick.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel};
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

use crate::engine::{AnyupSchedule, Push};
use crate::mover::{self, Racer, Walker};
use crate::{Agent, ChaseCamera, FollowCamera, Moving, Trigger, Upright};
use crate::{agent, camera, clock, gravity, ground, id, navigation, place, race, trigger, upright};

/// Runs walkers, racers, races, grass and their cameras. It needs only `MinimalPlugins`.
#[derive(Clone, Copy, Debug)]
pub struct AnyupPlugin {
    schedule: InternedScheduleLabel,
}

impl Default for AnyupPlugin {
    /// Ticks in `FixedPostUpdate`, so that the game's `FixedUpdate` systems come first.
    fn default() -> Self {
        Self::in_schedule(FixedPostUpdate)
    }
}

impl AnyupPlugin {
    /// Ticks once for each run of `schedule`, by that schedule's `Time`. Drawing is eased between
    /// ticks if it is one of Bevy's fixed schedules.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

/// All of a tick. Order the game's systems before or after it, or pause it with a run condition.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyupTick;

/// The stages of an [`AnyupTick`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnyupSystems {
    /// The ground and the fields move, and new and teleported movers are set down.
    Prepare,
    /// Scripts, chasers and AI drivers write their controls.
    Steer,
    /// For the game's own systems that write controls from this tick's world. It is empty.
    Input,
    /// Walkers and racers step, in parallel.
    Move,
    /// Solid movers are parted.
    Part,
    /// Laps are counted, and fallen racers put back.
    Race,
    /// The grass bends.
    Grass,
    /// Triggers are tested, props stood up and messages written.
    React,
    /// The cameras follow, and `Transform`s are written.
    Camera,
}

impl Plugin for AnyupPlugin {
    fn build(&self, app: &mut App) {
        use AnyupSystems::*;
        let stages = (Prepare, Steer, Input, Move, Part, Race, Grass, React, Camera);

        let presses = (mover::see_presses::<Walker>, mover::see_presses::<Racer>);
        app.insert_resource(AnyupSchedule(self.schedule))
            .init_resource::<clock::Clock>()
            .init_resource::<id::StableIds>()
            .init_resource::<ground::Grounds>()
            .init_resource::<gravity::Pulls>()
            .init_resource::<navigation::Navigation>()
            .init_resource::<gravity::DefaultGravity>()
            .add_message::<mover::WalkerMessage>()
            .add_message::<mover::RacerMessage>()
            .add_message::<trigger::TriggerEntered>()
            .add_message::<trigger::TriggerExited>()
            .add_message::<race::RaceMessage>()
            .add_message::<Push>()
            .configure_sets(self.schedule, stages.chain().in_set(AnyupTick))
            .add_systems(self.schedule, prepare().in_set(Prepare))
            .add_systems(self.schedule, steer().in_set(Steer))
            .add_systems(self.schedule, step().in_set(Move))
            .add_systems(self.schedule, mover::part.in_set(Part))
            .add_systems(self.schedule, in_a_race(race::follow).in_set(Race))
            .add_systems(self.schedule, react().in_set(React))
            .add_systems(self.schedule, show().in_set(Camera))
            .add_systems(
                RunFixedMainLoop,
                presses.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
            )
            .add_plugins((place::ease_plugin, crate::pause::plugin, crate::register::types))
            .add_plugins(crate::grass::GrassPlugin { schedule: self.schedule });
        #[cfg(feature = "scene")]
        crate::scene::add(app, self.schedule);
        #[cfg(feature = "render")]
        app.add_systems(RunFixedMainLoop, camera::project.in_set(place::AnyupEase));
    }
}

type Systems = ScheduleConfigs<ScheduleSystem>;

/// Runs `systems` in order, and only while there is a `C`: even an idle system costs a task.
fn with<C: Component, M>(systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Systems {
    systems.chain().run_if(any_with_component::<C>)
}

fn in_a_race<M>(system: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Systems {
    system.run_if(resource_exists::<race::Race>)
}

fn prepare() -> Systems {
    (
        clock::advance,
        with::<Moving, _>(place::advance),
        read_level(),
        navigation::forget_if_stale,
        with::<Walker, _>((mover::relocate::<Walker>, mover::start::<Walker>)),
        with::<Racer, _>((mover::relocate::<Racer>, mover::start::<Racer>)),
        in_a_race(race::enter),
    )
        .chain()
}

/// Brings the ground and the fields in line with their entities.
pub(crate) fn read_level() -> Systems {
    (id::hand_out, place::read_transforms, ground::bake, ground::index, gravity::index).chain()
}

fn steer() -> Systems {
    (with::<Agent, _>(agent::steer), in_a_race(race::drive)).chain()
}

fn step() -> Systems {
    (
        with::<Walker, _>(mover::step::<Walker>),
        in_a_race(race::hold),
        with::<Racer, _>(mover::step::<Racer>),
    )
        .chain()
}

fn react() -> Systems {
    (
        with::<Walker, _>((mover::report::<Walker>, mover::place::<Walker>)),
        with::<Racer, _>((mover::report::<Racer>, mover::place::<Racer>, mover::pose_hulls)),
        with::<Trigger, _>(trigger::detect),
        with::<Upright, _>(upright::stand_up),
    )
        .chain()
}

fn show() -> Systems {
    (
        with::<FollowCamera, _>(camera::follow),
        with::<ChaseCamera, _>(camera::chase),
        place::write_transforms,
        place::note_written,
    )
        .chain()
}
