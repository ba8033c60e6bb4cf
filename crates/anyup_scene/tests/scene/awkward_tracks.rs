//! Racers at long scrapes, low walls, twists and short pads, and off the track.

use anyup::glam::Vec3;
use anyup_scene::Actor;

use crate::stage::*;

#[test]
fn leaning_on_a_wall_costs_little_speed_at_any_tick_rate() {
    for (hz, speed) in [(30, 200.0), (60, 50.0), (120, 100.0), (240, 200.0)] {
        let text = format!(
            "hz = {hz}\n{FLOOR}[[object]]\nbox = [1, 5, 4000]\nposition = [2.5, 0, 0]
            [[racer]]\nposition = [0, 1, 0]\nfacing = [0.087, 0, -1]\nstart_speed = {speed}
            top_speed = {speed}\ninput = [{{ throttle = 1, steer = 0.3 }}]"
        );
        let end = follow(&text, 3.0).pop().unwrap();
        assert!(end.velocity().length() > 0.85 * speed, "{} in {text}", end.velocity());
    }
}

#[test]
fn a_narrow_ship_does_not_climb_a_wall_with_a_flat_top() {
    for (hover, radius, wall) in
        [(2.0, 0.8, 1.5), (1.0, 0.4, 0.9), (3.0, 0.8, 2.0), (1.0, 0.5, 0.25), (2.5, 0.8, 0.4)]
    {
        let text = format!(
            "{FLOOR}[[object]]\nbox = [100, {}, 1]\nposition = [0, 0, -20.5]
            [[racer]]\nposition = [0, {hover}, 0]\nhover_height = {hover}\nradius = {radius}
            start_speed = 100\ninput = [{{ throttle = 1 }}]",
            2.0 * wall
        );
        assert!(most(&follow(&text, 1.0), |now| -now.position().z) < 20.0, "{text}");
    }
}

#[test]
fn a_twisted_ribbon_one_quad_wide_is_ridden_at_hover_height() {
    let rungs = (-8..=96).map(|rung| {
        let (sin, cos) = (std::f32::consts::TAU * rung.clamp(0, 64) as f32 / 64.0).sin_cos();
        [-8.0, 8.0].map(|side| [side * cos, side * sin, -3.0 * rung as f32])
    });
    let vertices: Vec<_> = rungs.flatten().collect();
    let quads =
        (0..104).map(|rung| [[0, 1, 3], [0, 3, 2]].map(|face| face.map(|at| 2 * rung + at)));
    let triangles: Vec<_> = quads.flatten().collect();
    for (hz, speed) in [(60, 100.0), (30, 833.0)] {
        let text = format!(
            "hz = {hz}\n[[object]]\nvertices = {vertices:?}\ntriangles = {triangles:?}
            [[racer]]\nposition = [0, 1, 20]\nstart_speed = {speed}\ntop_speed = {speed}
            input = [{{ throttle = 1 }}]"
        );
        let run = follow(&text, 280.0 / speed);
        assert!(run.iter().all(Actor::is_grounded));
        let height = |now: &Actor| now.position().with_z(0.0).dot(up(now));
        assert!(most(&run, |now| (height(now) - 1.0).abs()) < 0.1);
        assert_about(run.last().unwrap().velocity().length(), speed as f32, 0.01 * speed as f32);
    }
}

#[test]
fn an_unsteered_ship_keeps_to_the_middle_of_a_corkscrew() {
    for (hz, speed) in [(60, 200.0), (30, 833.0)] {
        let text = format!(
            "hz = {hz}\n[[track]]\nclosed = false\nrails = false
            points = [[0, 0, 50], {{ position = [0, 0, 0], bank = 0 }}, {{ position = [0, 0, -300], bank = 360 }}, [0, 0, -900]]
            [[racer]]\nposition = [0, 1, 40]\nstart_speed = {speed}\ntop_speed = {speed}
            input = [{{ throttle = 1 }}]"
        );
        let run = follow(&text, 340.0 / speed);
        assert!(run.iter().all(Actor::is_grounded) && most(&run, |now| -up(now).y) > 0.8);
        assert!(most(&run, |now| (now.position() - up(now)).truncate().length()) < 2.0);
    }
}

#[test]
fn a_long_probe_does_not_snatch_a_ship_down() {
    let run = follow(&format!("{FLOOR}[[racer]]\nposition = [0, 6.5, 0]\nprobe_distance = 6"), 2.0);
    assert!(most(&run, |now| now.velocity().length()) < 15.0);
    assert_near(run.last().unwrap().position(), Vec3::Y, 0.01);
}

#[test]
fn a_pad_shorter_than_a_tick_gives_its_whole_push() {
    for (hz, speed) in [(30, 833.0_f32), (60, 833.0), (30, 200.0), (240, 200.0)] {
        let text = format!(
            "hz = {hz}\n{FLOOR}[[object]]\nbox = [4, 0.1, 3]\nposition = [0, -0.05, -41]\nboost = 1000
            [[racer]]\nposition = [0, 1, 0]\nstart_speed = {speed}\ndrag = 0"
        );
        let gain = (speed * speed + 2.0 * 1000.0 * 3.0).sqrt() - speed;
        assert_about(
            follow(&text, 0.5).pop().unwrap().velocity().length() - speed,
            gain,
            0.1 * gain,
        );
    }
}

const RING: &str = "points = [[160, 0, 0], [0, 0, -160], [-160, 0, 0], [0, 0, 160]]";

#[test]
fn circling_in_the_infield_gains_no_more_than_is_driven() {
    let text = format!(
        "{FLOOR}[route]\n{RING}\n[[racer]]\nposition = [57, 1, 0]\nstart_speed = 100
        input = [{{ throttle = 1, steer = -1 }}]"
    );
    assert!(run(&text, 12.0).race().unwrap().standing(0).progress < 1200.0);
}

#[test]
fn a_ship_that_drops_onto_ground_just_under_the_track_is_put_back() {
    let text = format!(
        "{FLOOR}[[track]]\nposition = [0, 2.5, 0]\nrails = false\n{RING}
        [[racer]]\nposition = [160, 3.5, 0]\nfacing = [1, 0, 0]\nstart_speed = 20"
    );
    assert_eq!(run(&text, 4.0).race().unwrap().standing(0).respawns, 1);
}

#[test]
fn a_faster_driver_gets_past_on_a_narrow_track() {
    let text = format!(
        "[[track]]\nwidth = 8\n{RING}
        [[racer]]\ndriver = 'ai'\ntop_speed = 50\n[[racer]]\ndriver = 'ai'\ntop_speed = 70"
    );
    assert_eq!(run(&text, 20.0).race().unwrap().standing(1).rank, 1);
}
