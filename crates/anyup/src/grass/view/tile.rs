//! One tile of a view: its blades at rest, and how they are bent and cut.

use glam::Vec3;

use super::detail::Plot;
use super::{BladeBend, BladeInstance, GroundColors, LawnView};
use crate::geometry::Aabb;
use crate::grass::Lawn;
use crate::grass::batch::{BLADES, BladeBatch};
use crate::grass::chunk::Chunk;
use crate::grass::cut::Stubble;
use crate::grass::ground::Cell;
use crate::random::Rng;

/// Finding a chunk takes about as long as growing this many blades.
const CHUNK_COST: usize = 16;
/// Looking up the ground's colour for a blade takes about as long as growing this many.
const COLOR_COST: usize = 3;
/// Stubble is drawn anew each time that the lawn has grown by this much: a 500th of a blade.
const GROWTH_STEP: i64 = 128;

/// A compact patch of a [`LawnView`]'s blades, which can be culled and drawn as one.
#[derive(Clone, Debug)]
pub struct Tile {
    pub(super) plot: Plot,
    roots: Aabb,
    tallest: f32,
    /// The number of each blade within its cell, in order. No cell of a tile has more than 2¹⁶.
    numbers: Vec<u16>,
    /// For each 64 blades, their box and what is cut of them.
    batches: Vec<(Aabb, Stubble)>,
    /// Whether the things round it have changed since it was grown.
    pub(super) is_stale: bool,
    is_tilted: bool,
    /// The growth for which its stubble was last drawn, unless a cut has changed since.
    drawn_growth: Option<i64>,
    is_whole: bool,
}

impl Tile {
    /// The number of its blades, which come first in its part of the arrays.
    pub fn blades(&self) -> usize {
        self.numbers.len()
    }

    /// A box that holds their roots, in the lawn's frame.
    pub fn roots(&self) -> Aabb {
        self.roots
    }

    /// The length of the longest, in metres.
    pub fn tallest(&self) -> f32 {
        self.tallest
    }

    /// How often the number of its blades was halved for its distance: from 0 to 6. The more, the
    /// coarser a model will do.
    pub fn halvings(&self) -> u32 {
        self.plot.halvings
    }

    /// Grows `plot` into `instances`, and takes what that cost from `budget`.
    pub(super) fn grow(
        lawn: &Lawn,
        plot: Plot,
        colors: Option<&GroundColors>,
        instances: &mut [BladeInstance],
        budget: &mut usize,
    ) -> Self {
        let (mut numbers, mut facet) = (Vec::with_capacity(LawnView::TILE), 0);
        let share = 1.0 / (1 << plot.halvings) as f32;
        let blade_cost = 1 + colors.map_or(0, |_| COLOR_COST);
        each_leaf(lawn, &plot.cell, &mut |leaf| {
            let lanes = leaf.count.div_ceil(1 << plot.halvings) as usize;
            let batch = lawn.bed.grow(leaf, lanes);
            *budget = budget.saturating_sub(lanes * blade_cost + CHUNK_COST);
            for lane in batch.lanes().take_while(|&lane| lane < lanes) {
                let number = leaf.first + lane as u64;
                let mut rng = Rng::for_item(number, !lawn.bed.recipe.config.seed);
                let rank = (lane as f32 + rng.next_f32()) / leaf.count as f32;
                let Some(instance) = instances.get_mut(numbers.len()).filter(|_| rank <= share)
                else {
                    continue;
                };
                let (root, up) = (batch.roots.get(lane), batch.ups.get(lane));
                let color = colors.map_or(Vec3::ONE, |colors| colors.near(root, &mut facet));
                let rows = [
                    root.extend(batch.heights[lane]),
                    up.extend(rank),
                    color.extend(rng.next_f32()),
                ];
                *instance = rows.map(|row| row.to_array());
                numbers.push((number - plot.cell.first) as u16);
            }
        });
        instances[numbers.len()..].fill(BladeInstance::default());
        let used = &instances[..numbers.len()];
        let batch = |blades| {
            let batch = batch_of(blades);
            (batch.bounds(), lawn.history.replay(&batch))
        };
        Self {
            plot,
            roots: Aabb::of(used.iter().map(|blade| Vec3::from_slice(&blade[0]))),
            tallest: used.iter().map(|blade| blade[0][3]).fold(0.0, f32::max),
            numbers,
            batches: used.chunks(BLADES).map(batch).collect(),
            is_stale: false,
            is_tilted: false,
            drawn_growth: None,
            is_whole: true,
        }
    }

    /// Works out anew what is cut of the blades in any of the `changed` boxes.
    pub(super) fn recut(&mut self, lawn: &Lawn, changed: &[Aabb], instances: &[BladeInstance]) {
        let is_changed = |bounds: Aabb| changed.iter().any(|it| it.overlaps(bounds));
        if !is_changed(self.roots.grown(self.tallest)) {
            return;
        }
        for ((bounds, stubble), blades) in self.batches.iter_mut().zip(instances.chunks(BLADES)) {
            if is_changed(*bounds) {
                *stubble = lawn.history.replay(&batch_of(blades));
                self.drawn_growth = None;
            }
        }
    }

    /// Brings `bends` up to date, and says whether that changed them. The `pressed` chunks are in
    /// the lawn's order. `recovery` gives the share of a push that is left after so many beats.
    pub(super) fn bend(
        &mut self,
        lawn: &Lawn,
        pressed: &[&Chunk],
        recovery: &impl Fn(i64) -> f32,
        bends: &mut [BladeBend],
    ) -> bool {
        let cell = self.plot.cell;
        let [start, end] =
            [cell.first, cell.end()].map(|at| pressed.partition_point(|it| it.first < at));
        let chunks = &pressed[start..end];
        let growth = lawn.clock.growth() / GROWTH_STEP * GROWTH_STEP;
        let is_drawn = self.drawn_growth.is_some_and(|drawn| self.is_whole || drawn == growth);
        if is_drawn && chunks.is_empty() && !self.is_tilted {
            return false;
        }
        let mut now = [BladeBend::default(); LawnView::TILE];
        for ((_, stubble), bends) in
            self.batches.iter().zip(now[..self.blades()].chunks_mut(BLADES))
        {
            let is_whole = stubble.is_whole(growth);
            for (lane, bend) in bends.iter_mut().enumerate() {
                bend[3] = if is_whole { 1.0 } else { stubble.grown(lane, growth) };
            }
        }
        for chunk in chunks {
            // A far tile has only the first blades of a chunk.
            let mut batch = chunk.unpack();
            batch.heights[BLADES >> self.plot.halvings..].fill(0.0);
            let (tilts, last) = (lawn.tilts(chunk, &batch, recovery), batch.lanes().last());
            let first = (chunk.first - cell.first) as u16;
            let start = self.numbers.partition_point(|&number| number < first);
            let lanes = self.numbers[start..].iter().map(|number| number - first);
            for (bend, lane) in
                now[start..].iter_mut().zip(lanes.take_while(|&it| Some(it as usize) <= last))
            {
                tilts.get(lane as usize).write_to_slice(bend);
            }
        }
        (self.is_tilted, self.drawn_growth) = (!chunks.is_empty(), Some(growth));
        self.is_whole = self.batches.iter().all(|(_, stubble)| stubble.is_whole(growth));
        let has_changed = *bends != now;
        bends.copy_from_slice(&now);
        has_changed
    }
}

fn each_leaf(lawn: &Lawn, cell: &Cell, visit: &mut impl FnMut(&Cell)) {
    if !cell.is_leaf() {
        lawn.bed.ground().halves(cell).iter().for_each(|half| each_leaf(lawn, half, visit));
    } else if cell.count > 0 {
        visit(cell);
    }
}

fn batch_of(instances: &[BladeInstance]) -> BladeBatch {
    let mut batch = BladeBatch::BARE;
    for (lane, [root, up, _]) in instances.iter().enumerate() {
        batch.plant(lane, Vec3::from_slice(root), Vec3::from_slice(up), root[3]);
    }
    batch
}
