//! The built-in surface: a set of rigid bodies.

use std::sync::OnceLock;

use glam::Vec3;

use super::piece::Best;
use super::shape::Placed;
use super::{BodyId, Hit, Layers, Piece, Shape, Surface, Terrain, Water};
use crate::frame::{Motion, Pose};
use crate::geometry::{Aabb, Bvh, Capsule, Ray};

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
}

impl Body {
    /// `shape` at rest at `pose`, on the first layer.
    pub fn new(shape: Shape, pose: Pose) -> Self {
        Self {
            shape,
            motion: Motion::still(pose),
            layers: Layers::FIRST,
            terrain: Terrain::default(),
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

    /// A world box that holds it at both ends of the tick.
    fn swept_bounds(&self) -> Aabb {
        self.bounds().union(self.shape.bounds().placed(self.motion.before))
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
    /// Sorted, and in step with `bodies`.
    ids: Vec<BodyId>,
    bodies: Vec<Body>,
    /// Built by the first query after a body is added or removed.
    tree: OnceLock<Bvh>,
}

impl Bodies {
    /// Adds `body` under the id after the highest in use.
    pub fn add(&mut self, body: Body) -> BodyId {
        let id = BodyId(self.ids.last().map_or(0, |last| last.0.wrapping_add(1)));
        self.insert(id, body);
        id
    }

    /// Adds `body` under an id of your choice, or replaces the body that has it.
    pub fn insert(&mut self, id: BodyId, body: Body) {
        match self.ids.binary_search(&id) {
            Ok(index) => {
                self.bodies[index] = body;
                self.refit(index);
            }
            Err(index) => {
                self.ids.insert(index, id);
                self.bodies.insert(index, body);
                self.tree.take();
            }
        }
    }

    /// Takes a body out.
    pub fn remove(&mut self, id: BodyId) -> Option<Body> {
        let index = self.ids.binary_search(&id).ok()?;
        self.ids.remove(index);
        self.tree.take();
        Some(self.bodies.remove(index))
    }

    /// Says how a body moves in this tick. Call it before the movers step, and once more with
    /// [`Motion::still`] when the body stops. An unknown id is ignored.
    pub fn set_motion(&mut self, id: BodyId, motion: Motion) {
        if let Ok(index) = self.ids.binary_search(&id) {
            self.bodies[index].motion = motion;
            self.refit(index);
        }
    }

    /// The body with this id.
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.ids.binary_search(&id).ok().map(|index| &self.bodies[index])
    }

    /// Every body, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (BodyId, &Body)> {
        self.ids.iter().copied().zip(&self.bodies)
    }

    /// A box that holds every body, before and after its last move.
    pub fn bounds(&self) -> Aabb {
        self.tree().bounds()
    }

    fn refit(&mut self, index: usize) {
        if let Some(tree) = self.tree.get_mut() {
            tree.refit(index, self.bodies[index].swept_bounds());
        }
    }

    fn tree(&self) -> &Bvh {
        self.tree.get_or_init(|| Bvh::new(self.bodies.iter().map(Body::swept_bounds)))
    }

    #[inline]
    fn placed(&self, index: usize, layers: Layers) -> Option<Placed<'_>> {
        let body = &self.bodies[index];
        body.blocks(layers).then(|| Placed {
            shape: &body.shape,
            body: self.ids[index],
            pose: body.motion.now,
        })
    }
}

impl Surface for Bodies {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.tree().overlapping(bounds, |index| {
            if let Some(Placed { shape, body, pose }) = self.placed(index, layers) {
                shape.pieces(body, pose, bounds, visit);
            }
        });
    }

    fn pieces_near(&self, capsule: Capsule, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.tree().overlapping(capsule.bounds(), |index| {
            if let Some(Placed { shape, body, pose }) = self.placed(index, layers) {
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
            self.tree().along(ray, |index| {
                visit(self.ids[index], &self.bodies[index]);
                ray.length
            });
        })
    }

    fn contains(&self, point: Vec3, layers: Layers) -> bool {
        let mut inside = false;
        self.tree().overlapping(Aabb::around(point, 0.0), |index| {
            let body = &self.bodies[index];
            inside |=
                body.blocks(layers) && body.shape.contains(body.motion.now.local_point(point));
        });
        inside
    }

    fn moving(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(BodyId)) {
        self.tree().overlapping(bounds, |index| {
            let body = &self.bodies[index];
            if body.blocks(layers) && !body.motion.is_still() {
                visit(self.ids[index]);
            }
        });
    }

    fn cast_ray(&self, ray: Ray, layers: Layers) -> Option<Hit> {
        let mut best = Best::within(ray.length);
        self.tree().along(ray, |index| {
            if let Some(placed) = self.placed(index, layers) {
                placed.cast(ray, &mut best);
            }
            best.reach()
        });
        best.hit()
    }

    fn nearest(&self, point: Vec3, reach: f32, layers: Layers) -> Option<Hit> {
        let mut best = Best::within(reach);
        self.tree().nearest(point, reach, |index| {
            if let Some(placed) = self.placed(index, layers) {
                placed.approach(point, &mut best);
            }
            best.reach()
        });
        best.hit()
    }
}
