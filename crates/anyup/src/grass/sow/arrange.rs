//! Gathering blades into chunks of neighbours, whatever triangles they grow on.

use glam::Vec3;

use super::Sprout;
use crate::frame::Pose;
use crate::geometry::Aabb;
use crate::grass::chunk::{BLADES, Chunk, Stance};
use crate::grass::{GrassConfig, Lawn};

struct Seed {
    root: Vec3,
    stance: i32,
    height: f32,
    /// Unlike that of any other seed, and in no order. It shuffles a chunk, and breaks ties so
    /// that the result does not depend on the sorting algorithm.
    lot: u32,
}

/// Blades on their way into a lawn.
pub(super) struct Seeds(Vec<Seed>);

impl Seeds {
    pub(super) fn with_capacity(count: usize) -> Self {
        Self(Vec::with_capacity(count))
    }

    pub(super) fn push(&mut self, Sprout { root, up, height }: Sprout) {
        // Each step is one-to-one. With fewer, the order of sowing shows as stripes in thinned grass.
        let stir = |lot: u32, odd: u32| (lot ^ lot >> 15).wrapping_mul(odd);
        let lot =
            [0x7feb_352d, 0x846c_a68b, 0x2c1b_3c6d].into_iter().fold(self.0.len() as u32, stir);
        self.0.push(Seed { root, stance: Stance::word(up), height, lot });
    }

    pub(super) fn into_lawn(mut self, pose: Pose, config: &GrassConfig) -> Lawn {
        gather(&mut self.0);
        let tallest = self.0.iter().map(|seed| seed.height).fold(0.0, f32::max);
        let chunks = self.0.chunks(BLADES).map(|seeds| chunk(seeds, tallest)).collect();
        Lawn::new(chunks, self.0.len(), tallest, pose, *config)
    }
}

/// Halves the seeds across their longest side, again and again. The first part always has a power
/// of two of chunks, so each aligned run of chunks is a compact patch.
fn gather(seeds: &mut [Seed]) {
    if seeds.len() <= BLADES {
        return seeds.sort_unstable_by_key(|seed| seed.lot);
    }
    let axis = Aabb::of(seeds.iter().map(|seed| seed.root)).size().max_position();
    let split = seeds.len().next_power_of_two() / 2;
    match axis {
        0 => seeds.select_nth_unstable_by_key(split, |seed| rank(seed.root.x, seed.lot)),
        1 => seeds.select_nth_unstable_by_key(split, |seed| rank(seed.root.y, seed.lot)),
        _ => seeds.select_nth_unstable_by_key(split, |seed| rank(seed.root.z, seed.lot)),
    };
    let (first, rest) = seeds.split_at_mut(split);
    #[cfg(feature = "rayon")]
    if split >= 1 << 16 {
        rayon::join(|| gather(first), || gather(rest));
        return;
    }
    gather(first);
    gather(rest);
}

/// A number that sorts by `position` and then by `lot`, with no branch.
#[inline]
fn rank(position: f32, lot: u32) -> i64 {
    let bits = position.to_bits().cast_signed();
    i64::from(bits ^ (bits >> 31 & i32::MAX)) << 32 | i64::from(lot)
}

/// Lanes that are left over repeat the first root with no height, so they widen no bounds.
fn chunk(seeds: &[Seed], tallest: f32) -> Chunk {
    let mut chunk = Chunk::BARE;
    for lane in 0..BLADES {
        match seeds.get(lane) {
            Some(seed) => chunk.plant(lane, seed.root, seed.stance, seed.height / tallest),
            None => chunk.plant(lane, seeds[0].root, seeds[0].stance, 0.0),
        }
    }
    chunk
}
