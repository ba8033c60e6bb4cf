//! The stages of a view's update.

use std::collections::BTreeMap;
use std::f32::consts::PI;
use std::sync::Arc;

use super::detail::{Plot, RANGE, Survey};
use super::{BladeBend, BladeInstance, Eye, LawnView, Plan, RecoveryTable, Tile};
use crate::geometry::{Aabb, Bounded};
use crate::grass::Lawn;
use crate::grass::ground::Cell;
use crate::grass::recovery::{BEATS_PER_SECOND, recovery, trail_beats};

/// On a large lawn, at most this many blades lie within the detail distance.
const MOST_NEAR: f32 = 250_000.0;
/// A plan holds while the eyes stay within this share of the detail distance.
const SLACK: f32 = 0.1;
/// The arrays of a camera in fast flight have about this many places for each of those blades.
const PLACES_FOR_NEAR: f32 = 16.0;
/// Making the arrays longer by a tile takes about as long as growing this many blades, since the
/// system must find the memory.
const LENGTHENING_COST: usize = LawnView::TILE;
/// With more changed cuts than this, it is quicker to go over every tile.
const MOST_CHANGES: usize = 256;

/// What tells a plot from any other of its lawn.
fn key(plot: &Plot) -> (u64, u64) {
    (plot.cell.first, plot.cell.count)
}

impl LawnView {
    /// Starts afresh for a new sowing, and marks the tiles that changed obstacles touch.
    pub(super) fn follow_bed(&mut self, lawn: &Lawn) {
        match self.bed.replace(lawn.bed.clone()) {
            Some(old) if Arc::ptr_eq(&old, &lawn.bed) => {}
            Some(old) if Arc::ptr_eq(&old.recipe, &lawn.bed.recipe) => {
                self.mark_stale(&old.obstacles.differences(&lawn.bed.obstacles), lawn.tallest());
            }
            _ => {
                (0..self.tiles.len()).for_each(|index| self.vacate(index));
                self.horizon.take();
                self.plan = None;
            }
        }
    }

    /// Has the tiles within `margin` metres of the `changed` boxes grown anew.
    pub(super) fn mark_stale(&mut self, changed: &[Aabb], margin: f32) {
        for tile in self.tiles.iter_mut().flatten() {
            let bounds = tile.plot.cell.ball.bounds(margin);
            tile.is_stale |= changed.iter().any(|it| it.overlaps(bounds));
        }
        self.plan = None;
    }

    pub(super) fn follow_cuts(&mut self, lawn: &Lawn) {
        let (log, growth) = (&lawn.history.log, lawn.clock.growth());
        let undone = self.log.beyond(log).filter(|(_, record)| !record.has_grown_out(growth));
        let changed = log.beyond(&self.log).chain(undone).take(MOST_CHANGES);
        let mut changed: Vec<Aabb> = changed.map(|(_, record)| record.extent()).collect();
        if changed.len() == MOST_CHANGES || growth < self.growth {
            changed = vec![Aabb::EVERYTHING];
        }
        if !changed.is_empty() {
            for (tile, instances) in self.tiles.iter_mut().zip(self.instances.chunks(Self::TILE)) {
                tile.iter_mut().for_each(|tile| tile.recut(lawn, &changed, instances));
            }
        }
        (self.log, self.growth) = (log.clone(), growth);
    }

    /// Makes a new plan if the `eyes` have moved far, and says whether it did.
    pub(super) fn follow_eyes(&mut self, lawn: &Lawn, eyes: &[Eye]) -> bool {
        let (ground, mut detail_distance) = (lawn.bed.ground(), self.detail_distance);
        if lawn.sown() as f32 > 8.0 * MOST_NEAR {
            let density = lawn.bed.recipe.config.density;
            detail_distance = detail_distance.min((MOST_NEAR / (PI * density)).sqrt());
        }
        let is_finite = |eye: &Eye| (eye.position.length() + eye.radius + eye.nearest).is_finite();
        let eyes: Vec<Eye> =
            eyes.iter().map(|eye| eye.local_to(lawn.pose)).filter(is_finite).collect();
        self.eyes.clone_from(&eyes);
        let (slack, extent) = (
            SLACK * detail_distance,
            ground.bounds.min.abs().max(ground.bounds.max.abs()).length(),
        );
        let holds = |plan: &Plan| {
            plan.detail_distance == detail_distance
                && plan.eyes.len() == eyes.len()
                && plan
                    .eyes
                    .iter()
                    .zip(&eyes)
                    .all(|(old, new)| old.difference(new, extent) <= slack)
        };
        if self.plan.as_ref().is_some_and(holds) {
            return false;
        }
        let mut plots = Vec::new();
        Survey { ground, eyes: &eyes, detail_distance, slack }.plot(&ground.whole(), &mut plots);
        let held = self.held();
        let is_fresh = |&index: &usize| self.tiles[index].as_ref().is_some_and(|it| !it.is_stale);
        let is_missing = |plot: &Plot| !held.get(&key(plot)).is_some_and(is_fresh);
        let mut missing: Vec<Plot> = plots.iter().copied().filter(is_missing).collect();
        missing.sort_by(|a, b| b.distance.total_cmp(&a.distance));
        self.plan = Some(Plan { eyes, detail_distance, plots, missing });
        true
    }

    /// Where each tile is.
    fn held(&self) -> BTreeMap<(u64, u64), usize> {
        let tiles = self.tiles.iter().enumerate();
        tiles.filter_map(|(index, tile)| Some((key(&tile.as_ref()?.plot), index))).collect()
    }

    /// Grows the nearest missing tiles, as far as the budget goes.
    pub(super) fn grow(&mut self, lawn: &Lawn) {
        let (held, mut budget, mut vacant) = (self.held(), self.budget, 0);
        while budget > 0
            && let Some(plot) = self.plan.as_mut().and_then(|plan| plan.missing.pop())
        {
            vacant += self.tiles[vacant..].iter().take_while(|tile| tile.is_some()).count();
            let index = held.get(&key(&plot)).copied().unwrap_or(vacant);
            if index == self.tiles.len() {
                self.lengthen(lawn);
                budget = budget.saturating_sub(LENGTHENING_COST);
            }
            let instances = &mut self.instances[Self::places(index)];
            self.tiles[index] =
                Some(Tile::grow(lawn, plot, self.colors.as_ref(), instances, &mut budget));
            self.replaced.push(index);
        }
    }

    /// Adds a tile to the arrays. With the first, it reserves as many as are likely, so that no
    /// later frame must wait while the arrays are moved.
    fn lengthen(&mut self, lawn: &Lawn) {
        if self.tiles.is_empty() {
            let near = lawn.blades_within(self.detail_distance()).min(MOST_NEAR);
            let likely = (PLACES_FOR_NEAR * near).min(2.0 * lawn.sown() as f32) as usize;
            self.instances.reserve(likely);
            self.bends.reserve(likely);
        }
        self.tiles.push(None);
        self.instances.resize(self.tiles.len() * Self::TILE, BladeInstance::default());
        self.bends.resize(self.tiles.len() * Self::TILE, BladeBend::default());
    }

    /// Drops the tiles that are not wanted, once all that take their place are there.
    pub(super) fn retire(&mut self) {
        let Some(plan) = &self.plan else { return };
        let mut gaps: Vec<_> = plan.missing.iter().map(|it| it.cell.first..it.cell.end()).collect();
        gaps.sort_unstable_by_key(|gap| gap.start);
        let is_needed = |Tile { plot, .. }: &Tile| {
            let gap = gaps.get(gaps.partition_point(|gap| gap.end <= plot.cell.first));
            plan.plots.binary_search_by_key(&key(plot), key).is_ok()
                || gap.is_some_and(|gap| gap.start < plot.cell.end())
        };
        let is_spent = |&index: &usize| self.tiles[index].as_ref().is_some_and(|it| !is_needed(it));
        let spent: Vec<usize> = (0..self.tiles.len()).filter(is_spent).collect();
        spent.into_iter().for_each(|index| self.vacate(index));
    }

    fn vacate(&mut self, index: usize) {
        if self.tiles[index].take().is_some() {
            self.instances[Self::places(index)].fill(BladeInstance::default());
            self.bends[Self::places(index)].fill(BladeBend::default());
            self.replaced.push(index);
        }
    }

    pub(super) fn bend(&mut self, lawn: &Lawn, ahead: f32) {
        if self.recovery.config != Some(lawn.config) && lawn.blades_in_memory() > 0 {
            let shares = (0..trail_beats(&lawn.config)).map(|beats| recovery(&lawn.config, beats));
            self.recovery = RecoveryTable { config: Some(lawn.config), shares: shares.collect() };
        }
        let ahead = (ahead.clamp(0.0, 1.0) * BEATS_PER_SECOND) as i64;
        let recovery = |beats: i64| {
            let index = usize::try_from(beats.saturating_add(ahead)).ok();
            index.and_then(|index| self.recovery.shares.get(index)).copied().unwrap_or(0.0)
        };
        let mut pressed = Vec::new();
        if let Some(Plan { eyes, detail_distance, .. }) = &self.plan {
            let range = (RANGE + SLACK) * detail_distance;
            let is_seen = |cell: &Cell| {
                eyes.iter().any(|eye| eye.distance(cell.ball.center, cell.ball.radius) < range)
            };
            lawn.cache.pressed_since(lawn.faded(), &is_seen, &mut |chunk| pressed.push(chunk));
        }
        self.bent.clear();
        let parts = self.tiles.iter_mut().zip(self.bends.chunks_mut(Self::TILE));
        for (index, (tile, bends)) in parts.enumerate() {
            let has_changed =
                tile.as_mut().is_some_and(|tile| tile.bend(lawn, &pressed, &recovery, bends));
            if has_changed || self.replaced.binary_search(&index).is_ok() {
                self.bent.push(index);
            }
        }
    }
}
