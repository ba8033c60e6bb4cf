//! `anyup route`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyup_scene::output::{OutputFile, OutputKind, write_route};

use crate::{Outcome, console};

const EXAMPLES: &str = "\
Examples:
  anyup route track.toml                   print the route that its racers follow
  anyup route track.toml -o route.csv      write it to a file, to edit and to name in [route]

The points are in world space, so a [route] that names the file needs no scale or position.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A scene (.toml), a level (.glb or .gltf), or the name of a built-in scene
    file: PathBuf,
    /// Write the points to this new file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Outcome {
    let scene = console::open(&args.file)?;
    let route = match &scene.route {
        Some(route) => route.clone(),
        None => scene.find_route()?.into(),
    };
    if let Some(path) = &args.output {
        let mut file = OutputFile::create(path, OutputKind::Route, &scene.files)?;
        file.write(|out| write_route(&route, out))?;
        file.finish()?;
    } else {
        let mut text = Vec::new();
        write_route(&route, &mut text)?;
        console::print(String::from_utf8(text)?)?;
    }
    let (length, points, end) = (route.length(), route.points().len(), route.point(route.length()));
    let summary = match route.is_closed() {
        true => format!("a circuit of {length:.0} m, in {points} points"),
        false => format!(
            "an open road of {length:.0} m, in {points} points, which ends at ({:.1}, {:.1}, {:.1}); \
            give its [route] `closed = false`",
            end.x, end.y, end.z
        ),
    };
    console::note("route", summary);
    Ok(ExitCode::SUCCESS)
}
