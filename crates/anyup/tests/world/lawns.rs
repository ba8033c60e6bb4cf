//! Grass among the other things of a world.

use anyup::frame::{Movement, Pose};
use anyup::glam::Vec3;
use anyup::grass::{Cut, GrassConfig, Lawn};
use anyup::surface::Shape;
use anyup::world::{Action, Event, Handle, Object};

use crate::{Yard, slab};

impl Yard {
    /// A lawn of 10 by 10 m, whose top is at height zero.
    fn meadow(&mut self) -> Handle {
        let grass = GrassConfig::default().with_max_slope(30.0);
        self.add(slab(10.0).with_grass(grass), [0.0, -0.5, 0.0])
    }

    fn lawn(&self, object: Handle) -> &Lawn {
        self.world.lawn(object).unwrap().unwrap()
    }

    fn height_at(&self, object: Handle, at: [f32; 3]) -> f32 {
        self.lawn(object).height_at(self.pose(at).position, 0.4)
    }
}

#[test]
fn grass_gives_way_to_a_floor_and_comes_back_with_its_cuts_when_that_is_gone() {
    for mut yard in Yard::each_empty() {
        let meadow = yard.meadow();
        assert!(yard.lawn(meadow).len().abs_diff(4000) < 40, "only its top is sown");
        yard.world.cut(Cut::sphere(yard.pose([1.0, 0.0, 0.0]).position, 0.6));
        let before = yard.world.snapshot();
        let floor = yard.add(slab(4.0), [0.0, -0.4, 0.0]);
        yard.run(0.1);
        assert_eq!(yard.height_at(meadow, [1.0, 0.0, 0.0]), 0.0);
        let with_floor = yard.world.snapshot();
        yard.world.remove(floor).unwrap();
        yard.run(0.1);
        assert!((0.07..0.09).contains(&yard.height_at(meadow, [1.0, 0.0, 0.0])));
        for (snapshot, height) in [(with_floor, 0.0), (before, 0.5)] {
            yard.world.restore(&snapshot).unwrap();
            assert!((yard.height_at(meadow, [-1.0, 0.0, 0.0]) - height).abs() < 1e-4);
        }
    }
}

#[test]
fn a_sliding_door_shields_the_grass_but_does_not_stop_it_growing() {
    for mut yard in Yard::each_empty() {
        let meadow = yard.meadow();
        let slide = Movement::default().with_shuttle(yard.vector([0.0, 0.0, 1.0]));
        let door = Object::ground(Shape::cuboid(Vec3::new(1.0, 3.0, 8.0))).with_movement(slide);
        yard.add(door, [1.0, 1.0, 0.0]);
        let mower = yard.walker([0.0; 3]);
        yard.world.act(mower, Action::Cut { radius: 3.0, degrees: 360.0 }).unwrap();
        let events = yard.run(yard.dt);
        assert!([1.0, 2.2].iter().all(|&x| yard.height_at(meadow, [x, 0.0, 0.0]) > 0.499));
        assert!(yard.height_at(meadow, [-2.2, 0.0, 0.0]) < 0.1);
        let harvests = events.iter().filter_map(|event| match *event {
            Event::Harvest { mover, harvest } if mover == mower => Some(harvest.blades),
            _ => None,
        });
        assert_eq!(Vec::from_iter(harvests), [yard.lawn(meadow).missing().blades]);
        assert_eq!(yard.world.clippings().len(), yard.lawn(meadow).missing().blades);
        yard.run(yard.dt);
        assert!(yard.world.clippings().is_empty());
    }
}

#[test]
fn a_rock_that_spins_with_its_planet_is_fixed_to_the_lawn() {
    for mut yard in Yard::each_empty() {
        let spin = Movement::default().with_spin(Vec3::new(20.0, 50.0, 0.0));
        let planet = Object::ground(Shape::sphere(5.0)).with_grass(GrassConfig::default());
        let planet = yard.add(planet.with_movement(spin), [0.0; 3]);
        let rock = Object::ground(Shape::sphere(1.0)).with_pose(Pose::at(Vec3::X * 5.0));
        let rock = yard.world.attach(planet, rock).unwrap();
        yard.run(1.0);
        let center = yard.world.pose(rock).unwrap().position;
        assert!(yard.lawn(planet).nearest(center, 0.99).is_none());
        assert!(yard.lawn(planet).nearest(center, 1.2).is_some());
    }
}

#[test]
fn another_density_keeps_the_cuts_and_another_stiffness_the_trails_too() {
    for mut yard in Yard::each_empty() {
        let meadow = yard.meadow();
        yard.walker([3.0, 0.0, 0.0]);
        yard.run(0.1);
        yard.world.cut(Cut::sphere(yard.pose([0.0; 3]).position, 1.0));
        yard.world.set(meadow, "grass_stiffness", 5.0).unwrap();
        assert!(yard.lawn(meadow).config().stiffness == 5.0);
        assert!(yard.lawn(meadow).bent_blades().count() > 100);
        yard.world.set(meadow, "grass_density", 100.0).unwrap();
        assert!(yard.height_at(meadow, [0.0; 3]) < 0.1 && yard.lawn(meadow).len() > 9900);
    }
}
