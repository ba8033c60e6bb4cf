//! The files that a run was asked for.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use anyup_scene::output::{OutputFile, Trace, write_blades};
use anyup_scene::replay::Recording;
use anyup_scene::{Scene, SceneError, Simulation};

use super::Args;
use crate::console;

pub(super) struct Outputs {
    trace: Option<(OutputFile, Trace)>,
    recording: Option<(OutputFile, Recording)>,
    grass: Option<OutputFile>,
}

impl Outputs {
    /// Begins every file before the run, so that a bad path costs no wait.
    pub(super) fn begin(args: &Args, simulation: &Simulation) -> Result<Self, Box<dyn Error>> {
        refuse_clashes(args, simulation.scene())?;
        if args.views && args.trace.is_none() {
            console::note("warning", "--views does nothing without --trace");
        }
        let create = |path: &Option<PathBuf>| path.as_ref().map(OutputFile::create).transpose();
        let mut outputs = Self {
            trace: create(&args.trace)?.map(|file| (file, Trace::new(simulation))),
            recording: create(&args.record)?.map(|file| (file, Recording::new(simulation.scene()))),
            grass: create(&args.grass)?,
        };
        if let Some((file, _)) = &mut outputs.trace {
            file.write(|out| writeln!(out, "{}", Trace::HEADING))?;
        }
        Ok(outputs)
    }

    pub(super) fn add_tick(&mut self, simulation: &Simulation) -> Result<(), SceneError> {
        if let Some((_, recording)) = &mut self.recording {
            recording.record(simulation);
        }
        self.trace
            .iter_mut()
            .try_for_each(|(file, trace)| file.write(|out| trace.write(simulation, out)))
    }

    /// No old file is replaced until every new one is written out.
    pub(super) fn finish(mut self, simulation: &Simulation) -> Result<(), SceneError> {
        if let Some(file) = &mut self.grass {
            file.write(|out| write_blades(simulation, out))?;
        }
        if let Some((file, recording)) = &mut self.recording {
            recording.write(file)?;
        }
        let files =
            [self.trace.map(|(file, _)| file), self.recording.map(|(file, _)| file), self.grass];
        let mut files: Vec<OutputFile> = files.into_iter().flatten().collect();
        files.iter_mut().try_for_each(|file| file.write(|out| out.flush()))?;
        files.into_iter().try_for_each(OutputFile::finish)
    }
}

/// An output must not land on an input, or on another output.
fn refuse_clashes(args: &Args, scene: &Scene) -> Result<(), String> {
    let inputs = scene.files.iter().chain(&args.replay);
    let mut taken: Vec<(PathBuf, String)> =
        inputs.map(|path| (resolved(path), "read by this run".into())).collect();
    for (flag, path) in
        [("--trace", &args.trace), ("--grass", &args.grass), ("--record", &args.record)]
    {
        let Some(path) = path.as_ref().filter(|path| path.is_file() || !path.exists()) else {
            continue;
        };
        let file = resolved(path);
        if let Some((_, role)) = taken.iter().find(|(other, _)| *other == file) {
            return Err(format!("{}: this is {role}; give {flag} another file", path.display()));
        }
        taken.push((file, format!("the output of {flag} already")));
    }
    Ok(())
}

/// One spelling for each file, whether or not it exists yet.
fn resolved(path: &Path) -> PathBuf {
    let in_folder = |_| {
        let folder = fs::canonicalize(Path::new(".").join(path.parent().unwrap_or(path)));
        folder.unwrap_or_default().join(path.file_name().unwrap_or_default())
    };
    fs::canonicalize(path).unwrap_or_else(in_folder)
}
