//! How the cost of a step holds up in a larger world, and on more threads.

use anyup::Context;
use anyup::crowd::{Crowd, Solid};
use anyup::frame::Pose;
use anyup::glam::{UVec3, Vec3};
use anyup::gravity::{Field, FieldConfig, Fields, shapes};
use anyup::surface::{Bodies, Body, Shape};

use super::course::{Course, DT, Start};
use super::in_world::InWorld;
use super::ours::Ours;
use super::{Sighting, Troupe, time_steps};
use crate::row::Row;

const WALKERS_ON_A_PLANET: usize = 200;

pub(crate) fn in_a_larger_world() -> Vec<Row> {
    let course = Course::planet();
    let [large, small] = time_steps([&mut Galaxy::new(&course, 50), &mut Galaxy::new(&course, 5)]);
    let work = "a solid walker's step among 10,000, on 50 planets with a field each";
    vec![Row::costs(work, large, "1,000 on 5 planets", small, 1.3)]
}

pub(crate) fn on_two_threads() -> Vec<Row> {
    let course = Course::planet();
    let [mut two, mut one] = [2, 1].map(|count| InWorld::new(&course).on_threads(count));
    let [on_two, on_one] = time_steps([&mut two, &mut one]);
    assert!(two.sightings() == one.sightings(), "two threads gave other bits than one");
    let work = "a step of 1,000 walkers on two threads, with the same bits";
    vec![Row::faster(work, on_two, "one thread", on_one, 1.8)]
}

/// Planets with a mesh and a bounded field each, and solid walkers listed in no helpful order.
struct Galaxy {
    ours: Ours,
    crowd: Crowd,
    solids: Vec<Solid>,
}

impl Galaxy {
    fn new(course: &Course, planets: u32) -> Self {
        let (mut bodies, mut fields, mut starts) =
            (Bodies::default(), Fields::default(), Vec::new());
        let mesh = course.mesh();
        for planet in 0..planets {
            let center: Vec3 = UVec3::new(planet % 4, planet / 4 % 4, planet / 16).as_vec3() * 70.0;
            bodies.add(Body::new(Shape::mesh(mesh.clone()), Pose::at(center)));
            fields.add(Field::new(
                shapes::Point,
                Pose::at(center),
                FieldConfig::default().with_range(Some(30.0)),
            ));
            let moved = |start: &Start| Start { feet: start.feet + center, ..*start };
            starts.extend(course.starts[..WALKERS_ON_A_PLANET].iter().map(moved));
        }
        fastrand::Rng::with_seed(3).shuffle(&mut starts);
        Self {
            ours: Ours::new(bodies, fields, &starts),
            crowd: Crowd::default(),
            solids: Vec::new(),
        }
    }
}

impl Troupe for Galaxy {
    fn tick(&mut self) {
        self.ours.tick();
        let Ours { bodies, fields, config, walkers, scratch, .. } = &mut self.ours;
        let context = Context::new(bodies, fields, DT);
        self.solids.clear();
        self.solids.extend(walkers.iter().filter_map(|walker| walker.solid(config)));
        self.crowd.part(&mut self.solids, &context, scratch);
        for (walker, solid) in walkers.iter_mut().zip(&self.solids) {
            walker.parted(config, solid, &context, scratch);
        }
    }

    fn sightings(&mut self) -> Vec<Sighting> {
        self.ours.sightings()
    }
}
