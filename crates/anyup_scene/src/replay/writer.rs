//! Writing a recording, one reel to a line.

use std::iter;
use std::path::Path;

use anyup::world::{Edit, Object, Thing};
use serde::Serialize;

use super::reel_file::Reel;
use super::{Recording, Take};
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
    /// Writes the header of `recording`, which is usually [`new`](Recording::new). Any ticks that
    /// it holds come first.
    pub fn begin(recording: Recording, mut file: OutputFile) -> Result<Self> {
        file.write(|out| write!(out, "{},\"reels\":[", open_object(recording.header())?))?;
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
        // A reel looks only at the takes that are in it, since a long run has any number of others.
        let mut coming: Vec<&Take> = self.recording.takes().iter().collect();
        coming.sort_by_key(|take| take.first_tick());
        let (mut coming, mut present) = (coming.into_iter().peekable(), Vec::<&Take>::new());
        while self.written < self.recording.ticks() {
            let from = self.written;
            let ticks = self.reel_ticks().min(self.recording.ticks() - from);
            let span = from..from + ticks;
            present.retain(|take| take.ticks() > from);
            present.extend(iter::from_fn(|| coming.next_if(|take| take.first_tick() < span.end)));
            let takes = present.iter().flat_map(|take| take.excerpt(&span)).collect();
            let edits_of = |tick| {
                let stored = self.recording.edits(tick).filter_map(stored);
                stored.map(move |json| format!("[{tick},{json}]"))
            };
            let edits: Vec<String> = span.clone().flat_map(edits_of).collect();
            self.file.write(|out| {
                out.write_all(if from == 0 { b"\n" } else { b",\n" })?;
                out.write_all(
                    open_object(&Reel { from, ticks, takes, edits: vec![] })?.as_bytes(),
                )?;
                match edits.is_empty() {
                    true => write!(out, "}}"),
                    false => write!(out, ",\"edits\":[{}]}}", edits.join(",")),
                }
            })?;
            self.written = span.end;
        }
        Ok(())
    }
}

/// The JSON of a struct without its closing brace, so that more keys can follow.
fn open_object(value: &impl Serialize) -> serde_json::Result<String> {
    let mut json = serde_json::to_string(value)?;
    json.pop();
    Ok(json)
}

/// The JSON of `edit`, if that reads back. A field shape of the game's own has none, so its object
/// is stored with no field. It must be there all the same, or each later id would be off by one.
fn stored(mut edit: Edit) -> Option<String> {
    let json = |edit: &Edit| {
        serde_json::to_string(edit).ok().filter(|json| serde_json::from_str::<Edit>(json).is_ok())
    };
    json(&edit).or_else(|| {
        object_of(&mut edit)?.gravity = None;
        json(&edit)
    })
}

fn object_of(edit: &mut Edit) -> Option<&mut Object> {
    match edit {
        Edit::Change(_, object) => Some(object),
        Edit::Add(thing) => match &mut **thing {
            Thing::Object { object, .. } => Some(object),
            _ => None,
        },
        _ => None,
    }
}
