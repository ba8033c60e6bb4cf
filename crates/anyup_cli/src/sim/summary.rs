//! What is printed after a run. It holds no timing, so it is the same every time.

use std::collections::BTreeMap;

use anyup::glam::Vec3;
use anyup::grass::Lawn;
use anyup::nav::Status;
use anyup::race::Standing;
use anyup::world::{Handle, Id};
use anyup_scene::{Actor, Marker, Simulation};

use super::table::table;
use crate::console::printable;

/// A blade that leans by more than this, in radians, counts as bent.
const BENT: f32 = 0.02;

pub(super) struct Summary {
    /// For every mover that there has been.
    tallies: BTreeMap<Id, Tally>,
}

#[derive(Default)]
struct Tally {
    name: String,
    ticks: u64,
    position: Vec3,
    metres: f64,
    grounded_ticks: u64,
    /// When it first did its errand.
    arrived: Option<f64>,
}

impl Tally {
    fn new(actor: &Actor) -> Self {
        Self { name: actor.name().into(), position: actor.position(), ..Self::default() }
    }
}

impl Summary {
    pub(super) fn new(simulation: &Simulation) -> Self {
        Self { tallies: simulation.actors().iter().map(|it| (it.id(), Tally::new(it))).collect() }
    }

    pub(super) fn add_tick(&mut self, simulation: &Simulation) {
        for actor in simulation.actors() {
            let tally = self.tallies.entry(actor.id()).or_insert_with(|| Tally::new(actor));
            tally.ticks += 1;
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
            self.markers("goal", &scene.goals, &simulation.handles().goals, simulation),
            self.markers("pickup", &scene.pickups, &simulation.handles().pickups, simulation),
            grass(simulation),
            format!("state hash: {:016x}\n", simulation.hash()),
        ]
        .concat()
    }

    fn markers(
        &self,
        kind: &str,
        markers: &[Marker],
        triggers: &[Handle],
        simulation: &Simulation,
    ) -> String {
        let rows = markers.iter().zip(triggers).map(|(marker, &trigger)| {
            let touch = simulation.world().reached_by(trigger).ok().flatten();
            let mover = touch.and_then(|touch| self.tallies.get(&touch.mover));
            [
                marker.name.clone(),
                mover.map_or("-".into(), |mover| mover.name.clone()),
                touch.map_or("-".into(), |touch| format!("{:.2} s", touch.seconds)),
            ]
        });
        table([kind, "reached by", "at"], rows)
    }

    fn movers(&self, simulation: &Simulation) -> String {
        let rows = simulation.actors().iter().map(|actor| {
            let tally = &self.tallies[&actor.id()];
            let Vec3 { x, y, z } = tally.position;
            let errand = match (tally.arrived, actor.errand()) {
                (_, Some(Status::Falling)) => "falling".into(),
                (Some(seconds), _) => format!("arrived at {seconds:.2} s"),
                (_, Some(Status::Unreachable)) => "no way there".into(),
                (_, status) => status.map(|_| "on its way".into()).unwrap_or_default(),
            };
            [
                tally.name.clone(),
                format!("[{x:.2}, {y:.2}, {z:.2}]"),
                format!("{:.1} m/s", actor.velocity().length()),
                format!("{:.1} m", tally.metres),
                format!("{:.1}%", 100.0 * tally.grounded_ticks as f64 / tally.ticks.max(1) as f64),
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
    let movers = simulation.actors().iter();
    let mut entries: Vec<(&str, Standing)> = movers
        .filter_map(|actor| Some((actor.name(), race.standing(actor.race_entry()?))))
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
