//! HexGL's circuit: 8 km of long slivers between low, sloping rails.

use std::fmt::Write;

use anyup::glam::{Quat, Vec3};

use super::corpus;
use crate::{race_cleanly, racers, start};

/// The circuit, its route and its gravity, rolled by `roll` degrees.
fn circuit(hz: u32, roll: u32) -> String {
    let (model, route) = (corpus("hexgl_cityscape.glb"), corpus("hexgl_cityscape_route.csv"));
    let place = format!("scale = 0.25\nrotation = [0, 0, {roll}]");
    format!(
        "hz = {hz}\n[[object]]\nmodel = {model}\ngravity = 'directional'\n{place}\n\
         [route]\nfile = {route}\n{place}\n"
    )
}

fn thirty_drivers_finish(laps: u32, hz: u32, roll: u32, ship: &str) -> f32 {
    let field = format!("[race]\nlaps = {laps}\n[[racer]]\ncount = 30\ndriver = 'ai'\n{ship}");
    let mut simulation = start(&(circuit(hz, roll) + &field));
    let slowest = race_cleanly(&mut simulation, 120.0 * f64::from(laps), |now| {
        assert!(racers(now).all(|racer| racer.is_grounded()));
    });
    println!("{ship:?}, rolled {roll}°: the slowest lap took {slowest} s");
    slowest
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn thirty_drivers_finish_three_laps_of_under_100_seconds() {
    assert!(thirty_drivers_finish(3, 60, 0, "top_speed = 110") < 100.0);
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn they_do_so_upside_down_too() {
    assert!(thirty_drivers_finish(3, 60, 180, "top_speed = 110") < 100.0);
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn so_do_floaty_ships_and_very_fast_ones_at_30_hz() {
    for ship in ["preset = 'floaty'\ntop_speed = 110", "top_speed = 833"] {
        assert!(thirty_drivers_finish(1, 30, 70, ship) < 100.0);
    }
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn the_rails_keep_every_unsteered_ship_on_the_deck() {
    for (hz, speed, every) in [(60, 200, 25), (30, 833, 100)] {
        let mut text = circuit(hz, 0);
        let route = start(&text).scene().route.clone().unwrap();
        let mut random = fastrand::Rng::with_seed(11);
        text += "[race]\nrespawn = false\n";
        for distance in (0..route.length() as u16).step_by(every).map(f32::from) {
            for side in [-1.0, -1.0, 1.0, 1.0] {
                let aim = Quat::from_rotation_y(side * (5.0 + 55.0 * random.f32()).to_radians());
                let (at, facing) =
                    (route.point(distance) + Vec3::Y, aim * route.direction(distance));
                let ship = format!("top_speed = {speed}\nstart_speed = {speed}\nsolid = false");
                let input = "input = [{ at = 0, throttle = 1 }]";
                writeln!(text, "[[racer]]\nposition = {at}\nfacing = {facing}\n{ship}\n{input}")
                    .unwrap();
            }
        }
        let mut simulation = start(&text);
        for tick in 0..3 * hz {
            simulation.step();
            for (index, racer) in racers(&simulation).enumerate() {
                let progress = simulation.race().unwrap().standing(index).progress;
                let from_route = racer.position() - route.point(progress);
                let is_on_deck =
                    racer.is_grounded() && from_route.length() < 12.0 && racer.frame().up().y > 0.7;
                assert!(
                    is_on_deck,
                    "ship {index} at {speed} m/s, tick {tick}, {from_route}: {racer:?}"
                );
            }
        }
        println!("{} ships stayed on at {speed} m/s", simulation.actors().len());
    }
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn ai_ships_lap_it_by_its_route_file_with_no_rules() {
    let ships = "[[racer]]\ndriver = 'ai'\ntop_speed = 110\ncount = 4";
    let mut simulation = start(&(circuit(60, 0) + ships));
    simulation.run(105.0);
    for (_, standing) in simulation.race().unwrap().standings() {
        let is_quick = standing.best_lap.is_some_and(|seconds| seconds < 100.0);
        assert!(is_quick && standing.respawns == 0, "{standing:?}");
    }
}
