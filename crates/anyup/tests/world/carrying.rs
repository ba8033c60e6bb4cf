//! Ground and triggers that hang from movers and from other objects.

use anyup::frame::Movement;
use anyup::glam::Vec3;
use anyup::racer::{RacerConfig, RacerInput};
use anyup::surface::Shape;
use anyup::walker::WalkerInput;
use anyup::world::Object;

use crate::{Yard, assert_near, slab};

#[test]
fn a_walker_rides_the_deck_of_a_ship_with_no_lag_whichever_is_older() {
    for (mut yard, rider_is_older) in Yard::each().zip([true, false].into_iter().cycle()) {
        let older = rider_is_older.then(|| yard.walker([0.0, 3.1, 90.0]));
        let config = RacerConfig::default().with_top_speed(40.0);
        let ship = yard.world.add_racer(yard.start([0.0, 1.0, 90.0]), config).unwrap();
        yard.world.attach(ship, slab(4.0).at(Vec3::Y * 1.5)).unwrap();
        let fox = older.unwrap_or_else(|| yard.walker([0.0, 3.0, 90.0]));
        yard.run(0.5);
        yard.world.control(ship, RacerInput::default().with_throttle(1.0)).unwrap();
        for _ in 0..(3.0 / yard.dt) as u32 {
            yard.world.step(yard.dt);
            assert_near(yard.place(fox) - yard.place(ship), [0.0, 2.0, 0.0], 0.02);
        }
        assert!(yard.place(ship).z < 40.0);
    }
}

#[test]
fn its_own_ground_never_pushes_a_mover() {
    for (mut laden, mut plain) in Yard::each().zip(Yard::each()) {
        let [fox, twin] = [&mut laden, &mut plain].map(|yard| {
            let fox = yard.walker([0.0; 3]);
            yard.world
                .control(fox, WalkerInput::default().with_forward(1.0).with_jump(true))
                .unwrap();
            fox
        });
        let shell =
            laden.world.attach(fox, Object::ground(Shape::sphere(0.6)).at(Vec3::Y)).unwrap();
        laden.world.attach(shell, slab(1.0).at(Vec3::NEG_Z * 0.6)).unwrap();
        _ = (laden.run(2.0), plain.run(2.0));
        assert_eq!(laden.place(fox), plain.place(twin));
        laden.world.remove(fox).unwrap();
        assert!(!laden.world.contains(shell) && laden.world.bodies().iter().len() == 1);
    }
}

#[test]
fn a_lift_on_a_turntable_moves_in_its_parents_axes() {
    for mut yard in Yard::each_empty() {
        let spin = Movement::default().with_spin(yard.vector([0.0, 90.0, 0.0]));
        let table = yard.add(Object::default().with_movement(spin), [0.0; 3]);
        let outward = Movement::default().with_shuttle(Vec3::X * 8.0);
        yard.world
            .attach(table, slab(4.0).at(Vec3::new(5.0, -0.5, 0.0)).with_movement(outward))
            .unwrap();
        let fox = yard.walker([5.0, 0.0, 0.0]);
        yard.run(1.0);
        assert_near(yard.place(fox), [0.0, 0.0, -7.0], 0.01);
    }
}
