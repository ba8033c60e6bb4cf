//! Where each mode of a following camera rests, and how the stick steers by it.

use std::f32::consts::{PI, TAU};

use super::*;

impl Film {
    /// Turns it by these angles in degrees, steps the rig alone, and returns its pose.
    fn look(&mut self, yaw: f32, pitch: f32) -> Pose {
        self.rig.look(yaw, pitch);
        self.shoot(false);
        self.now()
    }

    /// Holds the stick at `tilt` for a while.
    fn steer(&mut self, tilt: Vec2, seconds: f32) -> Moment {
        self.stick = tilt;
        self.hold(idle(), seconds);
        self.play.now()
    }
}

#[test]
fn follows_to_the_south_pole_with_no_flip_and_never_underground() {
    for stage in every_way_and_rate() {
        let play = stage.with_planet(10.0).play([0.0, 10.0, 0.0], usual().with_speed(PI));
        let mut film = Film::new(play, FollowConfig::default());
        let views = [film.hold(forward(), 10.0), film.hold(idle(), 3.0)].concat();
        assert_near!(views.last().unwrap().position, Vec3::new(0.0, -12.0, -5.0), 0.06);
        assert!(views.iter().all(|view| view.position.length() > 10.2));
        for two in views.windows(2) {
            let turn = degrees_between(two[0].vector(Vec3::Y), two[1].vector(Vec3::Y));
            assert!(turn * film.play.stage.hz < 19.0);
        }
    }
}

#[test]
fn trails_alike_at_any_tick_rate() {
    for stage in every_way_and_rate() {
        let mut film = Film::on_floor(stage, FollowConfig::default());
        let view = film.after(forward(), 2.0);
        assert_near!(
            view.position - film.play.now().feet,
            Vec3::new(0.0, 2.0, 5.0 + 6.0 / 15.0),
            2e-3
        );
    }
}

#[test]
fn pulls_in_at_once_behind_a_wall_and_backs_out_slowly() {
    for stage in every_way() {
        let mut film = Film::on_floor(stage, FollowConfig::default());
        let wall = film.play.stage.block([-5.0, 0.0, 2.0], [5.0, 9.0, 2.1]);
        assert_near!(film.look(0.0, 0.0).position.z, 2.0 - 0.25, 2e-3);
        film.play.stage.bodies.remove(wall);
        assert_near!(film.after(idle(), 0.25).position.z, 5.0 - 3.25 / 1f32.exp(), 0.01);
    }
}

#[test]
fn the_player_swings_it_round_but_not_over_the_top_or_into_the_ground() {
    for stage in every_way() {
        let mut film = Film::on_floor(stage, FollowConfig::default());
        let right = film.look(90.0, 0.0);
        assert_near!(right.position, Vec3::new(-5.0, 2.0, 0.0), 2e-3);
        let down = film.look(0.0, -500.0);
        assert_near!(degrees_between(down.vector(Vec3::NEG_Z), Vec3::NEG_Y), 5.0, 0.01);
        let up = film.look(0.0, 130.0);
        assert_near!(degrees_between(up.vector(Vec3::NEG_Z), Vec3::Y), 45.0, 0.01);
        assert_near!(up.position.y, 0.25, 2e-3);
    }
}

#[test]
fn swings_behind_the_body_when_asked_to() {
    for stage in every_way() {
        let config = FollowConfig::default().with_recenter_rate(4.0);
        let mut film = Film::on_floor(stage, config);
        let view = film.after(idle().with_face(Vec3::X), 3.0);
        assert_near!(view.position, Vec3::new(-5.0, 2.0, 0.0), 0.01);
    }
}

#[test]
fn first_person_is_at_the_eyes_and_ducks_with_them() {
    for stage in every_way() {
        let play = stage.with_planet(10.0).play([0.0, -10.0, 0.0], usual());
        let mut film = Film::new(play, mode(FollowMode::FirstPerson));
        let view = film.look(0.0, 30.0);
        assert_near!(view.position, Vec3::NEG_Y * 11.62, 2e-3);
        assert_near!(view.vector(Vec3::NEG_Z), Vec3::new(0.0, -0.5, -(0.75f32.sqrt())), 1e-4);
        assert_near!(film.after(idle().with_crouch(true), 1.0).position, Vec3::NEG_Y * 10.9, 2e-3);
    }
}

#[test]
fn side_on_looks_along_a_rings_normal_and_rolls_with_the_walker() {
    for stage in every_way() {
        let config = usual().with_ring(Some(Vec3::Z)).with_speed(PI);
        let mut film = Film::new(
            stage.with_planet(5.0).play([0.0, 5.0, 0.0], config),
            mode(FollowMode::SideOn),
        );
        let views = [film.hold(idle().with_right(1.0), 5.0), film.hold(idle(), 2.0)].concat();
        assert!(views.iter().all(|view| view.vector(Vec3::Z).distance(Vec3::Z) < 1e-3));
        let end = views.last().unwrap();
        assert_near!(end.vector(Vec3::Y), Vec3::NEG_Y, 0.02);
        assert_near!(end.position, Vec3::new(0.0, -6.26, 14.0), 0.08);
    }
}

#[test]
fn isometric_looks_down_a_cubes_diagonal() {
    for stage in every_way() {
        let mut film = Film::on_floor(stage, mode(FollowMode::Isometric));
        film.look(0.0, 20.0);
        let view = film.after(forward().with_right(0.3), 1.0);
        assert_near!(view.vector(Vec3::Z), Vec3::ONE.normalize(), 1e-4);
        assert_near!(view.vector(Vec3::X).y, 0.0, 1e-4);
        let up_the_screen = film.steer(Vec2::Y, 0.5);
        assert_near!(up_the_screen.velocity, Vec3::new(-1.0, 0.0, -1.0).normalize() * 6.0, 0.01);
    }
}

#[test]
fn a_held_stick_laps_a_ring_and_a_fresh_press_goes_by_the_screen() {
    for stage in every_way() {
        let config =
            usual().with_ring(Some(Vec3::Z)).with_speed(5.0).with_acceleration_seconds(0.0);
        let play = stage.with_planet(5.0).play([0.0, 5.0, 0.0], config);
        let mut film = Film::new(play, mode(FollowMode::SideOn).with_rate(0.0));
        assert_near!(film.steer(Vec2::X, TAU).feet, Vec3::Y * 5.0, 0.06);
        assert_near!(film.steer(Vec2::X, PI).velocity, Vec3::NEG_X * 5.0, 0.1);
        film.steer(Vec2::ZERO, 0.2);
        assert!(film.steer(Vec2::X, 0.1).velocity.x > 4.9);
    }
}

#[test]
fn a_held_stick_runs_a_great_circle_under_an_orbit_camera() {
    for tilt in [Vec2::X, Vec2::Y, Vec2::new(-0.6, -0.8)] {
        for stage in every_way() {
            let play = stage.with_planet(10.0).play([0.0, 10.0, 0.0], usual());
            let mut film = Film::new(play, FollowConfig::default());
            let end = film.steer(tilt, 0.06 + TAU * 10.0 / 6.0);
            assert_near!(end.feet, Vec3::Y * 10.0, 0.1);
            assert_near!(end.velocity, Vec3::new(tilt.x, 0.0, -tilt.y) * 6.0, 0.1);
        }
    }
}

#[test]
fn swinging_the_camera_steers_a_held_stick() {
    for stage in every_way() {
        let mut film = Film::on_floor(stage, FollowConfig::default());
        film.stick = Vec2::Y;
        for _ in 0..60 {
            film.rig.look(1.5, 0.0);
            film.tick(idle());
        }
        assert_near!(film.steer(Vec2::Y, 0.3).velocity, Vec3::X * 6.0, 0.01);
    }
}
