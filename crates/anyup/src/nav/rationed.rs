//! A limit on the work of putting a walker down for a trial.

use std::sync::atomic::{AtomicU32, Ordering};

use glam::Vec3;

use super::frozen::Frozen;
use crate::frame::Motion;
use crate::geometry::{Aabb, Capsule, Ray};
use crate::surface::{BodyId, Hit, Layers, Piece, PieceOrShape, Surface, Terrain, Water};

/// A surface that gives its pieces only so many times, and then seems empty.
pub(super) struct Rationed<'a> {
    surface: &'a Frozen<'a>,
    left: AtomicU32,
}

impl<'a> Rationed<'a> {
    pub(super) fn new(surface: &'a Frozen<'a>, queries: u32) -> Self {
        Self { surface, left: AtomicU32::new(queries + 1) }
    }

    /// Whether it has been asked too often, so that what was made of its answers is wrong.
    pub(super) fn has_run_out(&self) -> bool {
        self.left.load(Ordering::Relaxed) == 0
    }

    fn grants(&self) -> bool {
        self.left.store(self.left.load(Ordering::Relaxed).saturating_sub(1), Ordering::Relaxed);
        !self.has_run_out()
    }
}

impl Surface for Rationed<'_> {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        if self.grants() {
            self.surface.pieces(bounds, layers, visit);
        }
    }

    fn pieces_near(&self, capsule: Capsule, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        if self.grants() {
            self.surface.pieces_near(capsule, layers, visit);
        }
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        self.surface.motion(body)
    }

    fn pieces_or_shapes_near<'a>(
        &'a self,
        capsule: Capsule,
        layers: Layers,
        visit: &mut dyn FnMut(PieceOrShape<'a, '_>),
    ) {
        if self.grants() {
            self.surface.pieces_or_shapes_near(capsule, layers, visit);
        }
    }

    fn terrain(&self, body: BodyId) -> Terrain {
        self.surface.terrain(body)
    }

    fn water(&self, point: Vec3, up: Vec3, layers: Layers) -> Option<Water> {
        self.surface.water(point, up, layers)
    }

    fn cast_ray(&self, ray: Ray, layers: Layers) -> Option<Hit> {
        self.surface.cast_ray(ray, layers)
    }

    fn nearest(&self, point: Vec3, reach: f32, layers: Layers) -> Option<Hit> {
        self.surface.nearest(point, reach, layers)
    }
}
