//! Racers on whole circuits: other people's, from the folder that `ANYUP_CORPUS` names, and ours.

mod circuit;
mod corpus;
mod laps;
mod routes;

use anyup::racer::Racer;
use anyup_scene::{Scene, Simulation};

fn start(text: &str) -> Simulation {
    Simulation::new(text.parse::<Scene>().unwrap()).unwrap()
}

fn racers(simulation: &Simulation) -> impl Iterator<Item = &Racer> {
    simulation.actors().iter().filter_map(|actor| actor.racer())
}

/// Runs a race to its end, which all must reach with no respawn, and returns the slowest lap.
fn race_cleanly(
    simulation: &mut Simulation,
    seconds: f64,
    mut watch: impl FnMut(&Simulation),
) -> f32 {
    let mut slowest = 0f32;
    while simulation.seconds() < seconds && !simulation.race().unwrap().is_over() {
        simulation.step();
        watch(simulation);
        let laps = simulation.race().unwrap().standings().filter_map(|(_, ship)| ship.last_lap);
        slowest = laps.fold(slowest, f32::max);
    }
    for (index, ship) in simulation.race().unwrap().standings() {
        assert!(ship.finish_time.is_some() && ship.respawns == 0, "ship {index}: {ship:?}");
    }
    slowest
}
