//! A tick's one trip down the tree, which finds, grows and presses chunks on every thread.

#[cfg(feature = "rayon")]
use rayon::{current_num_threads as threads, join};

use super::bed::Bed;
use super::cache::{Held, Node, Spares};
use super::chunk::Chunk;
use super::ground::Cell;
use super::pool::Pool;
use super::press::Press;
use super::zone::{Balls, Zone};

/// Pressing this many blades takes longer than handing them to another thread.
const WORTH_SHARING: f32 = 16_000.0;
/// Few trees have more levels.
const USUAL_DEPTH: usize = 16;

/// All that the trip needs. A source is a push or a wave, by its number in [`Press`].
pub(super) struct Descent<'a> {
    pub(super) bed: &'a Bed,
    pub(super) spares: &'a Spares,
    pub(super) notes: &'a Pool<Notes>,
    /// That of each source.
    pub(super) zones: &'a [Zone],
    pub(super) press: Press<'a>,
}

/// The lists that one thread works with.
#[derive(Debug, Default)]
pub(super) struct Notes {
    /// The sources that are near each branch on the way down, one level after another.
    near: Vec<Near>,
    /// The sources of the chunk that waits to be pressed.
    waiting: Vec<u32>,
}

/// A source, with a bit for each node of a branch that it is near.
#[derive(Clone, Copy, Debug)]
struct Near {
    source: u32,
    nodes: u32,
}

impl Near {
    #[inline]
    fn meets(self, place: usize) -> bool {
        self.nodes >> place & 1 == 1
    }
}

/// Neighbouring nodes of one branch, with their cells and the place of the first.
struct Span<'a> {
    nodes: &'a mut [Node],
    cells: &'a [Cell],
    first: usize,
}

impl<'a> From<(&'a mut [Node], &'a [Cell])> for Span<'a> {
    #[inline]
    fn from((nodes, cells): (&'a mut [Node], &'a [Cell])) -> Self {
        Self { nodes, cells, first: 0 }
    }
}

/// One thread's way through a span. Each chunk waits until the next is found, which can then be
/// fetched from memory while it is pressed.
struct Trip<'a, 'b> {
    notes: &'b mut Notes,
    waiting: Option<&'a mut Chunk>,
    checksum: u64,
}

impl Descent<'_> {
    /// Presses the lawn whose `root` this is. Returns a checksum of the trampling, which does not
    /// depend on how the work was shared.
    pub(super) fn run(&self, root: &mut Node) -> u64 {
        let (whole, sources) = ([self.bed.ground().whole()], 0..self.zones.len() as u32);
        let span = Span { nodes: std::slice::from_mut(root), cells: &whole, first: 0 };
        self.enter(span, &Balls::new([whole[0].ball]), sources)
    }

    /// Presses a whole branch, which has these `balls`, by those of `sources` that are near it.
    fn enter(&self, span: Span, balls: &Balls, sources: impl Iterator<Item = u32>) -> u64 {
        self.with_notes(|notes| {
            notes.near.extend(sources.filter_map(|source| self.near(source, balls)));
            self.share(span, &notes.near)
        })
    }

    /// Splits `span` between threads for as long as that pays.
    fn share(&self, span: Span, near: &[Near]) -> u64 {
        let Span { nodes, cells, first } = span;
        let is_whole = matches!(cells, [cell] if cell.is_leaf());
        if is_whole || threads() == 1 || self.blades_near(cells, first, near) < WORTH_SHARING {
            return self.press_alone(Span { nodes, cells, first }, near);
        }
        if let ([node], [cell]) = (&mut *nodes, cells) {
            let Held::Branch(branch) = self.wake(node, cell) else { unreachable!("it is no leaf") };
            let (balls, near) = (branch.balls, near.iter().filter(|it| it.meets(first)));
            return self.enter(branch.parts_mut().into(), &balls, near.map(|it| it.source));
        }
        let half = cells.len() / 2;
        let (low, high) = nodes.split_at_mut(half);
        let low = Span { nodes: low, cells: &cells[..half], first };
        let high = Span { nodes: high, cells: &cells[half..], first: first + half };
        let (low, high) = join(|| self.share(low, near), || self.share(high, near));
        low.wrapping_add(high)
    }

    /// About how many blades of `cells`, from the place `first` on, the sources press.
    fn blades_near(&self, cells: &[Cell], first: usize, near: &[Near]) -> f32 {
        let pressed = |it: &Near| {
            let met = (first..).zip(cells).filter(|&(place, _)| it.meets(place));
            let covered = self.zones[it.source as usize].area() * self.bed.recipe.config.density;
            covered.min(met.map(|(_, cell)| cell.count).sum::<u64>() as f32)
        };
        near.iter().map(pressed).sum()
    }

    fn press_alone(&self, span: Span, near: &[Near]) -> u64 {
        self.with_notes(|notes| {
            notes.near.extend_from_slice(near);
            let mut trip = Trip { notes, waiting: None, checksum: 0 };
            self.descend(span, 0, &mut trip);
            self.press_waiting(&mut trip, None);
            trip.checksum
        })
    }

    /// Goes through `span`, whose sources are those of the trip's notes from `start` on.
    fn descend<'a>(&self, span: Span<'a>, start: usize, trip: &mut Trip<'a, '_>) {
        let end = trip.notes.near.len();
        let met = trip.notes.near[start..].iter().fold(0, |all, it| all | it.nodes);
        let met = met >> span.first & !(u32::MAX << span.nodes.len());
        places(met).for_each(|at| span.nodes[at].prefetch());
        let (mut nodes, mut passed) = (span.nodes.iter_mut(), 0);
        for at in places(met) {
            let Some(node) = nodes.nth(at - passed) else { break };
            let (place, cell) = (span.first + at, &span.cells[at]);
            passed = at + 1;
            match self.wake(node, cell) {
                Held::Chunk(chunk) => {
                    self.press_waiting(trip, Some(&**chunk));
                    let near = trip.notes.near[start..].iter().filter(|it| it.meets(place));
                    trip.notes.waiting.extend(near.map(|it| it.source));
                    trip.waiting = Some(&mut **chunk);
                }
                Held::Branch(branch) => {
                    for index in start..end {
                        let above = trip.notes.near[index];
                        if above.meets(place) {
                            trip.notes.near.extend(self.near(above.source, &branch.balls));
                        }
                    }
                    self.descend(branch.parts_mut().into(), end, trip);
                    trip.notes.near.truncate(end);
                }
            }
        }
    }

    #[inline]
    fn press_waiting(&self, trip: &mut Trip, next: Option<&Chunk>) {
        if let Some(chunk) = trip.waiting.take() {
            let checksum = self.press.run(chunk, &trip.notes.waiting, next);
            trip.checksum = trip.checksum.wrapping_add(checksum);
        }
        trip.notes.waiting.clear();
    }

    #[inline]
    fn wake<'a>(&self, node: &'a mut Node, cell: &Cell) -> &'a mut Held {
        node.wake(self.press.beat, || self.spares.grow(cell, self.bed))
    }

    #[inline]
    fn near(&self, source: u32, balls: &Balls) -> Option<Near> {
        let nodes = self.zones[source as usize].meets_among(balls);
        (nodes != 0).then_some(Near { source, nodes })
    }

    fn with_notes(&self, work: impl FnOnce(&mut Notes) -> u64) -> u64 {
        let mut notes = self.notes.take().unwrap_or_default();
        let sources = self.zones.len().next_power_of_two().max(64);
        notes.near.clear();
        notes.near.reserve(USUAL_DEPTH * sources);
        notes.waiting.reserve(sources);
        let checksum = work(&mut notes);
        self.notes.give(notes);
        checksum
    }
}

/// The places of the bits that are set, the lowest first.
#[inline]
fn places(bits: u32) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
    rest.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}

#[cfg(not(feature = "rayon"))]
fn threads() -> usize {
    1
}

#[cfg(not(feature = "rayon"))]
fn join(a: impl FnOnce() -> u64, b: impl FnOnce() -> u64) -> (u64, u64) {
    (a(), b())
}
