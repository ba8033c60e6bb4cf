//! Reading a recording through once, to check it and to note where each reel is.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::header::{FORMAT, Header};
use super::reel_file::{Reel, ReelEntry, ReelFile};
use super::tick_run::TickRun;
use super::{Recording, Take};
use crate::error::{ErrorKind, Place, Result};
use crate::limits;
use crate::read::{check_format, paths};
use crate::scene::first_tick;

/// The reels within this many bytes of a file's start stay in memory.
const HELD_BYTES: u64 = 8 << 20;

impl Recording {
    /// Opens a file, and checks all of it. Of a long one, only the ticks in use are in memory.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let place = Place::file(path);
        let damaged = |cause: &dyn fmt::Display| {
            let cause = format!("this is not a sound recording: {cause}");
            place.error(ErrorKind::Format, cause).with_cure("make one with --record")
        };
        let file = File::open(path).map_err(|error| paths::unreadable(path, &error))?;
        // A pipe cannot be read twice, so what comes through it is kept in a nameless file.
        let copy = (!path.is_file()).then(tempfile::tempfile).transpose();
        let copy = copy.map_err(|error| paths::unreadable(path, &error))?;
        let mut contents = Contents::default();
        let read = contents.read(Copied { source: &file, copy: copy.as_ref() });
        if let Some(version) = contents.later_version() {
            check_format(version, Recording::VERSION, &place)?;
        }
        read.map_err(|error| match error.is_io() {
            true => paths::unreadable(path, &error.into()),
            false => damaged(&error),
        })?;

        let Contents { keys, takes, reels } = contents;
        let mut header: Header = serde_json::from_value(keys.into()).map_err(|it| damaged(&it))?;
        if !limits::HZ.contains(&header.hz) {
            return Err(damaged(&format_args!("its `hz` is {}", header.hz)));
        }
        header.version = Recording::VERSION;
        let recording = match (takes, reels) {
            (Some(takes), None) => {
                header.movers = takes.iter().map(|take| take.name.clone()).collect();
                Recording::of(header, takes.into_iter().map(Take::of).collect(), None)
            }
            (None, Some(Index { entries, spans })) => {
                let reel_file =
                    Arc::new(ReelFile::new(entries, copy.unwrap_or(file), place.clone()));
                let takes = takes_in(&reel_file, &header.movers, spans);
                Recording::of(header, takes, Some(reel_file))
            }
            _ => return Err(damaged(&"it needs either `reels` or `takes`")),
        };
        match recording.ticks() <= first_tick(*limits::SECONDS.end(), recording.hz()) {
            true => Ok(recording),
            false => Err(damaged(&format_args!("it lasts {} s", recording.seconds()))),
        }
    }
}

/// Those of the scene's `movers`, and then the others in the order of their coming.
fn takes_in(
    reel_file: &Arc<ReelFile>,
    movers: &[String],
    mut spans: HashMap<String, Range<u64>>,
) -> Vec<Take> {
    let first: Vec<_> =
        movers.iter().map(|name| (name.clone(), spans.remove(name).unwrap_or(0..0))).collect();
    let mut others: Vec<_> = spans.into_iter().collect();
    others.sort_by(|one, other| (one.1.start, &one.0).cmp(&(other.1.start, &other.0)));
    first
        .into_iter()
        .chain(others)
        .map(|(name, span)| Take::in_file(name, span, reel_file))
        .collect()
}

#[derive(Default)]
struct Contents {
    /// Those of the header.
    keys: Map<String, Value>,
    /// In version 1.
    takes: Option<Vec<TickRun>>,
    reels: Option<Index>,
}

#[derive(Default)]
struct Index {
    entries: Vec<ReelEntry>,
    /// For each name, the ticks from its first to its last.
    spans: HashMap<String, Range<u64>>,
}

impl Contents {
    fn read(&mut self, source: impl Read) -> serde_json::Result<()> {
        let (mut source, offset) = (BufReader::with_capacity(1 << 16, source), Cell::new(0));
        let mark = "\u{FEFF}".as_bytes();
        if source.fill_buf().map_err(serde_json::Error::io)?.starts_with(mark) {
            source.consume(mark.len());
            offset.set(mark.len() as u64);
        }
        let mut json = serde_json::Deserializer::from_reader(Counted { source, offset: &offset });
        json.deserialize_map(FileVisitor { contents: self, offset: &offset })?;
        json.end()
    }

    fn later_version(&self) -> Option<u32> {
        let version = u32::try_from(self.keys.get("version")?.as_u64()?).ok()?;
        (version > Recording::VERSION && self.keys.get("format")? == FORMAT).then_some(version)
    }
}

impl Index {
    fn add(&mut self, reel: Reel, bytes: Range<u64>) -> Result<(), &'static str> {
        let (ticks, reel) = (reel.span(), reel.sorted());
        if ticks.is_empty() || ticks.start != self.entries.last().map_or(0, |last| last.ticks.end) {
            return Err("a reel does not follow the one before it");
        }
        for tick_run in &reel.takes {
            let Range { start, end } = tick_run.ticks();
            if start < ticks.start || end > ticks.end {
                return Err("a take does not fit its reel");
            }
            self.spans.entry(tick_run.name.clone()).or_insert(start..end).end = end;
        }
        if !reel.edits.is_sorted_by_key(|&(tick, _)| tick) {
            return Err("its edits are out of order");
        }
        let held = (bytes.end <= HELD_BYTES).then(|| reel.into());
        self.entries.push(ReelEntry { ticks, bytes, held });
        Ok(())
    }
}

/// Visits the file's one object.
struct FileVisitor<'a> {
    contents: &'a mut Contents,
    offset: &'a Cell<u64>,
}

impl<'de> Visitor<'de> for FileVisitor<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a recording")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self { contents, offset } = self;
        while let Some(key) = map.next_key::<String>()? {
            match &*key {
                "takes" => contents.takes = Some(map.next_value()?),
                "reels" => contents.reels = Some(map.next_value_seed(ReelsVisitor { offset })?),
                _ => _ = contents.keys.insert(key, map.next_value()?),
            }
            if let Some(format) = contents.keys.get("format").filter(|format| *format != FORMAT) {
                return Err(Error::custom(format!("its format is {format}")));
            }
            if contents.later_version().is_some() {
                return Err(Error::custom("its version is unknown"));
            }
        }
        Ok(())
    }
}

/// Visits the list of reels.
struct ReelsVisitor<'a> {
    offset: &'a Cell<u64>,
}

impl<'de> DeserializeSeed<'de> for ReelsVisitor<'_> {
    type Value = Index;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Index, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for ReelsVisitor<'_> {
    type Value = Index;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of reels")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut reels: A) -> Result<Index, A::Error> {
        let (mut index, mut start) = (Index::default(), self.offset.get());
        while let Some(reel) = reels.next_element()? {
            index.add(reel, start..self.offset.get()).map_err(Error::custom)?;
            start = self.offset.get();
        }
        Ok(index)
    }
}

/// Keeps `offset` at the first byte that the parser has not seen.
struct Counted<'a, R> {
    source: R,
    offset: &'a Cell<u64>,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.offset.set(self.offset.get() + count as u64);
        Ok(count)
    }
}

struct Copied<'a> {
    source: &'a File,
    copy: Option<&'a File>,
}

impl Read for Copied<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.copy.map_or(Ok(()), |mut copy| copy.write_all(&buffer[..count]))?;
        Ok(count)
    }
}
