//! Scenes whose route is found, fitted, branched or carried.

use std::f32::consts::FRAC_PI_2;

use anyup::glam::Vec3;
use anyup::track::Route;
use anyup_scene::{Scene, builtin};

use crate::{race_cleanly, start};

/// A ring of radius 100 m, and an AI ship on it.
const RING: &str = "[[object]]\nlathe = [[112, 0], [88, 0]]\nfacets = 96\n";
const SHIP: &str = "[[racer]]\ndriver = 'ai'\ntop_speed = 60\nposition = [100, 1, 0]\n";

#[test]
fn ai_ships_lap_a_bare_mesh_that_stands_still_or_moves() {
    for movement in ["", "spin = [5, 20, 0]\nshuttle = [60, 30, 0]\n"] {
        let mut simulation = start(&format!("{RING}{movement}[race]\nlaps = 1\n{SHIP}"));
        assert_eq!(
            simulation.scene().route.as_ref().unwrap().carrier().is_some(),
            !movement.is_empty()
        );
        let lap = race_cleanly(&mut simulation, 20.0, |_| {});
        // 628 m at 60 m/s, and 1.4 s that the start costs.
        assert!((lap - 11.85).abs() < 0.3, "{lap}");
    }
}

#[test]
fn the_route_of_each_built_in_race_is_found_again_from_its_mesh() {
    for name in ["circuit", "loop"] {
        let mut scene: Scene = builtin::find(name).unwrap().text.parse().unwrap();
        let truth = scene.route.clone().unwrap();
        scene.movers.truncate(1);
        (scene.movers[0].position, scene.movers[0].facing) =
            (truth.point(0.0) + Vec3::Y, truth.direction(0.0));
        let found = scene.find_route().unwrap();
        assert!(
            found.is_closed() && (found.length() / truth.length() - 1.0).abs() < 0.01,
            "{name}"
        );
        // The middle half of the deck, which in a pipe is its lower half.
        for &point in found.points() {
            let nearest = truth.nearest(point);
            let miss = truth.point(nearest).distance(point);
            assert!(miss < truth.width(nearest).unwrap() / 4.0, "{name}: {miss} m at {point}");
        }
        scene.route = Some(found.into());
        scene.race.laps = 1;
        race_cleanly(&mut anyup_scene::Simulation::new(scene).unwrap(), 60.0, |_| {});
    }
}

#[test]
fn a_road_on_an_embankment_is_followed_between_its_shoulders() {
    let land = "[[object]]\nlathe = [[400, -6], [126, -6], [112, 0], [88, 0], [74, -6], [0, -6]]\nfacets = 96\n";
    let route = format!("{land}{SHIP}").parse::<Scene>().unwrap().route.unwrap();
    assert!(route.is_closed() && route.points().iter().all(|at| (at.length() - 100.0).abs() < 1.0));
}

#[test]
fn a_scene_with_no_road_says_where_the_search_ended() {
    let error = format!("[[object]]\nbox = [20, 1, 24]\nposition = [100, -0.5, 0]\n{SHIP}")
        .parse::<Scene>();
    let error = error.unwrap_err().to_string();
    assert!(
        error.contains("(100.0, 0.0, -11.") || error.contains("(100.0, 0.0, -12.0)"),
        "{error}"
    );
    assert!(error.contains("the deck runs out"), "{error}");
}

#[test]
fn an_open_road_with_laps_to_drive_is_warned_of() {
    let road = format!("[[object]]\nbox = [20, 1, 400]\nposition = [100, -0.5, -190]\n{SHIP}");
    assert!(road.parse::<Scene>().unwrap().warnings.is_empty());
    let scene: Scene = format!("{road}[race]\nlaps = 3").parse().unwrap();
    assert!(scene.warnings[0].to_string().contains("the deck runs out at (100.0, 0.0, -38"));
}

#[test]
fn a_driver_takes_a_branch_that_the_scene_gives() {
    let chord = "[[object]]\nbox = [200, 1, 16]\nposition = [0, -0.5, -50]\n";
    // A quarter of a circle of radius 32 m on to the chord, and another off it.
    let turn = (0..=8u8).map(|step| (FRAC_PI_2 * f32::from(step) / 8.0).sin_cos());
    let on = turn.map(|(sin, cos)| [66.0 + 32.0 * cos, 0.0, -18.0 - 32.0 * sin]);
    let points: Vec<_> = on.clone().chain(on.rev().map(|[x, y, z]| [-x, y, z])).collect();
    let branch = format!("[[branch]]\npoints = {points:?}\n");
    let text = format!("{RING}{chord}{branch}[race]\nlaps = 1\n{SHIP}driver_branch = 0");
    let (mut simulation, mut furthest) = (start(&text), 0f32);
    assert_eq!(simulation.scene().route.as_deref().map(Route::branches).unwrap().len(), 1);
    race_cleanly(&mut simulation, 20.0, |now| {
        furthest = furthest.min(now.actors()[0].position().z)
    });
    assert!(furthest > -58.0, "{furthest}");
}
