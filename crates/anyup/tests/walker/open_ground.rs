//! A stride over open ground takes no sweep, and misses nothing for that.

use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::glam::Vec3;
use anyup::surface::Shape;

use crate::stage::*;

#[test]
fn a_pole_that_it_would_brush_between_two_ticks_turns_it_aside() {
    for (stage, phase) in every_way_and_rate().zip(0u8..) {
        let (mut stage, speed) = (stage.with_floor(), [3.0, 6.0, 12.5][usize::from(phase / 3 % 3)]);
        // It reaches a centimetre into the walker's way.
        let foot = Vec3::new(0.4, 0.0, -4.0 - 0.013 * f32::from(phase));
        stage.add(Shape::capsule(Capsule::new(foot, foot + Vec3::Y, 0.01)), Pose::IDENTITY);
        let mut play = stage.play([0.0; 3], usual().with_speed(speed));
        let past = play.until(forward(), |now| now.feet.z < -5.0);
        assert!(past.feet.x < -0.007, "at {speed} m/s it ends at {}", past.feet);
    }
}

#[test]
fn its_feet_follow_a_floor_that_rises_and_falls_by_a_hair() {
    for stage in every_way_and_rate() {
        let mut stage = stage.with_floor();
        stage.block([-2.0, -0.5, -4.0], [2.0, 0.003, -2.0]);
        let run = stage.play([0.0; 3], usual()).hold(forward(), 1.2);
        assert_grounded(&run);
        for Moment { feet, .. } in run {
            if (-3.9..-2.1).contains(&feet.z) {
                assert_near!(feet.y, 0.0035, 3e-4);
            } else if !(-4.1..-1.9).contains(&feet.z) {
                assert_near!(feet.y, 0.0005, 3e-4);
            }
        }
    }
}

#[test]
fn one_that_starts_under_a_roof_that_is_a_little_too_low_ducks() {
    for stage in every_way() {
        let mut stage = stage.with_floor();
        stage.block([-3.0, usual().height - 0.04, -3.0], [3.0, 3.0, 3.0]);
        let mut play = stage.play([0.0; 3], usual());
        assert_near!(play.after(forward(), 0.2).feet.y, 0.0, 1e-3);
        assert!(play.walker.is_crouching() && play.walker.is_grounded());
    }
}
