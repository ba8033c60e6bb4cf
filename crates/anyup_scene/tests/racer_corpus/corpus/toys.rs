//! Coarse stunt tracks.

use anyup::glam::Vec3;

use super::corpus;
use crate::{racers, start};

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn a_ship_gets_through_the_kenney_loop() {
    let model = corpus("kenney_loop.glb");
    for (hz, speed) in [(60, 20), (240, 60), (60, 200), (30, 833)] {
        let mut simulation = start(&format!(
            "hz = {hz}\n[[object]]\nmodel = {model}\nscale = 15\n\
             [[racer]]\nposition = [0, -12.4, 1]\nfacing = [-0.08, 0, 1]\n\
             top_speed = {speed}\nstart_speed = {speed}\ninput = [{{ at = 0, throttle = 1 }}]"
        ));
        let mut highest = f32::MIN;
        // The loop is 55 m across, and ends beside its start.
        while simulation.seconds() * f64::from(speed) < 190.0 {
            simulation.step();
            let racer = racers(&simulation).next().unwrap();
            assert!(racer.is_grounded() || racer.position().z > 0.0, "{racer:?}");
            highest = highest.max(racer.position().y);
        }
        let racer = racers(&simulation).next().unwrap();
        assert!(highest > 35.0 && racer.position().x < -10.0, "{racer:?}");
        assert!(racer.velocity().z > 0.97 * speed as f32, "{racer:?}");
    }
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn a_ship_takes_the_half_loop_of_combine_racers_and_comes_out_upside_down() {
    let model = corpus("combine_racers_track_1.glb");
    for speed in [40, 300] {
        let mut simulation = start(&format!(
            "[[object]]\nmodel = {model}\n[[racer]]\nposition = [365, 0, 0]\nfacing = [1, 0, 0]\n\
             probe_distance = 6\ntop_speed = {speed}\nstart_speed = {speed}\n\
             input = [{{ at = 0, throttle = 1 }}]"
        ));
        let mut came_round = false;
        while simulation.seconds() * f64::from(speed) < 260.0 {
            simulation.step();
            let racer = racers(&simulation).next().unwrap();
            came_round |= racer.is_grounded()
                && racer.frame().up().dot(Vec3::NEG_Y) > 0.8
                && racer.velocity().x < -0.8 * speed as f32;
        }
        assert!(came_round, "{:?}", racers(&simulation).next());
    }
}
