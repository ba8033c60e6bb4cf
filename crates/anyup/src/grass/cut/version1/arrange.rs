//! How version 1 numbered its blades. Saved cuts depend on every bit of this, so it never changes.

use glam::Vec3;

use super::scatter::{Place, scatter};
use crate::geometry::Aabb;
use crate::grass::GrassConfig;
use crate::grass::batch::BLADES;
use crate::grass::sow::Recipe;
use crate::random::Rng;

/// A blade of version 1.
pub(super) struct Seed {
    pub(super) root: Vec3,
    pub(super) normal: Vec3,
    /// Unlike that of any other seed, and in no order. It shuffles a chunk, and breaks ties.
    lot: u32,
}

/// The blades that version 1 sowed on the ground of `recipe` with this `config`.
pub(super) fn sow(recipe: &Recipe, config: &GrassConfig) -> Vec<Seed> {
    let mut seeds = Vec::new();
    let mut add = |root, normal| {
        let hash32 = |lot: u32, odd: u32| (lot ^ lot >> 15).wrapping_mul(odd);
        let lot =
            [0x7feb_352d, 0x846c_a68b, 0x2c1b_3c6d].into_iter().fold(seeds.len() as u32, hash32);
        seeds.push(Seed { root, normal, lot });
    };
    recipe.ground.sprouts.iter().for_each(|sprout| add(sprout.root, sprout.up));
    for shape in &recipe.ground.shapes {
        scatter(shape, &recipe.soil.paint, config, &mut |place| {
            if comes_up(&place, recipe, config) {
                add(place.position, place.normal);
            }
        });
    }
    seeds
}

fn comes_up(
    &Place { position, normal, paint }: &Place,
    recipe: &Recipe,
    config: &GrassConfig,
) -> bool {
    let mut rng = Rng(config.seed.into());
    for part in position.to_array() {
        rng = Rng(rng.next_u64() ^ u64::from(part.to_bits()));
    }
    // One throw went to the blade's height, and two to its lean.
    for _ in 0..if config.lean > 0.0 { 3 } else { 1 } {
        rng.next_u64();
    }
    let growth =
        paint.times(recipe.growth_at(position, normal, recipe.gravity_up(position, normal)));
    rng.next_f32() < growth.density && growth.height > 0.0 && growth.height.is_finite()
}

/// Puts `seeds` in the order of their numbers. They are halved across their longest side again and
/// again, and the first part always has a power of two of chunks.
pub(super) fn gather(seeds: &mut [Seed]) {
    if seeds.len() <= BLADES {
        return seeds.sort_unstable_by_key(|seed| seed.lot);
    }
    let axis = Aabb::of(seeds.iter().map(|seed| seed.root)).size().max_position();
    let split = seeds.len().next_power_of_two() / 2;
    seeds.select_nth_unstable_by_key(split, |seed| rank(seed.root[axis], seed.lot));
    let (first, rest) = seeds.split_at_mut(split);
    gather(first);
    gather(rest);
}

/// A number that sorts by `position` and then by `lot`, with no branch.
#[inline]
fn rank(position: f32, lot: u32) -> i64 {
    let bits = position.to_bits().cast_signed();
    i64::from(bits ^ (bits >> 31 & i32::MAX)) << 32 | i64::from(lot)
}
