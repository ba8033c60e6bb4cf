//! A tick's one traversal of the tree, which finds, grows and presses chunks on every thread.

#[cfg(feature = "rayon")]
use rayon::{current_num_threads as threads, join};

use super::bed::Bed;
use super::cache::{Held, Node, Spares};
use super::ground::Cell;
use super::pool::Pool;
use super::press::Press;
use super::queue::Queue;
use super::zone::{Balls, Parts, Zone};

/// Pressing this many blades takes longer than handing them to another thread.
const WORTH_SHARING: f32 = 16_000.0;
/// Few trees have more levels.
const USUAL_DEPTH: usize = 12;

/// All that the traversal needs. A source is a push or a wave, by its number in [`Press`].
pub(super) struct Traversal<'a> {
    pub(super) bed: &'a Bed,
    pub(super) spares: &'a Spares,
    pub(super) lists: &'a Pool<ThreadLists>,
    /// The zone of each source.
    pub(super) zones: &'a [Zone],
    pub(super) press: Press<'a>,
}

/// The lists that one thread works with.
#[derive(Debug, Default)]
pub(super) struct ThreadLists {
    /// The sources that are near each branch on the way down, one level after another.
    near: Vec<Near>,
    /// The sources of the chunks that wait to be pressed.
    waiting: Vec<u32>,
}

/// A source, with the nodes of a branch that it is near.
#[derive(Clone, Copy, Debug)]
struct Near {
    source: u32,
    nodes: Parts,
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

/// One thread's way through a span.
struct Cursor<'a, 'b> {
    /// The sources that are near each branch on the way down, one level after another.
    near: &'b mut Vec<Near>,
    queue: Queue<'a, 'b>,
}

impl Traversal<'_> {
    /// Presses the lawn whose `root` this is. Returns a checksum of the trampling, which does not
    /// depend on how the work was shared.
    pub(super) fn run(&self, root: &mut Node) -> u64 {
        let (whole, sources) = ([self.bed.ground().whole()], 0..self.zones.len() as u32);
        let span = Span { nodes: std::slice::from_mut(root), cells: &whole, first: 0 };
        let balls = [Balls::new([whole[0].ball])];
        self.with_lists(|lists| {
            lists.near.extend(sources.filter_map(|source| self.near(source, &balls)));
            self.share(span, &lists.near)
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
            let near = near.iter().filter(|it| it.nodes.has(first));
            return self.with_lists(|lists| {
                lists.near.extend(near.filter_map(|it| self.near(it.source, branch.balls())));
                self.share(branch.parts_mut().into(), &lists.near)
            });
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
            let met = (first..).zip(cells).filter(|&(place, _)| it.nodes.has(place));
            let covered = self.zones[it.source as usize].area() * self.bed.recipe.config.density;
            covered.min(met.map(|(_, cell)| cell.count).sum::<u64>() as f32)
        };
        near.iter().map(pressed).sum()
    }

    fn press_alone(&self, span: Span, near: &[Near]) -> u64 {
        self.with_lists(|lists| {
            lists.near.extend_from_slice(near);
            let queue = Queue::new(&self.press, &mut lists.waiting);
            let mut cursor = Cursor { near: &mut lists.near, queue };
            self.descend(span, 0, &mut cursor);
            cursor.queue.finish()
        })
    }

    /// Goes through `span`, whose sources are those of the cursor from `start` on.
    fn descend<'a>(&self, span: Span<'a>, start: usize, cursor: &mut Cursor<'a, '_>) {
        let end = cursor.near.len();
        let met = cursor.near[start..].iter().fold(0, |all, it| all | it.nodes.0);
        let met = Parts(met >> span.first & u32::MAX >> (Parts::MOST - span.nodes.len()));
        met.for_each(|at| span.nodes[at].prefetch());
        cursor.queue.advance();
        met.for_each(|at| span.nodes[at].prefetch_held());
        let (mut nodes, mut passed) = (span.nodes.iter_mut(), 0);
        for at in met {
            let Some(node) = nodes.nth(at - passed) else { break };
            let (place, cell) = (span.first + at, &span.cells[at]);
            passed = at + 1;
            match self.wake(node, cell) {
                Held::Chunk(chunk) => {
                    let near = cursor.near[start..].iter().filter(|it| it.nodes.has(place));
                    cursor.queue.add(chunk, near.map(|it| it.source));
                }
                Held::Branch(branch) => {
                    for index in start..end {
                        let above = cursor.near[index];
                        if above.nodes.has(place)
                            && let Some(near) = self.near(above.source, branch.balls())
                        {
                            cursor.near.push(near);
                        }
                    }
                    if cursor.near.len() > end {
                        self.descend(branch.parts_mut().into(), end, cursor);
                        cursor.near.truncate(end);
                    }
                }
            }
        }
    }

    #[inline]
    fn wake<'a>(&self, node: &'a mut Node, cell: &Cell) -> &'a mut Held {
        node.wake(self.press.beat, || self.spares.grow(cell, self.bed))
    }

    #[inline]
    fn near(&self, source: u32, balls: &[Balls]) -> Option<Near> {
        let nodes = self.zones[source as usize].meets_parts(balls);
        (nodes != Parts::NONE).then_some(Near { source, nodes })
    }

    fn with_lists(&self, work: impl FnOnce(&mut ThreadLists) -> u64) -> u64 {
        let mut lists = self.lists.take().unwrap_or_default();
        let sources = self.zones.len().next_power_of_two().max(64);
        lists.near.clear();
        lists.near.reserve(USUAL_DEPTH * sources);
        lists.waiting.clear();
        lists.waiting.reserve(Queue::MOST * sources);
        let checksum = work(&mut lists);
        self.lists.give(lists);
        checksum
    }
}

#[cfg(not(feature = "rayon"))]
fn threads() -> usize {
    1
}

#[cfg(not(feature = "rayon"))]
fn join(a: impl FnOnce() -> u64, b: impl FnOnce() -> u64) -> (u64, u64) {
    (a(), b())
}
