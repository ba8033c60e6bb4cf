//! One tick of a lawn.

use std::f32::consts::PI;

use super::bed::Bed;
use super::blocker::Blocker;
use super::descent::{Descent, Notes};
use super::gust::Wave;
use super::obstacle::{Passing, blockers_of};
use super::pool::Pool;
use super::press::Press;
use super::push::{Push, Setting};
use super::recovery::BEATS_PER_SECOND;
use super::screen::Screen;
use super::zone::Zone;
use super::{Bender, Gust, Lawn};
use crate::frame::Motion;
use crate::geometry::{Aabb, Segment};

/// What pressed a lawn in the last tick. The lists are kept, so that a warm tick allocates nothing.
#[derive(Clone, Default)]
pub(super) struct Tick {
    /// Its length, in seconds.
    pub(super) dt: f32,
    pub(super) pushes: Vec<Push>,
    /// That of each push, and then of each wave.
    pub(super) zones: Vec<Zone>,
    /// Likewise. There may be more, which are spare.
    pub(super) screens: Vec<Screen>,
    notes: Pool<Notes>,
}

/// Where a push or a wave must see blades from, and a box that holds its lines of sight.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub(super) sight: Segment,
    pub(super) bounds: Aabb,
}

impl Outlook {
    /// From `sight`, on blades that are rooted in `roots` and no longer than `tallest`.
    pub(super) fn new(sight: Segment, roots: Aabb, tallest: f32) -> Self {
        Self { sight, bounds: roots.grown(0.5 * tallest).union(Aabb::of([sight.start, sight.end])) }
    }

    fn of_push(push: &Push, tallest: f32) -> Self {
        Self::new(push.sight(), push.bounds, tallest)
    }

    fn of_wave(wave: &Wave, tallest: f32) -> Self {
        Self::new(Segment::new(wave.eye, wave.eye), wave.bounds(), tallest)
    }

    /// Fills `screen` with what is fixed round it.
    fn survey(self, bed: &Bed, screen: &mut Screen) {
        screen.blockers.clear();
        if !bed.is_open() {
            bed.blockers(self.bounds, &mut |blocker| screen.blockers.push(blocker));
            screen.arrange(self.sight);
        }
    }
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
        passing: Passing,
        dt: f32,
    ) {
        if !(dt > 0.0 && dt.is_finite()) {
            return;
        }
        self.set_pose(motion.now);
        self.clock.advance(dt, &self.config);
        if !self.marks.is_empty() {
            self.marks.forget_grown_out(self.clock.growth());
        }
        self.tick.dt = dt;
        if !self.keeps_chunks {
            self.cache.tidy(self.faded());
        }
        self.gather_pushes(motion, benders);
        if !(self.tick.pushes.is_empty() && self.waves.is_empty()) {
            self.spread_waves();
            self.survey_ground();
            self.survey_passing(passing);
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
        self.waves.extend(Wave::of_gust(gust, self.pose, self.widest_wave(), self.clock));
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
            let (ground, tallest) = (self.bed.ground(), self.tallest());
            let (plant_radius, most_area) = (self.config.plant_radius, self.most_area());
            let setting = Setting { motion, tallest, plant_radius, most_area };
            let Some(push) = Push::new(index, bender, &setting) else { continue };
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

    /// Finds the slope under each push, and the fixed things round each push and wave.
    fn survey_ground(&mut self) {
        let (bed, tallest) = (&*self.bed, self.tallest());
        let Tick { pushes, screens, .. } = &mut self.tick;
        // Each bender may start a ring.
        let most = pushes.len() + self.waves.len().max(pushes.len());
        screens.resize_with(most.max(screens.len()), Screen::roomy);
        let (of_pushes, of_waves) = screens.split_at_mut(pushes.len());
        let survey = |push: &mut Push, screen: &mut Screen| {
            push.find_slope(bed.ground(), tallest);
            Outlook::of_push(push, tallest).survey(bed, screen);
        };
        each_pair(pushes, of_pushes, !bed.is_open(), survey);
        let survey = |wave: &mut Wave, screen: &mut Screen| {
            Outlook::of_wave(wave, tallest).survey(bed, screen);
        };
        each_pair(&mut self.waves, of_waves, !bed.is_open(), survey);
    }

    /// Adds the bodies that are `passing` to each screen.
    fn survey_passing(&mut self, passing: Passing) {
        let (tallest, mut screens) = (self.tallest(), std::mem::take(&mut self.tick.screens));
        let pushes = self.tick.pushes.iter().map(|push| Outlook::of_push(push, tallest));
        let waves = self.waves.iter().map(|wave| Outlook::of_wave(wave, tallest));
        for (outlook, screen) in pushes.chain(waves).zip(&mut screens) {
            let fixed = screen.blockers.len();
            self.add_passing(outlook.bounds, passing, &mut screen.blockers);
            if screen.blockers.len() > fixed {
                screen.arrange(outlook.sight);
            }
        }
        self.tick.screens = screens;
    }

    /// Adds to `blockers` the pieces of `passing` bodies that may touch `bounds`.
    pub(super) fn add_passing(&self, bounds: Aabb, passing: Passing, blockers: &mut Vec<Blocker>) {
        passing(bounds.placed(self.pose), &mut |id, body| {
            if self.known_bodies.binary_search(&id).is_err() {
                let pose = self.pose.inverse().pose(body.motion.now);
                blockers_of(&body.shape, pose, bounds, &mut |blocker| blockers.push(blocker));
            }
        });
    }

    fn press(&mut self) {
        let tallest = self.tallest();
        let Tick { pushes, zones, screens, notes, .. } = &mut self.tick;
        zones.clear();
        zones.reserve(screens.len());
        zones.extend(pushes.iter().map(|push| push.zone(tallest)));
        zones.extend(self.waves.iter().map(Wave::zone));
        if self.bed.ground().count() == 0 {
            return;
        }
        let press = Press {
            pushes,
            waves: &self.waves,
            screens,
            beat: self.clock.beat(),
            fading: 1.0 / (self.config.trail_seconds * BEATS_PER_SECOND),
            simd: self.simd,
        };
        self.cache.stock(&self.bed);
        let descent = Descent { bed: &self.bed, spares: &self.cache.spares, notes, zones, press };
        self.wear = self.wear.wrapping_add(descent.run(&mut self.cache.root));
    }
}

/// Does `work` for each of `sources` with its screen. If it `is_slow`, threads share a crowd.
fn each_pair<T: Send>(
    sources: &mut [T],
    screens: &mut [Screen],
    is_slow: bool,
    work: impl Fn(&mut T, &mut Screen) + Sync,
) {
    /// Fewer take less time than waking a thread does.
    const CROWD: usize = 32;
    match is_slow && sources.len() >= CROWD {
        #[cfg(feature = "rayon")]
        true if rayon::current_num_threads() > 1 => {
            use rayon::prelude::*;
            let pairs = sources.par_iter_mut().zip(screens).with_min_len(CROWD / 2);
            pairs.for_each(|(source, screen)| work(source, screen));
        }
        _ => sources.iter_mut().zip(screens).for_each(|(source, screen)| work(source, screen)),
    }
}
