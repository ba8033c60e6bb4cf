//! A racer's part in a tick.

use anyup::camera::ChaseCamera;
use anyup::race::{Driver, Race, RaceEvents};
use anyup::racer::{Racer, RacerEvents, RacerInput};
use anyup::track::Route;
use anyup::{Context, Scratch};
use serde::{Deserialize, Serialize};

use super::Tick;
use crate::scene::{Action, Mover, RacerSetup};

#[derive(Clone, Debug)]
pub(super) struct Racing {
    pub(super) setup: RacerSetup,
    pub(super) state: RacingState,
    /// As it was just before its last step.
    pub(super) before: Racer,
    pub(super) input: RacerInput,
    pub(super) events: RacerEvents,
    pub(super) race_events: RaceEvents,
    /// Its index in the race, if there is one.
    pub(super) entry: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct RacingState {
    pub(super) racer: Racer,
    driver: Driver,
    pub(super) camera: ChaseCamera,
}

impl Racing {
    pub(super) fn new(
        mover: &Mover,
        setup: &RacerSetup,
        race: Option<(&mut Race, &Route)>,
        context: &Context,
    ) -> Self {
        let mut racer = setup.start(mover.position, mover.facing, context);
        let entry = race.map(|(race, route)| race.enter(route, &mut racer, &setup.config, context));
        let camera = ChaseCamera::new(&setup.camera, racer.pose(), racer.velocity());
        Self {
            setup: setup.clone(),
            state: RacingState { racer, driver: Driver::default(), camera },
            before: racer,
            input: RacerInput::default(),
            events: RacerEvents::default(),
            race_events: RaceEvents::default(),
            entry,
        }
    }

    /// What its script or its driver asks for.
    pub(super) fn decide(&mut self, tick: &Tick) -> RacerInput {
        let RacingState { racer, driver, .. } = &mut self.state;
        match (&self.setup.driver, tick.race.zip(self.entry)) {
            (Some(skill), Some(((race, route), entry))) => driver.drive(
                skill,
                race.sight(entry, route),
                racer,
                &self.setup.config,
                &tick.context,
            ),
            _ => self.setup.script.controls(tick.number, tick.hz),
        }
    }

    pub(super) fn step(
        &mut self,
        input: RacerInput,
        actions: &[Action],
        tick: &Tick,
        scratch: &mut Scratch,
    ) {
        let (racer, config) = (&mut self.state.racer, &self.setup.config);
        actions.iter().for_each(|action| action.on_racer(racer, config, &tick.context));
        (self.before, self.input) = (*racer, input);
        let allowed =
            tick.race.zip(self.entry).map_or(input, |((race, _), entry)| race.allow(entry, input));
        self.events = racer.step(config, allowed, &tick.context, scratch);
    }

    pub(super) fn report(&mut self, race: &mut Race, route: &Route, context: &Context) {
        if let Some(entry) = self.entry {
            self.race_events =
                race.follow(entry, route, &mut self.state.racer, &self.setup.config, context);
        }
    }

    pub(super) fn film(&mut self, context: &Context) {
        let RacingState { racer, camera, .. } = &mut self.state;
        camera.step(&self.setup.camera, racer.pose(), racer.hull(), racer.velocity(), context);
    }
}
