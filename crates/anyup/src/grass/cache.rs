//! The cells and chunks that are in memory: those that a bender or a cut came near of late.
//!
//! A chunk is dropped only when it is at rest, and so like one that is grown afresh.

use std::ops::Range;

use super::ball::Ball;
use super::bed::Bed;
use super::chunk::Chunk;
use super::ground::Cell;
use super::stand::BLADES;

/// The chunks in a page. Pages never move, so the cache grows with no long copy.
pub(super) const PAGE: usize = 1024;
/// Stands for no node or slot.
const NONE: u32 = u32::MAX;

/// What a search needs of a cell.
#[derive(Clone, Copy, Debug)]
struct Node {
    ball: Ball,
    /// The beat at which it was last woken. No node below it has a later one.
    used: i64,
    /// The first of its two halves.
    halves: u32,
    /// Where its chunk is, if it is a leaf.
    slot: u32,
}

impl Node {
    fn new(cell: &Cell) -> Self {
        Self { ball: cell.ball, used: i64::MIN, halves: NONE, slot: NONE }
    }
}

/// A cell's place in the cache, if it has one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry(u32);

impl Entry {
    /// That of the whole lawn.
    pub(super) const WHOLE: Self = Self(0);
    pub(super) const NONE: Self = Self(NONE);
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cache {
    /// The root comes first, and then pairs of halves. It is empty until something is woken.
    nodes: Vec<Node>,
    /// In step with `nodes`.
    cells: Vec<Cell>,
    spare_pairs: Vec<u32>,
    pub(super) pages: Vec<Vec<Chunk>>,
    spare_slots: Vec<u32>,
    /// The chunks that are in use.
    len: usize,
    /// The node that is next in turn to be tidied.
    next: usize,
}

impl Cache {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn chunk(&self, slot: u32) -> &Chunk {
        &self.pages[slot as usize / PAGE][slot as usize % PAGE]
    }

    #[inline]
    pub(super) fn chunk_mut(&mut self, slot: u32) -> &mut Chunk {
        &mut self.pages[slot as usize / PAGE][slot as usize % PAGE]
    }

    /// Brings in each chunk whose ball is `near`, and visits their slots in the lawn's order.
    #[inline]
    pub(super) fn wake(
        &mut self,
        bed: &Bed,
        beat: i64,
        near: &impl Fn(Ball) -> bool,
        visit: &mut impl FnMut(u32),
    ) {
        if self.nodes.is_empty() {
            self.plant_root(bed);
        }
        if near(self.nodes[0].ball) {
            self.wake_below(0, bed, beat, near, visit);
        }
    }

    fn wake_below(
        &mut self,
        index: usize,
        bed: &Bed,
        beat: i64,
        near: &impl Fn(Ball) -> bool,
        visit: &mut impl FnMut(u32),
    ) {
        self.nodes[index].used = beat;
        if self.nodes[index].halves == NONE && self.nodes[index].slot == NONE {
            self.unfold(index, bed);
        }
        match self.nodes[index] {
            Node { halves: NONE, slot: NONE, .. } => {}
            Node { halves: NONE, slot, .. } => visit(slot),
            Node { halves, .. } => {
                let halves = halves as usize;
                let (low, high) =
                    (near(self.nodes[halves].ball), near(self.nodes[halves + 1].ball));
                if low {
                    self.wake_below(halves, bed, beat, near, visit);
                }
                if high {
                    self.wake_below(halves + 1, bed, beat, near, visit);
                }
            }
        }
    }

    /// Sets room aside for a few walkers' trails, so that their steps allocate nothing.
    #[cold]
    fn plant_root(&mut self, bed: &Bed) {
        let (whole, chunks) = (bed.ground().whole(), page_size(bed));
        self.nodes.reserve(2 * chunks);
        self.cells.reserve(2 * chunks);
        self.spare_pairs.reserve(chunks);
        self.spare_slots.reserve(chunks);
        self.nodes.push(Node::new(&whole));
        self.cells.push(whole);
    }

    /// Gives a node its halves, or its chunk.
    #[inline(never)]
    fn unfold(&mut self, index: usize, bed: &Bed) {
        let cell = self.cells[index];
        if !cell.is_leaf() {
            let halves = bed.ground().halves(&cell);
            let nodes = [Node::new(&halves[0]), Node::new(&halves[1])];
            let pair = self.spare_pairs.pop().map_or(self.nodes.len(), |pair| pair as usize);
            if pair == self.nodes.len() {
                self.nodes.extend_from_slice(&nodes);
                self.cells.extend_from_slice(&halves);
            } else {
                self.nodes[pair..pair + 2].copy_from_slice(&nodes);
                self.cells[pair..pair + 2].copy_from_slice(&halves);
            }
            self.nodes[index].halves = pair as u32;
        } else if cell.count > 0 {
            self.nodes[index].slot =
                self.store(Chunk::new(cell.first, &bed.grow(&cell, BLADES)), bed);
        }
    }

    #[inline]
    fn store(&mut self, chunk: Chunk, bed: &Bed) -> u32 {
        self.len += 1;
        if let Some(slot) = self.spare_slots.pop() {
            *self.chunk_mut(slot) = chunk;
            return slot;
        }
        let slot = self.len - 1;
        if slot / PAGE == self.pages.len() {
            self.pages.push(Vec::with_capacity(page_size(bed)));
        }
        self.pages[slot / PAGE].push(chunk);
        slot as u32
    }

    /// Whether nothing has been woken since it was last emptied.
    #[inline]
    pub(super) fn is_asleep(&self) -> bool {
        self.nodes.first().is_none_or(|root| root.used == i64::MIN)
    }

    /// Looks over a `share` of the nodes, and drops what was last woken before `beat`.
    pub(super) fn tidy(&mut self, share: f32, beat: i64) {
        if self.nodes.first().is_none_or(|root| root.used < beat) {
            return self.empty();
        }
        for _ in 0..=(self.nodes.len() as f32 * share.min(1.0)) as usize {
            self.next = if self.next + 1 < self.nodes.len() { self.next + 1 } else { 0 };
            if self.nodes[self.next].used < beat {
                self.fold(self.next);
            }
        }
    }

    /// Drops everything, and gives back the memory of a crowd that has gone.
    fn empty(&mut self) {
        if self.pages.len() > 1 {
            *self = Self::default();
        } else {
            self.fold(0);
            self.nodes[0].used = i64::MIN;
        }
    }

    /// Drops all that is below a node.
    fn fold(&mut self, index: usize) {
        let Node { halves, slot, .. } = self.nodes[index];
        (self.nodes[index].halves, self.nodes[index].slot) = (NONE, NONE);
        if slot != NONE {
            self.spare_slots.push(slot);
            self.len -= 1;
        }
        if halves != NONE {
            self.fold(halves as usize);
            self.fold(halves as usize + 1);
            self.spare_pairs.push(halves);
        }
    }

    /// Drops each chunk whose ball is `stale`, whether or not it is at rest.
    pub(super) fn drop_where(&mut self, stale: impl Fn(Ball) -> bool) {
        for index in 0..self.nodes.len() {
            if self.nodes[index].slot != NONE && stale(self.nodes[index].ball) {
                self.fold(index);
            }
        }
    }

    /// Forgets each trampling that was not in the range of `beats`, which ends at the present.
    pub(super) fn keep_only(&mut self, beats: Range<i64>) {
        for index in 0..self.nodes.len() {
            let Node { used, slot, .. } = self.nodes[index];
            self.nodes[index].used = used.min(beats.end - 1);
            if slot != NONE {
                self.chunk_mut(slot).keep_only(beats.clone());
            }
        }
    }

    /// The halves of a cell, if they are in memory.
    pub(super) fn halves(&self, entry: Entry) -> Option<[(Cell, Entry); 2]> {
        let halves = self.nodes.get(entry.0 as usize).filter(|it| it.halves != NONE)?.halves;
        Some([halves, halves + 1].map(|half| (self.cells[half as usize], Entry(half))))
    }

    /// The chunk of a leaf, if it is in memory.
    pub(super) fn find(&self, entry: Entry) -> Option<&Chunk> {
        let node = self.nodes.get(entry.0 as usize).filter(|node| node.slot != NONE)?;
        Some(self.chunk(node.slot))
    }

    /// Visits each chunk that was pressed at `beat` or later, in the cells that `wanted` accepts.
    pub(super) fn pressed_since<'a>(
        &'a self,
        beat: i64,
        entry: Entry,
        wanted: &impl Fn(&Cell) -> bool,
        visit: &mut impl FnMut(&'a Chunk),
    ) {
        let index = entry.0 as usize;
        let Some(node) = self.nodes.get(index).filter(|node| node.used >= beat) else { return };
        if !wanted(&self.cells[index]) {
            return;
        }
        if let Some(chunk) = self.find(entry).filter(|chunk| chunk.pressed >= beat) {
            visit(chunk);
        }
        if node.halves != NONE {
            self.pressed_since(beat, Entry(node.halves), wanted, visit);
            self.pressed_since(beat, Entry(node.halves + 1), wanted, visit);
        }
    }
}

/// The chunks that a page needs room for: fewer than [`PAGE`] on a small lawn.
fn page_size(bed: &Bed) -> usize {
    (bed.ground().count() / (BLADES as u64 / 2) + 2).min(PAGE as u64) as usize
}
