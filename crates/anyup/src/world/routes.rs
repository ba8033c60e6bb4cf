//! Finding a route in a world, and where racers are on it.

use super::actor::Role;
use super::error::finite_number;
use super::{Edit, Handle, Id, Result, World, WorldError};
use crate::frame::Pose;
use crate::race::{Location, RaceConfig};
use crate::track::{Route, RouteConfig};

impl World {
    /// The route that the racers' places and headings lead along, [found](Route::find) on the
    /// ground as it is now, for the build of the first racer.
    pub fn find_route(&self) -> Result<Route> {
        let config = self.racers().next().map(|(_, config)| config).unwrap_or_default();
        let starts: Vec<Pose> = self.racers().map(|(start, _)| start).collect();
        Ok(Route::find(&config, &starts, &self.context())?)
    }

    /// `route` [fitted](Route::fitted) to the deck that the first racer is on. With no racer, it is
    /// the same route.
    pub fn fit_route(&self, route: &Route) -> Route {
        let fitted = |(start, config)| route.fitted(&config, start, &self.context());
        self.racers().next().map_or_else(|| route.clone(), fitted)
    }

    /// Like [`add_race`](Self::add_race), but the route goes wherever `object` goes from now on.
    pub fn add_race_on(
        &mut self,
        object: Handle,
        route: &Route,
        rules: RaceConfig,
    ) -> Result<Handle> {
        self.object(object)?;
        self.add_race(&route.clone().riding(self.id(object)?, self.pose(object)?), rules)
    }

    /// Where a racer is on the route, if it is in the race.
    pub fn location(&self, racer: Handle) -> Result<Option<Location>> {
        let id = self.id(racer)?;
        Ok(self.race.as_ref().and_then(|race| race.contest.location(id)))
    }

    /// Sets how many laps a racer has done, and leaves it where it is. If that is all of them, it
    /// finishes now. The laps of the race itself are its setting `laps`.
    pub fn set_laps(&mut self, racer: Handle, laps_done: u32) -> Result<()> {
        self.edit(racer, |id| Edit::Laps(id, laps_done))
    }

    /// Puts a racer at rest on the route at `progress`, in metres over all laps, or at the nearest
    /// place that is safe and free. Its laps are counted to match.
    pub fn set_progress(&mut self, racer: Handle, progress: f32) -> Result<()> {
        self.edit(racer, |id| Edit::Progress(id, progress))
    }

    pub(super) fn count_laps(&mut self, id: Id, laps_done: u32) -> Result<()> {
        self.entrant_mut(id)?.index.ok_or(WorldError::NotInRace)?;
        self.race.iter_mut().for_each(|race| race.contest.set_laps(id, laps_done));
        Ok(())
    }

    pub(super) fn put_on_route(&mut self, id: Id, progress: f32) -> Result<()> {
        finite_number("progress", progress)?;
        self.entrant_mut(id)?.index.ok_or(WorldError::NotInRace)?;
        let mut race = self.race.take();
        self.lend(id, |role, context, _| {
            let (Role::Racer(unit, _), Some(race)) = (role, race.as_mut()) else { return None };
            race.contest.set_progress(id, progress, &mut unit.running, &unit.config, context);
            Some(())
        });
        self.race = race;
        Ok(())
    }

    /// Where each racer is, and its build.
    fn racers(&self) -> impl Iterator<Item = (Pose, RouteConfig)> {
        self.actors.all.iter().filter_map(|actor| match &actor.role {
            Role::Racer(unit, _) => {
                Some((unit.running.now.pose(), RouteConfig::from(&unit.config)))
            }
            _ => None,
        })
    }
}
