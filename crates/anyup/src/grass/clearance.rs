//! Keeping the tips of bent blades out of what is round them.

use super::batch::{BLADES, BladeBatch, Points, Row};
use super::bed::Bed;
use super::blade::tilted;
use super::occluder::{CLEAR, Occluder};
use crate::geometry::{Aabb, with_best_simd};

impl Bed {
    /// Lessens the `tilts` that would press a blade of `batch` into a bank, a wall or the ground.
    pub(super) fn keep_clear(&self, batch: &BladeBatch, tilts: &mut Points) {
        /// Halving so often finds the largest tilt to a twentieth of a degree, up to 70°.
        const HALVINGS: u32 = 12;
        let tips_at = |scales: &Row| tips(batch, tilts, scales);
        let pieces = |bounds: Aabb, mut visit: &mut dyn FnMut(Occluder)| {
            self.own_occluders(bounds, &mut visit);
            self.obstacles.overlapping(bounds, |obstacle| obstacle.occluders(bounds, &mut visit));
        };
        let (starts, tips, mut free) =
            (batch.lifted(self.lift), tips_at(&[1.0; BLADES]), [CLEAR; BLADES]);
        let bounds = batch.bounds_of(&starts).union(batch.bounds_of(&tips)).grown(self.lift);
        pieces(bounds, &mut |occluder| occluder.narrow(&mut free, &starts, &tips));
        if batch.lanes().all(|lane| free[lane] == CLEAR) {
            return;
        }
        let mut near = Vec::new();
        pieces(batch.bounds(), &mut |occluder| near.push(occluder));
        let free_at = |scales: &Row| {
            let (tips, mut free) = (tips_at(scales), [CLEAR; BLADES]);
            near.iter().for_each(|occluder| occluder.narrow(&mut free, &starts, &tips));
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
}

/// The tips of the blades of `batch`, under these shares of their `tilts`.
fn tips(batch: &BladeBatch, tilts: &Points, scales: &Row) -> Points {
    with_best_simd(
        #[inline(always)]
        || {
            Points::from_fn(
                #[inline(always)]
                |lane| {
                    let direction = tilted(batch.ups.get(lane), tilts.get(lane) * scales[lane]);
                    batch.roots.get(lane) + direction * batch.heights[lane]
                },
            )
        },
    )
}
