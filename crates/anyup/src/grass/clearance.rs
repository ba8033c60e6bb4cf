//! Keeping the tips of bent blades out of what is round them.

use super::bed::Bed;
use super::blade::tilted;
use super::blocker::{Blocker, CLEAR};
use super::stand::{BLADES, Points, Row, Stand};
use crate::geometry::{Aabb, with_best_simd};

impl Bed {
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
            (stand.lifted(self.lift), tips_at(&[1.0; BLADES]), [CLEAR; BLADES]);
        let bounds = stand.bounds_of(&starts).union(stand.bounds_of(&tips)).grown(self.lift);
        pieces(bounds, &mut |blocker| blocker.narrow(&mut free, &starts, &tips));
        if stand.lanes().all(|lane| free[lane] == CLEAR) {
            return;
        }
        let mut near = Vec::new();
        pieces(stand.bounds(), &mut |blocker| near.push(blocker));
        let free_at = |scales: &Row| {
            let (tips, mut free) = (tips_at(scales), [CLEAR; BLADES]);
            near.iter().for_each(|blocker| blocker.narrow(&mut free, &starts, &tips));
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
