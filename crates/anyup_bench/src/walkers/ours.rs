//! anyup's walker, driven from a plain loop with no `World`.

use anyup::glam::Vec2;
use anyup::gravity::Fields;
use anyup::surface::Bodies;
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use anyup::{Context, Scratch};

use super::course::{DT, Start, Sticks};
use super::{Sighting, Troupe};

pub(super) struct Ours {
    pub(super) bodies: Bodies,
    pub(super) fields: Fields,
    pub(super) config: WalkerConfig,
    pub(super) sticks: Sticks,
    pub(super) walkers: Vec<Walker>,
    pub(super) scratch: Scratch,
}

impl Ours {
    pub(super) fn new(bodies: Bodies, fields: Fields, starts: &[Start]) -> Self {
        let (config, context) = (WalkerConfig::default(), Context::new(&bodies, &fields, DT));
        let start =
            |start: &Start| Walker::new(start.feet, start.frame.forward(), &config, &context);
        let walkers = starts.iter().map(start).collect();
        Self {
            bodies,
            fields,
            config,
            sticks: Sticks::new(starts.len()),
            walkers,
            scratch: Scratch::default(),
        }
    }
}

pub(super) fn input(stick: Vec2) -> WalkerInput {
    WalkerInput::default().with_right(stick.x).with_forward(stick.y)
}

pub(super) fn sighting(walker: &Walker) -> Sighting {
    Sighting { position: walker.position(), up: walker.up(), is_grounded: walker.is_grounded() }
}

impl Troupe for Ours {
    fn tick(&mut self) {
        let context = Context::new(&self.bodies, &self.fields, DT);
        for (walker, &stick) in self.walkers.iter_mut().zip(self.sticks.next()) {
            walker.step(&self.config, input(stick), &context, &mut self.scratch);
        }
    }

    fn sightings(&mut self) -> Vec<Sighting> {
        self.walkers.iter().map(sighting).collect()
    }
}
