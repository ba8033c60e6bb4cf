use anyup::walker::Mode;
use anyup_playground::{Autoplay, Phase, Quest, Stage};
use bevy::prelude::*;
use bevy_anyup::prelude::*;

use crate::session::{FLOOR, Session};

fn reaches(game: &mut Session, phase: Phase, seconds: f32) {
    let reached = game.run_until(seconds, |game| game.resource::<Quest>().phase() == phase);
    assert!(reached, "not {phase:?}, but at {}:\n{}", game.position(), game.screen());
    println!("{phase:?} after {:.1} s", game.resource::<Clock>().seconds());
}

#[test]
fn the_small_game_is_played_from_the_first_star_to_the_finishing_line() {
    let mut game = Session::built_in("starhop", Autoplay::Demo);
    let stars = game.resource::<Stage>().scene().pickups.len();
    game.assert_shows(&format!("stars 0 of {stars}"));

    reaches(&mut game, Phase::Homing, 180.0);
    assert_eq!(game.resource::<Quest>().gathered(), stars);
    assert!(game.resource::<Race>().is_paused(), "the race waits for the fox");

    reaches(&mut game, Phase::Racing, 30.0);
    game.run(0.5);
    assert_eq!(game.player::<Name>().as_str(), "foxfire");
    game.assert_shows("lap 1 of 2");
    game.assert_shows("0 km/h");

    reaches(&mut game, Phase::Done, 120.0);
    let race = game.resource::<Race>();
    assert!(race.standings().all(|(_, standing)| standing.respawns == 0));
    game.assert_shows("Restart to go again");
}

#[test]
fn every_star_of_the_galaxy_can_be_gathered() {
    reaches(&mut Session::built_in("galaxy", Autoplay::Demo), Phase::Done, 240.0);
}

#[test]
fn the_fox_rides_a_belt_climbs_the_tower_and_is_sprung_into_the_moons_sea() {
    let mut game = Session::built_in("park", Autoplay::Scripts);
    assert!(game.run_until(2.0, |game| game.player::<WalkerState>().velocity().length() > 9.9));
    for mode in [Mode::Climb, Mode::Walk, Mode::Swim] {
        assert!(
            game.run_until(4.0, |game| game.player::<WalkerState>().mode() == mode),
            "{mode:?}"
        );
    }
    assert!(game.position().y > 8.0);
}

#[test]
fn the_goal_stays_shut_while_a_star_is_left() {
    let marks = "[[pickup]]\nposition = [0, 1, -12]\n[[goal]]\nposition = [0, 1, -5]";
    let mut game = Session::of_text(&format!("{FLOOR}{marks}"));
    game.hold(KeyCode::KeyW, 1.0);
    game.assert_shows("Stars still to find: 1");
    game.hold(KeyCode::KeyW, 1.2);
    assert_eq!(game.resource::<Quest>().phase(), Phase::Homing);
    game.hold(KeyCode::KeyS, 1.5);
    assert_eq!(game.resource::<Quest>().phase(), Phase::Done);
}

#[test]
fn a_yak_that_catches_the_fox_butts_it_away() {
    let mut game =
        Session::of_text(&format!("{FLOOR}[[walker]]\nposition = [5, 0, 0]\nchase = \"fox\""));
    assert!(game.run_until(3.0, |game| game.position().y > 0.5));
    assert!(game.position().x < 0.0);
}

#[test]
fn a_spin_cuts_the_grass_round_the_fox_and_no_further() {
    let mut game = Session::of_text(
        "[[object]]\nbox = [10, 2, 10]\nposition = [0, -1, 0]\ngrass = 20\n[[walker]]",
    );
    game.tap(KeyCode::KeyF);
    let world = game.app.world_mut();
    let lawn = world.query::<&GrassState>().single(world).unwrap();
    for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        assert!(lawn.height_at(way, 0.5) < 0.3);
        assert!(lawn.height_at(way * 3.0, 0.5) > 0.49);
    }
}

#[test]
fn a_fox_that_runs_off_the_edge_is_put_back() {
    let mut game =
        Session::of_text("[[object]]\nbox = [4, 2, 4]\nposition = [0, -1, 0]\n[[walker]]");
    game.hold(KeyCode::KeyW, 1.0);
    assert!(game.position().y < -0.5);
    assert!(game.run_until(4.0, |game| game.position().length() < 0.1));
}
