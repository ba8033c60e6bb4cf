//! Slow, small, far and cramped.

use anyup::frame::{Movement, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::gravity::{FieldConfig, shapes};
use anyup::surface::Shape;

use crate::stage::*;

#[test]
fn steps_onto_a_kerb_that_it_meets_slowly_at_a_slant() {
    for (speed, degrees) in [(0.5, 7.0f32), (1.5, 3.0), (0.2, 20.0), (6.0, 1.0)] {
        for (height, end) in [(0.18, 0.18), (0.38, 0.38), (0.45, 0.0)] {
            for stage in slow_and_fast().step_by(2) {
                println!("a kerb of {height} at {speed} m/s and {degrees}°");
                let mut stage = stage.with_floor();
                stage.block([-90.0, 0.0, -9.0], [90.0, height, -0.42]);
                let (sin, cos) = degrees.to_radians().sin_cos();
                let input = idle().with_toward(Vec3::new(cos, 0.0, -sin));
                let run = stage
                    .play([0.0; 3], usual().with_speed(speed))
                    .hold(input, 0.5 / (speed * sin));
                assert_grounded(&run);
                assert_near!(run.last().unwrap().feet.y, end, 2e-3);
            }
        }
    }
}

#[test]
fn creeps_straight_far_from_the_origin() {
    let way = Vec3::new(0.342, 0.0, -0.9397);
    for hz in [60.0, 240.0] {
        for turn in every_way().map(|stage| stage.pose.rotation) {
            let far = Pose::new(Vec3::new(9000.0, -300.0, 2100.0), turn);
            let mut play =
                Stage::new(far).at(hz).with_floor().play([0.0; 3], usual().with_speed(0.3));
            assert_near!(
                play.after(idle().with_toward(way), 4.0).feet,
                way * 0.3 * (4.0 - 0.018),
                0.01
            );
        }
    }
}

#[test]
fn a_mouse_takes_steps_of_its_own_size_and_never_one_over_its_head() {
    let sized = usual().with_size(0.02, 0.09);
    let by_hand = usual().with_radius(0.02).with_height(0.09);
    for (config, step, end) in [(sized, 0.019, 0.019), (sized, 0.025, 0.0), (by_hand, 0.39, 0.0)] {
        for stage in slow_and_fast() {
            let mut stage = stage.with_floor();
            stage.block([-2.0, 0.0, -5.0], [2.0, step, -0.2]);
            assert_near!(
                stage.play([0.0; 3], config.with_speed(1.0)).after(forward(), 1.0).feet.y,
                end,
                1e-3
            );
        }
    }
}

#[test]
fn a_jump_on_a_planet_that_orbits_and_spins_comes_down_on_its_spot() {
    let orbit =
        Movement::default().with_orbit(Vec3::Z * 20.0).with_orbit_center(Vec3::NEG_Y * 60.0);
    for movement in [orbit, orbit.with_spin(Vec3::new(30.0, 10.0, 0.0))] {
        for is_cube in [false, true] {
            for mut stage in slow_and_fast() {
                let shape =
                    if is_cube { Shape::cuboid(Vec3::splat(16.0)) } else { Shape::sphere(8.0) };
                let body = stage.add(shape.clone(), Pose::IDENTITY);
                let field = stage.field(
                    shapes::Surface::new(shape),
                    Pose::IDENTITY,
                    FieldConfig::default(),
                );
                stage.set_moving(body, Some(field), movement);
                let mut play = stage.play([0.0, 8.0, 0.0], usual());
                play.hold(idle(), 1.0);
                let (flight, hz) = (play.hold(jump(), 1.5), f64::from(play.stage.hz));
                let seen = |(tick, now): (u32, &Moment)| {
                    movement
                        .pose_at(Pose::IDENTITY, 1.0 + f64::from(tick) / hz)
                        .local_point(now.feet)
                };
                let path: Vec<Vec3> = (1..).zip(&flight).map(seen).collect();
                assert_near!(path.iter().map(|feet| feet.y).fold(0.0, f32::max), 9.2, 0.01);
                assert_near!(*path.last().unwrap(), Vec3::Y * 8.0, 0.01);
            }
        }
    }
}

#[test]
fn a_jump_from_a_platform_in_still_gravity_does_not_turn_back_with_it() {
    for stage in slow_and_fast() {
        let mut stage = stage.with_gravity();
        let deck = stage.block([-15.0, -1.0, -15.0], [15.0, 0.0, 15.0]);
        stage.set_moving(
            deck,
            None,
            Movement::default().with_shuttle(Vec3::X * 3.0).with_shuttle_seconds(1.0),
        );
        let mut play = stage.play([0.0; 3], usual());
        play.hold(idle(), 0.5);
        assert_near!(play.after(jump(), 5.0 / 6.0).feet.x, 4.0, 0.01);
    }
}

#[test]
fn has_rolled_over_when_it_lands_across_a_small_gap() {
    for gap in [3.4, 3.6, 4.5] {
        for stage in slow_and_fast() {
            println!("a gap of {gap} m");
            let mut stage = stage.with_planet(20.0);
            let other = Quat::from_rotation_z(0.02) * Vec3::Y * (40.0 + gap);
            let (body, _) = stage.planet(other, 20.0);
            let mut play = stage.play([0.0, 20.0, 0.0], usual().with_jump_height(4.0));
            let landing = play.until(jump(), |now| now.grounded || now.events.crushed);
            assert_eq!(landing.events.landed.unwrap().body, body);
            assert_near!(degrees_between(landing.up, landing.feet - other), 0.0, 1.0);
            assert_near!(landing.feet.distance(other), 20.0, 0.01);
        }
    }
}

#[test]
fn the_eased_pose_takes_a_stair_smoothly_and_is_the_real_one_on_a_planet() {
    for stage in slow_and_fast() {
        let mut play = stage.clone().with_floor().play([0.0; 3], usual().with_speed(3.0));
        play.stage.block([-9.0, 0.0, -4.0], [9.0, 0.4, -1.0]);
        let mut eased = vec![0.0];
        while play.tick(forward()).feet.z > -7.0 {
            let filmed = play.walker.follow_target(&play.config, 0, false);
            assert_eq!(filmed.pose, play.walker.eased_pose());
            eased.push(play.stage.pose.local_point(play.walker.eased_pose().position).y);
        }
        // The gap to the real feet is at most the step, and shrinks by `exp(-15 t)`.
        assert!(eased.windows(2).all(|two| (two[1] - two[0]).abs() * play.stage.hz < 15.0 * 0.4));
        assert_near!(eased.iter().copied().fold(0.0, f32::max), 0.4, 2e-3);
        assert_eq!(play.walker.eased_pose(), play.walker.pose());

        let mut play = stage.with_planet(3.0).play([0.0, 3.0, 0.0], usual());
        play.hold(forward(), 1.0);
        assert_eq!(play.walker.eased_pose(), play.walker.pose());
    }
}

#[test]
fn a_planet_beside_its_ring_does_not_hold_it_in_the_air() {
    for stage in slow_and_fast() {
        let mut stage = stage.with_planet(20.0);
        stage.planet(Vec3::new(0.0, 26.0, 3.0), 1.5);
        let mut play = stage.play([0.5, 32.0, 0.0], usual().with_ring(Some(Vec3::Z)));
        play.until(idle(), |now| now.grounded);
        // The small planet still has it, and tilts it. Its lower end rests on the large one.
        assert_near!(play.walker.motor().center().length(), 20.4, 0.01);
    }
}
