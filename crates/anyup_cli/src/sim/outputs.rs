//! The files that a run was asked for.

use std::error::Error;
use std::path::{Path, PathBuf};

use anyup_scene::output::{
    OutputFile, OutputKind, Trace, check_blade_count, is_same_file, write_blades,
};
use anyup_scene::replay::{Recording, RecordingWriter};
use anyup_scene::{SceneError, Simulation};

use super::Args;
use crate::console;

pub(super) struct Outputs {
    grass: Option<OutputFile>,
    recording: Option<RecordingWriter>,
    trace: Option<(OutputFile, Trace)>,
}

impl Outputs {
    /// Begins every file before the run, so that a bad path costs no wait.
    pub(super) fn begin(args: &Args, simulation: &Simulation) -> Result<Self, Box<dyn Error>> {
        refuse_clashes(args)?;
        if args.views && args.trace.is_none() {
            console::note("warning", "--views does nothing without --trace");
        }
        if args.grass.is_some() {
            check_blade_count(simulation).map_err(|error| format!("--grass: {error}"))?;
        }
        let scene = simulation.scene();
        let inputs: Vec<PathBuf> = scene.files.iter().chain(&args.replay).cloned().collect();
        let create = |path: &Option<PathBuf>, kind| {
            path.as_ref().map(|path| OutputFile::create(path, kind, &inputs)).transpose()
        };
        let record = |file| RecordingWriter::begin(Recording::new(scene), file);
        let mut outputs = Self {
            grass: create(&args.grass, OutputKind::Blades)?,
            recording: create(&args.record, OutputKind::Recording)?.map(record).transpose()?,
            trace: create(&args.trace, OutputKind::Trace)?.map(|it| (it, Trace::new(simulation))),
        };
        if let Some((file, _)) = &mut outputs.trace {
            file.write(|out| writeln!(out, "{}", Trace::HEADING))?;
        }
        Ok(outputs)
    }

    pub(super) fn add_tick(&mut self, simulation: &Simulation) -> Result<(), SceneError> {
        self.recording.iter_mut().try_for_each(|recording| recording.record(simulation))?;
        self.trace
            .iter_mut()
            .try_for_each(|(file, trace)| file.write(|out| trace.write(simulation, out)))
    }

    /// No old file is replaced until every new one is written out.
    pub(super) fn finish(mut self, simulation: &Simulation) -> Result<(), SceneError> {
        if let Some(file) = &mut self.grass {
            file.write(|out| write_blades(simulation, out))?;
        }
        let recording = self.recording.map(RecordingWriter::end).transpose()?;
        let files = [self.trace.map(|(file, _)| file), recording, self.grass];
        let mut files: Vec<OutputFile> = files.into_iter().flatten().collect();
        files.iter_mut().try_for_each(|file| file.write(|out| out.flush()))?;
        files.into_iter().try_for_each(OutputFile::finish)
    }
}

/// An output must not land on another.
fn refuse_clashes(args: &Args) -> Result<(), String> {
    let mut taken: Vec<(&str, &Path)> = Vec::new();
    for (flag, path) in
        [("--trace", &args.trace), ("--grass", &args.grass), ("--record", &args.record)]
    {
        let Some(path) = path.as_ref().filter(|path| path.is_file() || !path.exists()) else {
            continue;
        };
        if let Some((first, _)) = taken.iter().find(|(_, other)| is_same_file(path, other)) {
            let path = path.display();
            return Err(format!("{path}: this is the output of {first}; give {flag} another file"));
        }
        taken.push((flag, path));
    }
    Ok(())
}
