//! Bodies that close on a walker, or sweep it along.

use anyup::frame::{Movement, Pose};
use anyup::glam::Vec3;
use anyup::surface::Shape;

use crate::stage::*;

pub(crate) fn shuttle(by: Vec3, seconds: f32) -> Movement {
    Movement::default().with_shuttle(by).with_shuttle_seconds(seconds)
}

/// How near the two sides come, in metres, and how long they take to close, in seconds.
fn closings() -> impl Iterator<Item = (f32, f32)> {
    [0.3, 0.0, -0.5].into_iter().flat_map(|gap| [(gap, 1.0), (gap, 1.0 / 6.0)])
}

#[test]
fn a_block_that_closes_on_a_wall_leaves_it_between_them() {
    for (gap, seconds) in closings() {
        for (wall_moves, stage) in [false, true].into_iter().cycle().zip(slow_and_fast()) {
            println!("closing to {gap} m in {seconds} s");
            let mut stage = stage.with_floor();
            let wall = stage.block([-5.0, 0.0, -3.0], [5.0, 4.0, -2.0]);
            let block = stage.block([-5.0, 0.01, 1.0], [5.0, 4.0, 5.0]);
            stage.set_moving(block, None, shuttle(Vec3::Z * (gap - 3.0), seconds));
            if wall_moves {
                stage.set_moving(wall, None, shuttle(Vec3::Y * 0.05, seconds));
            }
            let mut play = stage.play([0.0; 3], usual());
            let run = play.hold(idle(), 2.0 * seconds);
            assert!(run.iter().any(|now| now.events.crushed));
            assert!(
                most(&run, |now| -now.feet.z) < if wall_moves { 2.01 - gap.min(0.0) } else { 2.0 }
            );
            assert_near!(play.now().feet, Vec3::NEG_Z * 1.6, 0.01);
            assert_eq!(play.walker.height(&play.config), 1.8);
        }
    }
}

#[test]
fn a_thin_lift_that_rises_into_a_roof_brings_it_down_again() {
    for (gap, seconds) in closings() {
        for stage in slow_and_fast() {
            println!("closing to {gap} m in {seconds} s");
            let mut stage = stage.with_gravity();
            let lift = stage.quad([
                [-9.0, 0.0, -9.0],
                [-9.0, 0.0, 9.0],
                [9.0, 0.0, 9.0],
                [9.0, 0.0, -9.0],
            ]);
            stage.block([-20.0, 4.0, -20.0], [20.0, 5.0, 20.0]);
            stage.set_moving(lift, None, shuttle(Vec3::Y * (4.0 - gap), seconds));
            let mut play = stage.play([0.0, 0.0, 3.0], usual());
            let run = play.hold(idle(), 2.0 * seconds);
            assert!(run.iter().any(|now| now.events.crushed) && most(&run, |now| now.feet.y) < 4.0);
            assert_near!(play.now().feet, Vec3::Z * 3.0, 0.01);
            assert!(play.walker.is_grounded() && !play.walker.is_crouching());
        }
    }
}

#[test]
fn a_press_that_comes_right_down_leaves_its_feet_on_the_floor() {
    for (gap, seconds) in closings() {
        for stage in slow_and_fast() {
            println!("closing to {gap} m in {seconds} s");
            let mut stage = stage.with_gravity();
            stage.quad([[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, -9.0]]);
            let press = stage.block([-5.0, 3.0, -5.0], [5.0, 3.2, 5.0]);
            stage.set_moving(press, None, shuttle(Vec3::Y * (gap - 3.0), seconds));
            let run = stage.play([1.0, 0.0, 0.0], usual()).hold(idle(), 2.0 * seconds);
            assert_near!(most(&run, |now| now.feet.distance(Vec3::X)), 0.0, 0.02);
        }
    }
}

#[test]
fn a_box_that_appears_round_it_does_not_put_it_through_a_wall() {
    for stage in every_way() {
        let mut play = stage.with_floor().play([0.0; 3], usual());
        play.stage.quad([
            [0.6, 0.0, -30.0],
            [0.6, 0.0, 30.0],
            [0.6, 30.0, 30.0],
            [0.6, 30.0, -30.0],
        ]);
        play.stage.block([-3.0, 0.0, -9.0], [0.5, 9.0, 9.0]);
        assert_near!(play.tick(idle()).feet, Vec3::NEG_X * 3.4, 5e-3);
    }
}

#[test]
fn a_spinning_bar_sweeps_it_outward_and_off_its_end_at_any_tick_rate() {
    for (hz, spin) in [(10.0, 360.0), (30.0, 720.0), (60.0, 1440.0), (144.0, 360.0), (30.0, 90.0)] {
        for stage in every_way() {
            let mut stage = stage.at(hz).with_floor();
            let bar = stage.add(Shape::cuboid(Vec3::new(12.0, 2.0, 0.2)), Pose::at(Vec3::Y));
            stage.set_moving(bar, None, Movement::default().with_spin(Vec3::Y * spin));
            let run = stage.play([2.5, 0.0, -4.0], usual()).hold(idle(), 720.0 / spin);
            assert!(most_change(&run, |a, b| a.feet.length() - b.feet.length()) < 0.01);
            assert_near!(run.last().unwrap().feet.length(), 6.4, 0.1);
        }
    }
}

#[test]
fn a_lift_that_goes_on_far_into_a_roof_holds_it_there_and_brings_it_down_again() {
    for (thickness, past, seconds) in [(0.02, 3.0, 2.0), (1.0, 30.0, 1.0), (8.0, 5.0, 1.0)] {
        for stage in slow_and_fast() {
            println!("a lift {thickness} m thick goes {past} m past the roof");
            let mut stage = stage.with_gravity();
            let lift = stage.block([-3.0, -thickness, -3.0], [3.0, 0.0, 3.0]);
            stage.block([-9.0, 4.0, -9.0], [9.0, 4.2, 9.0]);
            stage.set_moving(lift, None, shuttle(Vec3::Y * (4.0 + past), seconds));
            let mut play = stage.play([0.0; 3], usual());
            let up = play.hold(idle(), seconds);
            assert!(up.last().unwrap().events.crushed && most(&up, |now| now.feet.y) < 4.0);
            assert_near!(play.now().feet, Vec3::Y * 4.0, 0.11);
            assert_near!(play.after(idle(), seconds).feet, Vec3::ZERO, 0.03);
            assert!(play.walker.is_grounded() && !play.walker.is_crouching());
        }
    }
}

#[test]
fn jaws_that_pass_through_each_other_leave_it_between_them() {
    for stage in slow_and_fast() {
        let mut stage = stage.with_floor();
        for side in [-1.0, 1.0] {
            let x = 2.45 * side;
            let jaw = stage.block([x - 0.05, 0.01, -3.0], [x + 0.05, 3.0, 3.0]);
            stage.set_moving(jaw, None, shuttle(Vec3::X * (-9.0 * side), 0.5));
        }
        let mut play = stage.play([0.0; 3], usual());
        let run = play.hold(idle(), 1.0);
        assert!(most(&run, |now| now.feet.z.abs()) < 0.02 && play.now().feet.x.abs() < 2.0);
        assert_eq!(play.walker.height(&play.config), 1.8);
    }
}

#[test]
fn slips_out_from_under_the_edge_of_a_press_unless_a_wall_is_in_the_way() {
    for (seconds, is_walled) in [(2.0, false), (0.3, false), (1.0, true)] {
        for stage in slow_and_fast() {
            let mut stage = stage.with_floor();
            let press = stage.block([-5.0, 3.0, -5.0], [2.0, 4.0, 5.0]);
            stage.set_moving(press, None, shuttle(Vec3::Y * -6.0, seconds));
            if is_walled {
                stage.block([2.2, 0.0, -9.0], [2.22, 9.0, 9.0]);
            }
            let mut play = stage.play([1.75, 0.0, 0.0], usual());
            let run = play.hold(idle(), 2.0 * seconds);
            assert_eq!(run.iter().any(|now| now.events.crushed), is_walled);
            let (end, beside) = (play.now().feet, if is_walled { 1.75 } else { 2.4 });
            assert!(end.x > beside - 0.01 && end.distance(Vec3::X * 1.75) < 0.9, "{end}");
            assert!(!is_walled || most(&run, |now| now.feet.x) < 1.76);
        }
    }
}
