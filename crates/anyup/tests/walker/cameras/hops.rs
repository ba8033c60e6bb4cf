//! The body, the camera and the stick stay together through a jump in gravity.

use std::f32::consts::TAU;

use anyup::glam::Quat;
use anyup::gravity::{FieldConfig, shapes};

use super::*;

impl Film {
    /// The angle in degrees between the walker's run and the way that the stick points on the screen.
    fn stick_error(&self) -> f32 {
        let now = self.play.now();
        let right = self.now().vector(Vec3::X).reject_from(now.up).normalize();
        degrees_between(now.velocity, right * self.stick.x + now.up.cross(right) * self.stick.y)
    }

    /// Makes `up` the up of everything from now on.
    fn turn_gravity(&mut self, turn: Quat) {
        let stronger = FieldConfig::default().with_priority(1);
        self.play.stage.field(
            shapes::Directional::default(),
            Pose::new(Vec3::ZERO, turn),
            stronger,
        );
    }
}

/// A walker on a planet of random size, with another one nearly overhead and 5 to 7 m away.
fn under_a_planet(rng: &mut fastrand::Rng, hz: f32) -> (Play, Vec3) {
    let mut stage = Stage::new(random_pose(rng, 100.0));
    stage.hz = hz;
    let [home, other] = [(); 2].map(|()| 12.0 + 18.0 * rng.f32());
    let way = (Vec3::Y * home + random_vector(rng).with_y(0.0) * 2.0).normalize();
    let centre = way * (home + other + 5.0 + 2.0 * rng.f32());
    stage.add(anyup::surface::Shape::sphere(home), Pose::IDENTITY);
    stage.add(anyup::surface::Shape::sphere(other), Pose::at(centre));
    for (at, radius) in [(Vec3::ZERO, home), (centre, other)] {
        stage.field(shapes::Planet::new(radius), Pose::at(at), FieldConfig::default());
    }
    (stage.play([0.0, home, 0.0], usual().with_speed(3.0).with_jump_height(8.0)), centre)
}

#[test]
fn after_any_hop_a_held_stick_still_goes_its_way_on_the_screen() {
    let mut rng = fastrand::Rng::with_seed(15);
    for hop in 0..96 {
        let (play, centre) = under_a_planet(&mut rng, [30.0, 60.0, 144.0][hop % 3]);
        let modes = [FollowMode::Orbit, FollowMode::FirstPerson, FollowMode::Isometric];
        let mut film = Film::new(play, mode(modes[hop / 3 % 3]));
        film.rig.look(360.0 * rng.f32(), 40.0 * rng.f32() - 30.0);
        film.stick = Vec2::from_angle(TAU * rng.f32());
        film.hold(idle(), 0.1 + 0.4 * rng.f32());
        let views = film.hold(jump(), 3.5);
        let end = film.play.now();
        assert!(
            end.grounded && degrees_between(end.up, end.feet - centre) < 1.0,
            "hop {hop}: {end:?} {centre}"
        );
        assert!(film.stick_error() < 1.0, "hop {hop} is {}° off", film.stick_error());
        assert!(degrees_between(end.facing, end.velocity) < 1.0);
        assert!(film.top_turn(&views) < film.play.config.roll_speed, "hop {hop}");
    }
}

#[test]
fn a_stick_that_is_pressed_in_the_middle_of_a_flip_comes_round_with_the_camera() {
    let mut rng = fastrand::Rng::with_seed(16);
    for hop in 0..24 {
        let (play, centre) = under_a_planet(&mut rng, [30.0, 144.0][hop % 2]);
        let mut film = Film::new(play, FollowConfig::default());
        film.rig.look(360.0 * rng.f32(), 0.0);
        film.hold(jump(), 0.2 + 0.5 * rng.f32());
        film.stick = Vec2::from_angle(TAU * rng.f32());
        film.hold(jump(), 3.5);
        let end = film.play.now();
        assert!(degrees_between(end.up, end.feet - centre) < 1.0, "hop {hop}: {end:?} {centre}");
        assert!(film.stick_error() < 1.0, "hop {hop} is {}° off", film.stick_error());
    }
}

#[test]
fn the_camera_ends_behind_the_body_after_gravity_turns_by_any_angle() {
    let mut rng = fastrand::Rng::with_seed(17);
    for stage in slow_and_fast() {
        for degrees in [40.0, 89.0, 91.0, 134.0, 136.0, 150.0, 180.0f32] {
            let play = stage.clone().with_gravity().play([0.0; 3], usual());
            let mut film = Film::new(play, FollowConfig::default().with_follow_rate(1e6));
            let axis = random_vector(&mut rng).with_y(0.0).normalize();
            film.turn_gravity(Quat::from_axis_angle(axis, degrees.to_radians()));
            let (view, now) = (film.after(idle(), 2.5), film.play.now());
            assert_near!(view.position - now.feet, now.up * 2.0 - now.facing * 5.0, 0.01);
        }
    }
}

#[test]
fn a_flip_never_turns_a_runner_back() {
    let mut rng = fastrand::Rng::with_seed(18);
    for mut stage in slow_and_fast() {
        stage.block([-100.0, 5.0, -100.0], [100.0, 6.0, 100.0]);
        let mut film = Film::on_floor(stage, FollowConfig::default());
        film.rig.look(360.0 * rng.f32(), 0.0);
        film.stick = Vec2::from_angle(TAU * rng.f32());
        film.hold(idle(), 1.0);
        let before = film.play.now().velocity;
        film.turn_gravity(Quat::from_rotation_x(TAU / 2.0));
        film.hold(idle(), 2.5);
        assert_near!(film.play.now().velocity, before, 0.01);
        assert!(film.stick_error() < 0.1);
    }
}

#[test]
fn in_a_ring_right_is_the_screens_right_after_a_flip_whether_or_not_the_camera_rolls() {
    for (rate, on_ceiling) in [(0.0, Vec3::X), (5.0, Vec3::NEG_X)] {
        for mut stage in slow_and_fast() {
            stage.block([-100.0, 5.0, -100.0], [100.0, 6.0, 100.0]);
            let play = stage.with_floor().play([0.0; 3], usual().with_ring(Some(Vec3::Z)));
            let mut film = Film::new(play, mode(FollowMode::SideOn).with_rate(rate));
            film.stick = Vec2::X;
            film.hold(idle(), 0.5);
            film.turn_gravity(Quat::from_rotation_x(TAU / 2.0));
            assert_near!(film.after(idle(), 2.5).vector(Vec3::X), on_ceiling, 1e-3);
            assert_near!(film.play.now().velocity, on_ceiling * 6.0, 0.01);
        }
    }
}

#[test]
fn a_held_stick_laps_a_planet_whether_or_not_the_camera_rolls() {
    for (rate, stick) in [(5.0, Vec2::new(-0.6, -0.8)), (0.0, Vec2::X), (0.0, Vec2::Y)] {
        for stage in slow_and_fast().step_by(3) {
            let play = stage.with_planet(5.0).play([0.0, 5.0, 0.0], usual());
            let mut film =
                Film { stick, ..Film::new(play, FollowConfig::default().with_rate(rate)) };
            film.hold(idle(), 0.06 + TAU * 5.0 / 6.0);
            assert_near!(film.play.now().feet, Vec3::Y * 5.0, 0.15);
            assert_near!(film.play.now().velocity, Vec3::new(stick.x, 0.0, -stick.y) * 6.0, 0.2);
        }
    }
}
