//! Gathers all that bends grass, and steps each lawn.

use anyup::grass::Bender;
use anyup::world::stage;
use bevy::prelude::*;

use super::surroundings::Surroundings;
use super::{GrassBender, GrassCuts, GrassState};
use crate::mover::Awake;
use crate::{Clock, Placement, Racer, RacerState, StableId, Walker, WalkerState};

/// This tick's benders, in an order that is the same on every run.
#[derive(Resource, Default)]
pub(super) struct Benders {
    pub(super) owners: Vec<Owned>,
    benders: stage::Benders,
}

pub(super) struct Owned {
    pub(super) entity: Entity,
    /// An entity's mover comes before its [`GrassBender`].
    order: (StableId, u8),
    bender: Bender,
}

pub(super) fn gather(
    clock: Res<Clock>,
    mut benders: ResMut<Benders>,
    walkers: Query<(Entity, &StableId, &Walker, &WalkerState), Awake>,
    racers: Query<(Entity, &StableId, &Racer, &RacerState), Awake>,
    others: Query<(Entity, &StableId, &GrassBender, &Placement)>,
) {
    let Benders { owners, benders } = &mut *benders;
    owners.clear();
    owners.extend(walkers.iter().map(|(entity, &id, config, state)| Owned {
        entity,
        order: (id, 0),
        bender: state.bender(config, state.running.before(), clock.dt()),
    }));
    owners.extend(racers.iter().map(|(entity, &id, config, state)| Owned {
        entity,
        order: (id, 1),
        bender: state.bender(config, state.running.before(), clock.dt()),
    }));
    owners.extend(others.iter().map(|(entity, &id, bender, placement)| {
        let motion = placement.motion();
        let bender = bender.at(motion.now).swept_from(&bender.at(motion.before));
        Owned { entity, order: (id, 2), bender }
    }));
    owners.sort_unstable_by_key(|owned| owned.order);
    benders.set(owners.iter().map(|owned| owned.bender));
}

pub(super) fn step(
    clock: Res<Clock>,
    around: Surroundings,
    mut benders: ResMut<Benders>,
    mut lawns: Query<(&mut GrassState, &mut GrassCuts, &Placement)>,
) {
    for (mut lawn, mut cuts, placement) in &mut lawns {
        around.with_garden(|it| {
            it.step(&mut lawn, placement.motion(), &mut benders.benders, clock.dt())
        });
        lawn.record(&mut cuts);
    }
}
