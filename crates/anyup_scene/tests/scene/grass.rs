//! Grass, reached from a scene file, on a planet's underside.

use std::f32::consts::PI;

use anyup::glam::Vec3;
use anyup::grass::{Blade, Lawn};
use anyup_scene::Simulation;

use crate::stage::*;

const UNDER: Vec3 = Vec3::new(0.0, -10.0, 0.0);

fn blades(simulation: &Simulation) -> Vec<Blade> {
    simulation.lawns().flat_map(Lawn::blades).collect()
}

/// The blades round the underside, after a walker that starts there has followed its `script`.
fn after(grass: &str, script: &str, seconds: f64) -> Vec<Blade> {
    let simulation = run(
        &format!("{PLANET}grass = 20\n{grass}\n[[walker]]\nposition = {UNDER}\ninput = [{script}]"),
        seconds,
    );
    blades(&simulation).into_iter().filter(|blade| blade.root.distance(UNDER) < 2.0).collect()
}

fn most_tilt(blades: &[Blade]) -> f32 {
    blades
        .iter()
        .map(|blade| blade.direction.angle_between(blade.up).to_degrees())
        .fold(0.0, f32::max)
}

#[test]
fn grass_is_sown_by_area_and_stands_along_the_normal() {
    let blades = blades(&run(&format!("{PLANET}scale = 0.5\ngrass = 10\ngrass_height = 0.8"), 0.1));
    assert_about(blades.len() as f32, 4.0 * PI * 25.0 * 10.0, 30.0);
    for blade in blades {
        assert_near(blade.root, blade.direction * 5.0, 0.01);
        assert_about(blade.height, 0.8, 0.005);
    }
}

#[test]
fn blades_tilt_straight_away_from_a_walker_and_only_within_its_reach() {
    let blades = after("", "", 1.5);
    assert!((38.0..45.1).contains(&most_tilt(&blades)));
    for blade in blades {
        let (away, lean) = (blade.root.with_y(0.0), (blade.direction - blade.up).with_y(0.0));
        assert!(away.length() < 1.01 || lean.length() < 1e-3);
        assert!(lean.length() < 0.02 || lean.angle_between(away) < 0.05);
    }
    assert!(most_tilt(&after("grass_max_tilt = 20", "", 1.5)) < 20.1);
}

#[test]
fn a_trail_lasts_as_long_as_the_scene_says() {
    let trail = |seconds: u32| {
        most_tilt(&after(
            &format!("grass_trail_seconds = {seconds}"),
            "{ at = 0.5, forward = 1 }",
            3.0,
        ))
    };
    assert!(trail(1) < 0.1 && trail(10) > 5.0);
}

#[test]
fn a_swing_cuts_the_grass_in_front_and_it_grows_back() {
    let short = |seconds| {
        let blades = after("grass_regrow_seconds = 2", "{ cut = 1.5, cut_angle = 180 }", seconds);
        blades.into_iter().filter(|blade| blade.height < 0.45).collect::<Vec<_>>()
    };
    let cut = short(0.1);
    assert_about(cut.len() as f32, 20.0 * PI * 1.5 * 1.5 / 2.0, 12.0);
    assert!(cut.iter().all(|blade| blade.root.z < 0.05) && short(2.5).is_empty());
}

#[test]
fn slope_is_judged_against_the_scenes_own_gravity() {
    let text = "[[object]]\nbox = 10\ngrass = 5\ngrass_max_slope = 30\n[[object]]
        gravity = 'directional'\nrotation = [180, 0, 0]";
    let blades = blades(&run(text, 0.0));
    assert!(blades.len() > 450 && blades.iter().all(|blade| blade.up.y < -0.99));
}

#[test]
fn a_spinning_planet_carries_its_meadow() {
    let at = |seconds| {
        blades(&run(
            &format!("{PLANET}grass = 1\ngrass_preset = 'meadow'\nspin = [0, 90, 0]"),
            seconds,
        ))
    };
    for (before, now) in at(0.0).into_iter().zip(at(1.0)) {
        assert_near(now.root, Vec3::new(before.root.z, before.root.y, -before.root.x), 1e-3);
    }
}
