//! The instructions in a walker's step, which do not depend on how busy the machine is.

use std::fmt::Write;

use anyup::walker::WalkerConfig;
use anyup_scene::{Scene, Simulation};

use super::course::{Course, HZ, bumpy_ball};
use super::in_world::InWorld;
use super::{JOLT, PHYSX, Troupe, peers};
use crate::callgrind::{self, counted_by_callgrind};
use crate::glb::Export;
use crate::row::Row;
use crate::timing::threads;

const WALKERS: usize = 100;
/// As many again come before these, to land and warm up.
const TICKS: usize = HZ;

const PLANET: &str = "instructions in a walker's step on the planet";
const SOLID: &str = "the same for a solid walker, which others cannot pass";
const SCRIPTED: &str = "the same for a scene file's default walker, which is solid, under a script";
const FINE: &str = "instructions on the planet in 327,680 triangles";
const STILL: &str = "instructions for a walker that stands still";

pub(crate) fn instructions() -> Vec<Row> {
    let Some(totals) = callgrind::count() else { return Vec::new() };
    let counts =
        totals.iter().map(|(work, total)| (work.as_str(), total / (WALKERS * TICKS) as f64));
    let step = counts.clone().find(|&(work, _)| work == PLANET).expect("the planet is counted").1;
    let row = |(work, count): (&str, f64)| {
        let row = Row::figure(work, format!("{count:.0}"));
        let at_most =
            |row: Row, most: f64| row.with_target(&format!("at most {most}"), count <= most);
        match work {
            PLANET | SOLID | SCRIPTED => at_most(row, 8500.0),
            FINE => at_most(row, 17_000.0),
            STILL => row
                .beside(format!("a step: {step:.0}"), format!("{:.3} of a step", count / step))
                .with_target("at most 0.1", count <= 0.1 * step),
            PHYSX | JOLT => Row::figure(PLANET, format!("{step:.0}")).beside(
                format!("{work}: {count:.0}"),
                format!("{:.2}× as many in the peer", count / step),
            ),
            _ => row,
        }
    };
    counts.map(row).collect()
}

/// Does each piece of work that is counted, and prints its name.
pub(crate) fn counted_work() {
    let count = |work: &str, troupe: &mut dyn Troupe| {
        troupe.run(TICKS);
        troupe.run_within(TICKS, counted_by_callgrind);
        println!("{work}");
    };
    let planet = Course::planet().with_walkers(WALKERS);
    count(PLANET, &mut InWorld::new(&planet));
    count(SOLID, &mut InWorld::with_config(&planet, WalkerConfig::default()));
    count_scripted(&planet);
    count(FINE, &mut InWorld::new(&Course::fine_planet().with_walkers(WALKERS)));
    if let Some(level) = Course::zdm2() {
        count("instructions on `zdm2.glb`", &mut InWorld::new(&level.with_walkers(WALKERS)));
    }
    count(STILL, &mut InWorld::new(&planet).standing_still());
    for mut peer in peers::all(&planet) {
        count(peer.name, &mut *peer.troupe);
    }
}

/// What `anyup sim` runs: a scene file, in which scripts steer the walkers.
fn count_scripted(planet: &Course) {
    let export =
        Export::unwelded(bumpy_ball(5).into_iter().map(|it| [it, it.normalize()]).collect());
    let file = export.save("point", &[]);
    let mut text = format!("[[object]]\nmodel = {:?}\n", file.path());
    for start in &planet.starts {
        let (feet, facing) = (start.feet.to_array(), start.frame.forward().to_array());
        _ = writeln!(text, "[[walker]]\nposition = {feet:?}\nfacing = {facing:?}");
        _ = writeln!(
            text,
            "input = [{{ at = 0, forward = 1 }}, {{ at = 1.5, forward = 0, right = 1 }}]"
        );
    }
    let scene = Scene::from_text(&text, "planet.toml").expect("the scene is valid");
    let mut simulation = Simulation::new(scene).expect("the scene is valid");
    let mut run = || (0..TICKS).for_each(|_| simulation.step());
    threads(1).install(|| {
        run();
        counted_by_callgrind(&mut run);
    });
    println!("{SCRIPTED}");
}
