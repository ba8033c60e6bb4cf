//! Walkers and racers as things that take up room.

use anyup::Scratch;
use anyup::crowd::{Crowd, Solid};
use anyup::geometry::Capsule;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Mover, Racer, Walker};
use crate::{AnyupQuery, Paused, Placement, StableId};

type Parted<'w, 's, M> = Query<
    'w,
    's,
    (Entity, &'static StableId, &'static M, &'static mut <M as Mover>::State),
    Without<Paused>,
>;

#[derive(Default)]
pub(crate) struct Buffers {
    order: Vec<(StableId, Entity, Solid)>,
    solids: Vec<Solid>,
    crowd: Crowd,
    scratch: Scratch,
}

pub(crate) fn part(
    world: AnyupQuery,
    mut walkers: Parted<Walker>,
    mut racers: Parted<Racer>,
    mut buffers: Local<Buffers>,
) {
    let Buffers { order, solids, crowd, scratch } = &mut *buffers;
    order.clear();
    order.extend(solids_of(&walkers).chain(solids_of(&racers)));
    order.sort_unstable_by_key(|(id, ..)| *id);
    solids.clear();
    solids.extend(order.iter().map(|(.., solid)| *solid));
    let context = world.context();
    crowd.part(solids, &context, scratch);
    let pushed = |solid: &Solid| solid.shift != Vec3::ZERO || solid.kick != Vec3::ZERO;
    for ((_, entity, _), solid) in order.iter().zip(&*solids).filter(|(_, it)| pushed(it)) {
        if let Ok((.., walker, mut state)) = walkers.get_mut(*entity) {
            walker.parted(&mut state, solid, &context, scratch);
        } else if let Ok((.., racer, mut state)) = racers.get_mut(*entity) {
            racer.parted(&mut state, solid, &context, scratch);
        }
    }
}

fn solids_of<M: Mover>(movers: &Parted<M>) -> impl Iterator<Item = (StableId, Entity, Solid)> {
    movers.iter().filter_map(|(entity, id, mover, state)| Some((*id, entity, mover.solid(state)?)))
}

/// The room that a mover took up in this tick.
#[derive(Clone, Copy)]
pub(crate) struct Bulk {
    pub(crate) entity: Entity,
    pub(crate) id: StableId,
    /// At the tick's end.
    pub(crate) capsule: Capsule,
    pub(crate) travel: Vec3,
}

type Bulky<'w, 's, M> = Query<
    'w,
    's,
    (Entity, &'static StableId, &'static Placement, &'static M, &'static <M as Mover>::State),
    Without<Paused>,
>;

/// The [`Bulk`] of each mover that is not paused.
#[derive(SystemParam)]
pub(crate) struct Bulks<'w, 's> {
    walkers: Bulky<'w, 's, Walker>,
    racers: Bulky<'w, 's, Racer>,
}

impl Bulks<'_, '_> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = Bulk> {
        bulks_of(&self.walkers).chain(bulks_of(&self.racers))
    }
}

fn bulks_of<M: Mover>(movers: &Bulky<M>) -> impl Iterator<Item = Bulk> {
    movers.iter().map(|(entity, &id, placement, mover, state)| {
        let motion = placement.motion();
        let travel = motion.now.position - motion.before.position;
        Bulk { entity, id, capsule: mover.capsule(state), travel }
    })
}
