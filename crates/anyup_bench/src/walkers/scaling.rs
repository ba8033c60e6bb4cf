//! How the cost of a step holds up in a larger world, and on more threads.

use anyup::glam::{UVec3, Vec3};
use anyup::gravity::{FieldConfig, FieldForm};
use anyup::surface::Shape;
use anyup::walker::WalkerConfig;
use anyup::world::{Object, World};

use super::course::{Course, Start};
use super::in_world::{InWorld, VALID};
use super::{Troupe, time_steps};
use crate::row::Row;

const WALKERS_ON_A_PLANET: usize = 200;

pub(crate) fn in_a_larger_world() -> Vec<Row> {
    let course = Course::planet();
    let [large, small] = time_steps([&mut galaxy(&course, 50), &mut galaxy(&course, 5)]);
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
fn galaxy(course: &Course, planets: u32) -> InWorld {
    let (mut world, mut starts) = (World::default(), Vec::new());
    for planet in 0..planets {
        let center: Vec3 = UVec3::new(planet % 4, planet / 4 % 4, planet / 16).as_vec3() * 70.0;
        let ground = Object::ground(Shape::mesh(course.mesh().clone()))
            .with_gravity(FieldForm::Point)
            .with_gravity_config(FieldConfig::default().with_range(Some(30.0)));
        world.add_object(ground.at(center)).expect(VALID);
        let moved = |start: &Start| Start { feet: start.feet + center, ..*start };
        starts.extend(course.starts[..WALKERS_ON_A_PLANET].iter().map(moved));
    }
    fastrand::Rng::with_seed(3).shuffle(&mut starts);
    InWorld::in_level(world, &starts, WalkerConfig::default())
}
