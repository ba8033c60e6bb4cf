//! A walker's motor and pushes, through the world.

use anyup::motor::Stride;
use anyup::walker::{Mode, WalkerInput};
use anyup::world::Action;

use super::*;

#[test]
fn a_mode_of_the_games_own_is_driven_between_steps_and_reports_its_landing() {
    for mut yard in Yard::each() {
        let fox = yard.walker([0.0, 3.0, 0.0]);
        yard.world.with_walker(fox, |walker, _, _, _| walker.set_mode(Mode::Own(1))).unwrap();
        let (velocity, mut landings) = (yard.vector([2.0, -4.0, 0.0]), 0);
        for _ in 0..(1.0 / yard.dt).round() as u32 {
            yard.world.step(yard.dt);
            yard.world.with_motor(fox, |motor| motor.set_own_velocity(velocity)).unwrap();
            let weightless = Stride::default().with_gravity_scale(0.0);
            yard.world.with_motor(fox, |motor| motor.travel(weightless)).unwrap();
            let lands =
                |it: &&Event| matches!(it, Event::Walker { events, .. } if events.landed.is_some());
            landings += yard.world.events().iter().filter(lands).count();
        }
        assert_near(yard.place(fox), [2.0, 0.0, 0.0], 0.01);
        assert_eq!(landings, 1);
    }
}

#[test]
fn a_walker_on_a_head_names_its_bearer_is_carried_and_bounces_off() {
    for mut yard in Yard::each() {
        let (yak, fox) = (yard.walker([0.0; 3]), yard.walker([0.0, 2.5, 0.0]));
        yard.run(1.0);
        yard.world.control(yak, WalkerInput::default().with_forward(0.5)).unwrap();
        yard.run(1.0);
        let ground = yard.world.actor(fox).unwrap().walker().unwrap().ground().unwrap();
        assert_eq!(yard.world.handle(ground.body), Some(yak));
        assert_near(yard.place(fox) - yard.place(yak), [0.0, 1.8, 0.0], 0.01);
        yard.world.act(fox, Action::Bounce(yard.vector([0.0, 9.81, 0.0]))).unwrap();
        yard.run(1.0);
        assert_near(yard.place(fox) - yard.place(yak), [0.0, 1.8 + 4.905, 0.0], 0.02);
    }
}

#[test]
fn inspecting_a_motor_is_no_edit_and_keeps_a_pin() {
    for mut yard in Yard::each() {
        let (fox, pinned) = (yard.walker([0.0; 3]), yard.pose([0.0, 2.0, 0.0]));
        yard.world.attach(fox, slab(3.0).at(Vec3::NEG_Y)).unwrap();
        yard.world.pin(fox, pinned, Vec3::ZERO).unwrap();
        yard.world.step(yard.dt);
        yard.world.pin(fox, pinned, Vec3::ZERO).unwrap();
        yard.world.keep_edits(true);
        let down = yard.vector([0.0, -5.0, 0.0]);
        let gap = yard.world.inspect_motor(fox, |motor| motor.sweep(Vec3::ZERO, down)).unwrap();
        assert!((gap.unwrap().distance - 2.0).abs() < 0.02, "it sees past its own deck: {gap:?}");
        yard.world.inspect_motor(fox, |motor| motor.slide(down)).unwrap();
        assert_eq!(yard.world.pose(fox), Ok(pinned));
        yard.world.step(yard.dt);
        assert!(yard.world.edits().is_empty());
    }
}

#[test]
fn standing_along_zero_stands_against_gravity() {
    for mut yard in Yard::each() {
        let fox = yard.walker([0.0, 5.0, 0.0]);
        for (asked, up) in [([1.0, 0.0, 0.0], [1.0, 0.0, 0.0]), ([0.0; 3], [0.0, 1.0, 0.0])] {
            let asked = yard.vector(asked);
            yard.world.with_motor(fox, |motor| motor.stand_along(asked)).unwrap();
            let found = yard.world.inspect_motor(fox, |motor| motor.up()).unwrap();
            assert_near(yard.frame.local_vector(found), up, 1e-3);
        }
    }
}
