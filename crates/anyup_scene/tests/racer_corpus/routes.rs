//! Scenes whose route is found, fitted, branched or carried.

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
        let miss = |at: &Vec3| truth.point(truth.nearest(*at)).distance(*at);
        let worst = found.points().iter().max_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap();
        assert!(found.is_closed() && miss(worst) < 7.0, "{name}: {} m at {worst}", miss(worst));
        scene.route = Some(found.into());
        scene.race.laps = 1;
        race_cleanly(&mut anyup_scene::Simulation::new(scene).unwrap(), 60.0, |_| {});
    }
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
    let branch = "[[branch]]\npoints = [[97, 0, -22], [88, 0, -38], [74, 0, -47], [55, 0, -50], \
        [-55, 0, -50], [-74, 0, -47], [-88, 0, -38], [-97, 0, -22]]\n";
    let text = format!("{RING}{chord}{branch}[race]\nlaps = 1\n{SHIP}driver_branch = 0");
    let (mut simulation, mut furthest) = (start(&text), 0f32);
    assert_eq!(simulation.scene().route.as_deref().map(Route::branches).unwrap().len(), 1);
    race_cleanly(&mut simulation, 20.0, |now| {
        furthest = furthest.min(now.actors()[0].position().z)
    });
    assert!(furthest > -58.0, "{furthest}");
}
