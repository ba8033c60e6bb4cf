//! Recording a scene as it is played, playing it again, and racing its ghost.

use std::sync::Arc;

use anyup::world::stage::Mover as _;
use anyup::world::{Edit, Input};
use anyup_scene::replay::{self, Correction, MoverTick, Recording};
use bevy::prelude::*;

use super::parts::RecordedAs;
use super::script::tick_of;
use super::{Edits, SceneId};
use crate::index::Index;
use crate::mover::{Mover, State};
use crate::place::set_pose;
use crate::{Actions, Clock, Eased, Placement, StableId};
use crate::{RacerControls, RacerState, WalkerControls, WalkerState};

/// The run so far of a scene that was spawned [`recorded`](super::OpenScene::recorded). It holds
/// each mover's input, [`Actions`] and poses, and the scene's [`Edits`].
#[derive(Resource, Clone, Debug, Deref)]
pub struct Recorder(pub(super) Recording);

/// Drives a scene that was spawned [`replaying`](super::OpenScene::replaying). Its
/// [`changes`](replay::Replay::changes) say how the run differs from what was recorded, and are
/// logged too. Each mover is handed back when its take ends.
#[derive(Resource, Clone, Debug, Deref)]
pub struct Replay {
    #[deref]
    replay: replay::Replay,
    /// How many changes have been logged.
    told: usize,
}

impl Replay {
    pub(super) fn new(replay: replay::Replay) -> Self {
        Self { replay, told: 0 }
    }

    /// The edits that were recorded for `tick`, if there are any.
    pub(super) fn edits_in(&self, tick: u64) -> Option<Vec<Edit>> {
        Some(self.replay.edits(tick).collect::<Vec<_>>()).filter(|edits| !edits.is_empty())
    }
}

/// Moves an entity as a mover moved in a recording, at the same [`Clock`] time. It touches nothing.
#[derive(Component, Clone, Debug)]
#[require(Eased)]
pub struct Ghost {
    recording: Arc<Recording>,
    take: usize,
}

impl Ghost {
    /// The ghost of the mover of this `name`, if the recording has one.
    pub fn of(recording: impl Into<Arc<Recording>>, name: &str) -> Option<Self> {
        let recording = recording.into();
        let take = recording.take_of(name)?;
        Some(Self { recording, take })
    }
}

pub(super) fn move_ghosts(clock: Res<Clock>, mut ghosts: Query<(&Ghost, &mut Transform)>) {
    for (ghost, transform) in &mut ghosts {
        if let Some(pose) = ghost.recording.ghost(ghost.take, clock.seconds()) {
            set_pose(transform, pose);
        }
    }
}

type Recorded<'a> = (
    &'a SceneId,
    &'a RecordedAs,
    &'a Actions,
    &'a Placement,
    Option<&'a WalkerState>,
    Option<&'a RacerState>,
);

pub(super) fn record(
    (clock, edits): (Res<Clock>, Res<Edits>),
    recorder: If<ResMut<Recorder>>,
    movers: Query<Recorded>,
) {
    let Recorder(recording) = recorder.0.into_inner();
    recording.rewind(tick_of(&clock));
    if recording.ticks() != tick_of(&clock) {
        return;
    }
    let movers = movers.iter().sort_by_key::<&SceneId, _>(|id| id.0);
    let ticks = movers.map(|(_, recorded_as, actions, placement, walker, racer)| {
        let input = walker.map(|it| it.input().into()).or(racer.map(|it| it.input().into()));
        let (input, pose) = (input.unwrap_or(Input::Prop), placement.pose());
        MoverTick { name: &recorded_as.name, input, actions: actions.done(), pose }
    });
    recording.record_tick(edits.done(), ticks);
}

/// Holds `input` over the game's and the AI's, in whichever of the controls takes it.
pub(super) fn overrule(
    input: Option<Input>,
    walker: Option<Mut<WalkerControls>>,
    racer: Option<Mut<RacerControls>>,
) {
    if let Some(mut controls) = walker {
        controls.held.overruled = if let Some(Input::Walker(it)) = input { Some(it) } else { None };
    }
    if let Some(mut controls) = racer {
        controls.held.overruled = if let Some(Input::Racer(it)) = input { Some(it) } else { None };
    }
}

type Directed<'a> = (
    &'a RecordedAs,
    &'a mut Actions,
    Option<&'a mut WalkerControls>,
    Option<&'a mut RacerControls>,
);

pub(super) fn play(clock: Res<Clock>, replay: If<Res<Replay>>, mut movers: Query<Directed>) {
    for (recorded_as, mut actions, walker, racer) in &mut movers {
        let Some(role) = replay.role(&recorded_as.name) else { continue };
        let input = replay.input(role, tick_of(&clock));
        overrule(input, walker, racer);
        if input.is_some() {
            actions.queued.splice(.., replay.actions(role, tick_of(&clock)));
        }
    }
}

/// Puts each mover that has strayed where it was recorded.
pub(super) fn pin<M: Mover>(
    (index, clock, replay): (Res<Index>, Res<Clock>, ResMut<Replay>),
    mut movers: Query<(&StableId, &RecordedAs, &M, &mut M::State, &mut Placement)>,
) {
    let Replay { replay, told } = replay.into_inner();
    for (id, recorded_as, mover, mut state, mut placement) in movers.iter_mut().sort::<&StableId>()
    {
        if let Some(role) = replay.role(&recorded_as.name)
            && let Some(Correction { pose, velocity, .. }) =
                replay.correction(role, tick_of(&clock), placement.pose())
        {
            let state = &mut state.parts().0.now;
            index.apart_from(id.id(), clock.dt(), |context| state.teleport(pose, mover, context));
            state.set_velocity(velocity);
            placement.move_to(pose);
        }
    }
    for change in replay.changes().skip(*told) {
        warn!("{change}");
        *told += 1;
    }
}
