//! Pushing the capsule out of what it overlaps.

use glam::Vec3;

use super::Motor;
use crate::frame::direction::flatten;
use crate::surface::Contact;

/// An overlap of this share of the radius that cannot be undone crushes it.
const CRUSHED: f32 = 0.25;

impl Motor<'_> {
    /// Pushes it out of what it overlaps, and leaves the contacts there in the `room`.
    #[inline]
    pub(super) fn resolve_overlaps(&mut self) {
        match self.ring {
            Some(ring) => self.depenetrate_in_ring(ring),
            None => self.depenetrate(),
        }
        if self.is_squeezed() {
            // It ducks first, and is crushed only if that does not help.
            self.events.crushed |= std::mem::replace(&mut self.state.is_crouching, true);
        }
        self.forget_wall();
    }

    /// Whether its contacts leave it less room than it needs.
    #[inline]
    pub(super) fn is_squeezed(&self) -> bool {
        self.room.overlap() > CRUSHED * self.state.radius
    }

    /// Pushes it out of its contacts. Each push is swept, so its lower end never passes through a
    /// triangle.
    #[inline]
    pub(super) fn depenetrate(&mut self) {
        /// Each round can bring new contacts, and a wedge takes a few.
        const MOST_ROUNDS: usize = 4;
        self.update_contacts();
        for _ in 0..MOST_ROUNDS {
            if self.room.overlap() <= 0.5 * self.room.tolerance() {
                break;
            }
            self.state.move_by(self.room.slide(self.core(), self.depenetration()).travel);
            self.update_contacts();
        }
    }

    #[inline]
    pub(super) fn update_contacts(&mut self) {
        self.room.touch(self.hull(), self.contact_margin());
    }

    /// What is this near to it is a contact, in metres.
    #[inline]
    pub(super) fn contact_margin(&self) -> f32 {
        4.0 * self.room.tolerance()
    }

    #[inline]
    fn forget_wall(&mut self) {
        /// The cosine of the most that a wall bends from one tick to the next and is the same wall.
        const SAME_WALL: f32 = 0.8;
        let Some(wall) = self.state.wall else { return };
        let mut normals = self.room.contacts().iter().map(|contact| contact.normal);
        self.state.wall = normals.find(|normal| normal.dot(wall) > SAME_WALL);
    }

    /// A short push that clears every contact. If none does, clearing the ground takes priority.
    fn depenetration(&self) -> Vec3 {
        const PASSES: usize = 8;
        /// A push that is askew to a normal must be longer to clear it. This cosine bounds that.
        const ASKEW: f32 = 0.25;
        let (up, contacts) = (self.up(), self.room.contacts());
        let is_borne = contacts.iter().any(|contact| self.goes_on_from_ground(contact));
        // It leaves the ground straight up and a wall level, so it creeps neither down nor up them.
        let clear = |push: Vec3, contact: &Contact| {
            let way = if self.goes_on_from_ground(contact) {
                up
            } else if is_borne && contact.normal.dot(up) > 0.0 {
                flatten(contact.normal, up).normalize_or(up)
            } else {
                contact.normal
            };
            let depth = (-contact.gap - push.dot(contact.normal)).max(0.0);
            push + way * (depth / way.dot(contact.normal).max(ASKEW))
        };
        // The push out of a face also clears the edges of its neighbours, whichever way they point.
        let hull = self.hull();
        let push = (0..PASSES).flat_map(|_| contacts).fold(Vec3::ZERO, |push, contact| {
            let cleared = clear(push, contact);
            let is_needed = cleared != push && contact.piece.approach(hull.moved(push)).gap < 0.0;
            if is_needed { cleared } else { push }
        });
        contacts.iter().filter(|contact| self.goes_on_from_ground(contact)).fold(push, clear)
    }
}
