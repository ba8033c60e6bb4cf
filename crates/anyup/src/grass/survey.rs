//! Finding the slope under each push, and the solid things that may shield grass from it.

use super::Lawn;
use super::bed::Bed;
use super::blocker::Blocker;
use super::ground::Relief;
use super::gust::Wave;
use super::obstacle::{Passing, blockers_of};
use super::push::Push;
use super::screen::Screen;
use super::step::Tick;
use super::zone::Zone;
use crate::geometry::{Aabb, Segment};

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

    /// Fills `screen` with what is fixed round its lines of sight to the blades in `zone`.
    fn survey(self, bed: &Bed, zone: &Zone, screen: &mut Screen) {
        screen.blockers.clear();
        if !bed.is_open() {
            let mut hull = zone.hull();
            let [start, end] = [self.sight.start, self.sight.end]
                .map(|eye| hull.axis().nearest(eye).distance(eye));
            hull.radius = hull.radius.max(start).max(end) + 0.5 * bed.recipe.tallest;
            bed.add_near(hull, &mut screen.blockers);
            screen.arrange(self.sight);
        }
    }
}

impl Lawn {
    /// Finds the slope under each push, and the fixed things round each push and wave.
    pub(super) fn survey_ground(&mut self) {
        let (bed, tallest) = (&*self.bed, self.tallest());
        let Tick { pushes, screens, .. } = &mut self.tick;
        // Each bender may start a ring.
        let most = pushes.len() + self.waves.len().max(pushes.len());
        screens.resize_with(most.max(screens.len()), Screen::roomy);
        let (of_pushes, of_waves) = screens.split_at_mut(pushes.len());
        let is_slow = !bed.is_open() || bed.ground().relief != Relief::Round;
        let survey = |push: &mut Push, screen: &mut Screen| {
            push.find_slope(bed.ground(), tallest);
            Outlook::of_push(push, tallest).survey(bed, &push.zone(tallest), screen);
        };
        each_pair(pushes, of_pushes, is_slow, survey);
        let survey = |wave: &mut Wave, screen: &mut Screen| {
            Outlook::of_wave(wave, tallest).survey(bed, &wave.zone(), screen);
        };
        each_pair(&mut self.waves, of_waves, !bed.is_open(), survey);
    }

    /// Adds the bodies that are `passing` to each screen.
    pub(super) fn survey_passing(&mut self, passing: Passing) {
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
