//! The tree of what is in memory. Each node owns all below it, so threads can share the tree out.

use super::Spares;
use crate::geometry::prefetch;
use crate::grass::chunk::Chunk;
use crate::grass::ground::{Cell, Ground};
use crate::grass::stand::BLADES;
use crate::grass::zone::Balls;

/// The most nodes in a branch.
const FAN: usize = Balls::MOST;

/// The place of one cell.
#[derive(Clone, Debug)]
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
    pub(in crate::grass) balls: Balls,
    nodes: [Node; FAN],
    cells: [Cell; FAN],
    len: usize,
}

impl Node {
    pub(super) const EMPTY: Self = Self { used: i64::MIN, oldest: i64::MAX, held: None };

    /// What it holds, which `grow` makes if that is nothing yet.
    #[inline]
    pub(in crate::grass) fn wake(&mut self, beat: i64, grow: impl FnOnce() -> Held) -> &mut Held {
        (self.used, self.oldest) = (beat, self.oldest.min(beat));
        self.held.get_or_insert_with(grow)
    }

    /// Starts to fetch what it holds from memory.
    #[inline(always)]
    pub(in crate::grass) fn prefetch(&self) {
        match &self.held {
            None => {}
            Some(Held::Chunk(chunk)) => chunk.prefetch_ends(),
            Some(Held::Branch(branch)) => {
                branch.balls.prefetch();
                for pair in branch.nodes.as_chunks::<2>().0 {
                    prefetch(&pair[0].used);
                }
            }
        }
    }

    /// Drops what was last woken before `beat`. It goes only where there may be some of that.
    pub(super) fn tidy(&mut self, beat: i64, spares: &Spares) {
        if self.used < beat {
            return self.fold(spares);
        }
        self.oldest = self.used;
        if let Some(Held::Branch(branch)) = &mut self.held {
            for node in &mut branch.nodes {
                if node.oldest < beat {
                    node.tidy(beat, spares);
                }
                self.oldest = self.oldest.min(node.oldest);
            }
        }
    }

    /// Drops all that it holds.
    pub(super) fn fold(&mut self, spares: &Spares) {
        match std::mem::replace(self, Self::EMPTY).held {
            None => {}
            Some(Held::Chunk(chunk)) => spares.chunks.give(chunk),
            Some(Held::Branch(mut branch)) => {
                branch.nodes.iter_mut().for_each(|node| node.fold(spares));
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
        while most * (FAN as u64) < cell.count {
            most *= FAN as u64;
        }
        let (mut cells, mut len) = ([*cell; FAN], 1);
        while len < FAN
            && let Some(largest) = (0..len).max_by_key(|&place| cells[place].count)
            && cells[largest].count > most
        {
            match ground.halves(&cells[largest]) {
                [Cell { count: 0, .. }, all] | [all, Cell { count: 0, .. }] => cells[largest] = all,
                halves => {
                    cells.copy_within(largest + 1..len, largest + 2);
                    cells[largest..largest + 2].copy_from_slice(&halves);
                    len += 1;
                }
            }
        }
        let balls = Balls::new(cells[..len].iter().map(|cell| cell.ball));
        Self { balls, nodes: [Node::EMPTY; FAN], cells, len }
    }

    #[inline]
    pub(in crate::grass) fn parts(&self) -> impl DoubleEndedIterator<Item = (&Node, &Cell)> {
        self.nodes[..self.len].iter().zip(&self.cells)
    }

    /// Nothing meets the places past its last part, and they hold nothing.
    #[inline]
    pub(in crate::grass) fn parts_mut(&mut self) -> (&mut [Node], &[Cell]) {
        (&mut self.nodes, &self.cells)
    }
}
