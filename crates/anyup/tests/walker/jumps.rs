//! Jumps of every kind.

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::gravity::{FieldConfig, shapes};
use anyup::surface::Shape;
use anyup::walker::{Jump, WalkerConfig};

use crate::stage::*;

fn jumps(moments: &[Moment]) -> Vec<Jump> {
    moments.iter().filter_map(|now| now.events.jumped).collect()
}

#[test]
fn a_held_jump_is_one_jump_of_the_height_set_in_any_gravity() {
    for (strength, height) in [(GRAVITY, 1.2), (30.0, 3.0), (2.0, 0.3)] {
        for mut stage in every_way_and_rate() {
            stage.block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
            let field = FieldConfig::default().with_strength(strength);
            stage.field(shapes::Directional::default(), Pose::IDENTITY, field);
            let run = stage.play([0.0; 3], usual().with_jump_height(height)).hold(jump(), 3.0);
            assert_near!(most(&run, |now| now.feet.y), height, 0.005 * height);
            assert_eq!(jumps(&run), [Jump::Ground]);
            assert!(run[0].events.left_ground && !run[0].grounded);
            let landings: Vec<_> = run.iter().filter_map(|now| now.events.landed).collect();
            assert_eq!(landings.len(), 1);
            assert_near!(landings[0].speed, (2.0 * strength * height).sqrt(), 0.1);
        }
    }
}

#[test]
fn a_running_jump_on_a_small_planet_is_just_as_high() {
    for stage in every_way_and_rate() {
        let mut play = stage.with_planet(5.0).play([0.0, 5.0, 0.0], usual().with_speed(10.0));
        play.hold(forward(), 1.0);
        let flight = play.hold(forward().with_jump(true), 1.2);
        assert_near!(most(&flight, |now| now.feet.length() - 5.0), 1.2, 0.012);
        assert!(play.walker.is_grounded());
    }
}

#[test]
fn a_jump_up_a_hill_at_speed_still_leaves_it() {
    for stage in every_way() {
        let mut stage = stage.with_floor();
        stage.ramp(-1.0, 35.0, 30.0);
        let mut play = stage.play([0.0; 3], usual().with_speed(12.0));
        play.hold(forward(), 0.5);
        assert!(play.hold(forward().with_jump(true), 0.2).iter().all(|now| !now.grounded));
    }
}

#[test]
fn letting_go_early_makes_a_lower_jump() {
    for stage in every_way_and_rate() {
        let mut play = stage.with_floor().play([0.0; 3], usual());
        let let_go = play.after(jump(), 0.1);
        let top = most(&play.hold(idle(), 1.0), |now| now.feet.y);
        assert_near!(top, let_go.feet.y + 0.25 * (1.2 - let_go.feet.y), 5e-3);
    }
}

#[test]
fn can_jump_just_after_a_ledge_but_no_later() {
    for (wait, expected) in [(0.06, &[Jump::Ground][..]), (0.14, &[])] {
        for stage in every_way_and_rate() {
            let mut stage = stage.with_gravity();
            stage.block([-5.0, -1.0, -2.0], [5.0, 0.0, 5.0]);
            let mut play = stage.play([0.0; 3], usual());
            play.until(forward(), |now| !now.grounded);
            play.hold(forward(), wait - 0.02);
            assert_eq!(jumps(&play.hold(jump(), 0.5)), expected);
        }
    }
}

#[test]
fn a_press_just_before_landing_jumps_but_an_earlier_one_does_not() {
    let fall = (2.0 * 2.0 / GRAVITY).sqrt();
    for (early, expected) in [(0.06, &[Jump::Ground][..]), (0.2, &[])] {
        for stage in every_way_and_rate() {
            let mut play = stage.with_floor().play([0.0, 2.0, 0.0], usual());
            play.hold(idle(), fall - early);
            assert_eq!(jumps(&play.hold(jump(), 2.0)), expected);
        }
    }
}

#[test]
fn has_as_many_air_jumps_as_set_and_gets_them_back_on_landing() {
    for stage in every_way() {
        let mut play = stage.with_floor().play([0.0; 3], usual().with_air_jumps(2));
        for _ in 0..2 {
            let presses: Vec<Moment> = (0..4)
                .flat_map(|_| [play.hold(jump(), 0.5), vec![play.tick(idle())]].concat())
                .collect();
            assert_eq!(jumps(&presses), [Jump::Ground, Jump::Air, Jump::Air]);
            assert_near!(most(&presses, |now| now.feet.y), 3.6, 0.02);
            play.hold(idle(), 2.0);
        }
    }
}

#[test]
fn a_ceiling_ends_a_jump() {
    for stage in every_way_and_rate() {
        let mut stage = stage.with_floor();
        let roof = stage.block([-5.0, 2.3, -5.0], [5.0, 3.0, 5.0]);
        let flight = stage.play([0.0; 3], usual()).hold(jump(), 0.5);
        assert_near!(most(&flight, |now| now.feet.y), 0.5, 2e-3);
        assert_eq!(
            flight.iter().find_map(|now| now.events.hit_ceiling).map(|hit| hit.body),
            Some(roof)
        );
        assert!(flight.last().unwrap().grounded);
    }
}

#[test]
fn steers_in_the_air_by_the_share_set() {
    for share in [0.0, 0.25] {
        for stage in every_way_and_rate() {
            let config = usual().with_acceleration_seconds(0.2).with_air_control(share);
            let mut play = stage.with_gravity().play([0.0; 3], config);
            assert_near!(play.after(forward(), 0.4).velocity.z, -12.0 * share, 0.01);
            assert_near!(play.after(idle(), 0.4).velocity.z, -12.0 * share, 0.01);
        }
    }
}

#[test]
fn falls_no_faster_than_its_terminal_speed() {
    for stage in every_way() {
        let mut play = stage.with_gravity().play([0.0; 3], usual().with_terminal_speed(Some(8.0)));
        assert_near!(play.after(idle(), 3.0).velocity, Vec3::NEG_Y * 8.0, 1e-3);
    }
}

#[test]
fn slides_slowly_down_a_wall_that_it_presses_on_and_jumps_off_it() {
    for stage in every_way_and_rate() {
        let mut stage = stage.with_gravity();
        stage.add(Shape::cuboid(Vec3::new(9.0, 90.0, 1.0)), Pose::at(Vec3::NEG_Z * 1.5));
        let mut play = stage.play([0.0; 3], WalkerConfig::platformer());
        let sliding = play.after(forward(), 1.0);
        assert!(play.walker.is_wall_sliding());
        assert_near!(play.after(forward(), 1.0).feet - sliding.feet, Vec3::NEG_Y * 2.0, 0.01);
        assert!(play.after(idle(), 0.2).velocity.y < -3.5 && !play.walker.is_wall_sliding());
        let start = play.now();
        let flight = play.hold(jump(), 1.0);
        assert_eq!(jumps(&flight), [Jump::Wall]);
        assert_near!(flight[0].velocity.z, 6.0, 0.4);
        assert_near!(most(&flight, |now| now.feet.y) - start.feet.y, 1.8, 0.01);
    }
}

#[test]
fn jumps_onto_a_box_that_it_stands_against() {
    for stage in every_way_and_rate() {
        let mut stage = stage.with_floor();
        stage.block([-5.0, 0.0, -30.0], [5.0, 1.0, -0.5]);
        let mut play = stage.play([0.0; 3], usual());
        play.hold(forward(), 0.5);
        let flight = play.hold(forward().with_jump(true), 1.5);
        assert!(most(&flight, |now| now.feet.y) > 1.19);
        assert_near!(play.now().feet.y, 1.0, 1e-3);
    }
}
