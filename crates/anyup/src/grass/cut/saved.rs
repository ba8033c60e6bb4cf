//! The stored form of cuts.
//!
//! Version 2 packs the records into bytes, which are written as Base64. Every number in them is a
//! varint: seven bits to a byte, the lowest first. A record is:
//!
//! 1. a mask of those of its words that are not as predicted, and for each of them the difference,
//!    zigzagged. The first four words, its time and its centre, are predicted to move on as they
//!    last did, and the rest to stay as they were. So a mower's next cut takes a few bytes.
//! 2. the number of its occluders, and for each its place in the list of those met so far. One that
//!    is new has the next place, and is followed by its count of numbers and their bits.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::version1::{Numbered, Version1};
use super::{CutRecord, Cuts, Log};
use crate::geometry::{Capsule, Triangle};
use crate::grass::occluder::Occluder;
use crate::grass::recovery::Clock;
use crate::stored::{self, Saved};

type Words = [i64; CutRecord::WORDS];

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredCuts {
    seconds: f64,
    lengths_grown: f64,
    /// The checksum of the trampling. It is in halves, since JavaScript rounds larger numbers.
    wear: [u32; 2],
    ground: u32,
    marks: String,
    /// Cuts of version 1 that have not met their lawn yet.
    numbered: Option<Numbered>,
}

impl Saved for Cuts {
    const NAME: &'static str = "Cuts";
    const VERSION: u32 = 2;
    type Stored = StoredCuts;
    type Version1 = Version1;

    fn store(&self) -> StoredCuts {
        StoredCuts {
            seconds: self.clock.seconds,
            lengths_grown: self.clock.lengths,
            wear: [self.trample_checksum as u32, (self.trample_checksum >> 32) as u32],
            ground: self.ground,
            marks: STANDARD.encode(pack(&self.log)),
            numbered: self.numbered.as_deref().cloned(),
        }
    }

    fn upgrade(old: Version1) -> StoredCuts {
        let (seconds, numbered) = old.into_parts();
        let (wear, ground, marks) = Default::default();
        StoredCuts { seconds, lengths_grown: 0.0, wear, ground, marks, numbered: Some(numbered) }
    }

    fn load(stored: StoredCuts) -> Result<Self, String> {
        let clock = Clock { seconds: stored.seconds, lengths: stored.lengths_grown };
        if ![clock.seconds, clock.lengths].iter().all(|it| (0.0..=Clock::LAST).contains(it)) {
            return Err("its time is out of range".into());
        }
        if stored.numbered.as_ref().is_some_and(|numbered| !numbered.is_sound()) {
            return Err("it names blades that its lawn did not have".into());
        }
        let bytes = STANDARD.decode(stored.marks).ok();
        let log =
            bytes.and_then(|bytes| unpack(&bytes, clock)).ok_or("its marks cannot be read")?;
        let trample_checksum = u64::from(stored.wear[0]) | u64::from(stored.wear[1]) << 32;
        Ok(Self {
            clock,
            trample_checksum,
            ground: stored.ground,
            log,
            numbered: stored.numbered.map(Arc::new),
        })
    }
}
stored::serde_by_saved!(Cuts);

/// The last two records, from which the next is predicted.
#[derive(Default)]
struct Trend([Words; 2]);

impl Trend {
    fn next(&self) -> Words {
        let [earlier, last] = self.0;
        let step = |at: usize| if at < 4 { last[at].wrapping_sub(earlier[at]) } else { 0 };
        std::array::from_fn(|at| last[at].wrapping_add(step(at)))
    }

    fn add(&mut self, words: Words) {
        self.0 = [self.0[1], words];
    }
}

fn pack(log: &Log) -> Vec<u8> {
    let (mut bytes, mut trend, mut occluders) = (Vec::new(), Trend::default(), BTreeMap::new());
    let mut write = |mut number: u64| {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    };
    for record in log.iter() {
        let (words, predicted) = (record.words(), trend.next());
        let differing = || (0..CutRecord::WORDS).filter(|&at| words[at] != predicted[at]);
        write(differing().map(|at| 1 << at).sum());
        for difference in differing().map(|at| words[at].wrapping_sub(predicted[at])) {
            write((difference << 1 ^ difference >> 63).cast_unsigned());
        }
        trend.add(words);
        write(record.occluders().len() as u64);
        for bits in record.occluders().iter().map(occluder_bits) {
            let next = occluders.len() as u64;
            let place = *occluders.entry(bits.clone()).or_insert(next);
            write(place);
            if place == next {
                write(bits.len() as u64);
                bits.into_iter().for_each(|number| write(number.into()));
            }
        }
    }
    bytes
}

fn unpack(mut bytes: &[u8], clock: Clock) -> Option<Log> {
    let (mut log, mut trend, mut known) = (Log::default(), Trend::default(), Vec::new());
    let mut earliest = 0;
    while !bytes.is_empty() {
        let (mask, mut words) = (read(&mut bytes)?, trend.next());
        for at in (0..CutRecord::WORDS).filter(|at| mask >> at & 1 == 1) {
            let zigzag = read(&mut bytes)?;
            words[at] = words[at].wrapping_add((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64));
        }
        trend.add(words);
        let mut occluders = Vec::new();
        for _ in 0..read(&mut bytes)? {
            let place = usize::try_from(read(&mut bytes)?).ok()?;
            if place == known.len() {
                known.push(read_occluder(&mut bytes)?);
            }
            occluders.push(*known.get(place)?);
        }
        let record = CutRecord::from_words(words)
            .map(|it| it.with_occluders(occluders))
            .filter(|it| (earliest..=clock.growth()).contains(&it.at))?;
        earliest = record.at;
        log.push(Arc::new(record));
    }
    Some(log)
}

fn read(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().take(10).position(|byte| *byte < 0x80)? + 1;
    let (number, rest) = bytes.split_at(length);
    *bytes = rest;
    Some(number.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)))
}

/// A triangle's corners and normal, or a capsule's ends and radius.
fn occluder_bits(occluder: &Occluder) -> Vec<u32> {
    let numbers = match *occluder {
        Occluder::Flat(Triangle { corners: [a, b, c], normal }) => {
            [a, b, c, normal].map(|it| it.to_array()).concat()
        }
        Occluder::Round(it) => {
            [&it.start.to_array()[..], &it.end.to_array(), &[it.radius]].concat()
        }
    };
    numbers.into_iter().map(f32::to_bits).collect()
}

fn read_occluder(bytes: &mut &[u8]) -> Option<Occluder> {
    let count = read(bytes)?;
    let number = |_| Some(f32::from_bits(read(bytes)? as u32)).filter(|it| it.is_finite());
    let numbers = (0..count).map(number).collect::<Option<Vec<f32>>>()?;
    let vector = |at: usize| Vec3::from_slice(&numbers[at..]);
    match numbers.len() {
        12 => Some(Occluder::Flat(Triangle { corners: [0, 3, 6].map(vector), normal: vector(9) })),
        7 => Some(Occluder::Round(Capsule::new(vector(0), vector(3), numbers[6]))),
        _ => None,
    }
}
