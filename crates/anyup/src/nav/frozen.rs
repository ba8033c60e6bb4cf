//! The world as a trial sees it.

use glam::Vec3;

use crate::frame::Motion;
use crate::geometry::{Aabb, Capsule, Ray};
use crate::surface::{BodyId, Hit, Layers, Piece, PieceOrShape, Surface, Terrain, Water};

/// A surface whose bodies stay where they are now.
///
/// It leaves out `moving`, since nothing does, and `stamp`, so that no trial's tick is skipped. It
/// also leaves out `contains`: a trial's walker is pushed out of the faces that it overlaps, but
/// does not climb out of a solid that holds all of it.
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

    fn pieces_or_shapes_near<'a>(
        &'a self,
        capsule: Capsule,
        layers: Layers,
        visit: &mut dyn FnMut(PieceOrShape<'a, '_>),
    ) {
        self.0.pieces_or_shapes_near(capsule, layers, visit);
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

    fn nearest(&self, point: Vec3, reach: f32, layers: Layers) -> Option<Hit> {
        self.0.nearest(point, reach, layers)
    }
}
