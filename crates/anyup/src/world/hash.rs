//! Hashes that are the same on every platform.

use std::hash::Hasher;

use glam::Vec3;
use twox_hash::XxHash64;

use super::{Object, World};
use crate::frame::Pose;
use crate::surface::Shape;

#[derive(Default)]
pub(super) struct Digest(XxHash64);

impl Digest {
    pub(super) fn add_number(&mut self, number: u64) {
        self.0.write(&number.to_le_bytes());
    }

    pub(super) fn add_floats(&mut self, floats: impl IntoIterator<Item = f32>) {
        // Adding zero makes the two zeros one, since `min` and `max` may give either.
        floats.into_iter().for_each(|float| self.0.write(&(float + 0.0).to_le_bytes()));
    }

    pub(super) fn add_vectors(&mut self, vectors: impl IntoIterator<Item = Vec3>) {
        self.add_floats(vectors.into_iter().flat_map(|vector| vector.to_array()));
    }

    fn add_pose(&mut self, pose: Pose) {
        self.add_vectors([pose.position]);
        self.add_floats(pose.rotation.to_array());
    }

    /// Enough of an object to tell it from the others of its level, at little cost.
    pub(super) fn add_object(&mut self, object: &Object) {
        self.add_pose(object.trajectory.start());
        self.add_vectors(object.shape.iter().map(Shape::bounds).flat_map(|it| [it.min, it.max]));
        self.add_number(
            u64::from(object.gravity.is_some()) + 2 * u64::from(object.trigger.is_some()),
        );
    }

    pub(super) fn finish(self) -> u64 {
        self.0.finish()
    }
}

impl World {
    /// A hash of what the simulation has done: each mover's pose and velocity, where each object
    /// is, the race's standings, who reached what, and the grass. Cameras and AI count only through
    /// what they made the movers do. Peers and hosts that agree give the same one.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add_number(self.ticks());
        for actor in self.actors() {
            digest.add_pose(actor.pose());
            digest.add_vectors([actor.velocity()]);
            digest.add_number(actor.is_grounded().into());
            digest.add_floats(
                actor.racer().into_iter().flat_map(|it| [it.health(), it.boost_left()]),
            );
        }
        self.objects
            .placed
            .values()
            .for_each(|placed| digest.add_pose(placed.placement.motion.now));
        for (id, standing) in self.race.iter().flat_map(|race| race.contest.standings()) {
            [id.0, standing.laps_done.into(), standing.respawns.into()]
                .into_iter()
                .for_each(|it| digest.add_number(it));
            digest.add_floats(
                [standing.progress, standing.lap_start].into_iter().chain(standing.finish_time),
            );
        }
        for (trigger, touch) in &self.visits.firsts {
            [trigger.0, touch.mover.0, touch.seconds.to_bits()]
                .into_iter()
                .for_each(|it| digest.add_number(it));
        }
        self.lawns.all.values().for_each(|lawn| digest.add_number(lawn.digest()));
        digest.finish()
    }
}
