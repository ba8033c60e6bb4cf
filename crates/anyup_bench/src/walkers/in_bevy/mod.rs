//! The rows that need Bevy: the Rust controllers, and the plugin.

mod app;
mod avian;
mod plugin;
mod rapier;
mod tnua;

use super::course::Course;
use super::in_world::InWorld;
use super::{Troupe, conduct, time_steps};
use crate::row::Row;
use tnua::{Sensor, Tnua};

pub(crate) fn beside_rust_controllers() -> Vec<Row> {
    let mut rows = compare(&Course::planet(), 10.0);
    rows.extend(Course::zdm2().iter().flat_map(|course| compare(course, 5.0)));
    rows
}

fn compare(course: &Course, at_least: f64) -> Vec<Row> {
    let mut ours = InWorld::new(course);
    let (mut rapier, mut avian) = (rapier::Rapier::new(course), avian::Avian::new(course));
    let [mut tnua, mut tnua_ray] =
        [Sensor::Shape, Sensor::Ray].map(|sensor| Tnua::new(course, sensor));
    let [step, theirs @ ..] =
        time_steps([&mut ours, &mut rapier, &mut avian, &mut tnua, &mut tnua_ray]);
    let work = format!("a walker's step on {} ({})", course.name, conduct(&mut ours));
    let peers: [(&str, &mut dyn Troupe); 4] = [
        ("Rapier", &mut rapier),
        ("Avian", &mut avian),
        ("bevy-tnua", &mut tnua),
        ("bevy-tnua with a ray for a sensor", &mut tnua_ray),
    ];
    let row = |((name, peer), theirs)| {
        Row::faster(&work, step, &format!("{name} ({})", conduct(peer)), theirs, at_least)
    };
    peers.into_iter().zip(theirs).map(row).collect()
}

pub(crate) fn through_bevy() -> Vec<Row> {
    let course = Course::planet();
    let [through, direct] =
        time_steps([&mut plugin::Plugged::new(&course), &mut InWorld::new(&course)]);
    vec![Row::costs("a walker's step through `bevy_anyup`", through, "in a `World`", direct, 1.5)]
}
