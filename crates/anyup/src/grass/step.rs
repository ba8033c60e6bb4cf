//! One tick of a lawn.

use std::f32::consts::PI;

use super::gust::Wave;
use super::obstacle::MovingBodies;
use super::occluder_set::OccluderSet;
use super::pool::Pool;
use super::press::Press;
use super::push::{LawnFacts, Push};
use super::recovery::BEATS_PER_SECOND;
use super::traversal::{ThreadLists, Traversal};
use super::zone::Zone;
use super::{Bender, Gust, Lawn};
use crate::frame::Motion;
use crate::geometry::Aabb;

/// What pressed a lawn in the last tick. The lists are kept, so that a warm tick allocates nothing.
#[derive(Clone, Default)]
pub(super) struct Tick {
    /// Its length, in seconds.
    pub(super) dt: f32,
    pub(super) pushes: Vec<Push>,
    /// The zone of each push, and then of each wave.
    pub(super) zones: Vec<Zone>,
    /// In the same order as `zones`. Any further ones are kept for later ticks.
    pub(super) occluder_sets: Vec<OccluderSet>,
    lists: Pool<ThreadLists>,
}

impl Lawn {
    /// Moves on by `dt` seconds, in which the lawn's body made `motion` and `benders` pushed.
    ///
    /// The cost follows the number of blades within the benders' reach, not the size of the lawn.
    /// A tick of zero, negative or unknown length does nothing.
    pub fn step(&mut self, motion: Motion, benders: &[Bender], dt: f32) {
        self.step_among(motion, benders.iter().enumerate(), &|_, _| {}, dt);
    }

    /// Like [`step`](Self::step), with those `benders` that may be near, each with its number.
    pub(crate) fn step_among<'a>(
        &mut self,
        motion: Motion,
        benders: impl Iterator<Item = (usize, &'a Bender)>,
        moving: MovingBodies,
        dt: f32,
    ) {
        if !(dt > 0.0 && dt.is_finite()) {
            return;
        }
        self.set_pose(motion.now);
        self.clock.advance(dt, &self.config);
        if !self.history.is_empty() {
            self.history.forget_grown_out(self.clock.growth());
        }
        self.tick.dt = dt;
        if !self.keeps_chunks {
            self.cache.tidy(self.faded());
        }
        self.gather_pushes(motion, benders);
        if !(self.tick.pushes.is_empty() && self.waves.is_empty()) {
            self.spread_waves();
            self.survey_ground();
            self.survey_moving(moving);
            self.press();
        }
    }

    /// Starts a gust or a blast, which the steps from now on carry over the grass.
    ///
    /// ```
    /// use anyup::grass::{GrassConfig, Gust, Lawn};
    /// use anyup::{frame::{Motion, Pose}, glam::Vec3, surface::Shape};
    ///
    /// let mut lawn = Lawn::sow(&Shape::sphere(10.0), Pose::IDENTITY, &GrassConfig::default())?;
    /// lawn.blow(Gust::blast(Vec3::X * 10.0, 5.0));
    /// lawn.step(Motion::still(Pose::IDENTITY), &[], 0.1);
    /// assert!(lawn.bent_blades().count() > 100);
    /// # Ok::<(), anyup::grass::SowError>(())
    /// ```
    pub fn blow(&mut self, gust: Gust) {
        let wave = Wave::of_gust(gust, self.pose, self.widest_wave(), self.clock);
        self.waves.extend(wave.filter(|wave| wave.widest().overlaps(self.bed.ground().bounds)));
    }

    fn widest_wave(&self) -> f32 {
        (self.most_area() / PI).sqrt()
    }

    fn gather_pushes<'a>(
        &mut self,
        motion: Motion,
        benders: impl Iterator<Item = (usize, &'a Bender)>,
    ) {
        self.tick.pushes.clear();
        for (index, bender) in benders {
            let Ok(now) = motion.now.checked() else { return };
            let motion = Motion::new(motion.before.checked().unwrap_or(now), now);
            let (ground, tallest) = (self.bed.ground(), self.tallest());
            let (plant_radius, most_area) = (self.config.plant_radius, self.most_area());
            let facts = LawnFacts { motion, tallest, plant_radius, most_area };
            let Some(push) = Push::new(index, bender, &facts) else { continue };
            if Aabb::around(push.origin, self.config.ring_radius).overlaps(ground.bounds) {
                self.waves.extend(Wave::of_landing(bender, &push, motion.now, self.clock));
            }
            if push.bounds.overlaps(ground.bounds) {
                self.tick.pushes.push(push);
            }
        }
    }

    fn spread_waves(&mut self) {
        self.waves.reserve(self.tick.pushes.len().saturating_sub(self.waves.len()));
        let widest = self.widest_wave();
        self.waves.retain_mut(|wave| wave.spread(&self.config, widest, self.clock));
    }

    fn press(&mut self) {
        let tallest = self.tallest();
        let Tick { pushes, zones, occluder_sets, lists, .. } = &mut self.tick;
        zones.clear();
        zones.reserve(occluder_sets.len());
        zones.extend(pushes.iter().map(|push| push.zone(tallest)));
        zones.extend(self.waves.iter().map(Wave::zone));
        let whole = self.bed.ground().whole();
        if whole.count == 0 || !zones.iter().any(|zone| zone.meets(whole.ball)) {
            return;
        }
        let press = Press {
            pushes,
            waves: &self.waves,
            occluder_sets,
            beat: self.clock.beat(),
            fading: 1.0 / (self.config.trail_seconds * BEATS_PER_SECOND),
            simd: self.simd,
        };
        self.cache.stock(&self.bed);
        let traversal =
            Traversal { bed: &self.bed, spares: &self.cache.spares, lists, zones, press };
        self.trample_checksum =
            self.trample_checksum.wrapping_add(traversal.run(&mut self.cache.root));
    }
}
