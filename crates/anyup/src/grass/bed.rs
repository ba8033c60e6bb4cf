//! A lawn's blades among the fixed things round them. It never changes: an edit makes a new one.

use std::sync::{Arc, OnceLock};

use glam::Vec3;

use super::Lawn;
use super::batch::{BLADES, BladeBatch, Points, Row};
use super::flush::find_soil;
use super::ground::{Cell, Ground, Relief};
use super::obstacle::{Obstacles, add_near, occluders_of};
use super::occluder::{CLEAR, Occluder};
use super::sow::Recipe;
use crate::frame::Pose;
use crate::geometry::{Aabb, Capsule, with_best_simd};

/// A blade that meets something grows this share of the way to it.
const HEADROOM: f32 = 0.9;
/// No blade grows under an obstacle that is lower than this share of its length.
const SMOTHERED: f32 = 0.25;

pub(super) struct Bed {
    pub(super) recipe: Arc<Recipe>,
    pub(super) obstacles: Obstacles,
    /// A length in metres that is more than the rounding of any root.
    rounding: f32,
    /// Lines start so many metres up a blade, to be clear of the ground and the soil under it.
    pub(super) lift: f32,
    len: OnceLock<usize>,
}

impl Bed {
    pub(super) fn new(recipe: Arc<Recipe>, mut obstacles: Obstacles) -> Self {
        let Aabb { min, max } = recipe.ground.bounds;
        let extent = min.abs().max(max.abs()).max_element();
        let rounding = 16.0 * f32::EPSILON * extent;
        let lift = (0.01 * recipe.config.height).min(1e-3) + rounding;
        if !(obstacles.all.is_empty() || recipe.ground.is_planted()) {
            find_soil(&mut obstacles, &recipe.ground, lift);
        }
        Self { recipe, obstacles, rounding, lift, len: OnceLock::new() }
    }

    #[inline]
    pub(super) fn ground(&self) -> &Ground {
        &self.recipe.ground
    }

    /// The first `lanes` blades of a leaf. Those that were planted by hand stand where they are.
    pub(super) fn grow(&self, cell: &Cell, lanes: usize) -> BladeBatch {
        let mut batch = self.recipe.grow(cell, lanes);
        if !self.ground().is_planted() {
            let is_clear = with_best_simd(
                #[inline(always)]
                || self.ground().relief.is_under(&batch),
            );
            if !(is_clear && self.obstacles.all.is_empty()) {
                self.make_room(cell, &mut batch, is_clear);
            }
        }
        batch
    }

    /// Whether its own ground can shield its grass.
    fn has_folds(&self) -> bool {
        self.ground().relief == Relief::Folded
    }

    /// Visits each piece of its own ground that may touch `bounds`.
    pub(super) fn own_occluders(&self, bounds: Aabb, visit: &mut impl FnMut(Occluder)) {
        for shape in &self.ground().shapes {
            occluders_of(shape, Pose::IDENTITY, bounds, visit);
        }
    }

    /// Visits each piece of its own ground and of its obstacles that may touch `bounds`.
    pub(super) fn occluders(&self, bounds: Aabb, visit: &mut impl FnMut(Occluder)) {
        if self.has_folds() {
            self.own_occluders(bounds, visit);
        }
        self.obstacles.overlapping(bounds, |obstacle| obstacle.occluders(bounds, visit));
    }

    /// Adds those that may touch `hull` to `occluders`. They are fewer than in its box.
    pub(super) fn add_near(&self, hull: Capsule, occluders: &mut Vec<Occluder>) {
        for shape in self.ground().shapes.iter().filter(|_| self.has_folds()) {
            add_near(shape, Pose::IDENTITY, hull, occluders);
        }
        self.obstacles.overlapping(hull.bounds(), |obstacle| obstacle.add_near(hull, occluders));
    }

    /// Whether nothing but moving bodies can shield its grass.
    pub(super) fn is_open(&self) -> bool {
        !self.has_folds() && self.obstacles.all.is_empty()
    }

    /// Shortens the blades that would pass through something, and takes out those inside or close
    /// under an obstacle. Its own ground is left out if the batch `is_clear` of that.
    fn make_room(&self, cell: &Cell, batch: &mut BladeBatch, is_clear: bool) {
        let Some(first) = batch.lanes().next() else { return };
        let (starts, tips) = with_best_simd(
            #[inline(always)]
            || (batch.lifted(self.lift), batch.points_at(1.0)),
        );
        let bounds = batch.bounds_of(&starts).union(batch.bounds_of(&tips)).grown(self.lift);
        let (mut under_ground, mut under_obstacle) = ([CLEAR; BLADES], [CLEAR; BLADES]);
        if !is_clear {
            // Level ground, and ground that curves away, is lower than every blade.
            let (origin, up) = (starts.get(first), self.ground().facing(cell));
            let lowest = lowest(batch, &starts, &tips, origin, up);
            self.own_occluders(bounds, &mut |occluder| {
                if occluder.top(origin, up) >= lowest {
                    occluder.narrow(&mut under_ground, &starts, &tips);
                    self.stop_in_crease(&occluder, &batch.roots, &starts, &mut under_ground);
                }
            });
        }
        let bounds = bounds.grown(2.0 * self.lift);
        self.obstacles.overlapping(bounds, |obstacle| {
            // A blade that starts under the ground meets what lies flush with that.
            let starts = if obstacle.paves { batch.lifted(-self.lift) } else { starts };
            let mut passes_through = false;
            obstacle.occluders(bounds, &mut |occluder| {
                passes_through = true;
                occluder.narrow(&mut under_obstacle, &starts, &tips);
            });
            let buries =
                |lane| obstacle.buries(starts.get(lane), batch.ups.get(lane), self.ground().bounds);
            if passes_through {
                batch.lanes().filter(|&lane| buries(lane)).for_each(|it| under_obstacle[it] = 0.0);
            } else if buries(first) {
                under_obstacle = [0.0; BLADES];
            }
        });
        for (lane, height) in batch.heights.iter_mut().enumerate() {
            let free = under_ground[lane].min(under_obstacle[lane]);
            if under_obstacle[lane] < SMOTHERED {
                *height = 0.0;
            } else if free < CLEAR {
                *height *= (HEADROOM * free).max(f32::EPSILON);
            }
        }
    }

    /// Leaves nothing `free` of blades whose `roots` are so deep in a crease that they pass into its
    /// other side before their `starts`.
    fn stop_in_crease(&self, side: &Occluder, roots: &Points, starts: &Points, free: &mut Row) {
        if let Occluder::Flat(triangle) = side
            && let Some(shares) = side.crossings(roots, starts, 0.0)
        {
            let is_in_front = |lane: usize| triangle.height(roots.get(lane)) > self.rounding;
            let stopped = (0..BLADES).filter(|&lane| shares[lane] < CLEAR && is_in_front(lane));
            stopped.for_each(|lane| free[lane] = 0.0);
        }
    }

    /// How many blades come up.
    pub(super) fn len(&self) -> usize {
        /// The cells that stand for all, on a lawn that is too large to count.
        const SAMPLES: u64 = 4096;
        *self.len.get_or_init(|| {
            let whole = self.ground().whole();
            let is_large = whole.count > Lawn::MAX_BLADES as u64;
            self.count(&whole, if is_large { whole.count / SAMPLES } else { 0 }).round() as usize
        })
    }

    /// The blades in `cell`. Of one with no more than `grain` places, only a half is counted.
    fn count(&self, cell: &Cell, grain: u64) -> f64 {
        let mut is_even = !self.recipe.thins();
        self.obstacles.overlapping(cell.ball.bounds(self.recipe.tallest), |_| is_even = false);
        if is_even || cell.count == 0 {
            cell.count as f64
        } else if cell.is_leaf() {
            self.grow(cell, BLADES).lanes().count() as f64
        } else if cell.count <= grain {
            let half = self.ground().sample_half(cell);
            self.count(&half, grain) * (cell.count as f64 / half.count as f64)
        } else {
            self.ground().halves(cell).iter().map(|half| self.count(half, grain)).sum()
        }
    }

    /// Whether a blade could reach to within `reach` metres of `point`.
    pub(super) fn is_near(&self, point: Vec3, reach: f32) -> bool {
        let (ground, reach) = (self.ground(), reach + self.recipe.tallest);
        ground.nearest(point, reach).is_some()
            || ground.sprouts.iter().any(|sprout| sprout.root.distance(point) <= reach)
    }
}

/// The least height of the `starts` and `tips` of `batch`, along `up` from `origin`.
fn lowest(batch: &BladeBatch, starts: &Points, tips: &Points, origin: Vec3, up: Vec3) -> f32 {
    let mut heights = [0.0; BLADES];
    for (lane, height) in heights.iter_mut().enumerate() {
        let (start, tip) = ((starts.get(lane) - origin).dot(up), (tips.get(lane) - origin).dot(up));
        *height = if start < tip { start } else { tip };
    }
    batch.least(&heights)
}
