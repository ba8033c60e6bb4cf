//! The built-in surface: a set of rigid bodies.

use glam::Vec3;

use super::best::Best;
use super::journal::{Bookmark, Journal};
use super::shape::Placed;
use super::{
    Body, BodyFilter, BodyId, Hit, Layers, Piece, PieceOrShape, Stamp, Surface, Terrain, Water,
};
use crate::frame::Motion;
use crate::geometry::{Aabb, Bounded, Capsule, Catalog, Ray};

/// Rigid bodies that can be added, moved and removed at any time.
///
/// ```
/// use anyup::{frame::Pose, geometry::Ray, glam::Vec3};
/// use anyup::surface::{Bodies, Body, Layers, Shape, Surface};
///
/// let mut bodies = Bodies::default();
/// bodies.add(Body::new(Shape::sphere(10.0), Pose::IDENTITY));
/// let hit = bodies.cast_ray(Ray::new(Vec3::X * 15.0, Vec3::NEG_X, 100.0), Layers::ALL);
/// assert_eq!(hit.map(|hit| hit.distance), Some(5.0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Bodies {
    bodies: Catalog<BodyId, Entry>,
    census: Census,
    journal: Journal,
}

#[derive(Clone, Debug)]
struct Entry {
    body: Body,
    /// A body that moves has none.
    stamp: Option<Stamp>,
}

impl Bounded for Entry {
    fn extent(&self) -> Aabb {
        self.body.extent()
    }
}

/// How many bodies there are of the kinds that each step looks for, and that many levels lack.
#[derive(Clone, Copy, Debug, Default)]
struct Census {
    moving: isize,
    /// Those that have an inside.
    filled: isize,
}

impl Census {
    fn count(&mut self, body: &Body, change: isize) {
        self.moving += change * isize::from(!body.motion.is_still());
        self.filled += change * isize::from(body.shape.is_filled());
    }
}

impl Bodies {
    /// Adds `body` under the id after the highest in use.
    pub fn add(&mut self, body: Body) -> BodyId {
        let id = BodyId(self.bodies.last_key().map_or(0, |last| last.0.wrapping_add(1)));
        self.insert(id, body);
        id
    }

    /// Adds `body` under an id of your choice, or replaces the body that has it.
    pub fn insert(&mut self, id: BodyId, body: Body) {
        if let Some(replaced) = self.bodies.get(id) {
            self.census.count(&replaced.body, -1);
        }
        self.census.count(&body, 1);
        self.bodies.insert(id, Entry { stamp: Stamp::of_body(id, &body), body });
        self.journal.record(id, self.bodies.len());
    }

    /// Takes a body out.
    pub fn remove(&mut self, id: BodyId) -> Option<Body> {
        let Entry { body, .. } = self.bodies.remove(id)?;
        self.census.count(&body, -1);
        self.journal.record(id, self.bodies.len());
        Some(body)
    }

    /// Says how a body moves in this tick. Call it before the movers step, and once more with
    /// [`Motion::still`] when the body stops. An unknown id is ignored.
    pub fn set_motion(&mut self, id: BodyId, motion: Motion) {
        self.bodies.change(id, |Entry { body, stamp }| {
            self.census.count(body, -1);
            body.motion = motion;
            self.census.count(body, 1);
            *stamp = Stamp::of_body(id, body);
        });
        self.journal.record(id, self.bodies.len());
    }

    /// This moment, to ask later what has [changed](Self::changed_since).
    pub(crate) fn bookmark(&self) -> Bookmark {
        self.journal.bookmark()
    }

    /// The id of each body that has been added, removed or moved since `bookmark`, with repeats. It
    /// is `None` if that was long ago, or is of other bodies, such as those that these were cloned from.
    pub(crate) fn changed_since(
        &self,
        bookmark: &Bookmark,
    ) -> Option<impl Iterator<Item = BodyId>> {
        self.journal.since(bookmark)
    }

    /// The body with this id.
    #[inline]
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.bodies.get(id).map(|entry| &entry.body)
    }

    /// Every body, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (BodyId, &Body)> {
        self.bodies.iter().map(|(id, entry)| (id, &entry.body))
    }

    /// Visits, in any order, each body that may overlap `bounds` before or after its last move.
    #[inline]
    pub fn overlapping<'a>(&'a self, bounds: Aabb, mut visit: impl FnMut(BodyId, &'a Body)) {
        self.bodies.overlapping(bounds, |id, entry| visit(id, &entry.body));
    }

    /// A box that holds every body, before and after its last move.
    pub fn bounds(&self) -> Aabb {
        self.bodies.bounds()
    }

    /// Visits at least the entries that overlap `bounds`. A level of one body takes no search.
    #[inline]
    fn around<'a>(&'a self, bounds: Aabb, mut visit: impl FnMut(BodyId, &'a Entry)) {
        match self.bodies.only() {
            Some((id, entry)) => visit(id, entry),
            None => self.bodies.overlapping(bounds, visit),
        }
    }
}

impl Surface for Bodies {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.overlapping(bounds, |id, body| {
            if let Some(Placed { shape, body, pose }) = body.placed(id, layers) {
                shape.pieces(body, pose, bounds, visit);
            }
        });
    }

    fn pieces_near(&self, capsule: Capsule, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.overlapping(capsule.bounds(), |id, body| {
            if let Some(Placed { shape, body, pose }) = body.placed(id, layers) {
                shape.pieces_near(body, pose, capsule, visit);
            }
        });
    }

    fn pieces_or_shapes_near<'a>(
        &'a self,
        capsule: Capsule,
        layers: Layers,
        visit: &mut dyn FnMut(PieceOrShape<'a, '_>),
    ) {
        self.around(capsule.bounds(), |id, Entry { body, .. }| {
            if let Some(Placed { shape, body, pose }) = body.placed(id, layers) {
                visit(PieceOrShape::Shape { shape, body, pose });
            }
        });
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        self.get(body).map(|body| body.motion)
    }

    fn terrain(&self, body: BodyId) -> Terrain {
        self.get(body).map(|body| body.terrain).unwrap_or_default()
    }

    fn water(&self, point: Vec3, up: Vec3, layers: Layers) -> Option<Water> {
        Water::over(self, Ray::new(point, up, f32::MAX), layers, |ray, visit| {
            self.bodies.along(ray, |id, Entry { body, .. }| {
                visit(id, body);
                ray.length
            });
        })
    }

    fn stamp(&self, bounds: Aabb, layers: Layers) -> Option<Stamp> {
        let mut stamp = Some(Stamp::default().with(layers.0.into()));
        self.around(bounds, |_, entry| {
            if entry.body.layers.meets(layers) {
                stamp = stamp.zip(entry.stamp).map(|(all, own)| all.and(own));
            }
        });
        stamp
    }

    fn owner(&self, body: BodyId) -> Option<BodyId> {
        self.get(body)?.owner
    }

    fn contains(&self, point: Vec3, layers: Layers) -> bool {
        if self.census.filled == 0 {
            return false;
        }
        let mut inside = false;
        self.overlapping(Aabb::around(point, 0.0), |_, body| {
            inside |= body.shape.is_filled()
                && body.blocks(layers)
                && !body.terrain.one_way
                && body.shape.contains(body.motion.now.local_point(point));
        });
        inside
    }

    fn moving(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(BodyId)) {
        if self.census.moving == 0 {
            return;
        }
        self.overlapping(bounds, |id, body| {
            if body.blocks(layers) && !body.motion.is_still() {
                visit(id);
            }
        });
    }

    fn cast_ray_where(&self, ray: Ray, layers: Layers, counts: BodyFilter) -> Option<Hit> {
        let mut best = Best::within(ray.length);
        self.bodies.along(ray, |id, Entry { body, .. }| {
            if let Some(placed) = body.placed(id, layers).filter(|_| counts(id)) {
                placed.cast(ray, &mut best);
            }
            best.reach()
        });
        best.hit()
    }

    fn nearest_where(
        &self,
        point: Vec3,
        reach: f32,
        layers: Layers,
        counts: BodyFilter,
    ) -> Option<Hit> {
        let mut best = Best::within(reach);
        self.bodies.nearest(point, reach, |id, Entry { body, .. }| {
            if let Some(placed) = body.placed(id, layers).filter(|_| counts(id)) {
                placed.approach(point, &mut best);
            }
            best.reach()
        });
        best.hit()
    }
}
