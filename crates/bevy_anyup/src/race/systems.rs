//! What a race does in each tick.

use anyup::race::RaceEvents;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use super::{AiDriver, Contestant, Race, RaceMessage};
use crate::index::Index;
use crate::mover::{Awake, Waiting};
use crate::{Clock, Racer, RacerControls, RacerState, StableId};

/// Has a level's route ride with its ground, once that has an id.
#[cfg(feature = "scene")]
pub(crate) fn fix_route_to_ground(mut race: If<ResMut<Race>>, ids: Query<&StableId>) {
    let Race { contest, level, .. } = race.bypass_change_detection();
    if let Some((ground, pose)) = level.as_mut().and_then(|level| level.carrier.take())
        && let Ok(id) = ids.get(ground)
    {
        contest.route = (*contest.route).clone().riding(id.id(), pose).into();
    }
}

/// Enters new contestants, and takes out those that are gone.
pub(crate) fn enter(
    (index, clock, race): (Res<Index>, Res<Clock>, ResMut<Race>),
    mut racers: Query<
        (Entity, &StableId, &Racer, &mut RacerState),
        (With<Contestant>, Without<Waiting>),
    >,
    present: Query<(), (With<Contestant>, With<Racer>, Allow<Disabled>)>,
) {
    let Race { contest, entities, unclaimed, .. } = race.into_inner();
    entities.retain(|&id, entity| {
        // A rollback may have brought it back as another entity.
        *entity = index.entity(id).unwrap_or(*entity);
        let stays = present.contains(*entity);
        if !stays {
            contest.leave(id);
        }
        stays
    });
    if racers.iter().all(|(_, id, ..)| entities.contains_key(&id.id())) {
        return;
    }
    for (entity, id, racer, mut state) in racers.iter_mut().sort_unstable::<&StableId>() {
        if entities.insert(id.id(), entity).is_none() {
            match unclaimed.pop() {
                Some(place) => contest.assign(place, id.id()),
                None => index.apart_from(id.id(), clock.dt(), |context| {
                    contest.enter(id.id(), &mut state.running, racer, context);
                }),
            }
        }
    }
}

/// Has each AI driver choose its input.
pub(crate) fn drive(
    (index, clock, race): (Res<Index>, Res<Clock>, Res<Race>),
    mut racers: Query<(&StableId, &mut AiDriver, &Racer, &RacerState, &mut RacerControls), Awake>,
) {
    let Some(contest) = race.running() else { return };
    for (id, ai, racer, state, mut controls) in &mut racers {
        let AiDriver { config, driver } = ai.into_inner();
        controls.held.steered = contest.sight(id.id()).map(|sight| {
            index
                .apart_from(id.id(), clock.dt(), |it| driver.drive(config, sight, state, racer, it))
        });
    }
}

/// Counts laps, and puts fallen ships back.
pub(crate) fn follow(
    (index, clock, race): (Res<Index>, Res<Clock>, ResMut<Race>),
    mut racers: Query<(&Racer, &mut RacerState), Awake>,
    mut messages: MessageWriter<RaceMessage>,
) {
    let Race { contest, entities, paused: false, .. } = race.into_inner() else { return };
    for (&id, &entity) in &*entities {
        let Ok((racer, mut state)) = racers.get_mut(entity) else { continue };
        let events = index.apart_from(id, clock.dt(), |context| {
            contest.follow(id, &mut state.running, racer, context)
        });
        if events != RaceEvents::default() {
            messages.write(RaceMessage { entity, events });
        }
    }
    contest.race.end_tick(clock.dt());
}
