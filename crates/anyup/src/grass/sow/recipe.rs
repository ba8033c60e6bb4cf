//! All that a lawn keeps of its sowing, from which any cell can be grown at any time.

use std::sync::Arc;

use glam::Vec3;

use super::vary::{Variety, stand_up};
use super::{Growth, Spot};
use crate::frame::Pose;
use crate::frame::direction::angle;
use crate::grass::GrassConfig;
use crate::grass::batch::{BLADES, BladeBatch};
use crate::grass::ground::{Cell, Ground, Places};
use crate::gravity::Gravity;
use crate::random::Rng;

/// Over this many degrees below `max_slope`, grass dwindles to nothing.
const SLOPE_FADE: f32 = 5.0;

pub(super) type SharedGravity = dyn Gravity + Send;
pub(super) type GrowthFunction = dyn Fn(Spot) -> Growth + Send + Sync;

/// What makes grass grow unevenly.
#[derive(Default)]
pub(in crate::grass) struct Soil {
    pub(in crate::grass) paint: Vec<Growth>,
    /// It is kept only if a setting needs it.
    pub(super) gravity: Option<Arc<SharedGravity>>,
    pub(super) growth: Option<Arc<GrowthFunction>>,
}

/// The blades of a lawn, before anything stands in their way.
pub(in crate::grass) struct Recipe {
    pub(in crate::grass) ground: Ground,
    pub(in crate::grass) config: GrassConfig,
    /// Where the body was when it was sown.
    pub(in crate::grass) pose: Pose,
    pub(in crate::grass) soil: Soil,
    /// No blade is longer, in metres.
    pub(in crate::grass) tallest: f32,
    variety: Variety,
}

impl Recipe {
    pub(super) fn new(ground: Ground, config: &GrassConfig, pose: Pose, soil: Soil) -> Self {
        let variety = Variety::new(config);
        let highest =
            |most: f32, height: f32| if height.is_finite() { most.max(height) } else { most };
        let tallest = if ground.is_planted() {
            ground.sprouts.iter().map(|sprout| sprout.height).fold(0.0, highest)
        } else {
            let painted = soil.paint.iter().map(|growth| growth.height).fold(1.0, highest);
            variety.tallest() * painted * soil.growth.as_ref().map_or(1.0, |_| Growth::MAX_HEIGHT)
        };
        Self { ground, config: *config, pose, soil, tallest, variety }
    }

    /// Whether paint, slope or a function may leave some places bare.
    #[inline]
    pub(in crate::grass) fn thins(&self) -> bool {
        let by_slope = self.soil.gravity.is_some() && self.config.max_slope < 180.0;
        by_slope || self.soil.growth.is_some() || !self.soil.paint.is_empty()
    }

    /// The first `lanes` blades of a leaf.
    pub(in crate::grass) fn grow(&self, cell: &Cell, lanes: usize) -> BladeBatch {
        let Places { mut batch, densities } = self.ground.places(cell, lanes, &self.soil.paint);
        if self.ground.is_planted() {
            return batch;
        }
        let (lanes, mut stems) = (lanes.min(cell.count as usize).min(BLADES), None);
        for lane in (0..lanes).take_while(|_| self.thins() || self.soil.gravity.is_some()) {
            let (root, normal) = (batch.roots.get(lane), batch.ups.get(lane));
            let gravity_up = self.gravity_up(root, normal);
            let paint = Growth::new(densities[lane], batch.heights[lane]);
            let Growth { density, height } = paint.times(self.growth_at(root, normal, gravity_up));
            let lot = Rng::for_item(cell.first + lane as u64, self.config.seed).next_f32();
            let comes_up = lot < density && height > 0.0 && height.is_finite();
            batch.heights[lane] = if comes_up { height } else { 0.0 };
            if let Some(gravity_up) = gravity_up.filter(|_| self.config.upright > 0.0) {
                stems
                    .get_or_insert(batch.ups)
                    .set(lane, stand_up(normal, gravity_up, self.config.upright));
            }
        }
        self.variety.apply(&mut batch, stems.as_ref(), cell.first, lanes, self.tallest);
        batch
    }

    /// Gravity's up halfway up a blade, in the lawn's frame.
    pub(in crate::grass) fn gravity_up(&self, root: Vec3, normal: Vec3) -> Option<Vec3> {
        let gravity = self.soil.gravity.as_ref()?;
        let middle = self.pose.point(root + normal * (0.5 * self.config.height));
        Some(self.pose.local_vector(gravity.pull(middle, None).up()?))
    }

    /// What the slope and the game's function leave of the grass at `root`.
    pub(in crate::grass) fn growth_at(
        &self,
        root: Vec3,
        normal: Vec3,
        gravity_up: Option<Vec3>,
    ) -> Growth {
        let max_slope = self.config.max_slope;
        let by_slope =
            gravity_up.filter(|_| max_slope < 180.0).map_or(Growth::FULL, |gravity_up| {
                let fade = SLOPE_FADE.min(0.5 * max_slope).max(f32::EPSILON);
                let thriving =
                    ((max_slope - angle(normal, gravity_up).to_degrees()) / fade).clamp(0.0, 1.0);
                Growth::new(thriving, 0.5 + 0.5 * thriving)
            });
        let by_function = self.soil.growth.as_ref().map_or(Growth::FULL, |growth| {
            growth(Spot { position: self.pose.point(root), normal: self.pose.vector(normal) })
        });
        by_function.times(by_slope)
    }
}
