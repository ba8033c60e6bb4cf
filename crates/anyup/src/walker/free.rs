//! Getting out of what it overlaps, however deep.

use glam::Vec3;

use super::posture::Change;
use super::start::is_closed_behind;
use super::tick::Tick;
use crate::frame::direction::flatten;
use crate::geometry::{Capsule, Ray};
use crate::surface::{Contact, Hit};

/// An overlap of this share of the radius that cannot be undone crushes it.
const CRUSHED: f32 = 0.25;

impl Tick<'_> {
    /// Pushes it out of what it overlaps, and leaves the room with its contacts.
    ///
    /// Each push is swept, so its lower end never passes through a triangle.
    #[inline]
    pub(super) fn free(&mut self) {
        /// Each round can bring new contacts, and a wedge takes a few.
        const MOST_ROUNDS: usize = 4;
        self.touch();
        for _ in 0..MOST_ROUNDS {
            if self.room.overlap() <= 0.5 * self.room.give() {
                break;
            }
            let core = Capsule::sphere(self.walker.center, 0.5 * self.walker.radius);
            self.walker.center += self.room.slide(core, self.way_out()).travel;
            self.touch();
        }
        if self.room.overlap() > CRUSHED * self.walker.radius {
            // It ducks first, and is crushed only if that does not help.
            self.events.crushed |= std::mem::replace(&mut self.walker.moves.crouching, true);
        }
        self.forget_wall();
    }

    #[inline]
    fn touch(&mut self) {
        self.room.touch(self.hull(), 4.0 * self.room.give());
    }

    #[inline]
    fn forget_wall(&mut self) {
        /// The cosine of the most that a wall bends from one tick to the next and is the same wall.
        const SAME_WALL: f32 = 0.8;
        let Some(wall) = self.walker.wall else { return };
        let mut normals = self.room.contacts().iter().map(|contact| contact.normal);
        self.walker.wall = normals.find(|normal| normal.dot(wall) > SAME_WALL);
    }

    /// A short push that clears every contact. Where there is none, the ground has the last word.
    fn way_out(&self) -> Vec3 {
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

    /// Takes its place at the start: out of anything that it is in, upright, and on the ground if
    /// that is at its feet.
    pub(super) fn arrive(&mut self) {
        self.feel_gravity();
        self.step_out_of_wall();
        self.touch();
        let is_pierced = self.room.overlap() >= self.walker.radius;
        if is_pierced && !self.fits_crouched() || self.is_in_solid(self.walker.center) {
            self.climb_out();
        } else if self.find_ground().is_none() {
            self.surface_if_buried();
        }
        self.free();
        if self.room.overlap() > CRUSHED * self.walker.radius && !self.fits_crouched() {
            self.climb_out();
        }
        if let Some(up) = self.feel_gravity() {
            self.stand(up, Change::Smooth);
        }
        self.drop_by(self.room.slack(0.0));
        self.free();
        if let Some(ground) = self.find_ground() {
            self.stand_on(ground, 0.0);
            self.walker.roll = Vec3::ZERO;
        }
    }

    /// If it is partly through the wall of a closed mesh, and there is ground outside, goes there.
    fn step_out_of_wall(&mut self) {
        /// A face that is more level than this cosine is no wall.
        const WALL: f32 = 0.7;
        let (up, center, radius) = (self.up(), self.walker.center, self.walker.radius);
        let (surface, layers) = (self.context.surface, self.config.layers);
        let Some(wall) = surface.nearest(center, 0.99 * radius, layers) else { return };
        let outside = wall.point - self.room.in_ring(wall.normal) * radius;
        if wall.from_behind
            && wall.normal.dot(up).abs() < WALL
            && is_closed_behind(wall, center, self.context, layers)
            && self.room.cast(Ray::new(outside, -up, self.config.height + radius)).is_some()
            && self.fits_at(outside)
        {
            self.walker.center = outside;
        }
    }

    /// A mesh is a skin, and may be a hollow world. But one that is overhead, faces up, and has no
    /// floor under it for gravity to hold a walker on, is ground that it has started beneath.
    fn surface_if_buried(&mut self) {
        /// How far it looks each way, in radii.
        const SIGHT: f32 = 250.0;
        let (up, center, radius) = (self.up(), self.walker.center, self.walker.radius);
        let look = |way: Vec3| self.room.cast(Ray::new(center, way, SIGHT * radius));
        let holds = |hit: &Hit| self.context.gravity.at(hit.point + up * radius).dot(up) < 0.0;
        if let Some(ground) = look(up).filter(|hit| hit.from_behind && holds(hit))
            && look(-up).filter(holds).is_none()
            && self.context.gravity.at(ground.point - up * radius).dot(up) < 0.0
        {
            self.walker.center = ground.point + up * radius;
        }
    }

    /// Crouches, if it stands under a roof that is low enough to need that and high enough for it.
    fn fits_crouched(&mut self) -> bool {
        self.walker.moves.crouching = true;
        let fits = self.fits_at(self.walker.center) && self.find_ground().is_some();
        self.walker.moves.crouching = fits;
        fits
    }

    /// Gets out of a box or a sphere that has appeared round it.
    #[inline]
    pub(super) fn climb_out_of_solids(&mut self) {
        if self.is_in_solid(self.walker.center) {
            self.events.crushed = true;
            self.climb_out();
        }
    }

    #[inline]
    fn is_in_solid(&self, point: Vec3) -> bool {
        self.context.surface.contains(point, self.config.layers)
    }

    fn fits_at(&mut self, center: Vec3) -> bool {
        let hull = self.hull().moved(center - self.walker.center);
        self.room.touch(hull, 4.0 * self.room.give());
        self.room.overlap() <= CRUSHED * self.walker.radius && !self.is_in_solid(center)
    }

    /// Moves to the nearest free place above or beside it, or to one below that is far nearer.
    fn climb_out(&mut self) {
        /// Each try is this much further away than the last, up to some 50,000 radii.
        const GROWTH: f32 = 1.2;
        const TRIES: usize = 64;
        let (up, course, start) = (self.up(), self.walker.course, self.walker.center);
        let forward = if self.ring.is_some() { Vec3::ZERO } else { course.forward() };
        let ways = [up, course.right(), -course.right(), forward, -forward, -0.25 * up];
        let distances =
            std::iter::successors(Some(0.5 * self.walker.radius), |last| Some(last * GROWTH));
        let mut tries = distances.take(TRIES).flat_map(|distance| ways.map(|way| way * distance));
        if let Some(way) = tries.find(|&way| self.fits_at(start + way)) {
            self.walker.center = start + way;
            let back = self.room.sweep(self.hull(), -way).map_or(0.0, |block| block.share);
            self.walker.center -= way * back;
        }
    }
}
