//! The faults that are quick enough to look for before every run.

use anyup::glam::Vec3;

use super::{starts, track};
use crate::error::{Place, Warning};
use crate::{Scene, Scenery};

/// What will plainly spoil a run of `scene`: a walker that starts where no field reaches, and a
/// route that is off its deck. Nothing is played, so it takes a few milliseconds.
pub fn quick_warnings(scene: &Scene) -> Vec<Warning> {
    let world = Scenery::new(scene);
    let place = match scene.source.as_os_str().is_empty() {
        true => Place::default(),
        false => Place::file(&scene.source),
    };
    let mut weightless = scene.movers.iter().filter(|mover| starts::has_no_field(mover, &world));
    let start = weightless.next().map(|mover| {
        let others = match weightless.count() {
            0 => String::new(),
            count => format!(", and so do {count} more"),
        };
        place.in_object(&mover.name).warning(format!(
            "it starts where no gravity field reaches{others}; \
            a scene has the usual downward pull only while it has no field of its own"
        ))
    });
    let route = track::off_deck(scene, &world).map(|off| {
        let Vec3 { x, y, z } = off.position;
        place.warning(format!("the route {}, first at [{x:.1}, {y:.1}, {z:.1}]", off.words))
    });
    start.into_iter().chain(route).collect()
}
