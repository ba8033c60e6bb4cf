//! Several bodies that go on past a crushed walker, and bodies that leave by another way.

use anyup::glam::Vec3;

use crate::squeezes::shuttle;
use crate::stage::*;

/// Adds a press 10 m wide whose underside goes down from 3 m by `stroke` in `seconds`, and back.
fn add_press(stage: &mut Stage, stroke: f32, seconds: f32) {
    let press = stage.block([-5.0, 3.0, -5.0], [5.0, 3.1, 5.0]);
    stage.set_moving(press, None, shuttle(Vec3::NEG_Y * stroke, seconds));
}

#[test]
fn it_stays_under_every_press_until_the_last_has_come_back() {
    // The presses are under the floor from a third of their period to two thirds of it.
    for periods in [&[3.0, 3.6][..], &[3.6, 3.0], &[3.2, 3.6, 3.0, 3.4]] {
        for stage in slow_and_fast() {
            let mut stage = stage.with_floor();
            periods.iter().for_each(|period| add_press(&mut stage, 4.5, 0.5 * period));
            let mut play = stage.play([1.0, 0.0, 0.0], usual());
            play.hold(idle(), 1.3);
            assert!(play.hold(forward(), 1.0).iter().all(|now| now.events.crushed));
            let run = play.hold(idle(), 0.9);
            assert_near!(most(&run, |now| now.feet.distance(Vec3::X)), 0.0, 0.02);
            assert!(!run.last().unwrap().events.crushed);
        }
    }
}

#[test]
fn a_press_and_a_piston_that_crush_it_into_a_corner_both_leave_it_there() {
    for (press_seconds, piston_seconds) in [(1.5, 1.8), (1.8, 1.5)] {
        for stage in slow_and_fast() {
            let mut stage = stage.with_floor();
            stage.block([1.0, -9.0, -9.0], [1.1, 9.0, 9.0]);
            add_press(&mut stage, 4.5, press_seconds);
            let piston = stage.block([-2.1, -0.5, -5.0], [-2.0, 3.0, 5.0]);
            stage.set_moving(piston, None, shuttle(Vec3::X * 4.5, piston_seconds));
            let mut play = stage.play([0.0; 3], usual());
            let run = play.hold(idle(), 3.3);
            assert!(most(&run, |now| now.feet.y) < 0.5 && most(&run, |now| now.feet.x) < 1.0);
            assert_near!(play.now().feet, Vec3::X * 0.6, 0.02);
            assert_eq!(play.walker.height(&play.config), 1.8);
        }
    }
}

#[test]
fn a_press_that_leaves_sideways_frees_it_when_its_edge_goes_by() {
    for stage in slow_and_fast() {
        let mut stage = stage.with_floor();
        // It meets the floor after 0.5 s, and its edge passes the walker after 1.5 s.
        let press = stage.block([-6.0, 3.0, -5.0], [5.0, 3.1, 5.0]);
        stage.set_moving(press, None, shuttle(Vec3::new(4.0, -6.0, 0.0) * 9.0, 9.0));
        let mut play = stage.play([0.0; 3], usual());
        play.hold(idle(), 0.6);
        assert!(play.hold(idle(), 0.85).iter().all(|now| now.events.crushed));
        assert_near!(play.after(idle(), 0.2).feet, Vec3::ZERO, 0.02);
        assert_eq!(play.walker.height(&play.config), 1.8);
    }
}

#[test]
fn a_floor_that_is_taken_from_under_it_lets_it_out_below_the_press_with_no_fling() {
    for stage in slow_and_fast() {
        let mut stage = stage.with_gravity();
        let floor = stage.block([-9.0, -0.1, -9.0], [9.0, 0.0, 9.0]);
        add_press(&mut stage, 6.0, 6.0);
        let mut play = stage.play([0.0; 3], usual());
        play.hold(idle(), 5.0);
        play.stage.bodies.remove(floor);
        let free = play.until(idle(), |now| !now.events.crushed);
        // The press is 2 m down by now, and sinks at 1 m/s.
        assert!(free.feet.y < -2.0 && free.velocity.length() < 8.0, "{free:?}");
    }
}

#[test]
fn under_more_presses_than_it_can_count_it_stays_flat_until_it_is_teleported() {
    for stage in slow_and_fast() {
        let mut stage = stage.with_floor();
        (0..6).for_each(|nth| add_press(&mut stage, 4.5, 1.5 + 0.05 * nth as f32));
        let mut play = stage.play([0.0; 3], usual());
        let run = play.hold(idle(), 3.4);
        assert_near!(most(&run, |now| now.feet.length()), 0.0, 0.02);
        assert!(run.last().unwrap().events.crushed);
        let (beside, context) = (play.stage.pose.point(Vec3::X * 9.0), play.stage.context());
        play.walker.teleport(beside, Vec3::X, &play.config, &context);
        assert!(!play.tick(idle()).events.crushed);
    }
}
