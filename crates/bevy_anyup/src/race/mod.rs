//! Laps, ranks and rivals.

mod systems;

#[cfg(feature = "scene")]
pub(crate) use systems::fix_route_to_ground;
pub(crate) use systems::{drive, enter, follow};

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use anyup::race::{self as core, Driver, DriverConfig, Location, RaceConfig, RaceEvents, Standing};
use anyup::track::Route;
use anyup::world::Id;
use anyup::world::stage::Contest;
use bevy::prelude::*;

use crate::Racer;

/// A race between all [`Contestant`]s. Insert it to begin the countdown, and insert a new one to
/// begin again. While it is paused or taken out of the world, the race stands still.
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
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(opaque, Resource, Debug, Clone)]
pub struct Race {
    pub(crate) contest: Contest,
    entities: BTreeMap<Id, Entity>,
    /// The indices in a resumed race that no ship has taken yet, with the lowest last.
    unclaimed: Vec<usize>,
    paused: bool,
    #[cfg(feature = "scene")]
    level: Option<LevelRoute>,
}

/// Ties a race to the level whose route it follows.
#[cfg(feature = "scene")]
#[derive(Clone, Copy, Debug)]
pub(crate) struct LevelRoute {
    /// The race ends when this entity does.
    pub(crate) root: Entity,
    /// The ground that the route is to ride with once that has its id, and the ground's pose when
    /// the route is where it was drawn.
    pub(crate) carrier: Option<(Entity, anyup::frame::Pose)>,
}

impl Deref for Race {
    type Target = core::Race;

    fn deref(&self) -> &core::Race {
        &self.contest.race
    }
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

    /// A race along `route` that goes on from a `saved` one, which is a clone of what a `Race`
    /// derefs to. Spawn its contestants, each with its [`RacerState`](crate::RacerState), in their first order.
    pub fn resume(route: impl Into<Arc<Route>>, saved: core::Race) -> Self {
        let mut unclaimed: Vec<usize> = saved.standings().map(|(index, _)| index).collect();
        unclaimed.sort_unstable_by(|a, b| b.cmp(a));
        let contest = Contest::new(saved, route.into());
        Self {
            contest,
            entities: BTreeMap::new(),
            unclaimed,
            paused: false,
            #[cfg(feature = "scene")]
            level: None,
        }
    }

    /// The line that it follows.
    pub fn route(&self) -> &Route {
        &self.contest.route
    }

    /// How a racer is doing, while it is in the race.
    pub fn standing(&self, racer: Entity) -> Option<Standing> {
        self.contest.standing(self.id(racer)?)
    }

    /// Each racer and its standing, from the leader down. One that was despawned has left.
    pub fn standings(&self) -> impl Iterator<Item = (Entity, Standing)> {
        let all = self.contest.standings().into_iter();
        all.filter_map(|(id, standing)| Some((*self.entities.get(&id)?, standing)))
    }

    /// Puts a racer back on the route in the next tick, as a player's reset button would.
    pub fn respawn(&mut self, racer: Entity) {
        self.id(racer).into_iter().for_each(|id| self.contest.respawn(id));
    }

    /// Where a racer is on the route, while it is in the race.
    pub fn location(&self, racer: Entity) -> Option<Location> {
        self.contest.location(self.id(racer)?)
    }

    /// Sets how many laps a racer has done.
    pub fn set_laps(&mut self, racer: Entity, laps_done: u32) {
        self.id(racer).into_iter().for_each(|id| self.contest.set_laps(id, laps_done));
    }

    /// Changes its rules as it runs.
    pub fn set_config(&mut self, rules: RaceConfig) {
        self.contest.race.set_config(rules);
    }

    /// Stops its clock, or lets it go on. Meanwhile it neither holds, drives nor follows its ships.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub(crate) fn running(&self) -> Option<&Contest> {
        (!self.paused).then_some(&self.contest)
    }

    fn id(&self, racer: Entity) -> Option<Id> {
        self.entities.iter().find_map(|(id, entity)| (*entity == racer).then_some(*id))
    }
}

#[cfg(feature = "scene")]
impl Race {
    /// The race of a level. One that was resumed `earlier`, and still waits for its ships, goes on.
    pub(crate) fn of_level(
        earlier: Option<Self>,
        route: Route,
        rules: RaceConfig,
        level: LevelRoute,
    ) -> Self {
        let route = Arc::new(route);
        let resumed = earlier.filter(|race| !race.unclaimed.is_empty());
        let mut race = resumed.unwrap_or_else(|| Self::new(route.clone(), rules));
        (race.contest.route, race.level) = (route, Some(level));
        race
    }

    pub(crate) fn is_of_level(&self, root: Entity) -> bool {
        self.level.is_some_and(|level| level.root == root)
    }
}
