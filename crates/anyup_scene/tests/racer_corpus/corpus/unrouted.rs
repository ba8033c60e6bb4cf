//! Other people's tracks, raced with no route given.

use anyup::glam::{EulerRot, Quat, Vec3};
use anyup_scene::Simulation;

use super::corpus;
use crate::{race_cleanly, start};

/// One AI ship on a model, with both and gravity turned by `turn`.
fn race(model: &str, scale: f32, turn: Quat, [at, facing]: [Vec3; 2], more: &str) -> Simulation {
    let (at, facing, up) = (turn * at, turn * facing, turn * Vec3::Y);
    start(&format!(
        "[[object]]\nmodel = {}\nscale = {scale}\nrotation = {turn}\ngravity = 'directional'\n\
         [race]\nlaps = 1\n\
         [[racer]]\ndriver = 'ai'\nposition = {at}\nfacing = {facing}\nup = {up}\n{more}",
        corpus(model)
    ))
}

fn turns() -> [Quat; 3] {
    [[0.0, 0.0, 0.0], [0.0, 0.0, std::f32::consts::PI], [0.7, -2.1, 1.3]]
        .map(|[x, y, z]| Quat::from_euler(EulerRot::XYZ, x, y, z))
}

fn end_of(simulation: &Simulation, turn: Quat) -> Vec3 {
    let route = simulation.scene().route.as_ref().unwrap();
    turn.inverse() * route.point(route.length())
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn cityscape_is_lapped_within_five_percent_of_its_time_with_a_route() {
    let (grid, ship) = ([Vec3::new(-566.75, 96.7, -225.0), Vec3::Z], "top_speed = 110\n");
    let lap = |turn, more: &str| {
        race_cleanly(&mut race("hexgl_cityscape.glb", 0.25, turn, grid, more), 120.0, |_| {})
    };
    let route = format!("[route]\nfile = {}\nscale = 0.25", corpus("hexgl_cityscape_route.csv"));
    let given = lap(Quat::IDENTITY, &format!("{ship}{route}"));
    for turn in turns() {
        let found = lap(turn, ship);
        println!("{found} s, and {given} s with the route");
        assert!((found / given - 1.0).abs() < 0.05);
    }
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn combine_racers_is_driven_over_its_jumps_and_half_loop_to_its_finish() {
    for turn in turns() {
        let grid = [Vec3::NEG_Y * 1.5, Vec3::X];
        let mut simulation = race("combine_racers_track_1.glb", 1.0, turn, grid, "");
        // A wall stands on its finishing line, at x = -319.
        assert!(end_of(&simulation, turn).distance(Vec3::new(-319.0, -16.4, 0.0)) < 7.0);
        println!("{} s", race_cleanly(&mut simulation, 60.0, |_| {}));
    }
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn the_kenney_loop_is_driven_to_its_end() {
    for turn in turns() {
        let grid = [Vec3::new(0.0, -12.4, 1.0), Vec3::new(-0.08, 0.0, 1.0)];
        let mut simulation = race("kenney_loop.glb", 15.0, turn, grid, "top_speed = 40");
        assert!(end_of(&simulation, turn).distance(Vec3::new(-15.0, -13.5, 0.0)) < 7.0);
        race_cleanly(&mut simulation, 20.0, |_| {});
    }
}
