//! One tick of a lawn.

use std::f32::consts::PI;

use super::ball::Ball;
use super::blocker::Blocker;
use super::gust::Wave;
use super::obstacle::{Passing, blockers_of};
use super::press::{Contact, Press};
use super::push::{Push, Setting};
use super::recovery::BEATS_PER_SECOND;
use super::shield::{Slab, veil};
use super::stand::Row;
use super::{Bender, Gust, Lawn};
use crate::frame::Motion;
use crate::geometry::{Aabb, Segment};

/// A chunk that is at rest is dropped within this many seconds.
const TIDY_SECONDS: f32 = 0.5;
/// Room for this many contacts is set aside when the first bender comes.
const USUAL_CONTACTS: usize = 1024;

/// What pressed a lawn in the last tick. The lists are kept, so that a warm tick allocates nothing.
#[derive(Clone, Default)]
pub(super) struct Tick {
    /// Its length, in seconds.
    pub(super) dt: f32,
    pub(super) pushes: Vec<Push>,
    pub(super) contacts: Vec<Contact>,
    pub(super) veils: Vec<Row>,
    blockers: Vec<Blocker>,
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
        self.tick.contacts.clear();
        if !(self.keeps_chunks || self.cache.is_asleep()) {
            self.cache.tidy(dt / TIDY_SECONDS, self.faded());
        }
        self.gather_pushes(motion, benders);
        if !(self.tick.pushes.is_empty() && self.waves.is_empty()) {
            self.spread_waves();
            self.find_contacts(passing);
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
            let Some(mut push) = Push::new(index, bender, &setting) else { continue };
            if Aabb::around(push.origin, self.config.ring_radius).overlaps(ground.bounds) {
                self.waves.extend(Wave::of_landing(bender, &push, motion.now, self.clock));
            }
            if push.bounds.overlaps(ground.bounds) {
                push.find_slope(ground, tallest);
                self.tick.pushes.push(push);
            }
        }
    }

    fn spread_waves(&mut self) {
        self.waves.reserve(self.tick.pushes.len().saturating_sub(self.waves.len()));
        let widest = self.widest_wave();
        self.waves.retain_mut(|wave| wave.spread(&self.config, widest, self.clock));
    }

    fn find_contacts(&mut self, passing: Passing) {
        self.tick.contacts.reserve(USUAL_CONTACTS);
        self.tick.veils.clear();
        let pushes = self.tick.pushes.len();
        for source in 0..pushes {
            let push = self.tick.pushes[source];
            self.add_contacts(source, push.bounds, push.sight(), passing, |ball| push.nears(ball));
        }
        for index in 0..self.waves.len() {
            let wave = self.waves[index];
            let sight = Segment::new(wave.eye, wave.eye);
            self.add_contacts(pushes + index, wave.reach().bounds(0.0), sight, passing, |it| {
                wave.nears(it)
            });
        }
        self.tick.contacts.sort_unstable_by_key(Contact::order);
    }

    /// Adds the contacts of a `source` that bends roots within `bounds`, as seen from `sight`.
    fn add_contacts(
        &mut self,
        source: usize,
        bounds: Aabb,
        sight: Segment,
        passing: Passing,
        near: impl Fn(Ball) -> bool,
    ) {
        let (contacts, source) = (&mut self.tick.contacts, source as u32);
        let first = contacts.len();
        let mut add = |slot| contacts.push(Contact { slot, source, veil: u32::MAX });
        self.cache.wake(&self.bed, self.clock.beat(), &near, &mut add);
        if contacts.len() == first {
            return;
        }
        let mut blockers = std::mem::take(&mut self.tick.blockers);
        self.gather_blockers(bounds.grown(0.5 * self.tallest()), sight, passing, &mut blockers);
        if !blockers.is_empty() {
            self.shield(first, &mut blockers, sight);
        }
        self.tick.blockers = blockers;
    }

    /// Replaces `blockers` by the pieces that may lie between `sight` and a point of `bounds`.
    pub(super) fn gather_blockers(
        &self,
        bounds: Aabb,
        sight: Segment,
        passing: Passing,
        blockers: &mut Vec<Blocker>,
    ) {
        let bounds = bounds.union(Aabb::of([sight.start, sight.end]));
        blockers.clear();
        let mut add = |blocker| blockers.push(blocker);
        if self.bed.has_folds() {
            self.bed.own_blockers(bounds, &mut add);
        }
        self.bed.obstacles.overlapping(bounds, |obstacle| obstacle.blockers(bounds, &mut add));
        passing(bounds.placed(self.pose), &mut |id, body| {
            if self.known_bodies.binary_search(&id).is_err() {
                blockers_of(
                    &body.shape,
                    self.pose.inverse().pose(body.motion.now),
                    bounds,
                    &mut add,
                );
            }
        });
    }

    /// Gives a veil to each contact from `first` on that has blades behind `blockers`.
    fn shield(&mut self, first: usize, blockers: &mut Vec<Blocker>, sight: Segment) {
        let contacts = &mut self.tick.contacts[first..];
        for contact in contacts.iter() {
            let chunk = self.cache.chunk_mut(contact.slot);
            if chunk.slab.is_none() {
                chunk.slab = Some(Slab::of(&chunk.stand()));
            }
        }
        // On open ground this leaves none.
        let slabs = contacts.iter().filter_map(|contact| self.cache.chunk(contact.slot).slab);
        let all = Slab::around(slabs.filter(|slab| !slab.is_empty()));
        blockers.retain(|blocker| all.may_hide_behind(blocker, sight));
        for contact in contacts.iter_mut().take_while(|_| !blockers.is_empty()) {
            let chunk = self.cache.chunk(contact.slot);
            let Some(slab) = chunk.slab.filter(|slab| !slab.is_empty()) else { continue };
            let may_hide = |blocker: &&Blocker| slab.may_hide_behind(blocker, sight);
            let clear = blockers.iter().take_while(|it| !slab.may_hide_behind(it, sight)).count();
            if clear < blockers.len()
                && let Some(veil) =
                    veil(blockers[clear..].iter().filter(may_hide), sight, &chunk.stand())
            {
                contact.veil = self.tick.veils.len() as u32;
                self.tick.veils.push(veil);
            }
        }
    }

    fn press(&mut self) {
        let press = Press {
            pushes: &self.tick.pushes,
            waves: &self.waves,
            veils: &self.tick.veils,
            beat: self.clock.beat(),
            fading: 1.0 / (self.config.trail_seconds * BEATS_PER_SECOND),
            simd: self.simd,
        };
        self.wear =
            self.wear.wrapping_add(press.run(&mut self.cache.pages, 0, &self.tick.contacts));
    }
}
