//! A camera rides its target's ground.

use anyup::frame::Movement;
use anyup::glam::Quat;
use anyup::surface::{Shape, Terrain};

use super::*;

const AT_REST: Vec3 = Vec3::new(0.0, 2.0, 5.0);

fn on_platform(stage: Stage, movement: Movement, config: FollowConfig) -> Film {
    let mut stage = stage.with_gravity();
    let platform = stage.block([-15.0, -0.2, -15.0], [15.0, 0.0, 15.0]);
    stage.set_moving(platform, None, movement);
    Film::new(stage.play([5.0, 0.0, 0.0], usual()), config)
}

#[test]
fn does_not_sag_on_a_lift_even_as_it_turns_back() {
    for stage in slow_and_fast() {
        let lift = Movement::default().with_shuttle(Vec3::new(9.0, 40.0, 0.0));
        let mut film = on_platform(stage, lift.with_shuttle_seconds(0.5), FollowConfig::default());
        for _ in 0..film.play.stage.hz as u32 {
            assert_near!(film.tick(idle()).position - film.play.now().feet, AT_REST, 2e-3);
        }
    }
}

#[test]
fn a_jump_on_a_moving_platform_looks_as_it_does_on_a_still_one() {
    for stage in slow_and_fast() {
        let [mut still, mut moving] = [Vec3::ZERO, Vec3::new(120.0, 40.0, 0.0)].map(|by| {
            on_platform(
                stage.clone(),
                Movement::default().with_shuttle(by),
                FollowConfig::default(),
            )
        });
        for tick in 0..(1.5 * stage.hz) as u32 {
            let [still, moving] = [&mut still, &mut moving]
                .map(|film| film.tick(idle().with_jump(tick > 3)).position - film.play.now().feet);
            assert_near!(moving, still, 0.02);
        }
    }
}

#[test]
fn the_view_turns_with_a_turntable() {
    for view in [FollowMode::FirstPerson, FollowMode::Orbit, FollowMode::Isometric] {
        for stage in slow_and_fast() {
            let mut film =
                on_platform(stage, Movement::default().with_spin(Vec3::Y * 30.0), mode(view));
            let deck = Pose::new(Vec3::ZERO, Quat::from_rotation_y(90f32.to_radians()));
            let (expected, end) = (deck.pose(film.now()), film.after(idle(), 3.0));
            assert_near!(end.position, expected.position, 5e-3);
            assert_near!(ahead(end), ahead(expected), 1e-3);
        }
    }
}

#[test]
fn keeps_its_place_on_a_planet_that_spins_and_orbits() {
    let movement = Movement::default()
        .with_spin(Vec3::new(20.0, 30.0, 10.0))
        .with_orbit(Vec3::Z * 20.0)
        .with_orbit_center(Vec3::NEG_Y * 60.0);
    for mut stage in slow_and_fast() {
        let (body, field) = stage.planet(Vec3::ZERO, 8.0);
        stage.set_moving(body, Some(field), movement);
        let mut film = Film::new(stage.play([0.0, 8.0, 0.0], usual()), FollowConfig::default());
        film.hold(idle(), 3.0);
        let eye = film.rig.view().unwrap().pose.position;
        assert_near!(film.play.walker.pose().local_point(eye), AT_REST, 0.01);
    }
}

#[test]
fn the_view_turns_with_a_pole_that_the_walker_climbs() {
    for stage in slow_and_fast() {
        let mut stage = stage.with_gravity();
        let pole = stage.add(Shape::cuboid(Vec3::new(3.0, 40.0, 3.0)), Pose::at(Vec3::Z * -1.92));
        stage.mark(pole, Terrain::default().with_climb(true));
        let play = stage.play([0.0; 3], usual().with_climb_speed(Some(1.0)));
        let mut film = Film::new(play, FollowConfig::default());
        film.hold(forward(), 0.5);
        film.play.stage.restart_clock();
        film.play.stage.set_moving(pole, None, Movement::default().with_spin(Vec3::Y * 30.0));
        let view = film.after(idle(), 3.0);
        assert_near!(view.position - film.play.now().feet, Vec3::new(5.0, 2.0, 0.0), 0.02);
    }
}
