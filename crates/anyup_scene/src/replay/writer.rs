//! Writing a recording, one reel to a line.

use super::Recording;
use super::tape::Reel;
use crate::error::Result;
use crate::output::OutputFile;
use crate::run::Simulation;

/// A reel holds about this many poses, which is a megabyte or two...
const REEL_POSES: usize = 16_384;
/// ...but at least this many ticks, since it names each mover anew.
const FEWEST_TICKS: usize = 8;

/// Records a run straight to a file, in memory that does not grow with its length.
#[derive(Debug)]
pub struct RecordingWriter {
    file: OutputFile,
    /// It holds only the ticks that are not yet written.
    recording: Recording,
    written: u64,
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
        self.recording.record(simulation);
        if self.recording.ticks() - self.written >= self.reel_ticks() {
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
            let reel = Reel { from, ticks, takes: takes.collect() };
            self.file.write(|out| {
                out.write_all(if from == 0 { b"\n" } else { b",\n" })?;
                out.write_all(&serde_json::to_vec(&reel)?)
            })?;
            self.written = span.end;
        }
        Ok(())
    }
}
