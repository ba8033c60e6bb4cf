//! What can be stood on: slopes, the edges of stairs, and grooves.

use glam::Vec3;

use super::posture::UpChange;
use super::{Ground, Hold, Motor};
use crate::frame::direction::flatten;
use crate::geometry::{Ray, slide_along};
use crate::surface::{Contact, Hit, Terrain};

/// The cosine of 35°. To a walker that clings, ground that bends by less is all one surface.
const FACING_ALIKE: f32 = 0.82;

impl Motor<'_> {
    /// Whether it clings, and its feet can reach `contact` to do so.
    pub(super) fn can_cling_to(&self, contact: &Contact) -> bool {
        self.clings()
            && self.feet_reach(contact)
            && (!self.scrambles() || self.is_floor_there(contact))
    }

    pub(super) fn feet_reach(&self, contact: &Contact) -> bool {
        /// The feet reach this far from the centre, in radii.
        const REACH: f32 = 1.5;
        let toward = Ray::new(self.state.center, -contact.normal, REACH * self.state.radius);
        contact.point.distance(toward.origin) <= toward.length || self.room.cast(toward).is_some()
    }

    #[inline]
    pub(super) fn most_level_contact(&self) -> Option<&Contact> {
        let up = self.up();
        self.room.contacts().iter().reduce(|best, next| {
            if next.normal.dot(up) > best.normal.dot(up) { next } else { best }
        })
    }

    /// Whether `contact` is more ground, which it can go on over as it is.
    #[inline(always)]
    pub(super) fn is_more_ground(&self, contact: &Contact, ground: Ground) -> bool {
        /// Even with no step height, an edge of this share of the radius is only roughness.
        const ROUGHNESS: f32 = 0.05;
        if self.clings() {
            return contact.normal.dot(self.up()) > FACING_ALIKE;
        }
        let highest = self.config.highest_step().max(ROUGHNESS * self.state.radius);
        self.is_walkable(contact.normal)
            && (!contact.is_on_edge() || self.is_within_height(highest, contact.point, ground))
    }

    /// Whether `point` is at most `height` above the plane of `ground`.
    #[inline]
    pub(super) fn is_within_height(&self, height: f32, point: Vec3, ground: Ground) -> bool {
        (point - ground.point).dot(ground.normal)
            <= (height + self.room.tolerance()) * ground.normal.dot(self.up())
    }

    /// Whether it can stand on `contact`, coming from the ground that it was on, or from the air.
    #[inline]
    pub(super) fn goes_on_from_ground(&self, contact: &Contact) -> bool {
        match self.state.ground {
            Some(ground) => self.is_more_ground(contact, ground),
            None => self.is_walkable(contact.normal),
        }
    }

    /// The contact that bears it, if one can alone.
    #[inline]
    fn bearing_contact(&self) -> Option<&Contact> {
        // The nearest is the one that it rests on; the others are only within the margin.
        let nearest = self.room.contacts().iter().find(|contact| self.goes_on_from_ground(contact));
        nearest.or_else(|| {
            let contact = self.most_level_contact()?;
            (self.is_walkable(contact.normal) || self.can_cling_to(contact)).then_some(contact)
        })
    }

    /// What the contacts of the moment give it to stand on.
    #[inline]
    pub(super) fn find_ground(&self) -> Option<Ground> {
        if let Some(contact) = self.bearing_contact() {
            return Some(self.ground_on(contact));
        }
        let contact = self.most_level_contact()?;
        self.stair_under(contact).or_else(|| self.groove_under(contact))
    }

    /// The ground at a `contact` that bears it alone.
    #[inline(always)]
    pub(super) fn ground_on(&self, contact: &Contact) -> Ground {
        let contact = self.patch_flush_with(contact).unwrap_or(contact);
        self.ground_at(contact, self.face_at(contact), contact.normal)
    }

    /// The contact with ice, a spring or other marked terrain that lies flush with plain ground.
    #[inline]
    fn patch_flush_with(&self, ground: &Contact) -> Option<&Contact> {
        let is_other = |it: &Contact| it.piece.id().body != ground.piece.id().body;
        if !self.room.contacts().iter().any(is_other) {
            return None;
        }
        let is_plain = |it: &Contact| self.terrain(it.piece.id().body) == Terrain::default();
        self.room.contacts().iter().find(|other| {
            is_other(other)
                && other.gap <= ground.gap + self.room.tolerance()
                && !other.is_on_edge()
                && self.goes_on_from_ground(other)
                && !is_plain(other)
                && is_plain(ground)
        })
    }

    /// An edge belongs to several faces. This is the normal of the most level, if that is walkable.
    #[inline]
    fn face_at(&self, contact: &Contact) -> Vec3 {
        if !contact.is_on_edge() {
            return contact.face;
        }
        let (up, near) = (self.up(), self.room.tolerance());
        let shares = |other: &&Contact| other.point.distance(contact.point) <= near;
        let faces = self.room.contacts().iter().filter(shares).map(|other| other.face);
        let face = faces.reduce(|best, next| if next.dot(up) > best.dot(up) { next } else { best });
        face.filter(|&face| self.is_walkable(face)).unwrap_or(contact.normal)
    }

    /// A stair's edge looks too steep to stand on. It is judged by its tread, so long as there is
    /// another under the feet; without that it is a ledge, to be slipped off.
    fn stair_under(&self, contact: &Contact) -> Option<Ground> {
        /// A contact that faces up by less than this cosine bears no weight.
        const BEARING: f32 = 0.02;
        if contact.normal.dot(self.up()) < BEARING {
            return None;
        }
        let tread = self.tread_behind(contact)?;
        self.ground_below(contact.point).filter(|below| self.is_walkable(below.face_normal))?;
        Some(Ground { point: tread.point, ..self.ground_at(contact, tread.face_normal, self.up()) })
    }

    /// Faces that are each too steep can still hold it between them.
    fn groove_under(&self, contact: &Contact) -> Option<Ground> {
        let normals = self.room.contacts().iter().map(|contact| contact.normal);
        let support = self.up() + slide_along(-self.up(), normals);
        let normal = support.normalize_or_zero();
        (support.length() >= self.min_ground_cosine)
            .then(|| self.ground_at(contact, normal, normal))
    }

    /// The walkable top of the step whose edge or riser is `contact`.
    pub(super) fn tread_behind(&self, contact: &Contact) -> Option<Hit> {
        let (up, tolerance) = (self.up(), self.room.tolerance());
        let inward = -flatten(contact.normal, up).try_normalize()?;
        let above = self.config.highest_step() + 4.0 * tolerance;
        // Just behind the edge, and then far enough behind for a bevel or a rock.
        [3.0 * tolerance, 0.5 * self.state.radius].into_iter().find_map(|behind| {
            let origin = contact.point + inward * behind + up * above;
            let tread = self.room.cast(Ray::new(origin, -up, above + 4.0 * tolerance))?;
            (tread.distance > 0.0 && self.is_walkable(tread.face_normal)).then_some(tread)
        })
    }

    /// What is within a step or so under its feet, or under the `edge` that it rests on.
    pub(super) fn ground_below(&self, edge: Vec3) -> Option<Hit> {
        /// On the steepest slope that counts, the ground is this many radii under the centre.
        const SLOPE_DEPTH: f32 = 2.0;
        let (up, center, radius) = (self.up(), self.state.center, self.state.radius);
        let step = self.config.highest_step().max(self.config.snap_distance);
        let before_edge = edge + flatten(center - edge, up).clamp_length_max(0.25 * radius);
        self.room
            .cast(Ray::new(center, -up, (radius + step).max(SLOPE_DEPTH * radius)))
            .or_else(|| self.room.cast(Ray::new(before_edge, -up, step)))
    }

    #[inline(always)]
    pub(super) fn ground_at(&self, contact: &Contact, normal: Vec3, plane: Vec3) -> Ground {
        let body = contact.piece.id().body;
        let velocity = self.surface_velocity(Hold::new(body, self.state.position(), normal));
        let tag = self.terrain(body).ground_tag;
        Ground { body, point: contact.point, normal, velocity, plane, tag }
    }

    /// Stands on `ground`, which the contacts of the moment gave.
    #[inline]
    pub(super) fn stand_on(&mut self, ground: Ground, dt: f32) {
        /// Round an edge, up turns by less than this in one stride, in radians.
        const ROUND_AN_EDGE: f32 = 0.8;
        let landing = self.state.ground.replace(ground).is_none();
        (self.state.platform_velocity, self.state.hold) = (ground.velocity + self.shove, None);
        self.update_one_way_filter();
        if !self.clings() {
            return;
        }
        if self.scrambles() {
            // In a crease, a smooth normal may belong to the other side.
            self.align_up(self.with_same_lean(self.room.in_ring(ground.plane)), UpChange::Sudden);
        } else {
            let up = self.bearing_contact().map_or(ground.plane, Contact::posture);
            let up = self.room.in_ring(up);
            let most = if landing { self.max_roll_in(dt) } else { ROUND_AN_EDGE };
            let sudden = up.distance(self.state.up()) > most;
            self.align_up(up, if sudden { UpChange::Sudden } else { UpChange::Smooth });
        }
        // Its head has swung with it.
        self.resolve_overlaps();
    }
}
