//! The room that movers take up, for triggers and queries.

use anyup::world::stage::Bulk;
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
pub(crate) fn gather_bulks(
    mut index: ResMut<Index>,
    (walkers, racers, props): (Movers<Walker>, Movers<Racer>, Movers<Prop>),
) {
    let collectors = bulks_of(&walkers, true).chain(bulks_of(&racers, true));
    index.set_movers(collectors.chain(bulks_of(&props, false)));
}

fn bulks_of<M: Mover>(movers: &Movers<M>, collect: bool) -> impl Iterator<Item = Bulk> {
    movers.iter().map(move |(id, mover, state, agent)| {
        let mut bulk = state.running().bulk(id.id(), mover);
        bulk.collects = collect && agent.is_none_or(|agent| agent.errand.collects());
        bulk
    })
}
