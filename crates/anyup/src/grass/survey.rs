//! Finding the slope under each push, and the solid things that may shield grass from it.

use super::Lawn;
use super::bed::Bed;
use super::ground::Relief;
use super::gust::Wave;
use super::obstacle::{MovingBodies, occluders_of};
use super::occluder::Occluder;
use super::occluder_set::OccluderSet;
use super::push::Push;
use super::step::Tick;
use super::zone::Zone;
use crate::geometry::{Aabb, Segment};

/// Where a push or a wave must see blades from, and a box that holds its lines of sight.
#[derive(Clone, Copy)]
pub(super) struct SightVolume {
    pub(super) sight: Segment,
    pub(super) bounds: Aabb,
}

impl SightVolume {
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

    /// Fills `occluder_set` with what is fixed round its lines of sight to the blades in `zone`.
    fn survey(self, bed: &Bed, zone: &Zone, occluder_set: &mut OccluderSet) {
        occluder_set.occluders.clear();
        if !bed.is_open() {
            let mut hull = zone.hull();
            let [start, end] = [self.sight.start, self.sight.end]
                .map(|eye| hull.axis().nearest(eye).distance(eye));
            hull.radius = hull.radius.max(start).max(end) + 0.5 * bed.recipe.tallest;
            bed.add_near(hull, &mut occluder_set.occluders);
            occluder_set.arrange(self.sight);
        }
    }
}

impl Lawn {
    /// Finds the slope under each push, and the fixed things round each push and wave.
    pub(super) fn survey_ground(&mut self) {
        let (bed, tallest) = (&*self.bed, self.tallest());
        let Tick { pushes, occluder_sets, .. } = &mut self.tick;
        // Each bender may start a ring.
        let most = pushes.len() + self.waves.len().max(pushes.len());
        occluder_sets.resize_with(most.max(occluder_sets.len()), OccluderSet::preallocated);
        let (of_pushes, of_waves) = occluder_sets.split_at_mut(pushes.len());
        let is_slow = !bed.is_open() || bed.ground().relief != Relief::Round;
        let survey = |push: &mut Push, occluder_set: &mut OccluderSet| {
            push.find_slope(bed.ground(), tallest);
            SightVolume::of_push(push, tallest).survey(bed, &push.zone(tallest), occluder_set);
        };
        each_pair(pushes, of_pushes, is_slow, survey);
        let survey = |wave: &mut Wave, occluder_set: &mut OccluderSet| {
            SightVolume::of_wave(wave, tallest).survey(bed, &wave.zone(), occluder_set);
        };
        each_pair(&mut self.waves, of_waves, !bed.is_open(), survey);
    }

    /// Adds the bodies that are `moving` to each set of occluders.
    pub(super) fn survey_moving(&mut self, moving: MovingBodies) {
        let (tallest, mut occluder_sets) =
            (self.tallest(), std::mem::take(&mut self.tick.occluder_sets));
        let pushes = self.tick.pushes.iter().map(|push| SightVolume::of_push(push, tallest));
        let waves = self.waves.iter().map(|wave| SightVolume::of_wave(wave, tallest));
        for (volume, occluder_set) in pushes.chain(waves).zip(&mut occluder_sets) {
            let fixed = occluder_set.occluders.len();
            self.add_moving(volume.bounds, moving, &mut occluder_set.occluders);
            if occluder_set.occluders.len() > fixed {
                occluder_set.arrange(volume.sight);
            }
        }
        self.tick.occluder_sets = occluder_sets;
    }

    /// Adds to `occluders` the pieces of `moving` bodies that may touch `bounds`.
    pub(super) fn add_moving(
        &self,
        bounds: Aabb,
        moving: MovingBodies,
        occluders: &mut Vec<Occluder>,
    ) {
        moving(bounds.placed(self.pose), &mut |id, body| {
            if self.known_bodies.binary_search(&id).is_err() {
                let pose = self.pose.inverse().pose(body.motion.now);
                occluders_of(&body.shape, pose, bounds, &mut |occluder| occluders.push(occluder));
            }
        });
    }
}

/// Does `work` for each of `sources` with its occluders. If it `is_slow`, a long list is shared
/// between threads.
fn each_pair<T: Send>(
    sources: &mut [T],
    occluder_sets: &mut [OccluderSet],
    is_slow: bool,
    work: impl Fn(&mut T, &mut OccluderSet) + Sync,
) {
    /// Fewer take less time than waking a thread does.
    const CROWD: usize = 32;
    match is_slow && sources.len() >= CROWD {
        #[cfg(feature = "rayon")]
        true if rayon::current_num_threads() > 1 => {
            use rayon::prelude::*;
            let pairs = sources.par_iter_mut().zip(occluder_sets).with_min_len(CROWD / 2);
            pairs.for_each(|(source, occluder_set)| work(source, occluder_set));
        }
        _ => sources
            .iter_mut()
            .zip(occluder_sets)
            .for_each(|(source, occluder_set)| work(source, occluder_set)),
    }
}
