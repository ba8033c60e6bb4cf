//! Going through a lawn's chunks without changing it. Those that are not in memory are grown on
//! the way, and not kept.

use std::borrow::Cow;

use glam::Vec3;

use super::Lawn;
use super::ball::Ball;
use super::batch::BLADES;
use super::cache::Held;
use super::chunk::Chunk;
use super::ground::Cell;

/// A search for the leaves of a lawn's tree, in the lawn's order.
pub(super) struct Leaves<'a> {
    lawn: &'a Lawn,
    waiting: Vec<Leaf<'a>>,
    /// Of a cell with no more than this many blades, one leaf stands for all.
    grain: u64,
    toward: Option<Vec3>,
}

/// A cell that a search has come to.
#[derive(Clone, Copy)]
pub(super) struct Leaf<'a> {
    pub(super) cell: Cell,
    /// How many like it this one stands for.
    pub(super) weight: f64,
    held: Option<&'a Held>,
}

impl Lawn {
    pub(super) fn leaves(&self) -> Leaves<'_> {
        let whole = Leaf {
            cell: self.bed.ground().whole(),
            weight: 1.0,
            held: self.cache.root.held.as_ref(),
        };
        let mut waiting = Vec::with_capacity(BLADES);
        waiting.push(whole);
        Leaves { lawn: self, waiting, grain: 0, toward: None }
    }

    pub(super) fn chunk_of<'a>(&self, leaf: &Leaf<'a>) -> Cow<'a, Chunk> {
        match leaf.held {
            Some(Held::Chunk(chunk)) => Cow::Borrowed(&**chunk),
            _ => Cow::Owned(Chunk::new(leaf.cell.first, &self.bed.grow(&leaf.cell, BLADES))),
        }
    }
}

impl<'a> Leaves<'a> {
    /// Takes only a sample, if a ball of this `radius` may hold too many blades to visit.
    pub(super) fn sampled_within(self, radius: f32) -> Self {
        let blades = self.lawn.blades_within(radius);
        let is_wide = blades > Lawn::MAX_TOUCHED && self.lawn.is_large();
        // The sample has about one blade in 64 of those that could be visited.
        let grain = BLADES as f32 * 64.0 * blades / Lawn::MAX_TOUCHED;
        Self { grain: if is_wide { grain as u64 } else { 0 }, ..self }
    }

    /// Goes to the cells that are nearer to `point` first.
    pub(super) fn toward(self, point: Vec3) -> Self {
        Self { toward: Some(point), ..self }
    }

    /// The next leaf whose ball is `near`.
    pub(super) fn next_where(&mut self, near: impl Fn(Ball) -> bool) -> Option<Leaf<'a>> {
        let ground = self.lawn.bed.ground();
        loop {
            let leaf @ Leaf { cell, weight, held } = self.waiting.pop()?;
            if cell.count == 0 || (weight == 1.0 && !near(cell.ball)) {
                continue;
            }
            if cell.is_leaf() {
                return Some(leaf);
            }
            let start = self.waiting.len();
            match held {
                _ if cell.count <= self.grain => {
                    let half = ground.sample_half(&cell);
                    let weight = weight * cell.count as f64 / half.count as f64;
                    self.waiting.push(Leaf { cell: half, weight, held: None });
                }
                // A sample goes by halves, so that it is the same whatever is in memory.
                Some(Held::Branch(branch)) if self.grain == 0 => {
                    let parts = branch.parts().rev().filter(|(_, cell)| near(cell.ball));
                    self.waiting.extend(parts.map(|(node, &cell)| Leaf {
                        cell,
                        weight,
                        held: node.held.as_ref(),
                    }));
                }
                _ => {
                    let halves = ground.halves(&cell).into_iter().rev();
                    self.waiting.extend(halves.map(|cell| Leaf { cell, weight, held: None }));
                }
            }
            if let Some(point) = self.toward {
                let distance = |leaf: &Leaf| leaf.cell.ball.center.distance_squared(point);
                self.waiting[start..].sort_unstable_by(|a, b| distance(b).total_cmp(&distance(a)));
            }
        }
    }

    /// All the leaves whose balls are `near`.
    pub(super) fn all_where(
        mut self,
        near: impl Fn(Ball) -> bool,
    ) -> impl Iterator<Item = Leaf<'a>> {
        std::iter::from_fn(move || self.next_where(&near))
    }
}
