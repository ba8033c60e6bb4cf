//! Recording a scene as it is played, playing it again, and racing its ghost.

use std::sync::Arc;

use anyup_scene::Input;
use anyup_scene::replay::{self, Correction, Recording};
use bevy::prelude::*;

use super::script::tick_of;
use super::{Actions, SceneMover, SpawnedScene};
use crate::mover::Mover;
use crate::place::set_pose;
use crate::{AnyupQuery, Clock, Eased, Placement};
use crate::{RacerControls, RacerState, WalkerControls, WalkerState};

/// The run so far of a scene that was spawned [`recorded`](super::OpenScene::recorded). It holds
/// each mover's input, [`Actions`] and poses.
#[derive(Resource, Clone, Debug, Deref)]
pub struct Recorder(pub(super) Recording);

/// Drives a scene that was spawned [`replaying`](super::OpenScene::replaying). Its
/// [`changes`](replay::Replay::changes) say how the run differs from what was recorded, and are
/// logged too. Each mover is handed back when its take ends.
#[derive(Resource, Clone, Debug, Deref)]
pub struct Replay {
    #[deref]
    replay: replay::Replay,
    /// The movers that were put at their recorded poses in the last tick.
    pinned: Vec<Entity>,
    /// How many changes have been logged.
    told: usize,
}

impl Replay {
    pub(super) fn new(replay: replay::Replay) -> Self {
        Self { replay, pinned: Vec::new(), told: 0 }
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
        let take = recording.takes().iter().position(|take| take.name() == name)?;
        Some(Self { recording, take })
    }
}

pub(super) fn haunt(clock: Res<Clock>, mut ghosts: Query<(&Ghost, &mut Transform)>) {
    for (ghost, transform) in &mut ghosts {
        if let Some(pose) = ghost.recording.ghost(ghost.take, clock.seconds()) {
            set_pose(transform, pose);
        }
    }
}

pub(super) fn record(
    clock: Res<Clock>,
    mut recorder: If<ResMut<Recorder>>,
    movers: Query<(&SceneMover, &Actions, &Placement, AnyOf<(&WalkerState, &RacerState)>)>,
) {
    for (mover, actions, placement, (walker, racer)) in &movers {
        let input = walker.map(|it| Input::Walker(it.input()));
        let input = input.or(racer.map(|it| Input::Racer(it.input())));
        if let (Some(take), Some(input)) = (recorder.0.0.takes_mut().get_mut(mover.0), input)
            && take.ticks() == tick_of(&clock)
        {
            take.push(input, actions.done(), placement.pose());
        }
    }
}

pub(super) fn play(
    clock: Res<Clock>,
    replay: If<Res<Replay>>,
    mut movers: Query<(
        &SceneMover,
        &mut Actions,
        AnyOf<(&mut WalkerControls, &mut RacerControls)>,
    )>,
) {
    for (&SceneMover(mover), mut actions, controls) in &mut movers {
        match (replay.input(mover, tick_of(&clock)), controls) {
            (Some(Input::Walker(input)), (Some(mut it), _)) => it.overruled = Some(input),
            (Some(Input::Racer(input)), (_, Some(mut it))) => it.overruled = Some(input),
            _ => continue,
        }
        actions.replace(replay.actions(mover, tick_of(&clock)));
    }
}

/// Puts each mover that has strayed where it was recorded.
pub(super) fn pin<M: Mover>(
    (world, clock, scene): (AnyupQuery, Res<Clock>, Res<SpawnedScene>),
    replay: If<ResMut<Replay>>,
    mut movers: Query<(&M, &mut M::State, &mut Placement)>,
) {
    let Replay { replay, pinned, told } = replay.0.into_inner();
    for (index, &entity) in scene.mover_entities().iter().enumerate() {
        if let Ok((mover, mut state, mut placement)) = movers.get_mut(entity)
            && let Some(Correction { pose, velocity, .. }) =
                replay.correction(index, tick_of(&clock), placement.pose())
        {
            mover.teleport(&mut state, pose, &world.context());
            M::set_velocity(&mut state, velocity);
            placement.move_to(pose);
            pinned.push(entity);
        }
    }
    for change in replay.changes().skip(*told) {
        warn!("{change}");
        *told += 1;
    }
}

/// A mover may not fit where it was pinned. That it settled elsewhere is no teleport.
pub(super) fn unpin(
    mut replay: If<ResMut<Replay>>,
    mut movers: Query<(&mut Placement, AnyOf<(&WalkerState, &RacerState)>)>,
) {
    for entity in replay.pinned.drain(..) {
        if let Ok((mut placement, (walker, racer))) = movers.get_mut(entity)
            && let Some(pose) = walker.map(|it| it.pose()).or(racer.map(|it| it.pose()))
        {
            placement.move_to(pose);
        }
    }
}
