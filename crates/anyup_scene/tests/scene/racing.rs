//! Handling, tracks and races, reached from a scene file.

use anyup::glam::Vec3;
use anyup_scene::{Actor, Events};

use crate::stage::*;

const AT_60: &str = "top_speed = 60\nstart_speed = 60\n";
const OVAL: &str = "points = [[150, 0, 0], [0, 0, 100], [-150, 0, 0], [0, 0, -100]]\n";

/// A ship that starts over the floor at 60 m/s, with full throttle and these `controls`.
fn drive(keys: &str, controls: &str, seconds: f64) -> Actor {
    let ship = format!(
        "[[racer]]\nposition = [0, 1, 0]\n{AT_60}input = [{{ throttle = 1, {controls} }}]\n{keys}"
    );
    run(&format!("{FLOOR}{ship}"), seconds).actors()[0].clone()
}

#[test]
fn a_ship_holds_the_inside_of_a_64_facet_loop_and_the_outside_of_a_sphere() {
    for turn in turns() {
        for (shape, radius, up) in [
            ("lathe = [[30, -8], [30, 8]]\nfacets = 64", 29.0, Vec3::NEG_X),
            ("sphere = 30", 31.0, Vec3::X),
        ] {
            let start = format!(
                "position = {}\nup = {}\nfacing = {}",
                turn * Vec3::X * radius,
                turn * up,
                turn * Vec3::Z
            );
            let text = format!(
                "[[object]]\nrotation = {turn}\n{shape}\n[[racer]]\n{start}
                    {AT_60}input = [{{ throttle = 1 }}]"
            );
            let ride = follow(&text, 7.0);
            assert!(ride.iter().all(Actor::is_grounded));
            assert!(most(&ride, |ship| (ship.position().length() - radius).abs()) < 0.05);
            let (sin, cos) = (60.0 * 7.0 / radius).sin_cos();
            assert_near(
                turn.inverse() * ride[419].position(),
                Vec3::new(cos, 0.0, sin) * radius,
                1.0,
            );
        }
    }
}

#[test]
fn a_ship_climbs_a_ramp_of_large_faces_that_is_within_the_crease_angle() {
    let corners =
        "[[-20, 0, 50], [20, 0, 50], [-20, 0, -50], [20, 0, -50], [-20, 28, -146], [20, 28, -146]]";
    let ramp =
        format!("vertices = {corners}\ntriangles = [[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4]]");
    let ship = format!("[[racer]]\nposition = [0, 1, 0]\n{AT_60}input = [{{ throttle = 1 }}]");
    let ride = follow(&format!("[[object]]\n{ramp}\n{ship}"), 1.8);
    let height = (ride[107].position() - Vec3::NEG_Z * 50.0).dot(Vec3::new(0.0, 0.96, 0.28));
    assert!(ride.iter().all(Actor::is_grounded));
    assert_about(height, 1.0, 0.1);
}

#[test]
fn a_falling_ship_gains_speed_up_to_its_terminal_speed() {
    let fall = follow("[[racer]]\nterminal_speed = 20", 4.0);
    assert_near(fall[59].velocity(), Vec3::NEG_Y * 9.81, 0.01);
    assert_near(fall[239].velocity(), Vec3::NEG_Y * 20.0, 0.01);
}

#[test]
fn a_ship_brakes_boosts_and_steers_and_an_airbrake_tightens_its_turn() {
    let speed = |controls| drive("boost_factor = 1.5", controls, 8.0).velocity().length();
    assert_about(speed(""), 60.0, 0.1);
    assert_about(speed("boost = true"), 90.0, 0.5);
    assert!(speed("brake = 1") < 30.0);
    let turned = |controls| drive("", controls, 0.5).pose().vector(Vec3::NEG_Z).x;
    assert!(turned("steer = 1") > 0.5 && turned("steer = -1") < -0.5);
    assert!(turned("steer = 1, right_brake = 1") > turned("steer = 1") + 0.1);
}

#[test]
fn the_floaty_preset_drifts_wider_than_the_tight_one() {
    let drift = |preset: &str| {
        let ship = drive(&format!("preset = '{preset}'"), "steer = 1", 1.5);
        ship.velocity().angle_between(ship.pose().vector(Vec3::NEG_Z))
    };
    assert!(drift("floaty") > 1.5 * drift("tight"));
}

#[test]
fn marked_objects_boost_slow_and_damage_a_ship() {
    let over = |mark: &str| {
        let ship = format!("[[racer]]\nposition = [0, 1, 0]\n{AT_60}input = [{{ throttle = 1 }}]");
        *run(&format!("{FLOOR}{mark}\n{ship}"), 1.0).actors()[0].racer().unwrap()
    };
    assert!(over("boost = 40").speed() > 75.0 && over("slow = 1").speed() < 45.0);
    assert_about(over("damage = 0.25").health(), 0.75, 0.01);
}

#[test]
fn the_chase_camera_trails_the_ship_and_the_cockpit_is_in_it() {
    let offset = |keys| {
        let ship = drive(keys, "", 2.0);
        ship.view().pose.position - ship.position()
    };
    assert_near(offset("camera_offset = [0, 3, 9]"), Vec3::new(0.0, 3.0, 9.0), 0.1);
    assert!(offset("camera = 'cockpit'").length() < 1.0);
}

#[test]
fn ai_ships_finish_a_lap_of_each_section_of_track_in_any_orientation() {
    for (section, turn) in
        ["flat", "half_pipe", "pipe", "pipe_outside"].into_iter().zip(turns().into_iter().cycle())
    {
        let track = format!(
            "[[track]]\n{OVAL}section = '{section}'\nrotation = {turn}\ngravity = 'directional'"
        );
        let simulation =
            run(&format!("{track}\n[race]\nlaps = 1\n[[racer]]\ndriver = 'ai'\ncount = 2"), 20.0);
        let race = simulation.race().unwrap();
        assert!(
            race.is_over() && race.standings().all(|(_, standing)| standing.respawns == 0),
            "{section}"
        );
    }
}

#[test]
fn ships_wait_for_the_countdown_and_the_faster_one_gets_past() {
    let ships = "[[racer]]\ndriver = 'ai'\ntop_speed = 40\ncount = 2\n[[racer]]\ndriver = 'ai'
        top_speed = 80";
    let mut simulation = run(&format!("[[track]]\n{OVAL}[race]\ncountdown = 2\n{ships}"), 1.9);
    assert!(simulation.actors().iter().all(|ship| ship.velocity().length() < 0.01));
    assert_eq!(simulation.race().unwrap().standing(2).rank, 3);
    simulation.run(10.0);
    assert_eq!(simulation.race().unwrap().standing(2).rank, 1);
}

#[test]
fn a_ship_that_drives_off_a_track_with_no_rails_respawns() {
    let ride = follow(
        &format!("[[track]]\n{OVAL}rails = false\n[[racer]]\ninput = [{{ throttle = 1 }}]"),
        8.0,
    );
    let back = ride
        .iter()
        .position(|ship| matches!(ship.events(), Events::Racer(_, race) if race.respawned))
        .unwrap();
    assert!(!ride[back - 1].is_grounded() && ride[back + 1].is_grounded());
}

#[test]
fn a_pad_on_a_track_boosts_and_a_gap_is_flown() {
    let points = "[[0, 0, 0], { position = [0, 0, -60], boost = 50 }, { position = [0, 0, -120], gap = true }, [0, 0, -900]]";
    let ship = format!("[[racer]]\nposition = [0, 1, -5]\n{AT_60}input = [{{ throttle = 1 }}]");
    let ride = follow(&format!("[[track]]\nclosed = false\npoints = {points}\n{ship}"), 2.5);
    assert!(ride[45].velocity().length() < 60.1 && ride[95].velocity().length() > 75.0);
    assert!(ride[95].is_grounded() && !ride[149].is_grounded());
}
