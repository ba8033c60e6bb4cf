//! Going up steps, and easing the jolt out of the pose that is drawn.

use glam::Vec3;

use super::{Ground, Motor, MotorState};
use crate::frame::direction::flatten;
use crate::frame::ease;
use crate::surface::Contact;

/// Whether a stride may go up a step.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Steps {
    Climb,
    Refuse,
}

impl Motor<'_> {
    /// How far it can rise to get onto the step that `contact` belongs to, if that is one.
    pub(super) fn step_up(&mut self, contact: &Contact, ground: Ground) -> Option<f32> {
        let (up, step_height) = (self.up(), self.config.highest_step());
        let tread = self.tread_behind(contact)?;
        let rise = (tread.point - self.state.position()).dot(up) + 2.0 * self.room.tolerance();
        if rise <= 0.0 || !self.is_within_height(step_height, tread.point, ground) {
            return None;
        }
        let free = self.room.sweep(self.hull(), up * rise).map_or(1.0, |ceiling| ceiling.share);
        (free > 0.0).then_some(rise * free)
    }

    /// What is left of `travel` for going onto a step. The climb slows it as much as the steepest
    /// slope would, but it always gets far enough over the edge to rest there.
    pub(super) fn onto_step(&self, travel: Vec3, contact: &Contact) -> Vec3 {
        let inward = -flatten(contact.normal, self.up()).normalize_or_zero();
        let over = travel.dot(inward);
        travel + inward * ((over * self.min_ground_cosine).max(3.0 * self.room.tolerance()) - over)
    }

    /// Goes up a step whose edge it closed on too slowly to be stopped by it, as it does when it
    /// creeps along a kerb. `travel` is the stride that it has just made onto `ground`.
    #[inline]
    pub(super) fn mount_grazed_step(&mut self, ground: Ground, travel: Vec3, dt: f32) {
        /// A stride that closes on an edge by less than this share of its length runs along it.
        const ALONG: f32 = 2e-3;
        /// An edge whose contact faces up by less than this cosine is a seam of a wall.
        const SEAM: f32 = 1e-3;
        let up = self.up();
        let grazed = self.room.contacts().iter().find(|edge| {
            !self.is_walkable(edge.normal)
                && edge.normal.dot(up) > SEAM
                && edge.gap <= 0.5 * self.room.tolerance()
                && edge.is_on_edge()
                && -travel.dot(edge.normal) > ALONG * travel.length()
        });
        if let Some(&edge) = grazed.filter(|_| !self.clings()) {
            self.mount(&edge, ground, dt);
        }
    }

    #[cold]
    fn mount(&mut self, edge: &Contact, ground: Ground, dt: f32) {
        let Some(rise) = self.step_up(edge, ground) else { return };
        let before = self.checkpoint();
        self.state.move_by(self.up() * rise);
        let over = self.room.slide(self.hull(), self.onto_step(Vec3::ZERO, edge)).travel;
        self.state.move_by(over);
        match self.follow_ground(ground, rise, dt) {
            Some(ground) => self.stand_on(ground, dt),
            None => self.rewind(before),
        }
    }

    /// Offsets the drawn feet by the height of any stair in the stride from `start`, to hide the
    /// jolt.
    #[inline(always)]
    pub(super) fn smooth_stair(&mut self, start: &MotorState) {
        let (Some(from), Some(to)) = (start.ground, self.state.ground) else { return };
        // On a slope or a curve the stride lies between the two planes. On a stair it leaves both.
        let rise_of = |stride: Vec3| {
            let (first, second) = (stride.dot(from.normal), stride.dot(to.normal));
            first.min(second).max(0.0) + first.max(second).min(0.0)
        };
        if rise_of(self.state.center - start.center).abs() <= self.room.tolerance() {
            return;
        }
        // Round the edge of a cube the centre dips, but the feet do not.
        let rise = rise_of(self.state.position() - start.position());
        if rise.abs() > self.room.tolerance() && !self.clings() {
            let most = self.config.highest_step().max(self.config.snap_distance);
            self.state.stair_lag = (self.state.stair_lag - rise).max(-most).min(most);
        }
    }

    /// Lets the drawn feet catch up.
    #[inline]
    pub(super) fn ease_stairs(&mut self) {
        /// The gap shrinks by `exp(-RATE * t)`.
        const RATE: f32 = 15.0;
        if self.state.stair_lag != 0.0 && self.context.advances() {
            let lag = self.state.stair_lag * (1.0 - ease(RATE, self.context.dt));
            self.state.stair_lag = if lag.abs() > 0.05 * self.room.tolerance() { lag } else { 0.0 };
        }
    }
}
