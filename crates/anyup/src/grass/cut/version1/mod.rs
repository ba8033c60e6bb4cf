//! Cuts of version 1, which named each blade by its number in the sowing of that version.
//!
//! That sowing is done again, and the ground round each cut blade becomes a mown spot.

mod arrange;
mod guess;
mod old_lawn;
mod scatter;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Log, RestoreError, WHOLE};
use crate::grass::batch::BLADES;
use crate::grass::recovery::{BEATS_PER_SECOND, Clock};
use crate::grass::{GrassConfig, Lawn};
use crate::stored::{self, Lead};
use guess::Sowing;
use old_lawn::OldLawn;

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
        self.blades <= 2 * Lawn::MAX_BLADES
            && self.stubble.is_sorted_by(|a, b| a.chunk < b.chunk)
            && self
                .stubble
                .last()
                .is_none_or(|it| (it.chunk as usize) < self.blades.div_ceil(BLADES))
    }

    /// The same ground as records on `lawn`, at `clock`. They were made under the settings
    /// `saved_with`, or else under those that they fit.
    pub(super) fn places(
        &self,
        lawn: &Lawn,
        saved_with: Option<&GrassConfig>,
        clock: Clock,
    ) -> Result<Log, RestoreError> {
        if self.stubble.is_empty() {
            return Ok(Log::default());
        }
        let recipe = &lawn.bed.recipe;
        let Sowing { seeds, density } = match saved_with {
            Some(config) => Sowing::of(recipe, config, self.blades)?,
            None => Sowing::guess(recipe, self)?,
        };
        // A blade that was planted by hand is where it was, and stands for no ground round it.
        let spacing = if recipe.ground.is_planted() { 1e-4 } else { density.sqrt().recip() };
        let old = OldLawn::new(seeds, self.shares(clock, lawn.config.regrow_seconds));
        Ok(old.spots(spacing, clock.growth()))
    }

    /// The share of its length that each blade has at `clock`.
    fn shares(&self, clock: Clock, regrow_seconds: f32) -> Vec<f32> {
        let mut shares = vec![1.0; self.blades];
        for stubble in &self.stubble {
            let beats = clock.beat().saturating_sub(stubble.beat).max(0);
            let regrowth = beats as f32 / (regrow_seconds * BEATS_PER_SECOND);
            let blades = shares[stubble.chunk as usize * BLADES..].iter_mut();
            for (share, &left) in blades.zip(stubble.shares.as_flattened()) {
                *share = (f32::from(left) / f32::from(WHOLE) + regrowth).min(1.0);
            }
        }
        shares
    }
}
