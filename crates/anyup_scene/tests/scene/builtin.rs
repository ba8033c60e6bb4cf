//! The built-in scenes.

use anyup::grass::Lawn;
use anyup_scene::{Simulation, builtin};

use crate::stage::*;

/// Long enough for every mover to have started, jumped or left the grid.
const SECONDS: f64 = 8.0;

#[test]
fn each_built_in_scene_runs_to_its_pinned_hash() {
    let line = |builtin: &builtin::Builtin| {
        let scene = builtin.load().unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(scene.warnings, []);
        let mut simulation = Simulation::new(scene).unwrap();
        simulation.run(SECONDS);
        format!("{:016x} {}\n", simulation.hash(), builtin.name)
    };
    let heading = format!(
        "# What `anyup sim NAME --seconds {SECONDS}` prints, on every machine and in every profile.\n"
    );
    assert_pinned(
        "scenes/hashes.txt",
        &(heading + &builtin::ALL.iter().map(line).collect::<String>()),
    );
}

#[test]
fn the_default_scene_shows_all_three_mechanics() {
    let scene = builtin::ALL[0].load().unwrap();
    let (seconds, mut simulation) = (scene.seconds, Simulation::new(scene).unwrap());
    simulation.run(seconds);
    let [fox, yak] = [0, 1].map(|index| simulation.actors()[index].position());
    assert!(fox.distance(yak) < 2.0 && simulation.race().unwrap().is_over());
    assert!(
        simulation
            .lawns()
            .flat_map(Lawn::blades)
            .any(|blade| blade.direction.angle_between(blade.up) > 0.5)
    );
}
