//! `anyup check`.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyup_scene::Scene;
use anyup_scene::check::{self, Report};
use anyup_scene::output::{OutputFile, OutputKind};
use serde_json::{Value, json};

use crate::{Outcome, console};

/// The status for a level with a fault.
const FAULTY: u8 = 1;

/// The version of what `--json` prints.
const JSON_VERSION: u32 = 1;

const EXAMPLES: &str = "\
Examples:
  anyup check level.glb                  play-test a level straight from Blender
  anyup check level.toml --json          the same for a scene, for a tool to read
  anyup check level.glb --replays bugs   write a scene for each finding, for `anyup sim` or the playground
  anyup check level.glb --report l.html  draw the level and its findings, for a browser

Exit status: 0 for a sound level, 1 for one with a fault, 2 for bad input or usage.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A scene (.toml), a level (.glb or .gltf), or the name of a built-in scene
    file: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Write a scene that replays each finding, as 1-hole.toml and so on
    #[arg(long, value_name = "FOLDER")]
    replays: Option<PathBuf>,
    /// Write one page with the level drawn, the covered ground shaded and each finding marked
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Outcome {
    /// The steps of the progress bar.
    const STEPS: u64 = 1000;
    let scene = console::open(&args.file)?;
    let create = |path| OutputFile::create(path, OutputKind::Report, &scene.files);
    if let Some(folder) = &args.replays {
        std::fs::create_dir_all(folder).map_err(|error| {
            format!("{}: this folder cannot be made: {error}", folder.display())
        })?;
    }
    let page = args.report.as_ref().map(create).transpose()?;
    let (bar, mut stage) = (console::progress(STEPS), None);
    let report = check::check(&scene, |progress| {
        if stage.replace(progress.stage) != Some(progress.stage) {
            bar.reset();
            bar.set_message(progress.stage.to_string());
        }
        bar.set_position((progress.share * STEPS as f32) as u64);
    });
    bar.finish_and_clear();
    let report = report?;

    let replays = match &args.replays {
        Some(folder) => write_replays(&report, &scene, folder)?,
        None => vec![None; report.findings.len()],
    };
    if let Some(mut page) = page {
        page.write(|out| out.write_all(report.page(&scene).as_bytes()))?;
        page.finish()?;
    }
    match args.json {
        true => console::print(format_args!("{:#}\n", to_json(&report, &replays)?))?,
        false => console::print(Text { report: &report, replays: &replays })?,
    }
    Ok(if report.findings.is_empty() { ExitCode::SUCCESS } else { ExitCode::from(FAULTY) })
}

/// For each finding, the file that replays it.
fn write_replays(
    report: &Report,
    scene: &Scene,
    folder: &Path,
) -> Result<Vec<Option<PathBuf>>, anyup_scene::SceneError> {
    let write = |(number, finding): (u32, &check::Finding)| {
        let Some(text) = finding.replay(scene, folder) else { return Ok(None) };
        let path = folder.join(format!("{number}-{}.toml", finding.kind));
        let mut file = OutputFile::create_near(&path, OutputKind::FindingReplay, &scene.files)?;
        file.write(|writer| writer.write_all(text.as_bytes()))?;
        let path = file.path().into();
        file.finish().map(|()| Some(path))
    };
    (1..).zip(&report.findings).map(write).collect()
}

fn to_json(report: &Report, replays: &[Option<PathBuf>]) -> serde_json::Result<Value> {
    // By way of text, which prints an `f32` with no more digits than it has.
    let mut json: Value = serde_json::from_str(&serde_json::to_string(report)?)?;
    json["version"] = json!(JSON_VERSION);
    json["coverage"] = json!(coverage(report).map(|share| (f64::from(share) * 1e3).round() / 1e3));
    for (index, path) in replays.iter().enumerate() {
        json["findings"][index]["replay"] = json!(path.as_ref().map(|path| path.to_string_lossy()));
    }
    Ok(json)
}

/// The share of the ground that was walked or, in a scene only for racing, of the route driven.
fn coverage(report: &Report) -> Option<f32> {
    report
        .ground
        .map(|ground| ground.share())
        .or(report.track.map(|track| track.driven / track.length))
}

struct Text<'a> {
    report: &'a Report,
    replays: &'a [Option<PathBuf>],
}

impl Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { findings, notes, .. } = self.report;
        for (finding, replay) in findings.iter().zip(self.replays) {
            writeln!(
                out,
                "{} at {:.1}, \"{}\"",
                finding.kind,
                finding.position,
                console::printable(&finding.object)
            )?;
            writeln!(out, "  {}\n  {}", console::printable(&finding.message), finding.advice)?;
            replay.iter().try_for_each(|path| {
                writeln!(out, "  Replay: {}", console::printable(&path.to_string_lossy()))
            })?;
            writeln!(out)?;
        }
        notes.iter().try_for_each(|note| writeln!(out, "{}", console::printable(note)))?;
        self.report.coverage().try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(out, "{}", self.report.verdict())
    }
}
