//! The cuts that have not grown out.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::{CachedStubble, CutRecord, Stubble};
use crate::geometry::{Aabb, Catalog};
use crate::grass::ball::Ball;
use crate::grass::batch::BladeBatch;
use crate::grass::chunk::Chunk;
use crate::random::hash;

/// The records in a full block.
const BLOCK: u64 = 256;

type Block = Arc<Vec<Arc<CutRecord>>>;

/// Records, the oldest first. Clones share them in blocks, so a change copies only one block.
#[derive(Clone, Debug, Default)]
pub(in crate::grass) struct Log {
    /// Each begins at a multiple of [`BLOCK`], so the first may still hold forgotten records.
    blocks: Arc<VecDeque<Block>>,
    /// The serial numbers, by which records are known while the log moves on.
    serials: Range<u64>,
    checksum: u64,
}

impl Log {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Arc<CutRecord>> {
        self.blocks
            .iter()
            .flat_map(|block| block.iter())
            .skip((self.serials.start % BLOCK) as usize)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.serials.is_empty()
    }

    pub(in crate::grass) fn checksum(&self) -> u64 {
        self.checksum
    }

    pub(super) fn push(&mut self, record: Arc<CutRecord>) {
        self.checksum = self.checksum.wrapping_add(checksum(&record));
        let blocks = Arc::make_mut(&mut self.blocks);
        match blocks.back_mut().filter(|block| block.len() < BLOCK as usize) {
            Some(block) => Arc::make_mut(block).push(record),
            None => blocks.push_back(Arc::new(vec![record])),
        }
        self.serials.end += 1;
    }

    /// Forgets the oldest record if it has grown out at this `growth`, and returns its serial
    /// number.
    fn pop_grown_out(&mut self, growth: i64) -> Option<u64> {
        let serial = self.serials.start;
        let oldest = self.get(serial).filter(|record| record.has_grown_out(growth))?;
        self.checksum = self.checksum.wrapping_sub(checksum(oldest));
        self.serials.start += 1;
        if self.serials.start.is_multiple_of(BLOCK) {
            Arc::make_mut(&mut self.blocks).pop_front();
        }
        Some(serial)
    }

    fn block_of(&self, serial: u64) -> Option<&Block> {
        let place = || (serial / BLOCK - self.serials.start / BLOCK) as usize;
        self.serials.contains(&serial).then(|| &self.blocks[place()])
    }

    fn get(&self, serial: u64) -> Option<&Arc<CutRecord>> {
        Some(&self.block_of(serial)?[(serial % BLOCK) as usize])
    }

    /// Whether the two are clones, and neither has changed.
    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.blocks, &other.blocks) && self.serials == other.serials
    }

    /// Its records that `other` lacks, with their serial numbers.
    pub(in crate::grass) fn beyond<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (u64, &'a Arc<CutRecord>)> {
        let Range { start, end } = self.serials;
        let is_same = self.is_same(other);
        let blocks = (start / BLOCK..).zip(self.blocks.iter()).take_while(move |_| !is_same);
        let unshared = blocks.flat_map(move |(number, block)| {
            let serials = start.max(number * BLOCK)..end.min((number + 1) * BLOCK);
            let is_shared = other.block_of(serials.start).is_some_and(|it| Arc::ptr_eq(it, block));
            serials.take_while(move |_| !is_shared).map(|it| (it, &block[(it % BLOCK) as usize]))
        });
        unshared
            .filter(|(serial, record)| other.get(*serial).is_none_or(|it| !Arc::ptr_eq(it, record)))
    }
}

impl PartialEq for Log {
    fn eq(&self, other: &Self) -> bool {
        self.checksum == other.checksum && (self.is_same(other) || self.iter().eq(other.iter()))
    }
}

fn checksum(record: &CutRecord) -> u64 {
    hash(
        record.words().map(i64::cast_unsigned).into_iter().chain([record.occluders().len() as u64]),
    )
}

/// A lawn's log, which can also be searched by place.
#[derive(Clone, Debug, Default)]
pub(in crate::grass) struct CutHistory {
    pub(in crate::grass) log: Log,
    places: Catalog<u64, Arc<CutRecord>>,
    /// Goes up when the stubble that chunks hold can no longer be trusted.
    pub(super) epoch: u64,
}

impl CutHistory {
    pub(super) fn add(&mut self, record: CutRecord) {
        let record = Arc::new(record);
        self.places.insert(self.log.serials.end, record.clone());
        self.log.push(record);
    }

    #[inline]
    pub(in crate::grass) fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    pub(in crate::grass) fn forget_grown_out(&mut self, growth: i64) {
        while let Some(serial) = self.log.pop_grown_out(growth) {
            self.places.remove(serial);
        }
    }

    pub(super) fn replace(&mut self, log: &Log) {
        self.log.beyond(log).for_each(|(serial, _)| _ = self.places.remove(serial));
        log.beyond(&self.log)
            .for_each(|(serial, record)| self.places.insert(serial, record.clone()));
        self.log = log.clone();
        self.epoch += 1;
    }

    /// Whether a cut may reach to within `margin` metres of `ball`.
    pub(super) fn near(&self, ball: Ball, margin: f32) -> bool {
        let mut found = false;
        self.places.nearest(ball.center, ball.radius + margin, |_, _| {
            found = true;
            0.0
        });
        found
    }

    /// What is cut of `chunk`, whose `batch` this is.
    pub(in crate::grass) fn stubble_of(&self, chunk: &Chunk, batch: &BladeBatch) -> Stubble {
        match chunk.stubble {
            Some(CachedStubble { epoch, stubble }) if epoch == self.epoch => stubble,
            _ => self.replay(batch),
        }
    }

    /// What all of them leave of `batch`.
    pub(in crate::grass) fn replay(&self, batch: &BladeBatch) -> Stubble {
        let mut stubble = Stubble::UNCUT;
        let bounds = if self.is_empty() { Aabb::EMPTY } else { batch.bounds() };
        if !bounds.is_empty() {
            self.places.overlapping(bounds, |_, record| {
                let mut fractions = record.unshielded(batch);
                record.spare(batch, &mut fractions);
                stubble.add(record.at, fractions);
            });
        }
        stubble
    }
}
