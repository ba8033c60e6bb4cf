//! The stage in which movers step, and what is told of that.

use anyup::frame::Pose;
use anyup::world::Id;
use anyup::world::stage::{Contest, Mover as _};
use anyup::{Context, Scratch};
use bevy::ecs::batching::BatchingStrategy;
use bevy::prelude::*;
use bevy::utils::Parallel;

use super::{Actions, Awake, Mover, Prop, Push, Racer, Resting, Since, State, Waiting, Walker};
use crate::index::Index;
use crate::place::Hierarchy;
use crate::{Clock, Paused, Placement, Race, RacerState, StableId};

type Stepping<'a, M> =
    (&'a StableId, &'a M, &'a mut <M as Mover>::State, &'a mut <M as Mover>::Controls);

/// What every step of a tick is given.
#[derive(Clone, Copy)]
struct Tick<'a> {
    number: u64,
    race: Option<&'a Contest>,
}

impl<'a> Tick<'a> {
    fn of(clock: &Clock, race: Option<&'a Race>) -> Self {
        Self { number: clock.ticks(), race: race.and_then(Race::running) }
    }

    fn step<M: Mover>(
        self,
        (id, mover, state, controls): (Id, &M, &mut M::State, &mut M::Controls),
        actions: &mut Actions,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        let (running, life) = state.parts();
        (life.since, life.thrown, life.resting_at) = (Since::Tick(self.number), None, None);
        actions.done.clear();
        actions.done.append(&mut actions.queued);
        actions.done.iter().for_each(|&action| running.act(action, mover, context));
        let asked = M::controls(controls).take();
        let input = self.race.map_or(asked, |race| M::allowed(race, id, asked));
        running.step(mover, input, context, scratch);
    }
}

/// A mover that rests keeps its actions for later, and loses its presses.
pub(crate) fn rest<M: Mover>(
    clock: Res<Clock>,
    mut movers: Query<(&mut M::State, &mut M::Controls, &mut Actions, &mut Placement), Resting>,
) {
    for (mut state, mut controls, mut actions, mut placement) in &mut movers {
        let ((running, life), controls) = (state.parts(), M::controls(&mut controls));
        running.rest();
        controls.see_presses();
        controls.forget_presses();
        actions.done.clear();
        if life.since != Since::Load {
            life.since = Since::Tick(clock.ticks());
        }
        let pose = running.now.pose();
        if life.resting_at.replace(pose).unwrap_or(placement.pose()) != pose {
            placement.go_to(pose, running.teleported());
        }
    }
}

type Carriers<'w, 's, M> = Query<'w, 's, (Stepping<'static, M>, Has<Paused>, Has<Waiting>)>;

/// Those that carry ground go first, one by one, so that their riders find it moved.
pub(crate) fn step_carriers(
    (mut index, clock, race): (ResMut<Index>, Res<Clock>, Option<Res<Race>>),
    (mut walkers, mut racers, mut props): (Carriers<Walker>, Carriers<Racer>, Carriers<Prop>),
    mut actions: Query<&mut Actions>,
    mut hierarchy: Hierarchy,
    (mut scratch, mut order): (Local<Scratch>, Local<Vec<Id>>),
) {
    let tick = Tick::of(&clock, race.as_deref());
    order.extend(index.carriers());
    for id in order.drain(..) {
        let Some(entity) = index.entity(id) else { continue };
        let Ok(mut actions) = actions.get_mut(entity) else { continue };
        let carrier = index.apart_from(id, clock.dt(), |context| {
            let mut step =
                Step { tick, entity, actions: &mut actions, context, scratch: &mut scratch };
            step.of(&mut walkers).or(step.of(&mut racers)).or(step.of(&mut props))
        });
        let hull = racers.get(entity).ok().map(|((_, _, ship, _), ..)| ship.hull());
        carrier.into_iter().for_each(|it| it.take_along(entity, hull, &mut index, &mut hierarchy));
    }
}

/// Puts what hangs from a mover where that has just been teleported or respawned.
pub(crate) fn teleport_cargo<M: Mover>(
    mut index: ResMut<Index>,
    movers: Query<(&M::State, Has<Paused>)>,
    racers: Query<&RacerState>,
    mut hierarchy: Hierarchy,
    mut order: Local<Vec<Entity>>,
) {
    order.extend(index.carriers().filter_map(|id| index.entity(id)));
    for entity in order.drain(..) {
        let Ok((state, paused)) = movers.get(entity) else { continue };
        let (running, hull) = (state.running(), racers.get(entity).ok().map(|ship| ship.hull()));
        let stands_at = hierarchy.placements.get(entity).map(|it| it.pose().position);
        if running.teleported() && stands_at != Ok(running.now.position()) && !paused {
            let carrier = Carried { pose: Some(running.now.pose()), teleported: true };
            carrier.take_along(entity, hull, &mut index, &mut hierarchy);
        }
    }
}

/// Where a carrier has got to, unless it rests.
struct Carried {
    pose: Option<Pose>,
    teleported: bool,
}

impl Carried {
    fn take_along(
        self,
        carrier: Entity,
        hull: Option<Pose>,
        index: &mut Index,
        hierarchy: &mut Hierarchy,
    ) {
        if let (Some(pose), Ok(mut placement)) = (self.pose, hierarchy.placements.get_mut(carrier))
        {
            placement.move_to(pose);
            hull.into_iter().for_each(|hull| hierarchy.move_hulls(carrier, hull));
        }
        hierarchy.refresh(carrier, |entity, mut placement| {
            let pose = placement.pose();
            index.carry(entity, pose, self.teleported);
            if self.teleported && (self.pose.is_some() || entity != carrier) {
                placement.teleport(pose);
            }
        });
    }
}

/// The step of one carrier, whatever its kind.
struct Step<'a> {
    tick: Tick<'a>,
    entity: Entity,
    actions: &'a mut Actions,
    context: &'a Context<'a>,
    scratch: &'a mut Scratch,
}

impl Step<'_> {
    fn of<M: Mover>(&mut self, movers: &mut Carriers<M>) -> Option<Carried> {
        let ((id, mover, mut state, mut controls), paused, waiting) =
            movers.get_mut(self.entity).ok()?;
        let steps = !paused && !waiting;
        if steps {
            let parts = (id.id(), mover, &mut *state, &mut *controls);
            self.tick.step(parts, self.actions, self.context, self.scratch);
        }
        let running = state.running();
        Some(Carried { pose: steps.then(|| running.now.pose()), teleported: running.teleported() })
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

/// Writes the messages in the order of the movers' ids, which a query's order is not.
pub(crate) fn report<M: Mover>(
    index: Res<Index>,
    movers: Query<(Entity, &StableId, &M, &M::State), Awake>,
    mut messages: MessageWriter<M::Message>,
    mut pushes: MessageWriter<Push>,
    mut eventful: Local<Vec<(StableId, Entity)>>,
) {
    let all = movers.iter().filter(|(.., state)| state.running().events() != default());
    eventful.extend(all.map(|(entity, &id, ..)| (id, entity)));
    eventful.sort_unstable();
    for (entity, _, mover, state) in movers.iter_many(eventful.drain(..).map(|(_, entity)| entity))
    {
        let events = state.running().events();
        messages.write(M::message(entity, events));
        pushes.write_batch(M::pushed(events).and_then(|impact| {
            Some(Push {
                mover: entity,
                ground: index.entity(impact.body)?,
                point: impact.point,
                direction: -impact.normal,
                speed: impact.speed,
                mass: mover.mass(),
            })
        }));
    }
}

/// Runs once a frame.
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
