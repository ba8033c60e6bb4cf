//! Standing up, heading and speed in gravity that turns.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use anyup::frame::{Frame, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::gravity::{Field, FieldConfig, FieldId, shapes};
use anyup::surface::{Shape, TriMesh};

use crate::stage::*;

#[test]
fn w1_crosses_a_pole_with_no_twitch() {
    for stage in every_way() {
        let mut play = stage.with_planet(10.0).play([0.1, -10.0, 0.0], usual().with_speed(1.0));
        let before = play.walker.course().forward();
        let toward = idle().with_toward(Vec3::new(-1.0, 0.0, 1.0));
        play.until(toward, |now| now.feet.z >= 0.1);
        assert!(degrees_between(before, play.walker.course().forward()) < 1.0);
    }
}

#[test]
fn w2_a_heading_is_carried_round_three_right_angles() {
    let mut frame = Frame::new(Vec3::Y, Vec3::X);
    for up in [Vec3::X, Vec3::Z, Vec3::Y] {
        frame = frame.stood_up(up);
        assert_near!(frame.forward().dot(up), 0.0, 1e-6);
        assert_near!(frame.forward().length(), 1.0, 1e-6);
    }
    assert_near!(frame.forward(), Vec3::Z, 1e-6);
}

#[test]
fn w3_turns_with_a_large_planet() {
    for stage in every_way() {
        let mut play = stage.with_planet(1000.0).play([0.0, 1000.0, 0.0], usual().with_speed(5.0));
        let run = play.hold(forward(), 60.0);
        assert_grounded(&run);
        assert_near!(degrees_between(play.now().up, Vec3::Y).to_radians(), 0.3, 1e-3);
    }
}

#[test]
fn w4_laps_a_small_planet_at_the_speed_of_its_feet() {
    for (radius, speed) in [(5.0, 10.0), (1.5, 6.0), (5.0, 60.0)] {
        for stage in every_way_and_rate() {
            let mut play =
                stage.with_planet(radius).play([0.0, radius, 0.0], usual().with_speed(speed));
            play.hold(forward(), 0.5);
            let run = play.hold(forward(), 3.0);
            assert_grounded(&run);
            let turned: f32 =
                run.windows(2).map(|two| degrees_between(two[0].feet, two[1].feet)).sum();
            let seconds = (run.len() - 1) as f32 / play.stage.hz;
            assert_near!(turned.to_radians() * radius / seconds, speed, 0.01 * speed);
            assert_near!(play.now().velocity.length(), speed, 1e-3);
            assert_near!(most(&run, |now| (now.feet.length() - radius).abs()), 0.0, 1e-3);
            assert_near!(most(&run, |now| degrees_between(now.up, now.feet)), 0.0, 0.01);
        }
    }
}

#[test]
fn follows_a_great_circle_over_any_pole_of_a_ball_or_a_mesh() {
    for shape in [Shape::sphere(10.0), Shape::mesh(TriMesh::icosphere(10.0, 2)), bumpy_planet(4)] {
        for mut stage in every_way() {
            stage.add(shape.clone(), Pose::new(Vec3::ZERO, Quat::from_rotation_z(0.3)));
            stage.field(shapes::Point, Pose::IDENTITY, FieldConfig::default());
            let mut play = stage.play([0.0, 22.0, 0.0], usual());
            play.until(idle(), |now| now.grounded);
            let lap = play.hold(forward(), 25.0);
            assert_grounded(&lap);
            assert_near!(most(&lap, |now| now.feet.x.abs()), 0.0, 0.02);
            assert!(most_change(&lap, |a, b| degrees_between(a.facing, b.facing)) < 0.7);
        }
    }
}

#[test]
fn turns_by_the_same_law_at_any_tick_rate_and_moves_at_once() {
    for rate in [2.0, 12.0] {
        for stage in every_way_and_rate() {
            let mut play = stage.with_floor().play([0.0; 3], usual().with_turn_rate(rate));
            let end = play.after(idle().with_right(1.0), 0.2);
            assert_near!(degrees_between(end.facing, Vec3::X), 90.0 * (-rate * 0.2f32).exp(), 0.01);
            assert_near!(end.velocity, Vec3::X * 6.0, 1e-3);
        }
    }
}

#[test]
fn runs_clockwise_in_a_ring_in_any_plane() {
    let normal = Vec3::new(0.6, 0.0, 0.8);
    for stage in every_way() {
        let config = usual().with_ring(Some(normal)).with_speed(5.0);
        let mut play = stage.with_planet(5.0).play([0.0, 5.0, 0.0], config);
        let input = forward().with_right(1.0);
        let run = play.hold(input, 0.06 + FRAC_PI_2);
        assert_near!(play.now().feet, Vec3::Y.cross(normal) * 5.0, 0.05);
        assert_near!(play.now().facing, Vec3::NEG_Y, 0.02);
        let run = [run, play.hold(input.with_jump(true), TAU)].concat();
        assert_near!(most(&run, |now| now.feet.dot(normal).abs()), 0.0, 1e-4);
    }
}

#[test]
fn a_ring_off_the_centre_keeps_the_feet_in_it_and_the_body_upright() {
    for stage in every_way() {
        let config = usual().with_ring(Some(Vec3::Z));
        let run =
            stage.with_planet(5.0).play([0.0, 4.0, 3.0], config).hold(idle().with_right(-1.0), 6.0);
        assert_grounded(&run);
        assert_near!(most(&run, |now| (now.feet.z - 3.0).abs()), 0.0, 2e-3);
        assert_near!(most(&run, |now| degrees_between(now.up, now.feet)), 0.0, 0.1);
        assert!(most(&run, |now| -now.feet.y) > 3.99);
    }
}

#[test]
fn w7_falls_along_a_turned_field() {
    for mut stage in every_way_and_rate() {
        let turned = Pose::new(Vec3::ZERO, Quat::from_rotation_z(FRAC_PI_2));
        stage.field(shapes::Directional::default(), turned, FieldConfig::default());
        let end = stage.play([0.0; 3], usual()).after(idle(), 1.0);
        assert_near!(end.feet, Vec3::X * 0.5 * GRAVITY, 1e-3);
        assert_near!(end.velocity, Vec3::X * GRAVITY, 1e-3);
        assert_near!(end.up, Vec3::NEG_X, 1e-5);
    }
}

#[test]
fn w11_rolls_over_in_a_flip_and_keeps_its_heading() {
    for start in [0.0, 3.0] {
        for stage in every_way_and_rate() {
            let mut stage = stage.with_floor();
            stage.block([-9.0, 8.0, -9.0], [9.0, 9.0, 9.0]);
            let mut play = stage.play([0.0, start, 0.0], usual());
            let before = play.hold(idle(), 0.1);
            let flipped = play.stage.pose.pose(Pose::new(Vec3::ZERO, Quat::from_rotation_x(PI)));
            let field = Field::new(shapes::Directional::default(), flipped, FieldConfig::default());
            play.stage.fields.insert(FieldId(0), field);
            let fall = [before, play.hold(idle(), 2.5)].concat();
            let fastest = most_change(&fall, |a, b| degrees_between(a.up, b.up)) * play.stage.hz;
            assert_near!(fastest, play.config.roll_speed, 5.0);
            assert_near!(most(&fall, |now| degrees_between(now.facing, Vec3::NEG_Z)), 0.0, 0.1);
            assert_near!(play.now().up, Vec3::NEG_Y, 1e-5);
            assert_near!(play.now().feet, Vec3::Y * 8.0, 0.01);
        }
    }
}

#[test]
fn jumps_to_another_planet_and_lands_on_its_feet() {
    for stage in every_way_and_rate() {
        let mut stage = stage.with_planet(5.0);
        let other = Vec3::new(1.0, 15.0, 0.0);
        let (body, field) = stage.planet(other, 5.0);
        let mut play = stage.play([0.0, 5.0, 0.0], usual().with_jump_height(3.0));
        let flight = play.hold(jump(), 3.0);
        let landing = flight.iter().find(|now| now.events.landed.is_some()).unwrap();
        assert_eq!(landing.events.landed.unwrap().body, body);
        assert_near!(degrees_between(landing.up, landing.feet - other), 0.0, 0.01);
        assert_eq!(flight.iter().filter(|now| now.events.changed_field).count(), 1);
        assert_eq!(play.walker.field(), Some(field));
        let fastest = most_change(&flight, |a, b| degrees_between(a.up, b.up)) * play.stage.hz;
        assert!(fastest < 1.05 * play.config.roll_speed, "{fastest}");
    }
}

#[test]
fn goes_round_the_edges_of_a_cube_without_leaving_it() {
    let cube = Shape::cuboid(Vec3::splat(10.0));
    for (smoothing, speed) in [(0.0, 6.0), (0.0, 20.0), (2.0, 6.0), (2.0, 20.0)] {
        let field = shapes::Surface::with_smoothing(cube.clone(), smoothing);
        for mut stage in every_way_and_rate() {
            stage.add(cube.clone(), Pose::IDENTITY);
            stage.field(field.clone(), Pose::IDENTITY, FieldConfig::default());
            let mut play = stage.play([1.0, 5.0, 0.0], usual().with_speed(speed));
            let lap = play.hold(forward(), 45.0 / speed);
            assert_grounded(&lap);
            assert!(most(&lap, |now| -now.feet.y) > 4.99 && most(&lap, |now| now.feet.z) > 4.99);
            if smoothing == 0.0 {
                let off_the_skin = |now: &Moment| (now.feet.abs().max_element() - 5.0).abs();
                assert_near!(most(&lap, off_the_skin), 0.0, 2e-3);
                let fastest = most_change(&lap, |a, b| a.feet.distance(b.feet)) * play.stage.hz;
                assert!(fastest < 1.02 * speed, "{fastest}");
            }
        }
    }
}

#[test]
fn runs_round_the_inside_of_a_hollow_world() {
    let hollow = Shape::mesh(TriMesh::icosphere(8.0, 4));
    for mut stage in every_way() {
        stage.add(hollow.clone(), Pose::IDENTITY);
        stage.field(shapes::Point, Pose::IDENTITY, FieldConfig::default().with_inverted(true));
        let mut play = stage.play([0.0, -7.9, 0.0], usual());
        play.hold(idle(), 0.5);
        let half = play.hold(forward(), 0.06 + PI * 8.0 / 6.0);
        assert_grounded(&half);
        assert_near!(play.now().feet, Vec3::Y * 8.0, 0.15);
    }
}

#[test]
fn keeps_its_up_and_its_speed_where_there_is_no_gravity() {
    for stage in every_way() {
        let mut play = stage.with_floor().play([0.0; 3], usual());
        let rising = play.tick(jump());
        play.stage.fields.remove(FieldId(0));
        assert!(play.tick(jump()).events.changed_field);
        let end = play.after(jump(), 2.0);
        assert_near!(end.up, Vec3::Y, 1e-6);
        assert_near!(end.velocity, rising.velocity, 0.1);
    }
}
