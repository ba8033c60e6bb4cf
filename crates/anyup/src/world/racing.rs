//! The race, and the drivers in it.

use super::actor::Role;
use super::batches::for_each_actor;
use super::stage::Contest;
use super::{Edit, Event, Handle, Id, Object, Result, Thing, World, WorldError};
use crate::config::Config;
use crate::frame::Pose;
use crate::race::{Driver, DriverConfig, Race, RaceConfig, RaceEvents, Standing};
use crate::racer::{Slipstreams, Wake};
use crate::surface::Body;
use crate::track::{Route, Track};

/// A world's race.
#[derive(Clone, Debug)]
pub(super) struct RaceEntity {
    pub(super) id: Id,
    pub(super) paused: bool,
    pub(super) contest: Contest,
}

impl RaceEntity {
    /// The race, if there is one and it is not paused.
    pub(super) fn running(race: &Option<Self>) -> Option<&Contest> {
        race.as_ref().filter(|race| !race.paused).map(|race| &race.contest)
    }
}

/// A racer's part in races.
#[derive(Clone, Debug, Default)]
pub(super) struct Entrant {
    /// Whether the game keeps it out of the race.
    pub(super) withdrawn: bool,
    pub(super) driving: Option<Driving>,
    /// Its index in the race.
    pub(super) index: Option<usize>,
    pub(super) events: RaceEvents,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Driving {
    pub(super) config: DriverConfig,
    pub(super) driver: Driver,
}

/// Working memory for finding who flies in whose wake.
#[derive(Debug, Default)]
pub(super) struct Slipstreaming {
    slipstreams: Slipstreams,
    wakes: Vec<Wake>,
}

impl World {
    /// Adds `object` with the deck of a `track` as its shape, and hangs each of the track's pads
    /// from it, in the same layers.
    pub fn add_track(&mut self, object: Object, track: &Track) -> Result<Handle> {
        let (mut bodies, layers) = (track.bodies(Pose::IDENTITY), object.layers);
        let deck = Object { shape: bodies.next().map(|body| body.shape), ..object };
        let pad = |it: Body| Object::ground(it.shape).with_terrain(it.terrain).with_layers(layers);
        // The pads are checked first, so that none is refused once the deck is there.
        let pads = bodies.map(|body| pad(body).prepare()).collect::<Result<Vec<_>>>()?;
        let deck = self.add_object(deck)?;
        pads.into_iter().try_for_each(|pad| self.attach(deck, pad.object).map(drop))?;
        Ok(deck)
    }

    /// Begins a race along `route`, with its countdown. Every racer enters it, in the order in
    /// which they were added, and so does each that is added later. A world has one race at a time.
    pub fn add_race(&mut self, route: &Route, rules: RaceConfig) -> Result<Handle> {
        self.add(Thing::Race { route: route.clone().into(), rules })
    }

    /// Has an AI with these settings drive a racer, or with `None` hands it back to the game.
    pub fn set_driver(&mut self, racer: Handle, driver: Option<DriverConfig>) -> Result<()> {
        self.edit(racer, |id| Edit::Driver(id, driver))
    }

    /// Takes a racer out of the race, or enters it again as a newcomer.
    pub fn set_racing(&mut self, racer: Handle, racing: bool) -> Result<()> {
        self.edit(racer, |id| Edit::Racing(id, racing))
    }

    /// Puts a racer back on the route in the next tick, as a player's reset button would.
    pub fn respawn(&mut self, racer: Handle) -> Result<()> {
        self.edit(racer, Edit::Respawn)
    }

    /// The race, if there is one.
    pub fn race(&self) -> Option<&Race> {
        self.race.as_ref().map(|race| &race.contest.race)
    }

    /// The route of that race.
    pub fn route(&self) -> Option<&Route> {
        self.race.as_ref().map(|race| &*race.contest.route)
    }

    /// How a racer is doing, if it is in the race.
    pub fn standing(&self, racer: Handle) -> Result<Option<Standing>> {
        let id = self.id(racer)?;
        Ok(self.race.as_ref().and_then(|race| race.contest.standing(id)))
    }

    /// Each racer in the race and its standing, from the leader down.
    pub fn standings(&self) -> impl Iterator<Item = (Handle, Standing)> {
        let all = self.race.iter().flat_map(|race| race.contest.standings());
        all.filter_map(|(id, standing)| Some((self.handle(id)?, standing)))
    }

    pub(super) fn begin_race(&mut self, route: Route, rules: RaceConfig) -> Result<()> {
        rules.validate()?;
        if self.race.is_some() {
            return Err(WorldError::SecondRace);
        }
        let contest = Contest::new(Race::new(rules), route.into());
        self.race = Some(RaceEntity { id: self.handles.next(), paused: false, contest });
        (0..self.actors.all.len()).for_each(|place| self.update_entry(place));
        Ok(())
    }

    pub(super) fn end_race(&mut self) {
        self.race = None;
        (0..self.actors.all.len()).for_each(|place| self.update_entry(place));
    }

    /// Enters the mover at `place` in the race or takes it out, as it should now be.
    pub(super) fn update_entry(&mut self, place: usize) {
        let (context, race) = (self.objects.context(self.clock.dt()), &mut self.race);
        self.actors.all[place].apart_from_own(context, |actor, context| {
            let Role::Racer(unit, entrant) = &mut actor.role else { return };
            entrant.index = race.as_mut().and_then(|RaceEntity { contest, .. }| {
                match entrant.withdrawn {
                    true => contest.leave(actor.id),
                    false => contest.enter(actor.id, &mut unit.running, &unit.config, context),
                }
                contest.index(actor.id)
            });
        });
    }

    pub(super) fn entrant_mut(&mut self, id: Id) -> Result<&mut Entrant> {
        match self.actors.get_mut(id).map(|actor| &mut actor.role) {
            Some(Role::Racer(_, entrant)) => Ok(entrant),
            _ => Err(self.handles.is_not(id, "a racer")),
        }
    }

    pub(super) fn apply_driver(&mut self, id: Id, config: Option<DriverConfig>) -> Result<()> {
        config.iter().try_for_each(Config::validate)?;
        let driving = &mut self.entrant_mut(id)?.driving;
        let driver = driving.map(|old| old.driver).unwrap_or_default();
        *driving = config.map(|config| Driving { config, driver });
        Ok(())
    }

    pub(super) fn steer_drivers(&mut self) {
        let Some(contest) = RaceEntity::running(&self.race) else { return };
        let context = self.objects.context(self.clock.dt());
        for_each_actor(&mut self.actors.all, &mut self.work.batches, |actor, _| {
            actor.apart_from_own(context, |actor, context| {
                if let Role::Racer(unit, entrant) = &mut actor.role
                    && let Some(Driving { config, driver }) = &mut entrant.driving
                    && let Some(sight) = contest.sight(actor.id).filter(|_| !actor.paused)
                {
                    let input =
                        driver.drive(config, sight, &unit.running.now, &unit.config, context);
                    unit.controls.steered = Some(input);
                }
            });
        });
    }

    pub(super) fn find_slipstreams(&mut self) {
        let Slipstreaming { slipstreams, wakes } = &mut self.work.slipstreaming;
        fn ship(actor: &mut super::Actor) -> Option<&mut super::actor::Unit<crate::racer::Racer>> {
            if let (Role::Racer(unit, _), false) = (&mut actor.role, actor.paused) {
                Some(unit)
            } else {
                None
            }
        }
        wakes.clear();
        wakes.extend(
            self.actors.all.iter_mut().filter_map(ship).map(|it| it.running.now.wake(&it.config)),
        );
        slipstreams.find(wakes);
        for (wake, unit) in wakes.iter().zip(self.actors.all.iter_mut().filter_map(ship)) {
            unit.running.now.set_slipstream(wake.shelter());
        }
    }

    pub(super) fn follow_race(&mut self) {
        let Some(RaceEntity { contest, paused, .. }) = &mut self.race else { return };
        let context = self.objects.context(self.clock.dt());
        for actor in &mut self.actors.all {
            actor.apart_from_own(context, |actor, context| {
                let Role::Racer(unit, entrant) = &mut actor.role else { return };
                entrant.events = match *paused || actor.paused {
                    true => RaceEvents::default(),
                    false => contest.follow(actor.id, &mut unit.running, &unit.config, context),
                };
                if entrant.events != RaceEvents::default() {
                    let event = |racer| Event::Race { racer, events: entrant.events };
                    self.events.extend(self.handles.recent(actor.id).map(event));
                }
            });
        }
        if !*paused {
            contest.race.end_tick(context.dt);
        }
    }
}
