//! `up = "surface"`: walking up walls and across ceilings.

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::surface::{Shape, TriMesh};
use anyup::walker::{Up, WalkerConfig};

use crate::stage::*;

fn gecko() -> WalkerConfig {
    usual().with_up(Up::Surface)
}

fn in_a_room(stage: Stage) -> Play {
    let mut stage = stage.with_gravity();
    stage.add(Shape::mesh(TriMesh::cuboid(Vec3::splat(10.0))), Pose::IDENTITY);
    stage.play([1.0, -5.0, 0.0], gecko())
}

#[test]
fn walks_up_a_wall_across_the_ceiling_and_down_again() {
    for stage in every_way_and_rate() {
        let mut play = in_a_room(stage);
        play.hold(forward(), 0.06);
        let quarter = (10.0 - 0.8) / 6.0;
        for up in [Vec3::Z, Vec3::NEG_Y, Vec3::NEG_Z, Vec3::Y] {
            let run = play.hold(forward(), quarter);
            assert_grounded(&run);
            assert_near!(play.now().up, up, 1e-4);
            assert_near!(play.now().feet, Vec3::X - up * 5.0, 0.3);
            let fastest = most_change(&run, |a, b| degrees_between(a.up, b.up)) * play.stage.hz;
            assert!(fastest < 1.02 * play.config.roll_speed, "{fastest}");
        }
    }
}

#[test]
fn hangs_from_a_ceiling_until_it_jumps() {
    for stage in every_way() {
        let mut play = in_a_room(stage);
        play.hold(forward(), 3.0);
        let stop = play.after(idle(), 0.5);
        assert_near!(play.after(idle(), 3.0).feet, stop.feet, 1e-3);
        assert_near!(stop.feet.y, 5.0, 1e-3);
        let end = play.after(jump(), 3.0);
        assert_near!(end.feet.y, -5.0, 1e-3);
        assert_near!(end.up, Vec3::Y, 1e-4);
    }
}

#[test]
fn goes_round_the_outside_of_a_box_and_of_a_ball() {
    let ball = Shape::mesh(TriMesh::icosphere(3.0, 2));
    for shape in [Shape::cuboid(Vec3::splat(6.0)), Shape::sphere(3.0), ball] {
        for stage in every_way_and_rate() {
            let mut stage = stage.with_gravity();
            stage.add(shape.clone(), Pose::IDENTITY);
            let lap = stage.play([0.0, 3.0, 0.0], gecko()).hold(forward(), 5.0);
            assert_grounded(&lap);
            assert!(most(&lap, |now| -now.up.y) > 0.99 && most(&lap, |now| now.feet.z) > 2.9);
        }
    }
}

#[test]
fn its_feet_keep_their_speed_on_a_ball_and_its_up_is_smooth_on_facets() {
    for stage in every_way() {
        let mut stage = stage.with_gravity();
        stage.add(Shape::mesh(TriMesh::icosphere(5.0, 3)), Pose::IDENTITY);
        let mut play = stage.play([0.0, 5.0, 0.0], gecko());
        play.hold(forward(), 0.5);
        let lap = play.hold(forward(), 5.0);
        let length: f32 = lap.windows(2).map(|two| two[0].feet.distance(two[1].feet)).sum();
        assert_near!(length, 29.9, 0.3);
        assert!(most_change(&lap, |a, b| degrees_between(a.up, b.up)) < 2.0);
    }
}
