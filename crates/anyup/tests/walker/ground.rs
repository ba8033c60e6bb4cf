//! Seams, slopes, steps, walls and corners.

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup::surface::{Body, Layers, Shape};

use crate::stage::*;

#[test]
fn starts_grounded_with_its_feet_on_the_floor_and_stays_put() {
    for stage in every_way() {
        let mut play = stage.with_floor().play([3.0, 0.0, 2.0], usual());
        assert!(play.walker.is_grounded());
        let rest = play.hold(idle(), 5.0);
        assert_near!(most(&rest, |now| now.feet.distance(Vec3::new(3.0, 0.0, 2.0))), 0.0, 1e-3);
        assert!(rest.iter().all(|now| now.events == Default::default()));
    }
}

#[test]
fn speeds_up_and_brakes_in_the_times_set() {
    for stage in every_way_and_rate() {
        let config =
            usual().with_speed(20.0).with_acceleration_seconds(0.4).with_braking_seconds(0.2);
        let mut play = stage.with_floor().play([0.0; 3], config);
        assert_near!(play.after(forward(), 0.2).velocity.z, -10.0, 0.01);
        assert_near!(play.after(forward(), 0.8).feet.z, -16.0, 0.01);
        let end = play.after(idle(), 0.2);
        assert_near!(end.velocity, Vec3::ZERO, 1e-3);
        assert_near!(end.feet.z, -18.0, 0.01);
    }
}

#[test]
fn a_diagonal_is_no_faster_and_half_a_tilt_is_half_the_speed() {
    for stage in every_way() {
        let mut play = stage.with_floor().play([0.0; 3], usual());
        assert_near!(play.after(forward().with_right(1.0), 0.5).velocity.length(), 6.0, 1e-3);
        let half = idle().with_toward(Vec3::NEG_X * 0.5);
        assert_near!(play.after(half, 0.5).velocity, Vec3::NEG_X * 3.0, 1e-3);
    }
}

#[test]
fn w9_crosses_seams_level_and_at_full_speed() {
    for unwelded in [false, true] {
        for stage in every_way_and_rate() {
            let mut stage = stage.with_gravity();
            for z in (-23..2).map(|z| z as f32) {
                match unwelded {
                    true => stage.quad([
                        [-0.5, 0.0, z],
                        [0.5, 0.0, z],
                        [0.5, 0.0, z + 1.0],
                        [-0.5, 0.0, z + 1.0],
                    ]),
                    false => stage.block([-0.5, -1.0, z], [0.5, 0.0, z + 1.0]),
                };
            }
            let mut play = stage.play([0.0, 0.0, 1.0], usual().with_speed(5.0));
            let start = play.after(forward(), 0.2);
            let run = play.hold(forward(), 4.0);
            assert_grounded(&run);
            assert_near!(play.now().feet - start.feet, Vec3::NEG_Z * 20.0, 2e-3);
            assert_near!(most(&run, |now| now.feet.y.abs() + now.velocity.y.abs()), 0.0, 1e-3);
        }
    }
}

#[test]
fn slides_along_a_wall_of_many_boxes_without_a_snag() {
    for stage in every_way_and_rate() {
        let mut stage = stage.with_floor();
        for z in (-30..2).map(|z| z as f32) {
            stage.block([0.5, 0.0, z], [1.5, 3.0, z + 1.0]);
        }
        let mut play = stage.play([0.0; 3], usual());
        let diagonal = forward().with_right(1.0);
        let hits = play.hold(diagonal, 1.0);
        let run = play.hold(diagonal, 3.0);
        assert_near!(most(&run, |now| (now.velocity.z + 6.0 * 0.5f32.sqrt()).abs()), 0.0, 0.02);
        assert_near!(most(&run, |now| (now.feet.x - 0.1).abs()), 0.0, 2e-3);
        assert_eq!([hits, run].concat().iter().filter_map(|now| now.events.hit_wall).count(), 1);
    }
}

#[test]
fn w10_stays_on_the_ground_over_a_crest_both_ways() {
    for stage in every_way_and_rate() {
        let mut stage = stage.with_floor();
        let top = stage.ramp(-2.0, 30.0, 3.0);
        stage.block([-20.0, 0.0, top - 30.0], [20.0, 3.0, top]);
        let mut play = stage.play([0.0; 3], usual().with_speed(8.0));
        let there = play.hold(forward(), 2.0);
        assert_near!(play.now().feet.y, 3.0, 1e-3);
        let run = [there, play.hold(idle().with_forward(-1.0), 2.5)].concat();
        assert_grounded(&run);
        assert_near!(most(&run, |now| degrees_between(now.up, Vec3::Y)), 0.0, 1e-3);
        assert_near!(most_change(&run, |a, b| a.feet.distance(b.feet)) * play.stage.hz, 8.0, 0.4);
    }
}

#[test]
fn w6_climbs_the_same_step_whichever_way_is_up() {
    for limit in [0.1, 0.4, 0.7] {
        for (height, climbs) in [(limit - 0.02, true), (limit, true), (limit + 0.02, false)] {
            for input in [forward(), forward().with_right(1.0), idle().with_forward(0.15)] {
                for stage in every_way_and_rate() {
                    let mut stage = stage.with_floor();
                    stage.block([-50.0, 0.0, -50.0], [50.0, height, -0.6]);
                    println!("a step of {height} with a limit of {limit}, {input:?}");
                    let mut play = stage.play([0.0; 3], usual().with_step_height(limit));
                    assert_grounded(&play.hold(input, 1.5));
                    assert_near!(play.now().feet.y, if climbs { height } else { 0.0 }, 2e-3);
                }
            }
        }
    }
}

#[test]
fn w6_stands_on_the_same_slopes_whichever_way_is_up() {
    for (degrees, climbs) in [(49.0, true), (50.0, true), (51.0, false), (75.0, false)] {
        for stage in every_way_and_rate() {
            let mut stage = stage.with_floor();
            stage.ramp(-1.0, degrees, 20.0);
            let mut play = stage.play([0.0; 3], usual());
            let run = play.hold(forward(), 1.5);
            assert_grounded(&run);
            if climbs {
                assert_near!(play.now().velocity.y, 6.0 * degrees.to_radians().sin(), 0.01);
                let stop = play.after(idle(), 0.2);
                assert_near!(play.after(idle(), 3.0).feet, stop.feet, 1e-3);
            } else {
                assert_near!(most(&run, |now| now.feet.y), 0.0, 5e-3);
            }
        }
    }
}

#[test]
fn cannot_jump_or_steer_its_way_up_a_steep_slope() {
    for stage in every_way_and_rate() {
        let mut stage = stage.with_floor();
        stage.ramp(-1.0, 53.0, 20.0);
        let mut play = stage.play([0.0; 3], usual().with_air_control(1.0));
        for _ in 0..10 {
            let run =
                [play.hold(forward().with_jump(true), 0.4), play.hold(forward(), 0.1)].concat();
            assert!(most(&run, |now| now.feet.y) < 1.3);
        }
        assert!(play.after(forward(), 1.5).grounded);
    }
}

#[test]
fn runs_up_and_down_stairs_without_leaving_them() {
    for (rise, tread) in [(0.18, 0.26), (0.3, 0.3), (0.38, 0.6)] {
        for speed in [1.5, 6.0, 14.0] {
            for stage in every_way_and_rate() {
                let mut stage = stage.with_floor();
                for stair in (0..8).map(|stair| stair as f32) {
                    stage.block(
                        [-2.0, 0.0, -60.0],
                        [2.0, rise * (stair + 1.0), -1.0 - tread * stair],
                    );
                }
                println!("stairs of {rise} by {tread} at {speed} m/s");
                let mut play = stage.play([0.0; 3], usual().with_speed(speed));
                assert_grounded(&play.hold(forward(), 0.1 + 11.0 / speed));
                assert_near!(play.now().feet.y, 8.0 * rise, 2e-3);
                assert_grounded(&play.hold(idle().with_forward(-1.0), 0.3 + 11.0 / speed));
                assert_near!(play.now().feet.y, 0.0, 2e-3);
            }
        }
    }
}

#[test]
fn steps_over_a_rock_and_onto_a_bevelled_kerb() {
    for stage in every_way_and_rate() {
        let mut stage = stage.with_floor();
        stage.add(Shape::sphere(0.3), Pose::at(Vec3::NEG_Z * 2.0));
        let top = stage.ramp(-5.0, 65.0, 0.3);
        stage.block([-20.0, 0.0, -50.0], [20.0, 0.3, top]);
        let mut play = stage.play([0.0; 3], usual());
        assert_grounded(&play.hold(forward(), 2.0));
        assert_near!(play.now().feet, Vec3::new(0.0, 0.3, -11.0), 0.7);
    }
}

#[test]
fn runs_level_off_a_ledge_and_falls_like_a_stone() {
    for stage in every_way_and_rate() {
        let mut stage = stage.with_floor();
        stage.block([-5.0, 0.0, -3.0], [5.0, 5.0, 5.0]);
        let mut play = stage.play([0.0, 5.0, 0.0], usual());
        let off = play.until(forward(), |now| now.events.left_ground);
        assert_near!(off.velocity, Vec3::NEG_Z * 6.0, 0.01);
        assert_near!(off.feet.y, 5.0, 0.03);
        let down = play.until(forward(), |now| now.grounded);
        assert_near!(down.events.landed.unwrap().speed, (2.0 * GRAVITY * 5.0).sqrt(), 0.05);
        assert_near!(down.feet.z, -3.0 - 6.0 * (10.0 / GRAVITY).sqrt(), 0.6);
    }
}

#[test]
fn comes_to_rest_in_any_corner() {
    for degrees in [20.0f32, 60.0, 90.0, 130.0] {
        for lean in [0.0, -1.0, 1.0] {
            for stage in every_way_and_rate() {
                let mut stage = stage.with_floor();
                let (x, z) = (0.5 * degrees).to_radians().sin_cos();
                for x in [10.0 * x, -10.0 * x] {
                    let z = 10.0 * z - 5.0;
                    stage.quad([
                        [0.0, 0.0, -5.0],
                        [x, 0.0, z],
                        [x, 4.0, z + lean],
                        [0.0, 4.0, lean - 5.0],
                    ]);
                }
                println!("a corner of {degrees} that leans by {lean}");
                let mut play = stage.play([0.1, 0.0, 0.0], usual());
                let input = forward().with_right(0.1);
                let stop = play.after(input, 2.0);
                let rest = play.hold(input, 1.0);
                assert_grounded(&rest);
                assert_near!(most(&rest, |now| now.feet.distance(stop.feet)), 0.0, 2e-4);
                assert_near!(most(&rest, |now| now.velocity.length()), 0.0, 1e-3);
            }
        }
    }
}

#[test]
fn stands_in_a_groove_of_steep_faces_and_can_run_and_jump_there() {
    for stage in every_way_and_rate() {
        let mut stage = stage.with_gravity();
        for x in [2.0, -2.0] {
            stage.quad([[0.0, 0.0, 9.0], [0.0, 0.0, -30.0], [x, 5.0, -30.0], [x, 5.0, 9.0]]);
        }
        let mut play = stage.play([0.5, 4.0, 0.0], usual());
        assert!(play.after(idle(), 2.0).grounded);
        assert_grounded(&play.hold(forward(), 1.0));
        assert_near!(play.now().velocity, Vec3::NEG_Z * 6.0, 0.01);
        assert!(play.tick(jump()).events.jumped.is_some());
    }
}

#[test]
fn tells_what_it_stands_on_and_what_it_pushes() {
    for stage in every_way() {
        let mut stage = stage.with_gravity();
        let tilt = Quat::from_rotation_z(0.2);
        let slab =
            stage.add(Shape::cuboid(Vec3::new(20.0, 0.01, 20.0)), Pose::new(Vec3::ZERO, tilt));
        let wall = stage.block([-5.0, -5.0, -4.0], [5.0, 5.0, -3.0]);
        let mut play = stage.play([0.0; 3], usual());
        let hit =
            play.until(forward(), |now| now.events.hit_wall.is_some()).events.hit_wall.unwrap();
        let (ground, pose) = (play.walker.ground().unwrap(), play.stage.pose);
        assert_eq!((ground.body, hit.body), (slab, wall));
        assert_near!(pose.local_vector(ground.normal), tilt * Vec3::Y, 1e-4);
        assert_near!(pose.local_point(hit.point).z, -3.0, 1e-3);
        let pressing = play.hold(forward(), 0.5);
        assert!(
            pressing.iter().all(|now| now.events.pushed.is_some() && now.events.hit_wall.is_none())
        );
    }
}

#[test]
fn walks_through_what_is_on_other_layers() {
    for (layers, stops) in [(Layers(0b01), false), (Layers(0b11), true)] {
        let mut stage = Stage::new(Pose::IDENTITY).with_floor();
        let wall = Body::new(Shape::cuboid(Vec3::splat(4.0)), Pose::at(Vec3::NEG_Z * 4.0));
        stage.bodies.add(wall.with_layers(Layers(0b10)));
        let end = stage.play([0.0; 3], usual().with_layers(layers)).after(forward(), 2.0);
        assert_near!(end.feet.z, if stops { -1.6 } else { -11.64 }, 0.01);
    }
}
