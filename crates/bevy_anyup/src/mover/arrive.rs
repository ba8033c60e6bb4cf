//! Brings each mover's state in line with what the game did since the last tick.

use anyup::Context;
use anyup::config::Config;
use anyup::frame::Pose;
use anyup::world::Start;
use anyup::world::stage::{Mover as _, Running};
use bevy::prelude::*;

use super::{Actions, Mover, State, StateHistory, StateOrigin, Waiting};
use crate::ground::loading::Awaited;
use crate::index::Index;
use crate::place::{Ancestry, TransformEdit};
use crate::{Clock, Paused, Placement, StableId};

/// The state of a `mover` that begins at `start`.
pub(crate) fn started<M: Mover>(
    mover: &M,
    start: &Start,
    origin: StateOrigin,
    context: &Context,
) -> M::State {
    let mut state = M::State::from(M::Core::start(start, mover, context));
    state.parts().1.origin = origin;
    state
}

/// Gives a mover a state as it is spawned, so that the game can launch it at once.
pub(crate) fn insert_initial_state<M: Mover>(
    added: On<Add, M>,
    mut commands: Commands,
    (index, clock, awaited): (Res<Index>, Res<Clock>, Awaited),
    movers: Query<&M, Without<M::State>>,
    ancestry: Ancestry,
) {
    let space = ancestry.space_of(added.entity).filter(|space| space.is_finite());
    if let (Ok(mover), Some(space)) = (movers.get(added.entity), space)
        && !awaited.holds(space.pose.position, 0.0, true, &index)
    {
        let state =
            started(mover, &space.pose.into(), StateOrigin::Spawn, &index.context(clock.dt()));
        commands.entity(added.entity).try_insert_if_new(state);
    }
}

type MoverParts<'a, M> = (
    (NameOrEntity, &'a StableId, &'a M),
    (Option<&'a mut <M as Mover>::State>, &'a mut Placement, &'a mut Actions),
    (Has<Paused>, Option<&'a Waiting>),
);

pub(crate) fn arrive<M: Mover>(
    mut commands: Commands,
    (index, clock, awaited): (Res<Index>, Res<Clock>, Awaited),
    mut movers: Query<MoverParts<M>, Without<crate::GroundLoading>>,
) {
    let (now, is_loading) = (StateOrigin::Tick(clock.ticks()), !awaited.is_empty());
    for ((name, id, mover), (state, placement, mut actions), (paused, waiting)) in &mut movers {
        let (placement, mut entity) = (placement.into_inner(), commands.entity(name.entity));
        let request = placement.take_request();
        let (running, history) = state.map(|state| state.into_inner().parts()).unzip();
        index.apart_from(id.id(), clock.dt(), |context| match running.zip(history) {
            Some((running, history)) if history.origin != StateOrigin::Spawn => {
                let is_held = |running: &Running<M::Core>, has_arrived| {
                    let size = || running.now.capsule(mover).bounds().size().max_element();
                    is_loading && awaited.holds(running.now.position(), size(), has_arrived, &index)
                };
                // A loaded or restored state is left as it is until its ground has come.
                let is_loaded = history.origin == StateOrigin::Load
                    || (history.origin != now && request.is_none());
                if is_loaded && is_held(running, true) {
                    history.origin = StateOrigin::Load;
                    running.arrive();
                    entity.insert(Waiting { has_arrived: false });
                    return;
                }
                let mut sync = MoverSync { mover, running, history, placement, context };
                sync.catch_up(request, now, paused);
                sync.ride_rescaled(&index);
                let has_arrived = !is_loaded
                    && (sync.running.teleported() || waiting.is_some_and(|it| it.has_arrived));
                if is_held(sync.running, has_arrived) {
                    entity.insert(Waiting { has_arrived });
                } else if waiting.is_some() {
                    entity.remove::<Waiting>();
                    sync.end_wait(has_arrived);
                }
            }
            initial => {
                actions.queued.splice(..0, initial.and_then(|(_, history)| history.thrown.take()));
                let pose = request.map_or(placement.pose(), TransformEdit::pose);
                if is_loading && awaited.holds(pose.position, 0.0, true, &index) {
                    placement.follow_transform(pose, true);
                    entity.remove::<M::State>().insert(Waiting { has_arrived: true });
                    return;
                }
                if let Err(problem) = mover.validate() {
                    warn!("the `{}` of {name} is out of range: {problem}", ShortName::of::<M>());
                }
                let state = started(mover, &pose.into(), now, context);
                placement.teleport(state.running().now.pose());
                entity.remove::<Waiting>().insert(state);
            }
        });
    }
}

/// One mover that has started.
struct MoverSync<'a, M: Mover> {
    mover: &'a M,
    running: &'a mut Running<M::Core>,
    history: &'a mut StateHistory,
    placement: &'a mut Placement,
    context: &'a Context<'a>,
}

impl<M: Mover> MoverSync<'_, M> {
    fn catch_up(&mut self, request: Option<TransformEdit>, now: StateOrigin, paused: bool) {
        // A loaded state says where the mover is, whatever its `Transform` does.
        let request = request.filter(|_| self.history.origin != StateOrigin::Load);
        if std::mem::replace(&mut self.history.origin, now) != now {
            self.running.now.resume(self.mover, self.context);
            self.running.arrive();
            self.history.resting_at = None;
        }
        let Some(request) = request else { return };
        let (pose, state) = (request.pose(), &mut self.running.now);
        match request {
            TransformEdit::Teleport(_) if pose == state.pose() => {}
            TransformEdit::Teleport(_) => self.teleport(pose),
            TransformEdit::Turn(_) => state.face(pose.rotation, self.mover),
            TransformEdit::Nudge { turned: false, .. } => {
                state.shift(pose.position - state.position())
            }
            TransformEdit::Nudge { .. } | TransformEdit::Carry(_) => {
                state.shift(pose.position - state.position());
                state.face(pose.rotation, self.mover);
            }
        }
        if paused {
            self.placement.follow_transform(pose, matches!(request, TransformEdit::Teleport(_)));
            self.history.resting_at = Some(self.running.now.pose());
        }
    }

    fn teleport(&mut self, pose: Pose) {
        self.running.teleport(pose, self.mover, self.context);
        if let Some(action) = self.history.thrown {
            self.running.act(action, self.mover, self.context);
        }
    }

    /// Keeps it on ground that has grown or shrunk.
    fn ride_rescaled(&mut self, index: &Index) {
        if index.any_rescaled()
            && let Some((body, point)) = self.running.now.footing()
            && let Some(carried) = index.rescaled(body, point)
        {
            self.running.now.shift(carried - point);
        }
    }

    /// Sets it on the ground that it has waited for.
    fn end_wait(&mut self, has_arrived: bool) {
        match has_arrived {
            true => self.teleport(self.running.now.pose()),
            false => self.running.now.resume(self.mover, self.context),
        }
    }
}
