//! What is printed after a run. It holds no timing, so it is the same every time.

use anyup::glam::Vec3;
use anyup::grass::Lawn;
use anyup::nav::Status;
use anyup::race::Standing;
use anyup_scene::{Actor, Marker, Simulation, Touch};

use super::table::table;
use crate::console::printable;

/// A blade that leans by more than this, in radians, counts as bent.
const BENT: f32 = 0.02;

pub(super) struct Summary {
    tallies: Vec<Tally>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    position: Vec3,
    metres: f64,
    grounded_ticks: u64,
    /// When it first did its errand.
    arrived: Option<f64>,
}

impl Summary {
    pub(super) fn new(simulation: &Simulation) -> Self {
        let tally = |actor: &Actor| Tally { position: actor.position(), ..Tally::default() };
        Self { tallies: simulation.actors().iter().map(tally).collect() }
    }

    pub(super) fn add_tick(&mut self, simulation: &Simulation) {
        for (tally, actor) in self.tallies.iter_mut().zip(simulation.actors()) {
            let position = actor.position();
            tally.metres += f64::from(position.distance(tally.position));
            tally.position = position;
            tally.grounded_ticks += u64::from(actor.is_grounded());
            if actor.errand() == Some(Status::Arrived) {
                tally.arrived.get_or_insert(simulation.seconds());
            }
        }
    }

    pub(super) fn text(&self, simulation: &Simulation) -> String {
        let scene = simulation.scene();
        [
            heading(simulation),
            self.movers(simulation),
            results(simulation),
            markers("goal", &scene.goals, simulation.goals(), simulation),
            markers("pickup", &scene.pickups, simulation.pickups(), simulation),
            grass(simulation),
            format!("state hash: {:016x}\n", simulation.hash()),
        ]
        .concat()
    }

    fn movers(&self, simulation: &Simulation) -> String {
        let movers = simulation.scene().movers.iter().zip(simulation.actors()).zip(&self.tallies);
        let rows = movers.map(|((mover, actor), tally)| {
            let Vec3 { x, y, z } = tally.position;
            let errand = match (tally.arrived, actor.errand()) {
                (Some(seconds), _) => format!("arrived at {seconds:.2} s"),
                (_, Some(Status::Unreachable)) => "no way there".into(),
                (_, status) => status.map(|_| "on its way".into()).unwrap_or_default(),
            };
            [
                mover.name.clone(),
                format!("[{x:.2}, {y:.2}, {z:.2}]"),
                format!("{:.1} m/s", actor.velocity().length()),
                format!("{:.1} m", tally.metres),
                format!(
                    "{:.1}%",
                    100.0 * tally.grounded_ticks as f64 / simulation.ticks().max(1) as f64
                ),
                errand,
            ]
        });
        let errands = simulation.actors().iter().any(|actor| actor.errand().is_some());
        table(
            [
                "mover",
                "ends at",
                "speed",
                "travelled",
                "grounded",
                if errands { "errand" } else { "" },
            ],
            rows,
        )
    }
}

fn heading(simulation: &Simulation) -> String {
    let (scene, world) = (simulation.scene(), simulation.world());
    let meshes = world.bodies().iter().filter_map(|(_, body)| body.shape.as_mesh());
    let counts = [
        (scene.objects.len(), "object"),
        (meshes.map(|mesh| mesh.triangles().len()).sum(), "triangle"),
        (world.fields().iter().len(), "field"),
        (scene.movers.iter().filter(|mover| mover.walker().is_some()).count(), "walker"),
        (scene.movers.iter().filter(|mover| mover.racer().is_some()).count(), "racer"),
    ];
    let counts = counts.map(|(count, noun)| counted(count, noun)).join(", ");
    let ticks = counted(simulation.ticks() as usize, "tick");
    format!(
        "{}: {:.2} s, {ticks} at {} Hz\n{counts}\n\n",
        printable(&scene.title),
        simulation.seconds(),
        scene.hz
    )
}

fn results(simulation: &Simulation) -> String {
    let Some(race) = simulation.race() else { return String::new() };
    let movers = simulation.scene().movers.iter().zip(simulation.actors());
    let mut entries: Vec<(&str, Standing)> = movers
        .filter_map(|(mover, actor)| Some((&*mover.name, race.standing(actor.race_entry()?))))
        .collect();
    entries.sort_by_key(|(_, standing)| standing.rank);
    let time =
        |seconds: Option<f32>| seconds.map_or("-".into(), |seconds| format!("{seconds:.3} s"));
    let rows = entries.into_iter().map(|(name, standing)| {
        [
            standing.rank.to_string(),
            name.into(),
            standing.laps_done.to_string(),
            format!("{:.0} m", standing.progress),
            time(standing.best_lap),
            time(standing.finish_time),
            standing.respawns.to_string(),
        ]
    });
    table(["rank", "racer", "laps", "progress", "best lap", "finish", "respawns"], rows)
}

fn markers(
    kind: &str,
    markers: &[Marker],
    touches: &[Option<Touch>],
    simulation: &Simulation,
) -> String {
    let rows = markers.iter().zip(touches).map(|(marker, touch)| match touch {
        Some(touch) => {
            let mover = simulation.scene().movers[touch.mover].name.clone();
            [marker.name.clone(), mover, format!("{:.2} s", touch.seconds)]
        }
        None => [marker.name.clone(), "-".into(), "-".into()],
    });
    table([kind, "reached by", "at"], rows)
}

fn grass(simulation: &Simulation) -> String {
    let blades = simulation.lawns().flat_map(Lawn::bent_blades);
    let bent = blades.filter(|blade| blade.direction.distance(blade.up) > BENT).count();
    let cut: usize = simulation.lawns().map(|lawn| lawn.missing().blades).sum();
    match simulation.lawns().map(Lawn::len).sum() {
        0 => String::new(),
        count => format!("grass: {}, {bent} bent, {cut} cut\n", counted(count, "blade")),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
