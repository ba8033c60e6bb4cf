//! The cells and chunks that are in memory: those that a bender or a cut came near of late.
//!
//! A chunk is dropped only when it is at rest, and so like one that is grown afresh.

mod node;

pub(super) use node::{Held, Node};

use std::ops::Range;

use super::ball::Ball;
use super::batch::{BLADES, BladeBatch};
use super::bed::Bed;
use super::chunk::Chunk;
use super::ground::Cell;
use super::pool::Pool;
use super::recovery::BEATS_PER_SECOND;
use super::zone::Zone;
use node::Branch;

/// The chunks that are set aside for a few walkers' trails, so that their steps allocate nothing.
const STOCK: usize = 1024;
/// A lawn that has been at rest for so many beats, which are 5 s, gives those back too.
const DESERTED: i64 = 5 * BEATS_PER_SECOND as i64;

#[derive(Clone, Debug, Default)]
pub(super) struct Cache {
    /// The node of the whole lawn.
    pub(super) root: Node,
    pub(super) spares: Spares,
    /// The beat of [`tidy`](Self::tidy) at which the last chunk was dropped, while there are spares.
    emptied: Option<i64>,
}

/// The memory of what was dropped.
#[derive(Clone, Debug, Default)]
pub(super) struct Spares {
    branches: Pool<Box<Branch>>,
    chunks: Pool<Box<Chunk>>,
}

impl Spares {
    /// The chunk of a leaf, or else the parts of `cell`.
    #[inline(never)]
    pub(super) fn grow(&self, cell: &Cell, bed: &Bed) -> Held {
        if cell.is_leaf() {
            Held::Chunk(boxed(Chunk::new(cell.first, &bed.grow(cell, BLADES)), &self.chunks))
        } else {
            Held::Branch(boxed(Branch::new(cell, bed.ground()), &self.branches))
        }
    }
}

#[inline(always)]
fn boxed<T>(value: T, spares: &Pool<Box<T>>) -> Box<T> {
    let Some(mut spare) = spares.take() else { return Box::new(value) };
    *spare = value;
    spare
}

impl Cache {
    /// Sets memory aside, if nothing is awake yet.
    pub(super) fn stock(&self, bed: &Bed) {
        let chunks = (bed.ground().count() / (BLADES as u64 / 2) + 2).min(STOCK as u64) as usize;
        if self.root.held.is_none() && self.spares.chunks.len() < chunks {
            let chunk = Chunk::new(0, &BladeBatch::BARE);
            let branch = Branch::new(&bed.ground().whole(), bed.ground());
            self.spares.chunks.stock(chunks, || Box::new(chunk.clone()));
            self.spares.branches.stock(chunks / 8 + 2, || Box::new(branch.clone()));
        }
    }

    /// The number of chunks in memory.
    pub(super) fn len(&self) -> usize {
        fn below(node: &Node) -> usize {
            match &node.held {
                Some(Held::Branch(branch)) => branch.parts().map(|(node, _)| below(node)).sum(),
                held => usize::from(held.is_some()),
            }
        }
        below(&self.root)
    }

    /// Brings in each chunk that meets `zone`, and visits them in the lawn's order.
    pub(super) fn wake(
        &mut self,
        bed: &Bed,
        beat: i64,
        zone: &Zone,
        visit: &mut dyn FnMut(&mut Chunk),
    ) {
        fn wake_below(
            held: &mut Held,
            beat: i64,
            zone: &Zone,
            grow: &impl Fn(&Cell) -> Held,
            visit: &mut dyn FnMut(&mut Chunk),
        ) {
            let branch = match held {
                Held::Chunk(chunk) => return visit(chunk),
                Held::Branch(branch) => branch,
            };
            let (met, (nodes, cells)) = (zone.meets_parts(branch.balls()), branch.parts_mut());
            for place in met {
                let held = nodes[place].wake(beat, || grow(&cells[place]));
                wake_below(held, beat, zone, grow, visit);
            }
        }
        let whole = bed.ground().whole();
        if whole.count > 0 && zone.meets(whole.ball) {
            self.stock(bed);
            let grow = |cell: &Cell| self.spares.grow(cell, bed);
            wake_below(self.root.wake(beat, || grow(&whole)), beat, zone, &grow, visit);
        }
    }

    /// Drops what was last woken before `beat`, and gives back the memory of those who have gone.
    #[inline]
    pub(super) fn tidy(&mut self, beat: i64) {
        if self.root.is_due(beat) {
            self.root.tidy(beat, &self.spares);
            self.emptied = self.root.held.is_none().then_some(beat);
        }
        if let Some(emptied) = self.emptied {
            if self.root.held.is_some() {
                self.emptied = None;
            } else if beat - emptied > DESERTED
                || (beat == emptied && self.spares.chunks.len() > STOCK)
            {
                (self.spares, self.emptied) = Default::default();
            }
        }
    }

    /// Drops each chunk whose ball is `stale`, whether or not it is at rest.
    pub(super) fn drop_where(&mut self, whole: &Cell, stale: impl Fn(Ball) -> bool) {
        each_node(&mut self.root, whole, &mut |node, cell| {
            if cell.is_leaf() && stale(cell.ball) {
                node.clear(&self.spares);
            }
        });
    }

    /// Forgets each trampling that was not in the range of `beats`, which ends at the present.
    pub(super) fn keep_only(&mut self, whole: &Cell, beats: Range<i64>) {
        each_node(&mut self.root, whole, &mut |node, _| {
            node.used = node.used.min(beats.end - 1);
            node.oldest = node.oldest.min(node.used);
            if let Some(Held::Chunk(chunk)) = &mut node.held {
                chunk.keep_only(beats.clone());
            }
        });
    }

    /// Visits each chunk that was pressed at `beat` or later, in the cells that `wanted` accepts.
    pub(super) fn pressed_since<'a>(
        &'a self,
        beat: i64,
        wanted: &impl Fn(&Cell) -> bool,
        visit: &mut impl FnMut(&'a Chunk),
    ) {
        fn below<'a>(
            node: &'a Node,
            beat: i64,
            wanted: &impl Fn(&Cell) -> bool,
            visit: &mut impl FnMut(&'a Chunk),
        ) {
            match &node.held {
                Some(Held::Chunk(chunk)) if chunk.pressed >= beat => visit(chunk),
                Some(Held::Branch(branch)) => {
                    let parts = branch.parts().filter(|it| it.0.used >= beat && wanted(it.1));
                    parts.for_each(|(node, _)| below(node, beat, wanted, visit));
                }
                _ => {}
            }
        }
        below(&self.root, beat, wanted, visit);
    }
}

/// Visits each node that holds something, from `node` of `cell` down.
fn each_node(node: &mut Node, cell: &Cell, visit: &mut impl FnMut(&mut Node, &Cell)) {
    if node.held.is_some() {
        visit(node, cell);
    }
    if let Some(Held::Branch(branch)) = &mut node.held {
        let (nodes, cells) = branch.parts_mut();
        nodes.iter_mut().zip(cells).for_each(|(node, cell)| each_node(node, cell, visit));
    }
}
