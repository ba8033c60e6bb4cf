//! The world as a trial sees it.

use glam::Vec3;

use crate::frame::Motion;
use crate::geometry::{Aabb, Capsule, Ray};
use crate::surface::{BodyId, Hit, Layers, Piece, Surface, Terrain, Water};

/// A surface whose bodies stay where they are now.
pub(super) struct Frozen<'a>(pub(super) &'a dyn Surface);

impl Surface for Frozen<'_> {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.0.pieces(bounds, layers, visit);
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        self.0.motion(body).map(|motion| Motion::still(motion.now))
    }

    fn pieces_near(&self, capsule: Capsule, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.0.pieces_near(capsule, layers, visit);
    }

    fn terrain(&self, body: BodyId) -> Terrain {
        self.0.terrain(body)
    }

    fn water(&self, point: Vec3, up: Vec3, layers: Layers) -> Option<Water> {
        self.0.water(point, up, layers)
    }

    fn cast_ray(&self, ray: Ray, layers: Layers) -> Option<Hit> {
        self.0.cast_ray(ray, layers)
    }
}
