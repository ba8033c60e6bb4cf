//! The ticks of a loaded recording, of which only a bounded part is in memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyup::world::Edit;
use serde::{Deserialize, Serialize};

use super::tick_run::TickRun;
use crate::error::{ErrorKind, Place, SceneError};

/// One of a file's `reels`: all that happened in a run of ticks. It needs no other reel to be
/// understood.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Reel {
    pub(super) from: u64,
    pub(super) ticks: u64,
    pub(super) takes: Vec<TickRun>,
    /// What the game did to the world, in order, each with its tick.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) edits: Vec<(u64, Edit)>,
}

impl Reel {
    pub(super) fn span(&self) -> Range<u64> {
        self.from..self.from.saturating_add(self.ticks)
    }

    /// Puts its takes in the order that [`TickRun::find`] needs.
    pub(super) fn sorted(mut self) -> Self {
        self.takes.sort_by(|one, other| one.key().cmp(&other.key()));
        self
    }
}

/// Where a reel is.
#[derive(Debug)]
pub(super) struct ReelEntry {
    pub(super) ticks: Range<u64>,
    /// They may begin with the comma before it.
    pub(super) bytes: Range<u64>,
    /// The first reels stay in memory, so a short recording never needs its file again.
    pub(super) held: Option<Arc<Reel>>,
}

#[derive(Debug)]
pub(super) struct ReelFile {
    entries: Vec<ReelEntry>,
    place: Place,
    cache: Mutex<ReelCache>,
    failure: OnceLock<SceneError>,
}

#[derive(Debug)]
struct ReelCache {
    file: File,
    /// The two reels that were read last, since a pose may lie between them.
    recent: [Option<Arc<Reel>>; 2],
}

impl ReelFile {
    pub(super) fn new(entries: Vec<ReelEntry>, file: File, place: Place) -> Self {
        let cache = Mutex::new(ReelCache { file, recent: [None, None] });
        Self { entries, place, cache, failure: OnceLock::new() }
    }

    pub(super) fn ticks(&self) -> u64 {
        self.entries.last().map_or(0, |entry| entry.ticks.end)
    }

    pub(super) fn failure(&self) -> Option<&SceneError> {
        self.failure.get()
    }

    /// The reel that holds `tick`, unless that is past the end or can no longer be read.
    pub(super) fn reel(&self, tick: u64) -> Option<Arc<Reel>> {
        let entry =
            self.entries.get(self.entries.partition_point(|entry| entry.ticks.end <= tick))?;
        if entry.held.is_some() || self.failure().is_some() {
            return entry.held.clone();
        }
        let read = self.cache.lock().unwrap_or_else(PoisonError::into_inner).read(entry);
        let fail = |error| {
            let cause = format!("it has changed on the disk since it was opened: {error}");
            _ = self.failure.set(self.place.error(ErrorKind::File, cause));
        };
        read.map_err(fail).ok()
    }
}

impl ReelCache {
    fn read(&mut self, entry: &ReelEntry) -> io::Result<Arc<Reel>> {
        if let Some(reel) = self.recent.iter().flatten().find(|reel| reel.span() == entry.ticks) {
            return Ok(reel.clone());
        }
        self.file.seek(SeekFrom::Start(entry.bytes.start))?;
        let mut bytes = BufReader::new((&self.file).take(entry.bytes.end - entry.bytes.start));
        let mut json = vec![b'{'];
        bytes.skip_until(b'{')?;
        bytes.read_to_end(&mut json)?;
        let reel = Arc::new(serde_json::from_slice::<Reel>(&json)?.sorted());
        if reel.span() != entry.ticks {
            return Err(io::ErrorKind::InvalidData.into());
        }
        self.recent = [self.recent[1].take(), Some(reel.clone())];
        Ok(reel)
    }
}
