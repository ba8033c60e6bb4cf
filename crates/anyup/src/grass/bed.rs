//! A lawn's blades among the fixed things round them. It never changes: an edit makes a new one.

use std::sync::{Arc, OnceLock};

use glam::Vec3;

use super::Lawn;
use super::blade::tilted;
use super::blocker::{Blocker, CLEAR};
use super::ground::{Cell, Ground};
use super::obstacle::{Obstacles, blockers_of};
use super::sow::Recipe;
use super::stand::{BLADES, Points, Row, Stand};
use crate::frame::Pose;
use crate::geometry::{Aabb, with_best_simd};

/// A blade that meets something grows this share of the way to it.
const HEADROOM: f32 = 0.9;
/// No blade grows under an obstacle that is lower than this share of its length.
const SMOTHERED: f32 = 0.25;

pub(super) struct Bed {
    pub(super) recipe: Arc<Recipe>,
    pub(super) obstacles: Obstacles,
    /// A length in metres that is more than the rounding of any root. Lines start so far up a
    /// blade, to be clear of the ground that it stands on.
    lift: f32,
    len: OnceLock<usize>,
}

impl Bed {
    pub(super) fn new(recipe: Arc<Recipe>, obstacles: Obstacles) -> Self {
        let Aabb { min, max } = recipe.ground.bounds;
        let extent = min.abs().max(max.abs()).max_element();
        let lift = (0.01 * recipe.config.height).min(1e-3) + 16.0 * f32::EPSILON * extent;
        Self { recipe, obstacles, lift, len: OnceLock::new() }
    }

    #[inline]
    pub(super) fn ground(&self) -> &Ground {
        &self.recipe.ground
    }

    /// The first `lanes` blades of a leaf. Those that were planted by hand stand where they are.
    pub(super) fn grow(&self, cell: &Cell, lanes: usize) -> Stand {
        let mut stand = self.recipe.grow(cell, lanes);
        if !self.ground().is_planted() && !self.is_open() {
            self.make_room(cell, &mut stand);
        }
        stand
    }

    /// Whether its own ground can come between two points over it, which a lone ball's or
    /// capsule's hardly does.
    fn has_folds(&self) -> bool {
        !matches!(&*self.ground().shapes, [shape] if shape.as_capsule().is_some())
    }

    /// Visits each piece of its own ground that may touch `bounds`.
    fn own_blockers(&self, bounds: Aabb, visit: &mut impl FnMut(Blocker)) {
        for shape in &self.ground().shapes {
            blockers_of(shape, Pose::IDENTITY, bounds, visit);
        }
    }

    /// Visits each piece of its own ground and of its obstacles that may touch `bounds`.
    pub(super) fn blockers(&self, bounds: Aabb, visit: &mut impl FnMut(Blocker)) {
        if self.has_folds() {
            self.own_blockers(bounds, visit);
        }
        self.obstacles.overlapping(bounds, |obstacle| obstacle.blockers(bounds, visit));
    }

    /// Whether nothing but moving bodies can shield its grass.
    pub(super) fn is_open(&self) -> bool {
        !self.has_folds() && self.obstacles.all.is_empty()
    }

    /// Shortens the blades that would pass through something, and takes out those inside or close
    /// under an obstacle.
    fn make_room(&self, cell: &Cell, stand: &mut Stand) {
        let Some(first) = stand.lanes().next() else { return };
        let (starts, tips) = with_best_simd(
            #[inline(always)]
            || (self.starts(stand), stand.points_at(1.0)),
        );
        let bounds = stand.bounds_of(&starts).union(stand.bounds_of(&tips)).grown(self.lift);
        let (mut under_ground, mut under_obstacle) = ([CLEAR; BLADES], [CLEAR; BLADES]);
        if self.has_folds() {
            // Level ground, and ground that curves away, is lower than every blade.
            let (origin, up) = (starts.get(first), self.ground().facing(cell));
            let lowest = lowest(stand, &starts, &tips, origin, up);
            self.own_blockers(bounds, &mut |blocker| {
                if blocker.top(origin, up) >= lowest {
                    narrow(&mut under_ground, &blocker, &starts, &tips);
                }
            });
        }
        self.obstacles.overlapping(bounds, |obstacle| {
            let mut passes_through = false;
            obstacle.blockers(bounds, &mut |blocker| {
                passes_through = true;
                narrow(&mut under_obstacle, &blocker, &starts, &tips);
            });
            let buries =
                |lane| obstacle.buries(starts.get(lane), stand.ups.get(lane), self.ground().bounds);
            if passes_through {
                stand.lanes().filter(|&lane| buries(lane)).for_each(|it| under_obstacle[it] = 0.0);
            } else if buries(first) {
                under_obstacle = [0.0; BLADES];
            }
        });
        for (lane, height) in stand.heights.iter_mut().enumerate() {
            let free = under_ground[lane].min(under_obstacle[lane]);
            if under_obstacle[lane] < SMOTHERED {
                *height = 0.0;
            } else if free < CLEAR {
                *height *= (HEADROOM * free).max(f32::EPSILON);
            }
        }
    }

    #[inline(always)]
    fn starts(&self, stand: &Stand) -> Points {
        Points::from_fn(
            #[inline(always)]
            |lane| stand.roots.get(lane) + stand.ups.get(lane) * self.lift,
        )
    }

    /// Lessens the `tilts` that would press a blade of `stand` into a bank, a wall or the ground.
    pub(super) fn keep_clear(&self, stand: &Stand, tilts: &mut Points) {
        /// Halving so often finds the largest tilt to a twentieth of a degree, up to 70°.
        const HALVINGS: u32 = 12;
        let tips_at = |scales: &Row| tips(stand, tilts, scales);
        let pieces = |bounds: Aabb, mut visit: &mut dyn FnMut(Blocker)| {
            self.own_blockers(bounds, &mut visit);
            self.obstacles.overlapping(bounds, |obstacle| obstacle.blockers(bounds, &mut visit));
        };
        let (starts, tips, mut free) =
            (self.starts(stand), tips_at(&[1.0; BLADES]), [CLEAR; BLADES]);
        let bounds = stand.bounds_of(&starts).union(stand.bounds_of(&tips)).grown(self.lift);
        pieces(bounds, &mut |blocker| narrow(&mut free, &blocker, &starts, &tips));
        if stand.lanes().all(|lane| free[lane] == CLEAR) {
            return;
        }
        let mut near = Vec::new();
        pieces(stand.bounds(), &mut |blocker| near.push(blocker));
        let free_at = |scales: &Row| {
            let (tips, mut free) = (tips_at(scales), [CLEAR; BLADES]);
            near.iter().for_each(|blocker| narrow(&mut free, blocker, &starts, &tips));
            free
        };
        // One that was planted through something cannot keep clear of it.
        let at_rest = free_at(&[0.0; BLADES]);
        let mut scales: Row =
            std::array::from_fn(|lane| f32::from(free[lane] == CLEAR || at_rest[lane] < CLEAR));
        for step in (1..=HALVINGS).map(|halving| 1.0 / (1 << halving) as f32) {
            let tried = scales.map(|scale| (scale + step).min(1.0));
            let free = free_at(&tried);
            (0..BLADES).filter(|&lane| free[lane] == CLEAR).for_each(|it| scales[it] = tried[it]);
        }
        *tilts = Points::from_fn(|lane| tilts.get(lane) * scales[lane]);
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

/// The tips of the blades of `stand`, under these shares of their `tilts`.
fn tips(stand: &Stand, tilts: &Points, scales: &Row) -> Points {
    with_best_simd(
        #[inline(always)]
        || {
            Points::from_fn(
                #[inline(always)]
                |lane| {
                    let direction = tilted(stand.ups.get(lane), tilts.get(lane) * scales[lane]);
                    stand.roots.get(lane) + direction * stand.heights[lane]
                },
            )
        },
    )
}

/// The least height of the `starts` and `tips` of `stand`, along `up` from `origin`.
fn lowest(stand: &Stand, starts: &Points, tips: &Points, origin: Vec3, up: Vec3) -> f32 {
    let mut heights = [0.0; BLADES];
    for (lane, height) in heights.iter_mut().enumerate() {
        let (start, tip) = ((starts.get(lane) - origin).dot(up), (tips.get(lane) - origin).dot(up));
        *height = if start < tip { start } else { tip };
    }
    stand.least(&heights)
}

/// Lowers each share of a line that is `free` to where `blocker` meets it.
fn narrow(free: &mut Row, blocker: &Blocker, starts: &Points, ends: &Points) {
    if let Some(shares) = blocker.crossings(starts, ends, 0.0) {
        for (free, share) in free.iter_mut().zip(shares) {
            *free = if share < *free { share } else { *free };
        }
    }
}
