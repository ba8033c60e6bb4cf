//! Writing a recording, one reel to a line.

use std::path::Path;

use anyup::world::Edit;

use super::Recording;
use super::tape::Reel;
use crate::error::{ErrorKind, Place, Result};
use crate::output::{OutputFile, OutputKind};
use crate::run::Simulation;

/// A reel holds about this many poses, which is a megabyte or two...
const REEL_POSES: usize = 16_384;
/// ...but at least this many ticks, since it names each mover anew.
const FEWEST_TICKS: usize = 8;
/// An edit may hold a whole mesh, so a reel also ends after so many.
const REEL_EDITS: usize = 256;

/// Records a run straight to a file, in memory that does not grow with its length.
#[derive(Debug)]
pub struct RecordingWriter {
    file: OutputFile,
    /// It holds only the ticks that are not yet written.
    recording: Recording,
    written: u64,
}

impl Recording {
    /// Writes it whole, or leaves any old file as it was. It replaces only another recording.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let file = OutputFile::create(path, OutputKind::Recording, &[])?;
        RecordingWriter::begin(self.clone(), file)?.end()?.finish()
    }
}

impl RecordingWriter {
    /// Writes the heading of `recording`, which is usually [`new`](Recording::new). Any ticks that
    /// it holds come first.
    pub fn begin(recording: Recording, mut file: OutputFile) -> Result<Self> {
        file.write(|out| {
            let heading = serde_json::to_string(recording.heading())?;
            write!(out, "{},\"reels\":[", heading.strip_suffix('}').unwrap_or(&heading))
        })?;
        Ok(Self { file, recording, written: 0 })
    }

    /// Adds the tick that `simulation` has just run.
    pub fn record(&mut self, simulation: &Simulation) -> Result<()> {
        if simulation.ticks() <= self.recording.ticks() {
            let error = Place::default().error(ErrorKind::BadValue, "this tick is written already");
            return Err(error.with_cure("record a run that rolls back in a `Recording`"));
        }
        self.recording.record(simulation);
        let is_full = self.recording.ticks() - self.written >= self.reel_ticks();
        if is_full || self.recording.edits_in_memory() >= REEL_EDITS {
            self.write_reels()?;
            self.recording.forget();
        }
        Ok(())
    }

    /// Writes the rest, and hands back the file to be [`finish`](OutputFile::finish)ed.
    pub fn end(mut self) -> Result<OutputFile> {
        self.write_reels()?;
        self.recording.check_file()?;
        self.file.write(|out| out.write_all(b"\n]}\n"))?;
        Ok(self.file)
    }

    fn reel_ticks(&self) -> u64 {
        (REEL_POSES / self.recording.takes().len().max(1)).max(FEWEST_TICKS) as u64
    }

    fn write_reels(&mut self) -> Result<()> {
        while self.written < self.recording.ticks() {
            let from = self.written;
            let ticks = self.reel_ticks().min(self.recording.ticks() - from);
            let span = from..from + ticks;
            let takes = self.recording.takes().iter().flat_map(|take| take.excerpt(&span));
            let edits =
                span.clone().flat_map(|tick| self.recording.edits(tick).map(move |it| (tick, it)));
            let reel = Reel {
                from,
                ticks,
                takes: takes.collect(),
                edits: edits.filter(|(_, edit)| reads_back(edit)).collect(),
            };
            self.file.write(|out| {
                out.write_all(if from == 0 { b"\n" } else { b",\n" })?;
                out.write_all(&serde_json::to_vec(&reel)?)
            })?;
            self.written = span.end;
        }
        Ok(())
    }
}

/// An edit with a field shape of the game's own cannot be stored. It is left out, so that the file
/// still opens and its poses stand in.
fn reads_back(edit: &Edit) -> bool {
    serde_json::to_vec(edit).and_then(|json| serde_json::from_slice::<Edit>(&json)).is_ok()
}
