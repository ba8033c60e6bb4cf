//! Finding a route in a world, and where racers are on it.

use super::actor::Role;
use super::error::finite_number;
use super::objects::Placed;
use super::{Edit, Handle, Id, Result, World, WorldError};
use crate::frame::Pose;
use crate::race::{Location, RaceConfig};
use crate::track::{Route, RouteConfig};

impl World {
    /// The route that the racers' places and headings lead along, [found](Route::find) on the
    /// ground as it is now, for the build of the first racer. It rides its deck, if that is one
    /// object or moves as one.
    pub fn find_route(&self) -> Result<Route> {
        let starts: Vec<Pose> = self.racers().map(|(start, _)| start).collect();
        Ok(self.fixed_to_its_deck(Route::find(&self.route_config(), &starts, &self.context())?))
    }

    /// `route` [fitted](Route::fitted) to the deck that the first racer starts on in a race with
    /// these `rules`, if there is a racer. It rides that deck as a found route does.
    pub fn fit_route(&self, route: &Route, rules: RaceConfig) -> Route {
        let (route, context) = (self.fixed_to_its_deck(route.clone()), self.context());
        let Some((ship, config)) = self.racers().next() else { return route };
        let start = if rules.grid { route.grid_start(ship, context.gravity) } else { ship };
        route.fitted(&config, start, &context)
    }

    /// What takes the points and directions of the race's [`route`](Self::route) to where its
    /// carrier holds them now.
    pub fn route_pose(&self) -> Pose {
        let motion = self.route().and_then(|route| route.motion(self.bodies()));
        motion.map_or(Pose::IDENTITY, |motion| motion.now)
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

    fn fixed_to_its_deck(&self, route: Route) -> Route {
        let pose_in = |body, seconds| self.planned_pose(body, self.clock.seconds() + seconds);
        let deck = route.deck_body(&self.route_config(), self.bodies(), pose_in);
        match deck
            .filter(|_| route.carrier().is_none())
            .and_then(|it| Some((it, self.pose_of(it)?)))
        {
            Some((body, pose)) => route.riding(body, pose),
            None => route,
        }
    }

    /// Where an object will be at the time `seconds`, if the game and the movers leave it alone.
    fn planned_pose(&self, id: Id, seconds: f64) -> Pose {
        let (mut pose, mut next) = (Pose::IDENTITY, Some(id));
        while let Some(Placed { plan, placement }) =
            next.and_then(|it| self.objects.placed.get(&it))
        {
            pose = placement.phase.pose(&plan.object.trajectory, seconds).pose(pose);
            next = placement.parent;
        }
        next.and_then(|mover| self.pose_of(mover)).map_or(pose, |mover| mover.pose(pose))
    }

    /// The build of the first racer.
    fn route_config(&self) -> RouteConfig {
        self.racers().next().map(|(_, config)| config).unwrap_or_default()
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
