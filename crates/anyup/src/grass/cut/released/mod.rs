//! Cuts of version 1, which named each blade by its number in the sowing of that version.
//!
//! That sowing is done again, and the ground round each cut blade becomes a mown spot.

mod arrange;
mod scatter;

use std::sync::Arc;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Cut, Log, Mark, RestoreError, WHOLE, WORTH_CUTTING};
use crate::geometry::{Aabb, Bvh};
use crate::grass::Lawn;
use crate::grass::recovery::{BEATS_PER_SECOND, Clock};
use crate::grass::sow::Recipe;
use crate::grass::stand::BLADES;
use crate::stored::{self, Lead};
use arrange::Seed;

#[derive(Deserialize)]
pub(crate) struct Version1 {
    #[serde(default)]
    version: Lead<u32>,
    blades: usize,
    clock: OldClock,
    #[serde(rename = "pose")]
    _pose: OldPose,
    stubble: Vec<OldStubble>,
}
stored::version_1!(Version1, version: u32);

#[derive(Deserialize)]
#[serde(rename = "Clock")]
struct OldClock {
    seconds: f64,
}

#[derive(Deserialize)]
#[serde(rename = "Pose")]
struct OldPose {
    #[serde(rename = "position")]
    _position: Vec3,
    #[serde(rename = "rotation")]
    _rotation: Quat,
}

/// What a cut left of 64 blades.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Stubble")]
struct OldStubble {
    chunk: u32,
    /// When it was cut.
    beat: i64,
    /// The share of its length that each blade had then, in pairs.
    shares: [[u16; 2]; BLADES / 2],
}

/// Cuts that name blades.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::grass) struct Numbered {
    blades: usize,
    stubble: Vec<OldStubble>,
}

impl Version1 {
    /// Its time in seconds, and its cuts.
    pub(super) fn into_parts(self) -> (f64, Numbered) {
        (self.clock.seconds, Numbered { blades: self.blades, stubble: self.stubble })
    }
}

impl Numbered {
    pub(super) fn is_sound(&self) -> bool {
        self.stubble.is_sorted_by(|a, b| a.chunk < b.chunk)
            && self
                .stubble
                .last()
                .is_none_or(|it| (it.chunk as usize) < self.blades.div_ceil(BLADES))
    }

    /// The same ground as marks, on the lawn of `recipe` at `clock`.
    pub(super) fn places(
        &self,
        recipe: &Recipe,
        clock: Clock,
        regrow_seconds: f32,
    ) -> Result<Log, RestoreError> {
        if self.stubble.is_empty() {
            return Ok(Log::default());
        }
        let sown = recipe.ground.count();
        let seeds =
            if sown <= Lawn::MAX_BLADES as u64 { arrange::seeds(recipe) } else { Vec::new() };
        if seeds.len() != self.blades {
            let sown = if seeds.is_empty() { sown as usize } else { seeds.len() };
            return Err(RestoreError::OtherLawn { saved: self.blades, sown });
        }
        let mut shares = vec![1.0; seeds.len()];
        for stubble in &self.stubble {
            let beats = clock.beat().saturating_sub(stubble.beat).max(0);
            let regrowth = beats as f32 / (regrow_seconds * BEATS_PER_SECOND);
            let blades = shares[stubble.chunk as usize * BLADES..].iter_mut();
            for (share, &left) in blades.zip(stubble.shares.as_flattened()) {
                *share = (f32::from(left) / f32::from(WHOLE) + regrowth).min(1.0);
            }
        }
        let boxes = seeds.chunks(BLADES).map(|seeds| Aabb::of(seeds.iter().map(|it| it.root)));
        let old = OldLawn { chunks: Bvh::new(boxes), seeds, shares };
        if old.is_scattered() {
            return Err(RestoreError::OtherSowing);
        }
        // A blade that was planted by hand is where it was, and stands for no ground round it.
        let spacing =
            if recipe.ground.is_planted() { 1e-4 } else { recipe.config.density.sqrt().recip() };
        Ok(old.spots(spacing, clock.growth()))
    }
}

struct OldLawn {
    seeds: Vec<Seed>,
    /// The share of its length that each blade has.
    shares: Vec<f32>,
    chunks: Bvh,
}

impl OldLawn {
    /// Whether the cut blades are strewn among whole ones, as when they were numbered in another
    /// sowing. A real cut makes a blade far more like its nearest than like any other of its chunk.
    fn is_scattered(&self) -> bool {
        /// With fewer unlike pairs than this, chance could decide.
        const EVIDENCE: usize = 48;
        let (mut unlike_nearest, mut unlike_any) = (0, 0);
        for (seeds, shares) in self.seeds.chunks(BLADES).zip(self.shares.chunks(BLADES)) {
            let shortest = shares.iter().copied().fold(1.0, f32::min);
            let is_short = |lane: usize| shares[lane] < shortest + 0.02;
            let short = (0..shares.len()).filter(|&lane| is_short(lane)).count();
            // Those that are cut right down to the stubble are so by their place alone.
            if !(8..=BLADES - 8).contains(&short) || shares.len() < BLADES {
                continue;
            }
            for (lane, seed) in seeds.iter().enumerate() {
                let distance =
                    |other: &usize| seeds[*other].root.distance_squared(seed.root).to_bits();
                let nearest = (0..BLADES).filter(|&other| other != lane).min_by_key(distance);
                unlike_nearest +=
                    usize::from(nearest.is_some_and(|it| is_short(it) != is_short(lane)));
                unlike_any += usize::from(is_short((lane + 1) % BLADES) != is_short(lane));
            }
        }
        unlike_any >= EVIDENCE && 5 * unlike_nearest > 4 * unlike_any
    }

    /// Mown spots that cover the cut blades, which stand about `spacing` metres apart. Each reaches
    /// to just short of the nearest blade that is longer, so an evenly mown lawn takes few.
    fn spots(&self, spacing: f32, at: i64) -> Log {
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
            log.push(Arc::new(Mark { at, cut, side, stubble: share, shields: Box::default() }));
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
