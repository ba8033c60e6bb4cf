//! The built-in surface: a set of rigid bodies.

use glam::Vec3;

use super::piece::Best;
use super::shape::Placed;
use super::{BodyId, Hit, Layers, Piece, Shape, Stamp, Surface, Terrain, Water};
use crate::frame::{Motion, Pose};
use crate::geometry::{Aabb, Bounded, Capsule, Catalog, Ray};

/// A shape somewhere in the world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body {
    /// Its geometry, in its own frame.
    pub shape: Shape,
    /// Where it was and where it is.
    pub motion: Motion,
    /// The layers that it is on.
    pub layers: Layers,
    /// What it does to movers.
    pub terrain: Terrain,
    /// The mover that it hangs from, such as the ship whose deck it is. It never pushes that one.
    pub owner: Option<BodyId>,
}

impl Body {
    /// `shape` at rest at `pose`, on the first layer.
    pub fn new(shape: Shape, pose: Pose) -> Self {
        Self {
            shape,
            motion: Motion::still(pose),
            layers: Layers::FIRST,
            terrain: Terrain::default(),
            owner: None,
        }
    }

    /// Sets the layers that it is on.
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Sets what it does to movers.
    #[must_use]
    pub fn with_terrain(self, terrain: Terrain) -> Self {
        Self { terrain, ..self }
    }

    /// A world box that holds it now.
    pub fn bounds(&self) -> Aabb {
        self.shape.bounds().placed(self.motion.now)
    }

    /// Whether it stops what collides with `layers`.
    #[inline]
    fn blocks(&self, layers: Layers) -> bool {
        self.layers.meets(layers) && !self.terrain.water
    }

    #[inline]
    fn placed(&self, body: BodyId, layers: Layers) -> Option<Placed<'_>> {
        self.blocks(layers).then_some(Placed { shape: &self.shape, body, pose: self.motion.now })
    }
}

impl Bounded for Body {
    /// A world box that holds it all through the tick.
    fn extent(&self) -> Aabb {
        let local = self.shape.bounds();
        let ends = self.bounds().union(local.placed(self.motion.before));
        if self.motion.before.rotation == self.motion.now.rotation || local.is_empty() {
            return ends;
        }
        // The farthest corner goes round an arc, which bulges out of its chord.
        let arm = local.min.abs().max(local.max.abs()).length();
        ends.grown(arm * (1.0 - self.motion.turn().w.abs()))
    }
}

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
    bodies: Catalog<BodyId, Body>,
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
        self.bodies.insert(id, body);
    }

    /// Takes a body out.
    pub fn remove(&mut self, id: BodyId) -> Option<Body> {
        self.bodies.remove(id)
    }

    /// Says how a body moves in this tick. Call it before the movers step, and once more with
    /// [`Motion::still`] when the body stops. An unknown id is ignored.
    pub fn set_motion(&mut self, id: BodyId, motion: Motion) {
        self.bodies.change(id, |body| body.motion = motion);
    }

    /// The body with this id.
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.bodies.get(id)
    }

    /// Every body, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (BodyId, &Body)> {
        self.bodies.iter()
    }

    /// Visits, in any order, each body that may overlap `bounds` before or after its last move.
    #[inline]
    pub fn overlapping<'a>(&'a self, bounds: Aabb, visit: impl FnMut(BodyId, &'a Body)) {
        self.bodies.overlapping(bounds, visit);
    }

    /// A box that holds every body, before and after its last move.
    pub fn bounds(&self) -> Aabb {
        self.bodies.bounds()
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

    fn motion(&self, body: BodyId) -> Option<Motion> {
        self.get(body).map(|body| body.motion)
    }

    fn terrain(&self, body: BodyId) -> Terrain {
        self.get(body).map(|body| body.terrain).unwrap_or_default()
    }

    fn water(&self, point: Vec3, up: Vec3, layers: Layers) -> Option<Water> {
        Water::over(self, Ray::new(point, up, f32::MAX), layers, |ray, visit| {
            self.bodies.along(ray, |id, body| {
                visit(id, body);
                ray.length
            });
        })
    }

    fn stamp(&self, bounds: Aabb, layers: Layers) -> Option<Stamp> {
        let mut stamp = Some(Stamp::default().with(layers.0.into()));
        self.overlapping(bounds, |id, body| {
            if body.layers.meets(layers) {
                stamp = stamp.and_then(|stamp| stamp.with_body(id, body));
            }
        });
        stamp
    }

    fn owner(&self, body: BodyId) -> Option<BodyId> {
        self.get(body)?.owner
    }

    fn contains(&self, point: Vec3, layers: Layers) -> bool {
        let mut inside = false;
        self.overlapping(Aabb::around(point, 0.0), |_, body| {
            inside |= body.blocks(layers)
                && !body.terrain.one_way
                && body.shape.contains(body.motion.now.local_point(point));
        });
        inside
    }

    fn moving(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(BodyId)) {
        self.overlapping(bounds, |id, body| {
            if body.blocks(layers) && !body.motion.is_still() {
                visit(id);
            }
        });
    }

    fn cast_ray(&self, ray: Ray, layers: Layers) -> Option<Hit> {
        let mut best = Best::within(ray.length);
        self.bodies.along(ray, |id, body| {
            if let Some(placed) = body.placed(id, layers) {
                placed.cast(ray, &mut best);
            }
            best.reach()
        });
        best.hit()
    }

    fn nearest(&self, point: Vec3, reach: f32, layers: Layers) -> Option<Hit> {
        let mut best = Best::within(reach);
        self.bodies.nearest(point, reach, |id, body| {
            if let Some(placed) = body.placed(id, layers) {
                placed.approach(point, &mut best);
            }
            best.reach()
        });
        best.hit()
    }
}
