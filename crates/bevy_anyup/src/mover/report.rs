//! The messages that tell what happened to movers in a tick.

use bevy::prelude::*;

use super::{Awake, Mover, Push, State};
use crate::StableId;
use crate::index::Index;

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
