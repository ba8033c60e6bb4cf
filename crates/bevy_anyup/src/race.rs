//! Laps, ranks and rivals.

use std::sync::Arc;

use anyup::race::{self as core, Driver, DriverConfig, RaceConfig, RaceEvents, Standing};
use anyup::track::Route;
use bevy::prelude::*;

use crate::{AnyupQuery, Paused, Placement, Racer, RacerControls, RacerState, StableId};

/// A race between all [`Contestant`]s. Insert it to begin the countdown, and insert a new one to
/// begin again. While it is taken out of the world, the race stands still.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// # use bevy_anyup::anyup::track::Route;
/// fn begin(commands: &mut Commands, route: Route) {
///     commands.insert_resource(Race::new(route, RaceConfig::default().with_laps(3).with_grid(true)));
///     commands.spawn(Contestant);
///     commands.spawn_batch([AiDriver::default(); 7]);
/// }
/// ```
#[derive(Resource, Reflect, Clone, Debug, Deref)]
#[reflect(opaque, Resource, Debug, Clone)]
pub struct Race {
    #[deref]
    race: core::Race,
    route: Arc<Route>,
    /// In the order of their indices in `race`.
    entrants: Vec<Entrant>,
}

#[derive(Clone, Copy, Debug)]
struct Entrant {
    id: StableId,
    entity: Entity,
    wants_respawn: bool,
}

/// Enters a [`Racer`] in the [`Race`]. The grid is filled in the order of spawning.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[require(Racer)]
#[reflect(Component, Default, Debug)]
pub struct Contestant;

/// Drives a [`Racer`] along the route of the [`Race`], in place of its controls.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[require(Contestant)]
#[reflect(Component, Default, Debug)]
pub struct AiDriver {
    /// How it races.
    pub config: DriverConfig,
    #[reflect(ignore)]
    driver: Driver,
}

impl AiDriver {
    /// A driver with these settings.
    pub fn new(config: DriverConfig) -> Self {
        Self { config, driver: default() }
    }
}

/// A contestant completed a lap, finished, or was put back on the route.
#[derive(Message, Clone, Copy, Debug, Deref)]
#[non_exhaustive]
pub struct RaceMessage {
    /// The racer.
    pub entity: Entity,
    /// What happened to its race.
    #[deref]
    pub events: RaceEvents,
}

impl Race {
    /// A race along `route`, which is in world space, by these `rules`.
    pub fn new(route: impl Into<Arc<Route>>, rules: RaceConfig) -> Self {
        Self::resume(route, core::Race::new(rules))
    }

    /// The line that it follows.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// How a racer is doing, once it has been entered.
    pub fn standing(&self, racer: Entity) -> Option<Standing> {
        let index = self.entrants.iter().position(|entrant| entrant.entity == racer)?;
        Some(self.race.standing(index))
    }

    /// Each racer and its standing, from the leader down. One that was despawned has retired.
    pub fn standings(&self) -> impl Iterator<Item = (Entity, Standing)> {
        let entity = |index: usize| self.entrants.get(index).map(|entrant| entrant.entity);
        self.race.standings().filter_map(move |(index, standing)| Some((entity(index)?, standing)))
    }

    /// A race along `route` that goes on from a `saved` one, which is a clone of what a `Race`
    /// derefs to. Spawn its contestants, each with its [`RacerState`], in their first order.
    pub fn resume(route: impl Into<Arc<Route>>, saved: core::Race) -> Self {
        Self { race: saved, route: route.into(), entrants: Vec::new() }
    }

    /// Puts a racer back on the route in the next tick, as a player's reset button would.
    pub fn respawn(&mut self, racer: Entity) {
        let named = self.entrants.iter_mut().filter(|entrant| entrant.entity == racer);
        named.for_each(|entrant| entrant.wants_respawn = true);
    }
}

type Contestants<'w, 's, D> = Query<'w, 's, D, (With<Contestant>, Without<Paused>)>;

pub(crate) fn enter(
    world: AnyupQuery,
    race: ResMut<Race>,
    mut racers: Contestants<(Entity, &StableId, &Racer, &mut RacerState, &mut Placement)>,
    present: Query<(), With<Contestant>>,
) {
    let Race { race, route, entrants } = race.into_inner();
    for (entity, &id, racer, mut state, mut placement) in racers.iter_mut().sort::<&StableId>() {
        match entrants.iter_mut().find(|entrant| entrant.id == id) {
            // A rollback may have brought it back as another entity.
            Some(entrant) => entrant.entity = entity,
            None => {
                // A race that was resumed knows it already.
                if entrants.len() == race.standings().len() {
                    race.enter(route, &mut state, racer, &world.context());
                }
                entrants.push(Entrant { id, entity, wants_respawn: false });
                placement.teleport(state.pose());
            }
        }
    }
    for (index, entrant) in entrants.iter().enumerate() {
        race.set_retired(index, !present.contains(entrant.entity));
    }
}

pub(crate) fn drive(
    world: AnyupQuery,
    race: Res<Race>,
    mut racers: Contestants<(&mut AiDriver, &Racer, &RacerState, &mut RacerControls)>,
) {
    let context = world.context();
    for (index, entrant) in race.entrants.iter().enumerate() {
        if let Ok((ai, racer, state, mut controls)) = racers.get_mut(entrant.entity) {
            let AiDriver { config, driver } = ai.into_inner();
            let sight = race.sight(index, &race.route);
            controls.overruled = Some(driver.drive(config, sight, state, racer, &context));
        }
    }
}

pub(crate) fn hold(race: Res<Race>, mut racers: Contestants<&mut RacerControls>) {
    for (index, entrant) in race.entrants.iter().enumerate() {
        if let Ok(mut controls) = racers.get_mut(entrant.entity) {
            let asked = controls.overruled.unwrap_or(controls.input);
            let allowed = race.allow(index, asked);
            if allowed != asked {
                controls.overruled = Some(allowed);
            }
        }
    }
}

pub(crate) fn follow(
    world: AnyupQuery,
    race: ResMut<Race>,
    mut racers: Contestants<(&Racer, &mut RacerState, &mut Placement)>,
    mut messages: MessageWriter<RaceMessage>,
) {
    let (Race { race, route, entrants }, context) = (race.into_inner(), world.context());
    for (index, Entrant { entity, wants_respawn, .. }) in entrants.iter_mut().enumerate() {
        let Ok((racer, mut state, mut placement)) = racers.get_mut(*entity) else { continue };
        let mut events = race.follow(index, route, &mut state, racer, &context);
        if std::mem::take(wants_respawn) && !events.respawned {
            race.respawn(index, route, &mut state, racer, &context);
            events.respawned = true;
        }
        if events.respawned {
            placement.teleport(state.pose());
        }
        if events != RaceEvents::default() {
            messages.write(RaceMessage { entity: *entity, events });
        }
    }
    race.end_tick(context.dt);
}
