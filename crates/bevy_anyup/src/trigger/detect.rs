//! Finds who has entered or left each trigger.

use anyup::world::Id;
use anyup::world::stage::{Crossing, SweptCapsule, Visit};
use bevy::prelude::*;

use super::{Trigger, TriggerEntered, TriggerExited, TriggerReached, Visitor, Visits};
use crate::engine::Loose;
use crate::index::Index;
use crate::{Clock, Placement, StableId};

type Messages<'w> = (
    MessageWriter<'w, TriggerEntered>,
    MessageWriter<'w, TriggerExited>,
    MessageWriter<'w, TriggerReached>,
);

/// Gives a `Trigger` that was inserted over another the visitors of that one.
pub(crate) fn restore_visitors(
    (index, visits): (Res<Index>, Res<Visits>),
    mut triggers: Query<(&StableId, &mut Trigger), Changed<Trigger>>,
    bodies: Query<(), With<Loose>>,
) {
    for (id, mut trigger) in triggers.iter_mut().filter(|(_, it)| it.inside.is_empty()) {
        let Trigger { inside, sees_bodies, .. } = trigger.bypass_change_detection();
        let visitor = |mover: Id| Some(Visitor { id: mover.0, entity: index.entity(mover)? });
        let all = visits.inside(id.id()).filter_map(visitor);
        inside.extend(all.filter(|it| *sees_bodies || !bodies.contains(it.entity)));
    }
}

pub(crate) fn detect(
    (index, mut visits, clock): (ResMut<Index>, ResMut<Visits>, Res<Clock>),
    mut triggers: Query<&mut Trigger>,
    bodies: Query<(&StableId, &Loose, &Placement)>,
    (mut entered, mut exited, mut reached): Messages,
    mut crossings: Local<Vec<(Crossing, Visit)>>,
) {
    let index = index.into_inner();
    let loose = bodies.iter().map(|(id, loose, placement)| {
        let (motion, capsule) = (placement.motion(), loose.capsule.placed(placement.pose()));
        let mut swept =
            SweptCapsule::new(id.id(), capsule, motion.now.position - motion.before.position);
        swept.layers = loose.layers;
        swept
    });
    let all = index.movers.iter().copied().chain(loose);
    index.triggers.detect(all, &mut visits, clock.seconds(), |crossing, visit| {
        crossings.push((crossing, visit));
    });
    for (crossing, visit) in crossings.drain(..) {
        let Some(trigger) = index.entity(visit.trigger) else { continue };
        let Ok(mut state) = triggers.get_mut(trigger) else { continue };
        let place = state.inside.binary_search_by_key(&visit.mover, |it| Id(it.id));
        match (crossing, place, index.entity(visit.mover)) {
            (Crossing::Exited, Ok(place), found) => {
                let mover = found.unwrap_or(state.inside[place].entity);
                state.inside.remove(place);
                exited.write(TriggerExited { trigger, mover });
            }
            (Crossing::Entered, Err(place), Some(mover))
                if state.sees_bodies || !bodies.contains(mover) =>
            {
                state.inside.insert(place, Visitor { id: visit.mover.0, entity: mover });
                entered.write(TriggerEntered { trigger, mover });
            }
            (Crossing::Reached, _, Some(mover)) => {
                _ = reached.write(TriggerReached { trigger, mover })
            }
            _ => {}
        }
    }
}

/// Empties each trigger that was paused or taken, and finds visitors that a rollback has respawned.
pub(crate) fn refresh(
    (index, visits): (Res<Index>, Res<Visits>),
    mut triggers: Query<(&StableId, &mut Trigger)>,
) {
    for (id, mut trigger) in triggers.iter_mut().filter(|(_, it)| !it.inside.is_empty()) {
        trigger.bypass_change_detection().inside.retain_mut(|visitor| {
            visitor.entity = index.entity(Id(visitor.id)).unwrap_or(visitor.entity);
            visits.inside(id.id()).any(|inside| inside.0 == visitor.id)
        });
    }
}
