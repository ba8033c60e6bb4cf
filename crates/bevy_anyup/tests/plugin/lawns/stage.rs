//! An app in which each update is one tick.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_anyup::prelude::*;

use crate::game::run_on_one_thread;

/// The lowest point of the planet.
pub(crate) const POLE: Vec3 = Vec3::new(0.0, -10.0, 0.0);
const TICK: Duration = Duration::from_micros(15_625);

/// Adds the plugin to `app`, and returns a planet that has `grass` on it.
pub(crate) fn planet(app: &mut App, grass: impl Bundle) -> Entity {
    if !app.is_plugin_added::<AnyupPlugin>() {
        app.add_plugins(AnyupPlugin::default());
    }
    app.insert_resource(Time::<Fixed>::from_duration(TICK))
        .insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
    run_on_one_thread(app);
    app.finish();
    app.cleanup();
    let planet = app.world_mut().spawn((Ground::sphere(10.0), GravityField::point(), grass)).id();
    run(app, 2);
    planet
}

pub(crate) fn run(app: &mut App, ticks: u32) {
    (0..ticks).for_each(|_| app.update());
}

pub(crate) fn lawn(app: &App, planet: Entity) -> &GrassState {
    app.world().get(planet).expect("the planet is sown")
}

pub(crate) fn walker(app: &mut App, feet: Vec3) -> Entity {
    app.world_mut().spawn((Walker::default(), Transform::from_translation(feet))).id()
}

pub(crate) fn cut(app: &mut App, cut: Cut) -> Harvest {
    let system = move |mut grass: GrassCutter| grass.cut(cut);
    bevy::ecs::system::RunSystemOnce::run_system_once(app.world_mut(), system).unwrap()
}
