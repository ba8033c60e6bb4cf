//! Small scenes in which grass must know what is round it.

use anyup::glam::Vec3;
use anyup::grass::{Blade, Lawn};
use anyup_scene::output::write_blades;

use crate::stage::*;

const LAWN: &str = "[[object]]
    vertices = [[-5, 0, 5], [5, 0, 5], [5, 0, -5], [-5, 0, -5]]
    triangles = [[0, 1, 2], [0, 2, 3]]";

fn blades(scene: &str, seconds: f64) -> Vec<Blade> {
    run(scene, seconds).lawns().flat_map(Lawn::blades).collect()
}

fn lean(blade: &Blade) -> f32 {
    blade.direction.cross(blade.up).length().asin().to_degrees()
}

#[test]
fn a_wall_shields_the_grass_behind_it_from_a_walker_and_its_sword() {
    let scene = format!(
        "{LAWN}\ngrass = 40\n[[object]]\nbox = [0.1, 3, 10]\nposition = [0.5, 1.5, 0]
        [[walker]]\ninput = [{{ at = 0.5, cut = 2, cut_angle = 360 }}]"
    );
    let (behind, before): (Vec<_>, Vec<_>) =
        blades(&scene, 1.0).into_iter().partition(|blade| blade.root.x > 0.55);
    assert!(behind.iter().all(|blade| blade.height == 0.5 && lean(blade) == 0.0));
    assert!(before.iter().filter(|blade| blade.height < 0.2).count() > 300);
}

#[test]
fn grass_parts_downhill_of_a_walker_too() {
    let scene = format!(
        "{LAWN}\nrotation = [35, 0, 0]\ngrass = 400\ngrass_height = 0.3
        [[walker]]\nposition = [0, 0.1, 0]"
    );
    let blades = blades(&scene, 4.0);
    let mean_lean = |side: f32| {
        let is_here = |Blade { root, .. }: &&Blade| {
            (0.3..0.6).contains(&root.with_y(0.0).length()) && root.z * side > root.x.abs()
        };
        let leans: Vec<f32> = blades.iter().filter(is_here).map(lean).collect();
        leans.iter().sum::<f32>() / leans.len() as f32
    };
    assert!(mean_lean(-1.0) > 20.0 && mean_lean(1.0) > 0.5 * mean_lean(-1.0));
}

#[test]
fn no_tip_is_pressed_into_the_side_of_a_ditch() {
    let scene = "[[object]]
        vertices = [[-4, 4, 4], [0, 0, 4], [0, 0, -4], [-4, 4, -4], [4, 4, 4], [4, 4, -4]]
        triangles = [[0, 1, 2], [0, 2, 3], [1, 4, 5], [1, 5, 2]]
        grass_preset = 'meadow'\ngrass = 200\n[[walker]]\nposition = [-0.6, 0.8, 0]";
    let blades = blades(scene, 2.0);
    assert!(blades.iter().filter(|blade| lean(blade) > 30.0).count() > 50);
    assert!(
        blades.iter().map(Blade::tip).all(|tip| tip.y > tip.x.abs() - 0.002 || tip.z.abs() > 4.0)
    );
}

#[test]
fn a_landing_on_a_deck_moves_no_blade_under_it() {
    let scene = format!(
        "{LAWN}\ngrass = 100\ngrass_height = 0.2
        [[object]]\nbox = [12, 0.04, 12]\nposition = [0, 0.28, 0]
        [[walker]]\nposition = [0, 2.3, 0]"
    );
    let blades = blades(&scene, 0.85);
    assert!(blades.len() == 10_000 && blades.iter().all(|blade| lean(blade) == 0.0));
}

#[test]
fn no_blade_grows_through_a_floor_even_before_the_first_tick() {
    let blades = blades(&format!("{LAWN}\ngrass = 40\n[[object]]\nbox = [4, 0.2, 4]"), 0.0);
    assert!(blades.iter().all(|blade| blade.root.abs().max_element() >= 2.0));
    assert_about(blades.len() as f32, 40.0 * (100.0 - 16.0), 20.0);
}

#[test]
fn upright_grass_stands_against_gravity_on_a_hillside() {
    let blades =
        blades(&format!("{LAWN}\nrotation = [35, 0, 0]\ngrass = 5\ngrass_upright = 1"), 0.1);
    assert!(blades.len() == 500 && blades.iter().all(|blade| blade.up.distance(Vec3::Y) < 1e-3));
}

#[test]
fn two_billion_blades_run_and_hash_but_are_not_written_out() {
    let scene = "[[object]]\nsphere = 1000\ngravity = 'point'\ngrass = 160
        [[walker]]\nposition = [1000, 0, 0]\ninput = [{ forward = 1 }, { at = 0.5, cut = 2 }]";
    let simulation = run(scene, 1.0);
    assert_ne!(simulation.hash(), run(&scene.replace("cut = 2", "cut = 1"), 1.0).hash());
    let mut written = Vec::new();
    let refusal = write_blades(&simulation, &mut written).unwrap_err().to_string();
    assert!(written.is_empty() && refusal.contains("30000000"), "{refusal}");
}
