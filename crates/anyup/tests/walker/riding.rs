//! Lifts, turntables, moving planets and moving walls.

use anyup::frame::{Movement, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::surface::Shape;

use crate::stage::*;

fn shuttle(by: Vec3, seconds: f32) -> Movement {
    Movement::default().with_shuttle(by).with_shuttle_seconds(seconds)
}

fn on_platform(stage: Stage, movement: Movement, feet: [f32; 3]) -> Play {
    let mut stage = stage.with_gravity();
    let platform = stage.block([-15.0, -0.2, -15.0], [15.0, 0.0, 15.0]);
    stage.set_moving(platform, None, movement);
    stage.play(feet, usual())
}

#[test]
fn w8_rides_a_turntable_with_no_drift() {
    for stage in every_way_and_rate() {
        let spin = Movement::default().with_spin(Vec3::Y * 1f32.to_degrees());
        let mut play = on_platform(stage, spin, [10.0, 0.0, 0.0]);
        assert_grounded(&play.hold(idle(), 10.0));
        let (end, turn) = (play.now(), Quat::from_rotation_y(10.0));
        assert_near!(end.feet, turn * Vec3::X * 10.0, 3e-3);
        assert_near!(end.facing, turn * Vec3::NEG_Z, 1e-3);
        assert_near!(end.velocity, turn * Vec3::NEG_Z * 10.0, 0.01);
    }
}

#[test]
fn rides_a_fast_lift_up_and_down() {
    for stage in every_way_and_rate() {
        let mut play = on_platform(stage, shuttle(Vec3::Y * 40.0, 1.0), [0.0; 3]);
        assert_grounded(&play.hold(idle(), 3.5));
        assert_near!(play.now().feet, Vec3::Y * 20.0, 2e-3);
        let ground = play.walker.ground().unwrap();
        assert_near!(play.stage.pose.local_vector(ground.velocity), Vec3::NEG_Y * 40.0, 0.01);
    }
}

#[test]
fn keeps_a_platforms_velocity_in_a_jump_and_lands_where_it_stood() {
    for velocity in [Vec3::X * 30.0, Vec3::new(3.0, 20.0, 0.0), Vec3::NEG_Y * 8.0] {
        for stage in every_way_and_rate() {
            let mut play = on_platform(stage, shuttle(velocity * 4.0, 4.0), [0.0; 3]);
            play.hold(idle(), 0.5);
            let flight = play.hold(jump(), 1.5);
            assert_near!(flight[5].velocity.x, velocity.x, 0.01);
            assert_near!(flight.iter().find_map(|now| now.events.landed).unwrap().speed, 4.85, 0.1);
            assert_near!(play.now().feet, velocity * 2.0, 0.01);
        }
    }
}

#[test]
fn rides_a_planet_that_spins_and_orbits() {
    let movement = Movement::default()
        .with_spin(Vec3::new(20.0, 30.0, 0.0))
        .with_orbit(Vec3::Y * 40.0)
        .with_orbit_center(Vec3::X * 50.0);
    for mut stage in every_way_and_rate() {
        let (body, field) = stage.planet(Vec3::ZERO, 8.0);
        stage.set_moving(body, Some(field), movement);
        let mut play = stage.play([0.0, 8.0, 0.0], usual());
        assert_grounded(&play.hold(idle(), 20.0));
        let planet = movement.pose_at(Pose::IDENTITY, 20.0);
        assert_near!(planet.local_point(play.now().feet), Vec3::Y * 8.0, 0.01);
        assert_near!(planet.local_vector(play.now().facing), Vec3::NEG_Z, 2e-3);
    }
}

#[test]
fn a_moving_wall_pushes_it_along_at_any_speed() {
    for speed in [2.0, 60.0] {
        for stage in every_way_and_rate() {
            let mut stage = stage.with_floor();
            let wall = stage.block([-1.05, 0.0, -5.0], [-1.0, 3.0, 5.0]);
            stage.set_moving(wall, None, shuttle(Vec3::X * speed * 2.0, 2.0));
            let mut play = stage.play([0.0; 3], usual());
            assert_grounded(&play.hold(idle(), 1.0));
            assert_near!(play.now().feet, Vec3::X * (speed - 0.6), 5e-3);
            assert_near!(play.now().velocity, Vec3::X * speed, 0.05);
        }
    }
}

#[test]
fn a_rising_lift_catches_it_in_a_fall() {
    for stage in every_way_and_rate() {
        let mut play = on_platform(stage, shuttle(Vec3::Y * 120.0, 4.0), [0.0, 10.0, 0.0]);
        let run = play.hold(idle(), 1.0);
        let closing = (30.0f32.powi(2) + 2.0 * GRAVITY * 10.0).sqrt();
        assert_near!(run.iter().find_map(|now| now.events.landed).unwrap().speed, closing, 0.4);
        assert!(play.walker.is_grounded());
        assert_near!(play.now().feet, Vec3::Y * 30.0, 2e-3);
    }
}

#[test]
fn a_still_wall_scrapes_it_off_a_platform() {
    for stage in every_way_and_rate() {
        let mut play = on_platform(stage, shuttle(Vec3::X * 40.0, 1.0), [0.0; 3]);
        play.stage.quad([[2.0, 0.1, -5.0], [2.0, 0.1, 5.0], [2.0, 4.0, 5.0], [2.0, 4.0, -5.0]]);
        let end = play.after(idle(), 0.3);
        assert_near!(end.feet, Vec3::X * 1.6, 2e-3);
        assert_near!(end.velocity, Vec3::ZERO, 0.05);
    }
}

#[test]
fn a_press_makes_it_duck_then_crushes_it_but_never_through_the_floor() {
    for stage in every_way() {
        let mut stage = stage.with_gravity();
        stage.quad([[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, -9.0]]);
        let press = stage.add(Shape::cuboid(Vec3::new(9.0, 1.0, 9.0)), Pose::at(Vec3::Y * 2.5));
        stage.set_moving(press, None, shuttle(Vec3::NEG_Y * 1.4, 1.4));
        let mut play = stage.play([0.0; 3], usual());
        assert!(!play.hold(idle(), 0.9).iter().any(|now| now.events.crushed));
        assert!(play.walker.is_crouching());
        let squeeze = play.hold(idle(), 1.9);
        assert!(squeeze.iter().any(|now| now.events.crushed));
        assert_near!(most(&squeeze, |now| now.feet.length()), 0.0, 0.01);
    }
}

#[test]
fn falls_when_its_ground_is_taken_away() {
    let mut play = on_platform(Stage::new(Pose::IDENTITY), shuttle(Vec3::X * 8.0, 4.0), [0.0; 3]);
    play.hold(idle(), 0.5);
    play.stage = Stage::new(Pose::IDENTITY).with_gravity();
    assert!(play.tick(idle()).events.left_ground);
    assert_near!(play.after(idle(), 1.0).velocity, Vec3::new(2.0, -GRAVITY, 0.0), 0.01);
}
