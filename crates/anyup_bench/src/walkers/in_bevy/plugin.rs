//! anyup's walker as a Bevy entity. A whole update of the app is timed.

use bevy::prelude::*;
use bevy_anyup::prelude::*;

use super::app;
use crate::walkers::course::{Course, Sticks};
use crate::walkers::{Sighting, Troupe, in_world};

pub(super) struct Plugged {
    app: App,
    sticks: Sticks,
}

impl Plugged {
    pub(super) fn new(planet: &Course) -> Self {
        let mut app = app::headless();
        app.add_plugins(AnyupPlugin::default());
        app.world_mut().spawn((Ground::shape(planet.shape.clone()), GravityField::point()));
        for start in &planet.starts {
            let place =
                Transform::from_translation(start.feet).with_rotation(start.frame.rotation());
            app.world_mut().spawn((Walker(WalkerConfig::default().with_solid(false)), place));
        }
        app::start(&mut app);
        Self { app, sticks: Sticks::new(planet.starts.len()) }
    }
}

impl Troupe for Plugged {
    fn tick(&mut self) {
        let world = self.app.world_mut();
        for (mut controls, &stick) in
            world.query::<&mut WalkerControls>().iter_mut(world).zip(self.sticks.next())
        {
            **controls = in_world::input(stick);
        }
        self.app.update();
    }

    fn sightings(&mut self) -> Vec<Sighting> {
        let world = self.app.world_mut();
        world.query::<&WalkerState>().iter(world).map(|state| in_world::sighting(state)).collect()
    }
}
