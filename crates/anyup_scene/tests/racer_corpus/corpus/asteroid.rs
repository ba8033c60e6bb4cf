//! A real asteroid, whose faces are rough beside a ship.

use anyup::glam::{Quat, Vec3};
use anyup::surface::{Layers, Surface};

use super::corpus;
use crate::{racers, start};

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn unsteered_ships_stay_over_every_face_of_itokawa() {
    let model = corpus("../bodies/itokawa.glb");
    let place = Vec3::new(-183.59, 85.68, -70.88);
    let (up, facing) = (Vec3::new(-0.05, 0.61, -0.79), Vec3::new(0.81, 0.49, 0.32));
    let askew = Quat::from_axis_angle(Vec3::new(1.0, 2.0, -3.0).normalize(), 2.1);
    for (hz, speed, turn) in [(60, 60, Quat::IDENTITY), (30, 200, askew)] {
        let ship = |degrees: u16| {
            let facing =
                Quat::from_axis_angle(up.normalize(), f32::from(degrees).to_radians()) * facing;
            let [place, up, facing] = [place, up, facing].map(|it| turn * it);
            format!(
                "[[racer]]\nsolid = false\nposition = {place}\nup = {up}\nfacing = {facing}\n\
                 start_speed = {speed}\ntop_speed = {speed}\ninput = [{{ at = 0, throttle = 1 }}]\n"
            )
        };
        let ships: String = (0..360).step_by(12).map(ship).collect();
        let mut simulation = start(&format!(
            "hz = {hz}\n[[object]]\nmodel = {model}\nrotation = {turn}\n\
             gravity = 'surface'\ngravity_strength = 20\n{ships}"
        ));
        while simulation.seconds() < 20.0 {
            simulation.step();
            let bodies = simulation.world().bodies();
            for at in racers(&simulation).map(|racer| racer.position()) {
                assert!(bodies.nearest(at, 0.1, Layers::ALL).is_none(), "a face is at {at}");
                assert!(!bodies.contains(at, Layers::ALL), "{at} is inside");
            }
        }
    }
}
