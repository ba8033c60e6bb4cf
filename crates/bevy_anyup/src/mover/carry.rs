//! Movers that ground, fields or triggers hang from.

use anyup::frame::Pose;
use anyup::world::Id;
use anyup::world::stage::Mover as _;
use anyup::{Context, Scratch};
use bevy::prelude::*;

use super::step::{Stepping, Tick};
use super::{Actions, Mover, Prop, Racer, RacerState, State, Waiting, Walker};
use crate::index::Index;
use crate::place::Hierarchy;
use crate::{Clock, Paused, Race};

type Carriers<'w, 's, M> = Query<'w, 's, (Stepping<'static, M>, Has<Paused>, Has<Waiting>)>;

/// Movers that carry ground step first, one by one, so that their riders find it moved.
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
        carrier
            .into_iter()
            .for_each(|it| it.move_attached(entity, hull, &mut index, &mut hierarchy));
    }
}

/// Puts what hangs from a mover where that has just been teleported or respawned.
pub(crate) fn teleport_attached<M: Mover>(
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
            carrier.move_attached(entity, hull, &mut index, &mut hierarchy);
        }
    }
}

/// Where a carrier has got to, unless it rests.
struct Carried {
    pose: Option<Pose>,
    teleported: bool,
}

impl Carried {
    fn move_attached(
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
