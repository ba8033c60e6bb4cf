//! `anyup sim`.

mod outputs;
mod summary;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;

use anyup_scene::replay::{Change, Recording, Replay};
use anyup_scene::{Simulation, builtin, check, limits};

use crate::{Outcome, console};
use outputs::Outputs;
use summary::Summary;

const EXAMPLES: &str = "\
Examples:
  anyup sim                                      run the built-in tour
  anyup sim --list                               name the other built-in scenes
  anyup sim level.glb --seconds 60               run a level straight from Blender
  anyup sim race.toml --trace race.csv --views   trace ships, hulls and cameras
  anyup sim race.toml --record best.json         keep a run...
  anyup sim --replay best.json                   ...and play it again

An output replaces only a file of its own kind, and only when the whole run has succeeded.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A scene (.toml), a level (.glb or .gltf), or the name of a built-in scene
    scene: Option<PathBuf>,
    /// Run for this long, whatever the scene says
    #[arg(long, value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Write a row for each mover after each tick
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Add rows to the trace for each camera, and for each racer's drawn hull
    #[arg(long)]
    views: bool,
    /// Write each blade of grass after the last tick
    #[arg(long, value_name = "FILE.csv")]
    grass: Option<PathBuf>,
    /// Write each mover's input and poses, to replay or to race as a ghost
    #[arg(long, value_name = "FILE.json")]
    record: Option<PathBuf>,
    /// Drive the movers from a recording; with no scene, in the one that it was made in
    #[arg(long, value_name = "FILE.json")]
    replay: Option<PathBuf>,
    /// Name the built-in scenes, and run nothing
    #[arg(long, exclusive = true)]
    list: bool,
}

pub(crate) fn run(args: Args) -> Outcome {
    if args.list {
        console::print(
            builtin::ALL.iter().map(|scene| format!("{}\n", scene.name)).collect::<String>(),
        )?;
        return Ok(ExitCode::SUCCESS);
    }
    let recording = args.replay.as_ref().map(Recording::load).transpose()?;
    let scene = match (&args.scene, recording.as_ref().zip(args.replay.as_ref())) {
        (Some(path), _) => console::open(path)?,
        (None, Some((recording, path))) => recording.load_scene(path).inspect(console::warn_of)?,
        (None, None) => builtin::ALL[0].load()?,
    };
    let seconds =
        args.seconds.or(recording.as_ref().map(Recording::seconds)).unwrap_or(scene.seconds);
    let ticks = scene.ticks_in(seconds);
    let mut replay = recording.map(|recording| Replay::new(recording, &scene));
    let mut simulation = Simulation::new(scene)?;
    check::quick_warnings(simulation.scene())
        .iter()
        .for_each(|warning| console::note("warning", warning));
    if args.views {
        simulation = simulation.with_views();
    }
    let mut outputs = Outputs::begin(&args, &simulation)?;
    let mut summary = Summary::new(&simulation);

    let progress = console::progress(ticks);
    for _ in 0..ticks {
        match &mut replay {
            Some(replay) => replay.step(&mut simulation),
            None => simulation.step(),
        }
        outputs.add_tick(&simulation)?;
        summary.add_tick(&simulation);
        progress.inc(1);
    }
    progress.finish_and_clear();

    if let Some(replay) = &replay {
        replay.recording().check_file()?;
        replay.changes().for_each(|change| console::note("warning", change));
        if args.scene.is_none() && replay.changes().next() == Some(&Change::Level) {
            let scene = simulation.scene().source.display();
            console::note(
                "note",
                format_args!("it was played in {scene}; name a scene to use another"),
            );
        }
    }
    outputs.finish(&simulation)?;
    console::print(summary.text(&simulation))?;
    Ok(ExitCode::SUCCESS)
}

fn seconds(typed: &str) -> Result<f64, String> {
    let seconds = typed.parse().ok().filter(|seconds| limits::SECONDS.contains(seconds));
    seconds.ok_or_else(|| format!("give a number from 0 to {}", limits::SECONDS.end()))
}
