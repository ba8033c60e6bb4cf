//! A stride over open ground, which takes no sweep.
//!
//! Whatever a short move passes is still close by at its end. So if all that is close by there is
//! ground to stand on, the way was clear, and one query serves for the slide, the snap and the
//! contacts.

use super::{Ground, Motor};

impl Motor<'_> {
    /// Whether a stride of `length` metres is worth trying as one over open ground.
    #[inline]
    pub(super) fn may_be_in_the_open(&self, length: f32) -> bool {
        /// In radii. The contacts at the end of a longer stride would be too many.
        const LONGEST: f32 = 0.6;
        let state = &*self.state;
        self.ring.is_none()
            && state.wall.is_none()
            && state.stair_lag == 0.0
            && length <= LONGEST * state.radius
    }

    /// Comes to rest on the ground after an unswept move of `length` metres, if nothing else was in
    /// the way. If not, the caller must undo the move.
    #[inline]
    pub(super) fn settle_in_the_open(&mut self, last: Ground, length: f32) -> Option<Ground> {
        // What it touched on the way is at most `sqrt(radius² + length²)` from its axis now.
        let margin = (0.5 * length * length / self.state.radius).max(self.contact_margin());
        if !self.room.touch_once(self.hull(), margin) {
            return None;
        }
        // Over so short a drop, each contact is as good as a plane.
        let (up, mut drop) = (self.up(), f32::INFINITY);
        for contact in self.room.contacts() {
            if !self.is_more_ground(contact, last) {
                return None;
            }
            drop = drop.min(contact.gap / contact.normal.dot(up));
        }
        let is_short = drop.abs() <= (0.5 * margin).min(self.room.slack(0.0));
        if !is_short {
            return None;
        }
        let offset = up * -drop;
        self.settle_by(offset);
        self.room.shift_contacts(offset);
        Some(self.ground_on(self.room.contacts().first()?)).filter(|&ground| !self.runs_off(ground))
    }
}
