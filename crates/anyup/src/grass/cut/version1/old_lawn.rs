//! A lawn as version 1 sowed it, with what was cut of each blade.

use std::sync::Arc;

use super::arrange::Seed;
use crate::geometry::{Aabb, Bvh};
use crate::grass::batch::BLADES;
use crate::grass::cut::{Cut, CutRecord, Log, WORTH_CUTTING};

pub(super) struct OldLawn {
    seeds: Vec<Seed>,
    /// The share of its length that each blade has.
    shares: Vec<f32>,
    chunks: Bvh,
}

impl OldLawn {
    pub(super) fn new(seeds: Vec<Seed>, shares: Vec<f32>) -> Self {
        let boxes = seeds.chunks(BLADES).map(|seeds| Aabb::of(seeds.iter().map(|it| it.root)));
        Self { chunks: Bvh::new(boxes), seeds, shares }
    }

    /// Mown spots that cover the cut blades, which stand about `spacing` metres apart. Each reaches
    /// to just short of the nearest blade that is longer, so an evenly mown lawn takes few.
    pub(super) fn spots(&self, spacing: f32, at: i64) -> Log {
        /// Lengths that differ by less than this share are alike.
        const ALIKE: f32 = 0.02;
        let (mut log, mut is_covered) = (Log::default(), vec![false; self.seeds.len()]);
        for (index, (seed, &share)) in self.seeds.iter().zip(&self.shares).enumerate() {
            if is_covered[index] || share >= 1.0 - WORTH_CUTTING {
                continue;
            }
            let mut clear = 12.0 * spacing;
            self.each_near(seed, clear, |other, distance| {
                clear =
                    if self.shares[other] > share + ALIKE { clear.min(distance) } else { clear };
            });
            let radius = (clear - 0.3 * spacing).max(0.7 * spacing);
            self.each_near(seed, radius - spacing, |other, _| {
                is_covered[other] |= self.shares[other] > share - ALIKE;
            });
            let (cut, side) = (Cut::sphere(seed.root, radius), Some(seed.normal));
            log.push(Arc::new(CutRecord { at, cut, side, stubble: share, occluder_set: None }));
        }
        log
    }

    /// Visits the number and distance of each blade within `radius` of `seed`, on its side.
    fn each_near(&self, seed: &Seed, radius: f32, mut visit: impl FnMut(usize, f32)) {
        self.chunks.overlapping(Aabb::around(seed.root, radius), |chunk| {
            for (index, other) in self.seeds.iter().enumerate().skip(chunk * BLADES).take(BLADES) {
                let distance = other.root.distance(seed.root);
                if distance <= radius && other.normal.dot(seed.normal) > 0.0 {
                    visit(index, distance);
                }
            }
        });
    }
}
