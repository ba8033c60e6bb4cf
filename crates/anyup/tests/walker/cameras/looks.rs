//! Views between ticks.

use super::*;

/// The heading of a camera over a floor, in degrees to the right of -Z.
fn yaw(pose: Pose) -> f32 {
    ahead(pose).x.atan2(-ahead(pose).z).to_degrees()
}

/// Draws `count` frames that each take `seconds` of the game's time, with a look before each.
fn draw(film: &mut Film, input: WalkerInput, look: f32, seconds: f32, count: u32) -> Vec<Pose> {
    let mut share = 0.0;
    let frame = |_| {
        film.rig.look(look, 0.0);
        share += seconds * film.play.stage.hz;
        while share >= 1.0 {
            film.tick(input);
            share -= 1.0;
        }
        film.frame(share)
    };
    (0..count).map(frame).collect()
}

#[test]
fn a_look_shows_whole_in_the_next_frame_at_any_frame_rate_and_in_slow_motion() {
    for view in [FollowMode::FirstPerson, FollowMode::Orbit] {
        for seconds in [1.0 / 24.0, 1.0 / 60.0, 1.0 / 144.0, 0.1 / 144.0, 0.0] {
            for stage in slow_and_fast().step_by(3) {
                let mut film = Film::on_floor(stage, mode(view));
                for (done, frame) in draw(&mut film, forward(), 2.0, seconds, 60).iter().enumerate()
                {
                    assert_near!(yaw(*frame), 2.0 * (done + 1) as f32, 0.01);
                }
            }
        }
    }
}

#[test]
fn a_run_is_drawn_evenly_between_ticks() {
    for stage in slow_and_fast() {
        let mut film = Film::on_floor(stage, FollowConfig::default());
        film.hold(forward(), 1.5);
        for two in draw(&mut film, forward(), 0.0, 0.01, 40).windows(2) {
            assert_near!(two[1].position - two[0].position, Vec3::NEG_Z * 0.06, 1e-3);
        }
    }
}

#[test]
fn a_look_past_the_limit_is_not_stored_up() {
    let mut film = Film::on_floor(Stage::new(Pose::IDENTITY), mode(FollowMode::FirstPerson));
    film.rig.look(0.0, 500.0);
    film.rig.look(f32::NAN, -25.0);
    assert_near!(degrees_between(ahead(film.frame(0.3)), Vec3::Y), 30.0, 0.01);
    film.rig.forget_look();
    assert_near!(ahead(film.tick(idle())), Vec3::NEG_Z, 1e-4);
}

#[test]
fn a_look_between_ticks_stays_out_of_a_wall() {
    for mut stage in every_way() {
        stage.block([-2.1, 0.0, -9.0], [-2.0, 9.0, 9.0]);
        let mut film = Film::on_floor(stage, FollowConfig::default());
        film.tick(idle());
        film.rig.look(90.0, 0.0);
        assert_near!(film.frame(0.5).position.x, -2.0 + 0.25, 2e-3);
        film.tick(idle());
        assert_near!(film.frame(0.0).position.x, -2.0 + 0.25, 2e-3);
    }
}

#[test]
fn a_look_steers_a_held_stick_and_a_first_person_body() {
    for stage in slow_and_fast() {
        let mut film = Film { stick: Vec2::Y, ..Film::on_floor(stage, FollowConfig::default()) };
        film.hold(idle(), 0.3);
        film.rig.look(90.0, 0.0);
        assert_near!(
            film.rig.heading().unwrap().forward(),
            film.play.stage.pose.vector(Vec3::X),
            1e-4
        );
        film.hold(idle(), 0.5);
        assert_near!(film.play.now().velocity, Vec3::X * 6.0, 0.01);
    }
}
