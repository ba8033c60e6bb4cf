//! The tree of what is in memory. Each node owns all below it, so threads can share the tree out.

use super::Spares;
use crate::geometry::prefetch;
use crate::grass::batch::BLADES;
use crate::grass::chunk::Chunk;
use crate::grass::ground::{Cell, Ground};
use crate::grass::zone::{Balls, Parts};

/// The most nodes in a branch.
const FAN: usize = Parts::MOST;
/// Branches are planned for this many, since halves are uneven and chunks not quite full.
const PLANNED: u64 = 3 * FAN as u64 / 4;

/// The place of one cell.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub(in crate::grass) struct Node {
    /// The beat at which it was last woken. No node below it has a later one.
    pub(super) used: i64,
    /// Neither it nor any node below it was last woken before this beat.
    pub(super) oldest: i64,
    pub(in crate::grass) held: Option<Held>,
}

/// What is in memory of a cell.
#[derive(Clone, Debug)]
pub(in crate::grass) enum Held {
    Branch(Box<Branch>),
    Chunk(Box<Chunk>),
}

/// The parts of a cell, in the lawn's order. None of them is without blades.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(in crate::grass) struct Branch {
    balls: [Balls; FAN / Balls::MOST],
    len: usize,
    nodes: [Node; FAN],
    cells: [Cell; FAN],
}

impl Node {
    pub(super) const EMPTY: Self = Self { used: i64::MIN, oldest: i64::MAX, held: None };

    /// What it holds, which `grow` makes if that is nothing yet.
    #[inline]
    pub(in crate::grass) fn wake(&mut self, beat: i64, grow: impl FnOnce() -> Held) -> &mut Held {
        (self.used, self.oldest) = (beat, self.oldest.min(beat));
        self.held.get_or_insert_with(grow)
    }

    /// Starts to fetch it from memory.
    #[inline(always)]
    pub(in crate::grass) fn prefetch(&self) {
        prefetch(&self.used);
    }

    /// Starts to fetch what it holds.
    #[inline(always)]
    pub(in crate::grass) fn prefetch_held(&self) {
        match &self.held {
            None => {}
            Some(Held::Chunk(chunk)) => chunk.prefetch_ends(),
            Some(Held::Branch(branch)) => {
                prefetch(&branch.len);
                branch.balls.iter().for_each(Balls::prefetch);
            }
        }
    }

    /// Whether it should be tidied of what was last woken before `beat`.
    #[inline]
    pub(super) fn is_due(&self, beat: i64) -> bool {
        /// A branch that is in use waits so many beats, and then drops many parts in one visit.
        const PATIENCE: i64 = 256;
        self.oldest < if self.used < beat { beat } else { beat - PATIENCE }
    }

    /// Drops what was last woken before `beat`, where that is due.
    pub(super) fn tidy(&mut self, beat: i64, spares: &Spares) {
        if self.used < beat {
            return self.clear(spares);
        }
        self.oldest = self.used;
        if let Some(Held::Branch(branch)) = &mut self.held {
            for node in branch.parts_mut().0 {
                if node.is_due(beat) {
                    node.tidy(beat, spares);
                }
                self.oldest = self.oldest.min(node.oldest);
            }
        }
    }

    /// Drops all that it holds.
    pub(super) fn clear(&mut self, spares: &Spares) {
        match std::mem::replace(self, Self::EMPTY).held {
            None => {}
            Some(Held::Chunk(chunk)) => spares.chunks.give(chunk),
            Some(Held::Branch(mut branch)) => {
                branch.parts_mut().0.iter_mut().for_each(|node| node.clear(spares));
                spares.branches.give(branch);
            }
        }
    }
}

impl Default for Node {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Branch {
    /// Halves `cell` until each part fills a whole number of levels, so that the lowest branches,
    /// which are the most, are the fullest.
    pub(super) fn new(cell: &Cell, ground: &Ground) -> Self {
        let mut most = BLADES as u64;
        while most * PLANNED < cell.count {
            most *= PLANNED;
        }
        let (balls, nodes) = ([Balls::new([]); FAN / Balls::MOST], [Node::EMPTY; FAN]);
        let mut branch = Self { len: 0, balls, nodes, cells: [*cell; FAN] };
        branch.add(cell, most, FAN, ground);
        for (balls, cells) in
            branch.balls.iter_mut().zip(branch.cells[..branch.len].chunks(Balls::MOST))
        {
            *balls = Balls::new(cells.iter().map(|cell| cell.ball));
        }
        branch
    }

    /// Adds `cell` in parts of at `most` so many blades, as far as there is `room` for those.
    fn add(&mut self, cell: &Cell, most: u64, room: usize, ground: &Ground) {
        if cell.count <= most || room == 1 {
            self.cells[self.len] = *cell;
            self.len += 1;
            return;
        }
        match &ground.halves(cell) {
            [Cell { count: 0, .. }, all] | [all, Cell { count: 0, .. }] => {
                self.add(all, most, room, ground)
            }
            halves => halves.iter().for_each(|half| self.add(half, most, room / 2, ground)),
        }
    }

    /// The bounding balls of its parts.
    #[inline]
    pub(in crate::grass) fn balls(&self) -> &[Balls] {
        &self.balls[..self.len.div_ceil(Balls::MOST)]
    }

    #[inline]
    pub(in crate::grass) fn parts(&self) -> impl DoubleEndedIterator<Item = (&Node, &Cell)> {
        self.nodes[..self.len].iter().zip(&self.cells)
    }

    #[inline]
    pub(in crate::grass) fn parts_mut(&mut self) -> (&mut [Node], &[Cell]) {
        (&mut self.nodes[..self.len], &self.cells[..self.len])
    }
}
