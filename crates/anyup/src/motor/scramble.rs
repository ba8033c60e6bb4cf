//! Getting through the creases of a planet in a ring, which leaves no way round them.
//!
//! A ring can cut gentle ground at a slant that makes it a wall or a roof. If gravity would make a
//! floor of that for someone who stood on it, the walker ducks under it or clings to it, and stands
//! up in gravity again once it is past. If it must do both, it curls into a ball, which can follow
//! the ground into any corner and out again.

use glam::Vec3;

use super::posture::UpChange;
use super::{Ground, Motor};
use crate::surface::Contact;

/// It clings on for this many radii after the last steep ground, so that it does not rock between
/// the two postures.
const CLING_ON: f32 = 2.0;

impl Motor<'_> {
    /// Whether it clings for the moment, though its settings have it stand in gravity.
    #[inline]
    pub(super) fn scrambles(&self) -> bool {
        self.state.scramble > 0.0
    }

    /// Whether `contact` is level enough to stand on, in the gravity that is just over it.
    pub(super) fn is_floor_there(&self, contact: &Contact) -> bool {
        /// In radii: so close that no other face is nearer, even in a crease.
        const JUST_OVER: f32 = 0.1;
        // The normal of a contact lies in the ring, and this one does not.
        let nearest = contact.piece.approach(self.hull());
        let over = nearest.point + nearest.normal * (JUST_OVER * self.state.radius);
        let up = self.context.gravity.pull(over, None).up();
        up.is_some_and(|up| up.dot(nearest.normal) >= self.min_ground_cosine)
    }

    /// Begins to cling or ducks, if that gets it past a `contact` that has stopped it in its ring.
    #[cold]
    pub(super) fn scramble_past(&mut self, contact: &Contact) -> bool {
        let edge_height = self.state.radius * (1.0 - contact.normal.dot(self.up()));
        let is_kerb = self.is_walkable(contact.normal) && edge_height > self.config.highest_step();
        if self.ring.is_none() || is_kerb || !self.is_floor_there(contact) {
            return false;
        }
        if self.feet_reach(contact) {
            self.start_scramble();
            return true;
        }
        !std::mem::replace(&mut self.state.is_crouching, true)
    }

    /// Begins to cling, if standing up in gravity has undone a slide along the unit `way`, from
    /// `start` to `slid_to`. The next stride would be undone likewise.
    #[inline(never)]
    pub(super) fn scramble_if_set_back(&mut self, start: Vec3, slid_to: Vec3, way: Vec3) {
        /// The share of a slide that it must lose.
        const UNDONE: f32 = 0.75;
        let (gained, lost) = ((slid_to - start).dot(way), (slid_to - self.state.center).dot(way));
        if gained > 0.0
            && lost > (UNDONE * gained).max(self.room.tolerance())
            && !self.clings()
            && self.room.contacts().iter().all(|contact| self.is_floor_there(contact))
        {
            self.start_scramble();
        }
    }

    /// Ducks if `contact` is a floor that stops it above the ball of its feet, and says whether it did.
    #[cold]
    pub(super) fn duck_under(&mut self, contact: &Contact) -> bool {
        let is_above = (contact.point - self.state.center).dot(self.state.axis()) > 0.0;
        let ducks = !self.state.is_crouching && is_above && self.is_floor_there(contact);
        self.state.is_crouching |= ducks;
        ducks
    }

    /// Ducks if its head has swung into a floor overhead, which would push it back out of a crease.
    pub(super) fn duck_in_crease(&mut self) {
        if !self.state.is_crouching {
            self.update_contacts();
            let mut overlaps =
                self.room.contacts().iter().filter(|it| it.gap < -self.room.tolerance());
            self.state.is_crouching =
                overlaps.any(|it| !self.feet_reach(it) && self.is_floor_there(it));
        }
    }

    /// Begins to cling to a floor that it touches, and that its ring makes too steep to stand on.
    #[inline]
    pub(super) fn scramble_for_ground(&mut self) -> Option<Ground> {
        if self.ring.is_none() || self.clings() {
            return None;
        }
        self.update_contacts();
        let mut contacts = self.room.contacts().iter();
        let floor = *contacts.find(|it| self.is_floor_there(it) && self.feet_reach(it))?;
        self.start_scramble();
        Some(self.ground_at(&floor, floor.normal, floor.normal))
    }

    /// Clings to the `last` ground again, if it has leaned clear of what it turned to in this stride.
    #[cold]
    pub(super) fn scramble_back_to(&mut self, last: Ground, dt: f32) -> Option<Ground> {
        if !self.scrambles() {
            return None;
        }
        let before = self.checkpoint();
        self.align_up(self.with_same_lean(self.room.in_ring(last.plane)), UpChange::Sudden);
        let ground = self.follow_ground(last, 0.0, dt);
        if ground.is_none() {
            self.rewind(before);
        }
        ground
    }

    /// Counts a stride of `length` metres onto `ground` toward the end of its scramble.
    #[cold]
    pub(super) fn scramble_on(&mut self, ground: Ground, length: f32) {
        let contacts = self.room.contacts();
        if !contacts.is_empty() && !contacts.iter().any(|contact| self.is_floor_there(contact)) {
            self.state.scramble = 0.0;
        } else if self.room.in_ring(-self.state.pull).dot(ground.plane) < self.min_ground_cosine
            || self.must_stay_curled()
        {
            self.start_scramble();
        } else {
            self.state.scramble = (self.state.scramble - length).max(0.0);
        }
    }

    /// Whether it is curled up where there is no room to crouch.
    fn must_stay_curled(&mut self) -> bool {
        let crouched = self.config.crouch_height.min(self.config.height);
        let rise = self.state.up() * (crouched - 2.0 * self.state.radius).max(0.0);
        self.state.is_crouching && self.room.sweep(self.hull(), rise).is_some()
    }

    pub(super) fn start_scramble(&mut self) {
        self.state.scramble = CLING_ON * self.state.radius;
    }
}
