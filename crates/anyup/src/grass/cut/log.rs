//! The cuts that have not grown out.

use std::collections::VecDeque;
use std::sync::Arc;

use super::mark::{Mark, Stubble};
use crate::geometry::{Aabb, Catalog};
use crate::grass::ball::Ball;
use crate::grass::chunk::Chunk;
use crate::grass::dice::hash;
use crate::grass::stand::Stand;

/// Marks, the oldest first. A clone shares them until either changes.
#[derive(Clone, Debug, Default)]
pub(in crate::grass) struct Log {
    marks: Arc<VecDeque<Arc<Mark>>>,
    /// The serial number of the first, by which a mark is known while the log moves on.
    first: u64,
    checksum: u64,
}

impl Log {
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &Arc<Mark>> {
        self.marks.iter()
    }

    pub(in crate::grass) fn checksum(&self) -> u64 {
        self.checksum
    }

    pub(super) fn push(&mut self, mark: Arc<Mark>) {
        self.checksum = self.checksum.wrapping_add(checksum(&mark));
        Arc::make_mut(&mut self.marks).push_back(mark);
    }

    fn end(&self) -> u64 {
        self.first + self.marks.len() as u64
    }

    fn get(&self, serial: u64) -> Option<&Arc<Mark>> {
        self.marks.get(usize::try_from(serial.checked_sub(self.first)?).ok()?)
    }

    /// Its marks that `other` lacks, with their serial numbers.
    pub(in crate::grass) fn beyond<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (u64, &'a Arc<Mark>)> {
        let is_shared = Arc::ptr_eq(&self.marks, &other.marks) && self.first == other.first;
        let marks = (self.first..).zip(self.marks.iter()).take_while(move |_| !is_shared);
        marks.filter(|(serial, mark)| other.get(*serial).is_none_or(|it| !Arc::ptr_eq(it, mark)))
    }
}

impl PartialEq for Log {
    fn eq(&self, other: &Self) -> bool {
        self.checksum == other.checksum
            && (Arc::ptr_eq(&self.marks, &other.marks) || self.marks == other.marks)
    }
}

fn checksum(mark: &Mark) -> u64 {
    hash(mark.words().map(i64::cast_unsigned).into_iter().chain([mark.shields().len() as u64]))
}

/// A lawn's log, which can also be searched by place.
#[derive(Clone, Debug, Default)]
pub(in crate::grass) struct Marks {
    pub(in crate::grass) log: Log,
    places: Catalog<u64, Arc<Mark>>,
    /// Goes up when the stubble that chunks hold can no longer be trusted.
    pub(super) epoch: u64,
}

impl Marks {
    pub(super) fn add(&mut self, mark: Mark) {
        let mark = Arc::new(mark);
        self.places.insert(self.log.end(), mark.clone());
        self.log.push(mark);
    }

    #[inline]
    pub(in crate::grass) fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    pub(in crate::grass) fn forget_grown_out(&mut self, growth: i64) {
        let log = &mut self.log;
        while let Some(oldest) = log.marks.front().filter(|mark| mark.has_grown_out(growth)) {
            log.checksum = log.checksum.wrapping_sub(checksum(oldest));
            self.places.remove(log.first);
            Arc::make_mut(&mut log.marks).pop_front();
            log.first += 1;
        }
    }

    pub(super) fn replace(&mut self, log: &Log) {
        self.log.beyond(log).for_each(|(serial, _)| _ = self.places.remove(serial));
        log.beyond(&self.log).for_each(|(serial, mark)| self.places.insert(serial, mark.clone()));
        self.log = log.clone();
        self.epoch += 1;
    }

    /// Whether one may reach to within `margin` metres of `ball`.
    pub(super) fn near(&self, ball: Ball, margin: f32) -> bool {
        let mut found = false;
        self.places.nearest(ball.center, ball.radius + margin, |_, _| {
            found = true;
            0.0
        });
        found
    }

    /// What is cut of `chunk`, whose `stand` this is.
    pub(in crate::grass) fn stubble_of(&self, chunk: &Chunk, stand: &Stand) -> Stubble {
        match chunk.stubble {
            Some((epoch, stubble)) if epoch == self.epoch => stubble,
            _ => self.replay(stand),
        }
    }

    /// What all of them leave of `stand`.
    pub(in crate::grass) fn replay(&self, stand: &Stand) -> Stubble {
        let mut stubble = Stubble::UNCUT;
        let bounds = if self.is_empty() { Aabb::EMPTY } else { stand.bounds() };
        if !bounds.is_empty() {
            self.places.overlapping(bounds, |_, mark| {
                let mut lacks = mark.unshielded(stand);
                mark.spare(stand, &mut lacks);
                stubble.add(mark.at, lacks);
            });
        }
        stubble
    }
}
