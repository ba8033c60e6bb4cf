//! What blends, what cuts, and what does neither.

use super::*;

#[test]
fn a_change_of_mode_glides_to_where_that_mode_rests() {
    use FollowMode::{FirstPerson, Isometric, Orbit, SideOn};
    for (from, to) in [(Orbit, Isometric), (Isometric, FirstPerson), (FirstPerson, SideOn)] {
        for stage in slow_and_fast() {
            let settled = Film::on_floor(stage.clone(), mode(to));
            let mut film = Film::on_floor(stage, mode(from));
            let way = film.now().position.distance(settled.now().position);
            film.config.mode = to;
            let views = film.hold(idle(), film.config.blend_seconds);
            // The spring's top speed is 4.3 gaps a second, and the way round is longer than the chord.
            assert!(film.top_speed(&views) < 6.0 * way, "{from:?} to {to:?}");
            assert_near!(film.now().position, settled.now().position, 2e-3 * way);
            assert_near!(film.rig.view().unwrap().fov, settled.rig.view().unwrap().fov, 0.1);
        }
    }
}

#[test]
fn a_blend_of_no_seconds_is_done_at_once() {
    let config = FollowConfig::default().with_blend_seconds(0.0);
    let mut film = Film::on_floor(Stage::new(Pose::IDENTITY), config);
    film.config.mode = FollowMode::FirstPerson;
    assert_near!(film.tick(idle()).position, Vec3::Y * 1.62, 2e-3);
}

#[test]
fn a_change_of_target_glides_even_to_one_with_its_back_to_a_wall() {
    for mut stage in slow_and_fast() {
        stage.block([10.0, 0.0, 2.0], [30.0, 9.0, 2.5]);
        let mut film = Film::on_floor(stage, FollowConfig::default());
        (film.id, film.play.walker) = (1, film.play.stage.walker([20.0, 0.0, 0.0], &usual()));
        let views = film.hold(idle(), 2.0);
        assert!(film.top_speed(&views[..2]) < 1.0 && film.top_speed(&views) < 5.0 * 20.0);
        assert_near!(film.now().position.with_y(0.0), Vec3::new(20.0, 0.0, 1.75), 5e-3);
    }
}

#[test]
fn entering_a_ring_turns_a_side_on_view_to_face_it() {
    for (was, rate) in [(FollowMode::Orbit, 5.0), (FollowMode::SideOn, 0.0)] {
        for (stage, degrees) in slow_and_fast().zip([70.0, 180.0, -120.0].into_iter().cycle()) {
            let play = stage.with_planet(10.0).play([0.0, 10.0, 0.0], usual());
            let mut film = Film::new(play, FollowConfig::default().with_rate(rate));
            film.rig.look(degrees, 0.0);
            film.config.mode = was;
            film.hold(idle(), 1.5);
            film.play.config.ring = Some(film.play.stage.pose.vector(Vec3::Z));
            film.config.mode = FollowMode::SideOn;
            let views = film.hold(idle(), 1.5);
            assert!(film.top_turn(&views) < 5.0 * degrees.abs());
            assert!(views.iter().all(|view| view.position.distance(Vec3::Y * 11.26) > 4.9));
            assert_near!(ahead(film.now()), Vec3::NEG_Z, 1e-3);
            assert_near!(film.now().position, Vec3::new(0.0, 11.26, 14.0), 0.01);
        }
    }
}

#[test]
fn a_teleport_cuts_to_behind_the_walker() {
    for stage in slow_and_fast() {
        let mut film = Film::on_floor(stage, FollowConfig::default());
        film.rig.look(50.0, -20.0);
        film.hold(forward(), 0.5);
        let Play { stage, walker, config, .. } = &mut film.play;
        let (feet, facing) = (stage.pose.point(Vec3::X * 30.0), stage.pose.vector(Vec3::X));
        walker.teleport(feet, facing, config, &stage.context());
        assert!(film.shoot(true).cut);
        assert_near!(film.frame(0.0).position, Vec3::new(25.0, 2.0, 0.0), 2e-3);
    }
}

#[test]
fn a_shift_keeps_the_players_view() {
    for (metres, tolerance) in [(0.01, 0.011), (60.0, 2e-3)] {
        for stage in slow_and_fast() {
            let mut film = Film::on_floor(stage, FollowConfig::default());
            film.rig.look(90.0, -20.0);
            let before = film.after(idle(), 0.2);
            film.play.walker.shift(film.play.stage.pose.vector(Vec3::X * metres));
            for after in [film.tick(idle()), film.frame(0.1)] {
                assert_near!(after.position, before.position + Vec3::X * metres, tolerance);
                assert_near!(ahead(after), ahead(before), 1e-4);
            }
        }
    }
}

#[test]
fn facing_a_walker_does_not_turn_its_camera() {
    for stage in slow_and_fast() {
        let play = stage.with_planet(10.0).play([0.0, 10.0, 0.0], usual());
        let mut film = Film::new(play, FollowConfig::default());
        let before = film.now();
        for _ in 0..7 {
            film.play.walker.face(film.play.walker.course().right(), &usual());
            assert_near!(film.after(idle(), 0.1).position, before.position, 2e-3);
        }
    }
}
