//! Getting out of what it overlaps, however deep.

use glam::Vec3;

use super::Motor;
use crate::frame::direction::flatten;
use crate::geometry::{Aabb, Ray};
use crate::surface::Contact;

/// An overlap of this share of the radius that cannot be undone crushes it.
const CRUSHED: f32 = 0.25;

impl Motor<'_> {
    /// Pushes it out of what it overlaps, and leaves the room with its contacts.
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

    /// Each push is swept, so its lower end never passes through a triangle.
    #[inline]
    pub(super) fn depenetrate(&mut self) {
        /// Each round can bring new contacts, and a wedge takes a few.
        const MOST_ROUNDS: usize = 4;
        self.touch();
        for _ in 0..MOST_ROUNDS {
            if self.room.overlap() <= 0.5 * self.room.give() {
                break;
            }
            self.state.move_by(self.room.slide(self.core(), self.depenetration()).travel);
            self.touch();
        }
    }

    #[inline]
    pub(super) fn touch(&mut self) {
        self.room.touch(self.hull(), self.contact_margin());
    }

    /// What is this near to it is a contact, in metres.
    #[inline]
    pub(super) fn contact_margin(&self) -> f32 {
        4.0 * self.room.give()
    }

    #[inline]
    fn forget_wall(&mut self) {
        /// The cosine of the most that a wall bends from one tick to the next and is the same wall.
        const SAME_WALL: f32 = 0.8;
        let Some(wall) = self.state.wall else { return };
        let mut normals = self.room.contacts().iter().map(|contact| contact.normal);
        self.state.wall = normals.find(|normal| normal.dot(wall) > SAME_WALL);
    }

    /// A short push that clears every contact. If there is none, it clears the ground at least.
    fn depenetration(&self) -> Vec3 {
        const PASSES: usize = 8;
        /// A push at a wider angle to a normal than this cosine is not made any longer for it.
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

    /// Gets out of a box or a sphere that has appeared round it.
    #[inline]
    pub(super) fn climb_out_of_solids(&mut self) {
        if !self.state.is_jammed && self.is_in_solid(self.state.center) {
            self.events.crushed = true;
            self.climb_out(Self::leaves_solids_only);
        }
    }

    #[inline]
    pub(super) fn is_in_solid(&self, point: Vec3) -> bool {
        self.context.surface.contains(point, self.config.layers)
    }

    pub(super) fn fits_at(&mut self, center: Vec3) -> bool {
        let hull = self.hull().moved(center - self.state.center);
        self.room.touch(hull, self.contact_margin());
        !self.is_squeezed() && !self.is_in_solid(center)
    }

    /// Whether a move by `way` crosses no face but those of the solids that it comes out of.
    fn leaves_solids_only(&self, way: Vec3) -> bool {
        let (start, mut is_open) = (self.state.center, true);
        let ray = Ray::between(start, start + way);
        self.context.surface.pieces(
            Aabb::of([start, start + way]),
            self.config.layers,
            &mut |piece| {
                is_open &= piece.cast(ray).is_none_or(|hit| {
                    let just_before = ray.at(hit.distance - self.room.give());
                    hit.distance == 0.0 || (hit.from_behind && self.is_in_solid(just_before))
                });
            },
        );
        is_open
    }

    /// Moves to the nearest free place above or beside it, or to one below that is far nearer, by
    /// a way that `is_open`.
    pub(super) fn climb_out(&mut self, is_open: fn(&Self, Vec3) -> bool) {
        /// Each try is this much further away than the last, up to some 50,000 radii.
        const GROWTH: f32 = 1.2;
        const TRIES: usize = 64;
        let (up, course, start) = (self.up(), self.state.course, self.state.center);
        let forward = if self.ring.is_some() { Vec3::ZERO } else { course.forward() };
        let ways = [up, course.right(), -course.right(), forward, -forward, -0.25 * up];
        let distances =
            std::iter::successors(Some(0.5 * self.state.radius), |last| Some(last * GROWTH));
        let mut tries = distances.take(TRIES).flat_map(|distance| ways.map(|way| way * distance));
        if let Some(way) = tries.find(|&way| self.fits_at(start + way) && is_open(self, way)) {
            self.state.center = start + way;
            let back = self.room.sweep(self.hull(), -way).map_or(0.0, |block| block.share);
            self.state.move_by(-way * back);
        }
    }
}
