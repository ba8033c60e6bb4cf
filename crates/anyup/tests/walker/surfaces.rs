//! Ice, conveyors, springs, one-way floors and tags.

use anyup::frame::{Movement, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::surface::{Shape, Terrain, TriMesh};

use crate::stage::*;

fn plain() -> Terrain {
    Terrain::default()
}

fn floor_of(stage: Stage, terrain: Terrain) -> Stage {
    let mut stage = stage.with_gravity();
    stage.marked_block([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0], terrain);
    stage
}

#[test]
fn slides_three_metres_on_ice_and_is_slow_to_start() {
    for stage in slow_and_fast() {
        let mut play = floor_of(stage, plain().with_traction(0.1)).play([0.0; 3], usual());
        assert_near!(play.after(forward(), 0.5).velocity.z, -2.5, 0.01);
        let let_go = play.after(forward(), 1.0);
        assert_near!(play.after(idle(), 1.5).feet - let_go.feet, Vec3::NEG_Z * 3.0, 0.01);
    }
}

#[test]
fn feels_a_patch_that_lies_flush_with_the_floor_and_reads_its_tag() {
    for stage in slow_and_fast() {
        let mut stage = stage.with_floor();
        stage.marked_block([-2.0, -0.1, -6.0], [2.0, 0.0, -3.0], plain().with_ground_tag(7));
        let mut play = stage.play([0.3, 0.0, 0.0], usual());
        while play.tick(forward()).feet.z > -8.0 {
            let from_middle = (play.now().feet.z + 4.5).abs();
            let tag = play.walker.ground().unwrap().tag;
            assert!(
                (from_middle - 1.5).abs() < 0.03 || tag == if from_middle < 1.5 { 7 } else { 0 }
            );
        }
    }
}

#[test]
fn a_conveyor_carries_it_along_the_belts_own_axes_and_into_a_jump() {
    for stage in slow_and_fast() {
        let mut stage = stage.with_gravity();
        let turned = Pose::new(Vec3::NEG_Y * 0.5, Quat::from_rotation_y(90f32.to_radians()));
        let belt = stage.add(Shape::cuboid(Vec3::new(60.0, 1.0, 60.0)), turned);
        stage.mark(belt, plain().with_conveyor(Vec3::X * 2.0));
        let mut play = stage.play([0.0; 3], usual());
        assert_grounded(&play.hold(idle(), 1.0));
        assert_near!(play.now().feet, Vec3::NEG_Z * 2.0, 0.01);
        assert_near!(play.now().velocity, Vec3::NEG_Z * 2.0, 1e-3);
        assert_near!(play.after(jump(), 1.5).feet, Vec3::NEG_Z * 5.0, 0.01);
        assert_near!(play.after(idle().with_forward(-1.0), 0.5).velocity, Vec3::Z * 4.0, 1e-3);
    }
}

#[test]
fn a_wall_stops_it_on_a_conveyor() {
    for stage in slow_and_fast() {
        let mut stage = floor_of(stage, plain().with_conveyor(Vec3::X * 30.0));
        stage.quad([[2.0, 0.0, -5.0], [2.0, 0.0, 5.0], [2.0, 4.0, 5.0], [2.0, 4.0, -5.0]]);
        assert_near!(stage.play([0.0; 3], usual()).after(idle(), 1.0).feet, Vec3::X * 1.6, 3e-3);
    }
}

#[test]
fn a_spring_throws_it_as_high_from_any_fall_and_gives_an_air_jump_back() {
    for fall in [0.5, 9.0] {
        for stage in slow_and_fast() {
            let stage = floor_of(stage, plain().with_spring(10.0));
            let mut play = stage.play([0.0, fall, 0.0], usual().with_air_jumps(1));
            assert!(play.tick(jump()).events.jumped.is_some());
            let bounce = play.until(idle(), |now| now.events.bounced.is_some());
            assert!(bounce.events.landed.is_some());
            let flight = play.hold(idle(), 1.5);
            assert_near!(most(&flight, |now| now.feet.y), 100.0 / (2.0 * GRAVITY), 0.01);
            assert!(play.tick(jump()).events.jumped.is_some());
        }
    }
}

#[test]
fn a_tilted_spring_and_a_bumper_throw_it_along_their_normals() {
    for stage in slow_and_fast() {
        let (mut slope, tilt) = (stage.clone().with_gravity(), Quat::from_rotation_z(0.5));
        let pad = slope.add(Shape::cuboid(Vec3::new(9.0, 0.01, 9.0)), Pose::new(Vec3::ZERO, tilt));
        slope.mark(pad, plain().with_spring(10.0));
        let off = slope.play([0.0; 3], usual()).until(idle(), |now| now.events.bounced.is_some());
        assert_near!(off.velocity, tilt * Vec3::Y * 10.0, 0.35);

        let mut room = stage.with_floor();
        room.marked_block([-5.0, 0.0, -4.0], [5.0, 3.0, -3.0], plain().with_spring(10.0));
        let off = room.play([0.0; 3], usual()).until(forward(), |now| now.events.bounced.is_some());
        assert_near!(off.velocity, Vec3::Z * 10.0, 0.01);
    }
}

/// One-way platforms whose tops are at y = 2: a thick box, sheets wound each way, and a ball.
fn one_way_platforms() -> [(Shape, Pose); 4] {
    let sheet = |triangles: [[u32; 3]; 2]| {
        let corners = [[-3.0, 0.0, -3.0], [-3.0, 0.0, 3.0], [3.0, 0.0, 3.0], [3.0, 0.0, -3.0]];
        let mesh = TriMesh::new(&corners.map(Vec3::from), &triangles).unwrap();
        (Shape::mesh(mesh), Pose::at(Vec3::new(0.3, 2.0, 0.0)))
    };
    [
        (Shape::cuboid(Vec3::new(6.0, 1.5, 6.0)), Pose::at(Vec3::new(0.3, 1.25, 0.0))),
        sheet([[0, 1, 2], [0, 2, 3]]),
        sheet([[0, 2, 1], [0, 3, 2]]),
        (Shape::sphere(0.7), Pose::at(Vec3::Y * 1.3)),
    ]
}

#[test]
fn jumps_up_through_a_one_way_platform_and_stands_on_it_only_if_its_feet_clear_it() {
    for (shape, pose) in one_way_platforms() {
        for (height, end) in [(2.5, 2.0), (1.8, 0.0), (1.0, 0.0)] {
            for stage in slow_and_fast() {
                let mut play = stage.with_floor().play([0.0; 3], usual().with_jump_height(height));
                let platform = play.stage.add(shape.clone(), pose);
                play.stage.mark(platform, plain().with_one_way(true));
                let flight = play.hold(jump(), 2.0);
                assert_near!(most(&flight, |now| now.feet.y), height, 0.01);
                assert_near!(play.now().feet, Vec3::Y * end, 2e-3);
                assert!(play.walker.is_grounded() && !play.walker.is_crouching());
            }
        }
    }
}

#[test]
fn walks_through_the_side_of_a_one_way_platform_and_off_its_top() {
    for (shape, pose) in one_way_platforms().into_iter().take(3) {
        for stage in slow_and_fast() {
            let mut stage = stage.with_floor();
            let platform = stage.add(shape.clone(), pose);
            stage.mark(platform, plain().with_one_way(true));
            let through = stage.clone().play([0.0, 0.0, 5.0], usual()).after(forward(), 2.0);
            assert_near!(through.feet, Vec3::NEG_Z * 6.64, 0.01);
            let mut on_top = stage.play([0.0, 40.0, 2.5], usual());
            on_top.until(idle(), |now| now.grounded);
            let off = on_top.until(forward(), |now| !now.grounded);
            assert_near!(off.feet, Vec3::new(0.0, 2.0, -3.2), 0.2);
        }
    }
}

#[test]
fn a_one_way_shell_round_a_planet_is_passed_outward_on_every_side() {
    let shell = Shape::mesh(TriMesh::icosphere(12.0, 4));
    for side in [1.0, -1.0] {
        for stage in slow_and_fast() {
            let mut stage = stage.with_planet(10.0);
            let body = stage.add(shell.clone(), Pose::IDENTITY);
            stage.mark(body, plain().with_one_way(true));
            let mut play = stage.play([0.0, 10.0 * side, 0.0], usual().with_jump_height(3.0));
            play.hold(jump(), 2.0);
            assert_grounded(&play.hold(forward(), 2.0));
            assert_near!(play.now().feet.length(), 12.0, 0.02);
        }
    }
}

#[test]
fn a_one_way_lift_passes_down_through_it_and_takes_it_up() {
    for stage in slow_and_fast() {
        let mut stage = stage.with_floor();
        let lift =
            stage.marked_block([-2.0, 2.8, -2.0], [2.0, 3.0, 2.0], plain().with_one_way(true));
        let down = Movement::default().with_shuttle(Vec3::NEG_Y * 4.0).with_shuttle_seconds(1.0);
        stage.set_moving(lift, None, down);
        let mut play = stage.play([0.0; 3], usual());
        assert_near!(most(&play.hold(idle(), 1.0), |now| now.feet.length()), 0.0, 2e-3);
        assert_near!(play.after(idle(), 1.0).feet, Vec3::Y * 3.0, 2e-3);
    }
}

#[test]
fn a_bumper_sends_it_skidding_whatever_the_input() {
    for stage in slow_and_fast() {
        let mut stage = stage.with_floor();
        stage.marked_block([-5.0, 0.0, -4.0], [5.0, 3.0, -3.0], plain().with_spring(10.0));
        let mut play = stage.play([0.0; 3], usual());
        let off = play.until(forward(), |now| now.events.bounced.is_some());
        assert_near!(play.after(forward(), 1.0 / 6.0).feet - off.feet, Vec3::Z * 10.0 / 6.0, 0.01);
    }
}

#[test]
fn a_conveyor_on_a_small_planet_moves_the_feet_at_its_speed() {
    for mut stage in slow_and_fast() {
        let (planet, _) = stage.planet(Vec3::ZERO, 4.0);
        stage.mark(planet, Terrain::default().with_conveyor(Vec3::X));
        let end = stage.play([0.0, 4.0, 0.0], usual()).after(idle(), 2.0);
        // The belt's part along the face is `cos(angle)`, so `sin(angle)` is `tanh(t / radius)`.
        assert_near!(end.feet.x, 4.0 * 0.5f32.tanh(), 0.03);
    }
}
