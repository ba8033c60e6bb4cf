//! Walkers at tips, rims and slopes across a ring, and starts that are a little off.

use anyup::glam::Vec3;
use anyup_scene::Actor;

use crate::stage::*;

const FORWARD: &str = "input = [{ forward = 1 }]";

#[test]
fn a_walker_goes_over_tips_and_round_open_rims_without_leaving_the_ground() {
    let sheet = "vertices = [[-5, 0, -5], [-5, 0, 5], [5, 0, 5], [5, 0, -5]]
        triangles = [[0, 1, 2], [0, 2, 3]]";
    let bodies = [
        ("box = [4, 4, 4]", 2, "[1, 0, -1]"),
        ("cone = [5, 10]", -5, "[0, 0, -1]"),
        (sheet, 0, "[0, 0, -1]"),
        (sheet, 0, "[0.5, 0, -1]"),
    ];
    for (hz, (shape, height, facing)) in
        [30, 60].into_iter().flat_map(|hz| bodies.map(|it| (hz, it)))
    {
        let text = format!(
            "hz = {hz}\n[[object]]\n{shape}\ngravity = 'surface'
            [[walker]]\nposition = [0, {height}, 0]\nfacing = {facing}\n{FORWARD}"
        );
        let run = follow(&text, 10.0);
        assert!(run.iter().all(Actor::is_grounded), "{text}");
        assert!(most(&run, |now| -up(now).dot(up(&run[0]))) > 0.4, "{text}");
    }
}

#[test]
fn a_walker_keeps_to_its_ring_where_the_ground_slopes_across_it() {
    let text = "
        object = [{ box = [10, 10, 10], rotation = [20, 30, 10], gravity = 'surface' }]
        walker = [{ position = [0, 7, 0], ring = [0, 0, 1], input = [{ at = 1, right = 1 }] }]";
    let run = follow(text, 12.0);
    assert!(most(&run, |now| now.position().z.abs()) < 0.005);
    assert!(most(&run, |now| -now.position().y) > 5.0);
}

#[test]
fn a_start_inside_a_box_or_just_under_a_closed_mesh_ends_on_top() {
    let starts =
        [("box = [10, 10, 10]", 3.0), ("box = [10, 10, 10]", 4.9), ("cylinder = [9, 10]", 4.4)];
    for (shape, height) in starts {
        let text = format!(
            "[[object]]\n{shape}\ngravity = 'surface'\n[[walker]]\nposition = [0, {height}, 0]"
        );
        let end = follow(&text, 1.0).pop().unwrap();
        assert_near(end.position(), Vec3::Y * 5.0, 0.01);
        assert_near(up(&end), Vec3::Y, 0.01);
    }
}

#[test]
fn a_small_moon_does_not_take_a_walker_off_a_large_planet() {
    let text = format!(
        "[[object]]\nsphere = 20\ngravity = 'point'
        [[object]]\nsphere = 2\ngravity = 'point'\nposition = [0, 35, 0]
        [[walker]]\nposition = [0, 0, 20]\nfacing = [0, 1, 0]\n{FORWARD}"
    );
    assert!(follow(&text, 8.0).iter().all(Actor::is_grounded));
}

#[test]
fn the_velocity_of_a_jump_round_a_planet_is_that_of_the_feet() {
    let text = "object = [{ sphere = 5, gravity = 'point' }]
        walker = [{ position = [0, 5, 0], input = [{ forward = 1 }, { at = 1, jump = true }] }]";
    for pair in follow(text, 1.8)[62..].windows(2) {
        let moved = (pair[1].position() - pair[0].position()) * 60.0;
        assert_near(pair[0].velocity().midpoint(pair[1].velocity()), moved, 0.02);
    }
}

#[test]
fn a_radius_or_a_height_can_be_given_alone() {
    for (key, radius, height) in [("radius = 1", 1.0, 2.0), ("height = 0.5", 0.25, 0.5)] {
        let config = scene(&format!("[[walker]]\n{key}")).movers[0].walker().unwrap().config;
        assert_eq!([config.radius, config.height], [radius, height]);
    }
}

#[test]
fn a_pickup_that_flies_through_a_walker_in_one_tick_is_taken() {
    let text = format!(
        "{FLOOR}[[walker]]\n[[pickup]]\nposition = [-105, 1, 0]\nshuttle = [600, 0, 0]\nshuttle_seconds = 1"
    );
    let simulation = run(&text, 0.5);
    assert!(touches(&simulation, &simulation.handles().pickups)[0].is_some());
}

#[test]
fn a_chaser_never_jumps_for_a_ferry_that_will_have_left() {
    // The quickest is too quick to board.
    for (seconds, end) in [(2, -7.0), (3, 10.0), (4, 10.0), (6, 10.0), (8, 10.0)] {
        let text = format!(
            "object = [
                {{ box = [6, 1, 6], position = [-10, -0.5, 0] }},
                {{ box = [6, 1, 6], position = [10, -0.5, 0] }},
                {{ box = [4, 1, 4], position = [-5, -0.5, 0], shuttle = [10, 0, 0], shuttle_seconds = {seconds} }},
            ]
            walker = [{{ position = [-10, 0, 0], chase = 'fox' }}, {{ name = 'fox', position = [10, 0, 0] }}]"
        );
        assert_near(run(&text, 40.0).actors()[0].position(), Vec3::X * end, 2.0);
    }
}

#[test]
fn a_start_on_the_floor_of_a_hollow_world_is_inside_it() {
    let text = "object = [{ lathe = [[0, 5], [9, 5], [9, -5], [0, -5]], gravity = 'surface' }]
        walker = [{ position = [1, -5, 2] }]";
    assert_near(up(&follow(text, 1.0).pop().unwrap()), Vec3::Y, 0.01);
}

#[test]
fn a_start_with_its_head_through_a_floor_or_its_side_through_a_wall_gets_out() {
    let sheet = "vertices = [[-5, 0, -5], [-5, 0, 5], [5, 0, 5], [5, 0, -5]], triangles = [[0, 1, 2], [0, 2, 3]]";
    let under = format!("object = [{{ {sheet} }}]\nwalker = [{{ position = [0, -1.5, 0] }}]");
    assert_near(run(&under, 1.0).actors()[0].position(), Vec3::ZERO, 0.01);
    let within =
        format!("{FLOOR}[[object]]\ncylinder = [2, 8]\n[[walker]]\nposition = [1.9, 0, 0]");
    assert_about(run(&within, 1.0).actors()[0].position().length(), 2.4, 0.01);
}

#[test]
fn a_chaser_in_a_ring_waits_under_a_ledge_jumps_a_gap_and_stops_at_a_chasm() {
    let chase = |ground: &str, yak: Vec3, fox: Vec3| {
        let text = format!(
            "{ground}[[walker]]\nposition = {yak}\nchase = 'fox'\nring = [0, 0, 1]
            [[walker]]\nname = 'fox'\nposition = {fox}"
        );
        run(&text, 6.0).actors()[0].position()
    };
    let ledge = format!("{PLANET}[[object]]\nbox = [0.2, 2, 2]\nposition = [13, 0, 0]\n");
    assert_near(chase(&ledge, Vec3::Y * 10.0, Vec3::X * 13.1), Vec3::X * 10.0, 1.0);
    let banks = |gap: f32| {
        let bank = |x: f32| format!("[[object]]\nbox = [10, 1, 4]\nposition = [{x}, -0.5, 0]\n");
        bank(-5.0) + &bank(5.0 + gap)
    };
    for gap in [1.0, 1.5, 3.0] {
        assert_near(chase(&banks(gap), Vec3::X * -8.0, Vec3::X * 10.0), Vec3::X * 10.0, 2.0);
    }
    assert_near(chase(&banks(20.0), Vec3::X * -8.0, Vec3::X * 25.0), Vec3::ZERO, 2.0);
}
