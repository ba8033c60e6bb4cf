//! Each field shape, reached from a scene file in several orientations.

use anyup::glam::Vec3;
use anyup::gravity::Gravity;
use anyup_scene::Scenery;

use crate::stage::*;

/// `expected` is the pull at `point`, in units of 9.81 m/s²; both are in the object's frame.
#[track_caller]
fn assert_pull(keys: &str, point: [f32; 3], expected: [f32; 3]) {
    let origin = Vec3::new(40.0, -7.0, 3.0);
    for turn in turns() {
        let scene = scene(&format!("[[object]]\nposition = {origin}\nrotation = {turn}\n{keys}"));
        let pull = Scenery::new(&scene).fields().at(origin + turn * Vec3::from(point));
        assert_near(turn.inverse() * pull / 9.81, expected.into(), 2e-3);
    }
}

#[test]
fn a_surface_field_on_a_mesh_with_no_area_loads_and_pulls_nowhere() {
    let mesh = "vertices = [[0, 0, 0], [1, 0, 0], [2, 0, 0]]\ntriangles = [[0, 1, 2]]";
    let scene = scene(&format!("[[object]]\n{mesh}\ngravity = 'surface'"));
    assert_eq!(Scenery::new(&scene).fields().at(Vec3::Y), Vec3::ZERO);
}

#[test]
fn each_shape_pulls_toward_its_nearest_point() {
    // Each point is 3 out and 4 up from the nearest point of the shape.
    let aslant = [-0.6, -0.8, 0.0];
    assert_pull("gravity = 'point'", [3.0, 4.0, 0.0], aslant);
    assert_pull("gravity = 'directional'", [3.0, -4.0, 9.0], [0.0, -1.0, 0.0]);
    assert_pull("gravity = 'surface'\nbox = 20", [2.0, 11.0, 1.0], [0.0, -1.0, 0.0]);
    assert_pull("gravity = 'box'\ngravity_size = [10, 2, 6]", [8.0, 5.0, 1.0], aslant);
    assert_pull("gravity = 'segment'\ngravity_height = 10", [3.0, 9.0, 0.0], aslant);
    assert_pull(
        "gravity = 'segment'\ngravity_points = [[0, 0, -9], [0, 0, 9]]",
        [3.0, 4.0, 7.0],
        aslant,
    );
    assert_pull(
        "gravity = 'capsule'\ngravity_radius = 2\ngravity_height = 10",
        [3.0, 7.0, 0.0],
        aslant,
    );
    assert_pull(
        "gravity = 'cylinder'\ngravity_radius = 2\ngravity_height = 10",
        [5.0, 9.0, 0.0],
        aslant,
    );
    assert_pull("gravity = 'disc'\ngravity_radius = 2", [5.0, 4.0, 0.0], aslant);
    assert_pull("gravity = 'torus'\ngravity_radius = 9", [12.0, 4.0, 0.0], aslant);
    assert_pull(
        "gravity = 'cone'\ngravity_radius = 4\ngravity_height = 3",
        [5.0, 4.0, 0.0],
        aslant,
    );
    let curve = "gravity = 'curve'\ngravity_points = [[0, 0, -9], [-90, 0, 0], [0, 0, 9]]";
    assert_pull(&format!("{curve}\ngravity_closed = true"), [3.0, 4.0, 0.0], aslant);
}

#[test]
fn a_field_with_no_size_is_fitted_to_its_object() {
    let aslant = [-0.6, -0.8, 0.0];
    assert_pull("gravity = 'torus'\ntorus = [9, 2]", [12.0, 4.0, 0.0], aslant);
    assert_pull("gravity = 'box'\nbox = [5, 1, 3]\nscale = 2", [8.0, 5.0, 1.0], aslant);
    assert_pull("gravity = 'box'\nscale = [5, 1, 3]", [8.0, 5.0, 1.0], aslant);
    assert_pull("gravity = 'cylinder'\nlathe = [[2, 10], [2, 20]]", [5.0, 24.0, 0.0], aslant);
}

#[test]
fn a_field_has_a_strength_a_range_a_falloff_and_an_inside() {
    let point = |keys: &str| format!("gravity = 'point'\n{keys}");
    assert_pull(&point("gravity_strength = 19.62"), [0.0, 900.0, 0.0], [0.0, -2.0, 0.0]);
    assert_pull(&point("gravity_range = 10"), [0.0, 11.0, 0.0], [0.0; 3]);
    assert_pull(
        &point("gravity_range = 10\ngravity_falloff = 'linear'"),
        [0.0, 5.0, 0.0],
        [0.0, -0.5, 0.0],
    );
    assert_pull(
        &point("gravity_falloff = 'inverse square'\ngravity_falloff_distance = 5"),
        [0.0, 10.0, 0.0],
        [0.0, -0.25, 0.0],
    );
    assert_pull(&point("gravity_inverted = true"), [0.0, 5.0, 0.0], [0.0, 1.0, 0.0]);
}

#[test]
fn the_higher_priority_wins_and_among_equals_the_nearer() {
    let pull = |keys: &str| {
        let text = format!(
            "[[object]]\ngravity = 'point'\n[[object]]\nposition = [10, 0, 0]
                gravity = 'point'\n{keys}"
        );
        Scenery::new(&scene(&text)).fields().at(Vec3::X * 2.0).x
    };
    assert_eq!(
        [pull(""), pull("gravity_priority = 1"), pull("gravity_priority = -1")],
        [-9.81, 9.81, -9.81]
    );
}

#[test]
fn a_walker_goes_round_the_inside_of_a_hollow_world() {
    let world = "[[object]]\nhollow = 10\ngravity = 'point'\ngravity_inverted = true";
    let walk = follow(
        &format!("{world}\n[[walker]]\nposition = [0, -10, 0]\ninput = [{{ forward = 1 }}]"),
        6.0,
    );
    assert!(
        walk.iter().all(|walker| walker.is_grounded() && up(walker).dot(walker.position()) < -9.9)
    );
    assert!(most(&walk, |walker| walker.position().y) > 9.9);
}

#[test]
fn a_walker_rides_a_planet_that_orbits_and_spins() {
    let movement = "position = [50, 0, 0]\norbit = [0, 9, 0]\nspin = [0, 0, 9]";
    let simulation = run(&format!("{PLANET}{movement}\n[[walker]]\nposition = [50, 10, 0]"), 10.0);
    assert_near(simulation.actors()[0].position(), Vec3::new(-10.0, 0.0, -50.0), 0.02);
}
