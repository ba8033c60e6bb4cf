//! Leaning out of a ring, which is the only sideways move that a ring leaves.
//!
//! The feet stay in the plane, so the lean sets how far beside it the centre is. Where the plane cuts
//! the ground nearly flat, a centimetre that way makes a wall or opens a gap. So a walker that
//! [scrambles](super::scramble) leans as the ground leaves it room to, and not as gravity would.

use glam::Vec3;

use super::posture::UpChange;
use super::{Motor, Up};
use crate::surface::Contact;

/// The sine of its greatest lean, about 82°. Its up must keep a direction within the ring.
const MOST_LEAN: f32 = 0.99;

impl Motor<'_> {
    /// The unit `up` of its ring. In a scramble it leans out of the ring as far as its body does now.
    pub(super) fn with_same_lean(&self, up: Vec3) -> Vec3 {
        match self.ring.filter(|_| self.scrambles()) {
            Some(ring) => leaning(up, ring, self.state.axis().dot(ring)),
            None => up,
        }
    }

    /// Leans a little away from a `contact` that it has run into, as far as that lies beside the ring.
    #[cold]
    pub(super) fn lean_away_from(&mut self, contact: &Contact) {
        /// The most that one contact moves its centre, in radii.
        const NUDGE: f32 = 0.08;
        let Some(ring) = self.ring else { return };
        let side = contact.piece.approach(self.hull()).normal.dot(ring);
        let lean = self.state.up().dot(ring) + NUDGE * side;
        self.align_up(leaning(self.up(), ring, lean), UpChange::Smooth);
    }

    /// Pushes it out of what it overlaps in a ring. If it is wedged in a floor, it begins to
    /// scramble, and takes the sideways part of the push by leaning.
    #[inline(never)]
    pub(super) fn depenetrate_in_ring(&mut self, ring: Vec3) {
        const MOST_ROUNDS: usize = 4;
        const PASSES: usize = 8;
        let (start, tolerance) = (self.state.center, self.room.tolerance());
        self.duck_in_crease();
        self.depenetrate();
        let mut overlaps = self.room.contacts().iter().filter(|it| it.gap < -tolerance);
        if self.config.up == Up::Surface || !overlaps.any(|it| self.is_floor_there(it)) {
            return;
        }
        (self.state.center, self.state.is_crouching) = (start, true);
        self.start_scramble();
        for _ in 0..MOST_ROUNDS {
            self.update_contacts();
            if self.room.overlap() <= 0.5 * tolerance {
                break;
            }
            let (hull, radius) = (self.hull(), self.state.radius);
            let push =
                (0..PASSES).flat_map(|_| self.room.contacts()).fold(Vec3::ZERO, |push, it| {
                    let nearest = it.piece.approach(hull.moved(push));
                    push - nearest.normal * nearest.gap.min(0.0)
                });
            self.state.move_by(self.room.slide(self.core(), self.along_ring(push)).travel);
            let lean = self.state.axis().dot(ring) + push.dot(ring) / radius;
            self.state.body_roll = Vec3::ZERO;
            self.align_up(leaning(self.up(), ring, lean), UpChange::Smooth);
        }
        self.depenetrate();
    }
}

/// The unit `up` of a `ring`, leaning toward its normal by the sine `lean`.
fn leaning(up: Vec3, ring: Vec3, lean: f32) -> Vec3 {
    let lean = lean.clamp(-MOST_LEAN, MOST_LEAN);
    up * (1.0 - lean * lean).sqrt() + ring * lean
}
