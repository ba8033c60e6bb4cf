//! The stage in which movers step.

use anyup::world::Id;
use anyup::world::stage::{Contest, Mover as _};
use anyup::{Context, Scratch};
use bevy::ecs::batching::BatchingStrategy;
use bevy::prelude::*;
use bevy::utils::Parallel;

use super::{Actions, Awake, Mover, Resting, State, StateOrigin};
use crate::index::Index;
use crate::{Clock, Placement, Race, StableId};

pub(super) type Stepping<'a, M> =
    (&'a StableId, &'a M, &'a mut <M as Mover>::State, &'a mut <M as Mover>::Controls);

/// What every step of a tick is given.
#[derive(Clone, Copy)]
pub(super) struct Tick<'a> {
    number: u64,
    race: Option<&'a Contest>,
}

impl<'a> Tick<'a> {
    pub(super) fn of(clock: &Clock, race: Option<&'a Race>) -> Self {
        Self { number: clock.ticks(), race: race.and_then(Race::running) }
    }

    pub(super) fn step<M: Mover>(
        self,
        (id, mover, state, controls): (Id, &M, &mut M::State, &mut M::Controls),
        actions: &mut Actions,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        let (running, history) = state.parts();
        (history.origin, history.thrown, history.resting_at) =
            (StateOrigin::Tick(self.number), None, None);
        actions.done.clear();
        actions.done.append(&mut actions.queued);
        actions.done.iter().for_each(|&action| running.act(action, mover, context));
        let asked = M::controls(controls).take();
        let input = self.race.map_or(asked, |race| M::allowed(race, id, asked));
        scratch
            .with_cache(&mut actions.cache, |scratch| running.step(mover, input, context, scratch));
    }
}

/// A mover that rests keeps its actions for later, and loses its presses.
pub(crate) fn rest<M: Mover>(
    clock: Res<Clock>,
    mut movers: Query<(&mut M::State, &mut M::Controls, &mut Actions, &mut Placement), Resting>,
) {
    for (mut state, mut controls, mut actions, mut placement) in &mut movers {
        let ((running, history), controls) = (state.parts(), M::controls(&mut controls));
        running.rest();
        controls.see_presses();
        controls.forget_presses();
        actions.done.clear();
        if history.origin != StateOrigin::Load {
            history.origin = StateOrigin::Tick(clock.ticks());
        }
        let pose = running.now.pose();
        if history.resting_at.replace(pose).unwrap_or(placement.pose()) != pose {
            placement.go_to(pose, running.teleported());
        }
    }
}

pub(crate) fn step<M: Mover>(
    (index, clock, race): (Res<Index>, Res<Clock>, Option<Res<Race>>),
    scratch: Local<Parallel<Scratch>>,
    mut movers: Query<(Stepping<M>, &mut Actions), Awake>,
) {
    /// Fewer movers than this step sooner than another thread wakes.
    const LEAST_BATCH: usize = 32;
    let (tick, context) = (Tick::of(&clock, race.as_deref()), index.context(clock.dt()));
    let batches = BatchingStrategy::new().min_batch_size(LEAST_BATCH);
    movers.par_iter_mut().batching_strategy(batches).for_each_init(
        || scratch.borrow_local_mut(),
        |scratch, ((id, mover, mut state, mut controls), mut actions)| {
            if !index.carries(id.id()) {
                let parts = (id.id(), mover, &mut *state, &mut *controls);
                tick.step(parts, &mut actions, &context, scratch);
            }
        },
    );
}

pub(crate) fn place<M: Mover>(mut movers: Query<(&M, &M::State, &mut Placement), Awake>) {
    for (mover, state, mut placement) in &mut movers {
        let running = state.running();
        placement.go_to(running.now.pose(), running.teleported());
        placement.set_nudge(running.now.capsule(mover).radius);
    }
}

/// Latches the buttons that are down in this frame, so that a press between two ticks counts.
pub(crate) fn see_presses<M: Mover>(mut controls: Query<&mut M::Controls>) {
    for mut controls in &mut controls {
        M::controls(controls.bypass_change_detection()).see_presses();
    }
}

/// Forgets each press that no tick took.
pub(crate) fn forget_presses<M: Mover>(mut controls: Query<&mut M::Controls>) {
    for mut controls in &mut controls {
        M::controls(controls.bypass_change_detection()).forget_presses();
    }
}
