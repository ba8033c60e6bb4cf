//! The plugin, and the order of a tick.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel};
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

use crate::camera::update_cameras;
use crate::engine::Push;
use crate::gait::{self, Gait};
use crate::mover::{self, Mover, Prop, Racer, Walker, arrive, carry, step};
use crate::place::{moving, rest};
#[cfg(feature = "scene")]
use crate::schedule::Settle;
use crate::schedule::{AnyupSchedule, AnyupSystems, AnyupTick, Lockstep};
use crate::{Agent, ChaseCamera, FollowCamera, Hull, Moving, OnTrajectory, Trigger, Upright};
use crate::{
    agent, camera, clock, find_dirty, gravity, ground, id, index, navigation, place, race, trigger,
    upright,
};

/// Runs walkers, racers, props, races, grass and their cameras. It needs only `MinimalPlugins`.
#[derive(Clone, Copy, Debug)]
pub struct AnyupPlugin {
    schedule: InternedScheduleLabel,
    lockstep: bool,
}

impl Default for AnyupPlugin {
    /// Ticks in `FixedPostUpdate`, so that the game's `FixedUpdate` systems come first.
    fn default() -> Self {
        Self::in_schedule(FixedPostUpdate)
    }
}

impl AnyupPlugin {
    /// Ticks once for each run of `schedule`, by that schedule's `Time`. Drawing is eased between
    /// ticks if it is one of Bevy's fixed schedules. A schedule that is not Bevy's own, such as a
    /// rollback crate's, runs in [lockstep](Self::with_lockstep).
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        let schedule = schedule.intern();
        let per_frame = [PreUpdate.intern(), Update.intern(), PostUpdate.intern()];
        let is_bevys = AnyupSchedule(schedule).is_fixed() || per_frame.contains(&schedule);
        Self { schedule, lockstep: !is_bevys }
    }

    /// Says whether each tick must come out the same on every machine, however fast that loads.
    ///
    /// In lockstep, ground is prepared within the tick and not in a task, and `Time<Virtual>` is
    /// paused while a level or the mesh of any ground loads.
    #[must_use]
    pub fn with_lockstep(self, lockstep: bool) -> Self {
        Self { lockstep, ..self }
    }
}

impl Plugin for AnyupPlugin {
    fn build(&self, app: &mut App) {
        use AnyupSystems::*;
        let stages = (Prepare, Steer, Input, Move, Part, Race, Grass, React, Camera);
        app.insert_resource(AnyupSchedule(self.schedule))
            .insert_resource(Lockstep(self.lockstep))
            .add_plugins((resources, find_dirty::plugin, place::ease::plugin, camera::plugin))
            .add_plugins((movers::<Walker>, movers::<Racer>, movers::<Prop>))
            .add_plugins((crate::pause::plugin, crate::register::types))
            .configure_sets(self.schedule, AnyupTick.run_if(clock::time_passes))
            .configure_sets(self.schedule, stages.chain().in_set(AnyupTick))
            .add_systems(self.schedule, prepare().in_set(Prepare))
            .add_systems(self.schedule, steer().in_set(Steer))
            .add_systems(self.schedule, move_movers().in_set(Move))
            .add_systems(
                self.schedule,
                (mover::part, with::<Racer, _>(mover::update_slipstreams)).chain().in_set(Part),
            )
            .add_systems(
                self.schedule,
                in_a_race((race::follow, teleport_attached()).chain()).in_set(Race),
            )
            .add_systems(self.schedule, react().in_set(React))
            .add_systems(self.schedule, show().in_set(Camera))
            .add_plugins(crate::grass::GrassPlugin { schedule: self.schedule });
        let has_meshes = resource_exists::<Messages<AssetEvent<Mesh>>>;
        app.add_systems(First, ground::meshes::note_edits.run_if(has_meshes));
        app.add_systems(First, gait::forget_events.run_if(any_with_component::<Gait>));
        if self.lockstep {
            app.add_systems(First, ground::loading::hold_time.before(bevy::time::TimeSystems));
        }
        #[cfg(feature = "scene")]
        {
            let written = (place::write_transforms, place::note_written);
            app.add_systems(Settle, (settle(), crate::grass::sowing(), written.chain()).chain());
            crate::scene::add(app, self.schedule);
        }
    }
}

fn resources(app: &mut App) {
    app.init_resource::<clock::Clock>()
        .init_resource::<id::StableIds>()
        .init_resource::<id::IdLimit>()
        .init_resource::<index::Index>()
        .init_resource::<trigger::Visits>()
        .init_resource::<navigation::Navigation>()
        .init_resource::<ground::loading::LastAwaited>()
        .init_resource::<ground::meshes::MeshEdits>()
        .add_message::<mover::ContactMessage>()
        .add_message::<trigger::TriggerEntered>()
        .add_message::<trigger::TriggerExited>()
        .add_message::<trigger::TriggerReached>()
        .add_message::<race::RaceMessage>()
        .add_message::<Push>();
    gravity::init(app.world_mut());
}

fn movers<M: Mover>(app: &mut App) {
    let presses = step::see_presses::<M>.run_if(any_with_component::<M>);
    app.add_message::<M::Message>().add_observer(arrive::insert_initial_state::<M>).add_systems(
        RunFixedMainLoop,
        presses.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    );
}

type Systems = ScheduleConfigs<ScheduleSystem>;

/// Runs `systems` in order, and only while there is a `C`: even an idle system costs a task.
fn with<C: Component, M>(systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Systems {
    systems.chain().run_if(any_with_component::<C>)
}

/// One system for each kind of mover that there is.
macro_rules! for_movers {
    ($($path:ident)::+) => {
        (
            with::<Walker, _>($($path)::+::<Walker>),
            with::<Racer, _>($($path)::+::<Racer>),
            with::<Prop, _>($($path)::+::<Prop>),
        )
            .chain()
    };
}

fn in_a_race<M>(system: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Systems {
    system.run_if(resource_exists::<race::Race>)
}

/// Takes in the game's edits before time passes, so that they apply to the world as the last tick
/// left it, as in an `anyup::world::World`.
fn settle() -> Systems {
    let places = (
        find_dirty::find_changed,
        with::<Moving, _>(moving::sync_movements),
        with::<OnTrajectory, _>(moving::rewind_trajectories),
        rest::begin_tick,
        id::assign_ids,
        place::read_driven,
        place::read_transforms,
    );
    let level = (ground::mark_unfinished_dirty, ground::bake, index::install, gravity::watch);
    let cameras = (
        with::<FollowCamera, _>(update_cameras::<FollowCamera, true>),
        with::<ChaseCamera, _>(update_cameras::<ChaseCamera, true>),
    );
    #[cfg(feature = "scene")]
    let level = (level.chain(), race::fix_route_to_ground);
    let movers =
        (for_movers!(arrive::arrive), in_a_race(race::enter), teleport_attached(), cameras.chain());
    (places.chain(), level.chain(), movers.chain()).chain()
}

fn prepare() -> Systems {
    let any_moves = any_with_component::<Moving>.or_else(any_with_component::<OnTrajectory>);
    (
        clock::measure,
        settle(),
        with::<Walker, _>(gravity::warn_of_weightless),
        ground::loading::note_awaited,
        clock::advance,
        (moving::advance, moving::carry_children).chain().run_if(any_moves),
        index::move_entries,
        find_dirty::clear_dirty,
    )
        .chain()
}

fn steer() -> Systems {
    (agent::follow_level, with::<Agent, _>(agent::steer), in_a_race(race::drive)).chain()
}

fn any_carrier(index: Res<index::Index>) -> bool {
    index.carriers().next().is_some()
}

fn teleport_attached() -> Systems {
    for_movers!(carry::teleport_attached).run_if(any_carrier)
}

fn move_movers() -> Systems {
    (for_movers!(step::rest), carry::step_carriers.run_if(any_carrier), for_movers!(step::step))
        .chain()
}

fn react() -> Systems {
    (
        with::<crate::grass::GrassState, _>(mover::cut),
        for_movers!(mover::report),
        for_movers!(step::place),
        with::<Gait, _>(gait::follow),
        with::<Hull, _>(mover::pose_hulls),
        mover::gather_capsules,
        with::<Trigger, _>((trigger::restore_visitors, trigger::detect, trigger::refresh)),
        with::<Upright, _>(upright::stand_up),
    )
        .chain()
}

fn show() -> Systems {
    (
        place::write_transforms,
        place::note_written,
        with::<FollowCamera, _>(update_cameras::<FollowCamera, false>),
        with::<ChaseCamera, _>(update_cameras::<ChaseCamera, false>),
    )
        .chain()
}
