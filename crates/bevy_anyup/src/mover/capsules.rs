//! The room that movers take up, for triggers and queries.

use anyup::world::stage::SweptCapsule;
use bevy::prelude::*;

use super::{Awake, Mover, Prop, Racer, State, Walker};
use crate::index::Index;
use crate::{Agent, StableId};

type Movers<'w, 's, M> = Query<
    'w,
    's,
    (&'static StableId, &'static M, &'static <M as Mover>::State, Option<&'static Agent>),
    Awake,
>;

/// Notes the room that each mover took up in this tick.
pub(crate) fn gather_capsules(
    mut index: ResMut<Index>,
    (walkers, racers, props): (Movers<Walker>, Movers<Racer>, Movers<Prop>),
) {
    let collectors = capsules_of(&walkers, true).chain(capsules_of(&racers, true));
    index.set_movers(collectors.chain(capsules_of(&props, false)));
}

fn capsules_of<M: Mover>(movers: &Movers<M>, collect: bool) -> impl Iterator<Item = SweptCapsule> {
    movers.iter().map(move |(id, mover, state, agent)| {
        let mut swept = state.running().swept_capsule(id.id(), mover);
        swept.collects = collect && agent.is_none_or(|agent| agent.errand.collects());
        swept
    })
}
