//! Keeping to the plane of a ring.

use glam::Vec3;

use super::Motor;
use crate::frame::direction::carry;
use crate::geometry::Ray;
use crate::gravity::Pull;

impl Motor<'_> {
    /// Brings its feet back into the ring's plane.
    #[inline]
    pub(super) fn keep_to_ring(&mut self) {
        let Some(normal) = self.ring else { return };
        let mut back = (self.state.anchor - self.state.position()).project_onto_normalized(normal);
        if back.length() > self.room.tolerance() {
            // A slope across the ring must not hold it back: it is lifted out of that afterward.
            back *= self.room.sweep(self.core(), back).map_or(1.0, |block| block.share);
        }
        self.settle_by(back);
        self.state.own_velocity = self.state.own_velocity.reject_from_normalized(normal);
        self.state.platform_velocity = self.state.platform_velocity.reject_from_normalized(normal);
    }

    /// The `pull` at `point`, unless it comes from something beside the ring with this `normal`.
    /// That would hold the walker in mid-air, so it then goes on as it was, along its ground.
    pub(super) fn pull_in_ring(&self, point: Vec3, pull: Pull, normal: Vec3) -> Pull {
        /// A pull that is out of the plane by less than this sine is taken as it is.
        const SIDEWAYS: f32 = 0.25;
        let last = self.state.pull;
        let is_sideways = pull.up().is_some_and(|up| up.dot(normal).abs() > SIDEWAYS);
        if !is_sideways
            || pull.acceleration == last
            || self.gravity() == Vec3::ZERO
            || self.leads_to_ground(point, pull)
        {
            return pull;
        }
        let (ground, up) = (self.state.ground, self.room.in_ring(-last));
        Pull::new(ground.map_or(last, |it| carry(last, up, it.normal)), self.state.field)
    }

    /// Whether a fall from `point`, within the ring, is pulled on all the way to walkable ground.
    fn leads_to_ground(&self, point: Vec3, pull: Pull) -> bool {
        let (down, radius) = (self.room.in_ring(pull.acceleration), self.state.radius);
        let in_plane = self.state.anchor + self.along_ring(point - self.state.anchor);
        let ray = Ray::new(in_plane, down, f32::MAX);
        self.room.cast(ray).is_some_and(|ground| {
            let stops = std::iter::successors(Some(radius), |last| Some(2.0 * last));
            -ground.face_normal.dot(down) >= self.min_ground_cosine
                && stops.take_while(|&distance| distance < ground.distance - radius).all(
                    |distance| {
                        let below = self.context.gravity.pull(point + down * distance, pull.field);
                        below.acceleration.dot(down) > 0.0
                    },
                )
        })
    }
}
