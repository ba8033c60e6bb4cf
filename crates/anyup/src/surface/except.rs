//! A surface with one thing left out.

use glam::Vec3;

use super::last_body::LastBody;
use super::{BodyFilter, BodyId, Hit, Layers, Piece, PieceOrShape, Stamp, Surface, Terrain, Water};
use crate::frame::Motion;
use crate::geometry::{Aabb, Capsule, Ray};

/// All of a surface but one body or mover, and the bodies that it [owns](super::Body::owner).
#[derive(Clone, Copy)]
pub struct Except<'a> {
    surface: &'a dyn Surface,
    left_out: BodyId,
}

impl<'a> Except<'a> {
    /// `surface` without `left_out`.
    pub fn new(surface: &'a dyn Surface, left_out: BodyId) -> Self {
        Self { surface, left_out }
    }

    fn keeps(&self, body: BodyId) -> bool {
        body != self.left_out && self.surface.owner(body) != Some(self.left_out)
    }

    fn kept<'v>(&'v self, visit: &'v mut dyn FnMut(Piece)) -> impl FnMut(Piece) {
        let last = LastBody::default();
        move |piece: Piece| {
            if last.get_or(piece.id.body, || self.keeps(piece.id.body)) {
                visit(piece);
            }
        }
    }
}

impl Surface for Except<'_> {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.surface.pieces(bounds, layers, &mut self.kept(visit));
    }

    fn pieces_near(&self, capsule: Capsule, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.surface.pieces_near(capsule, layers, &mut self.kept(visit));
    }

    fn pieces_or_shapes_near<'a>(
        &'a self,
        capsule: Capsule,
        layers: Layers,
        visit: &mut dyn FnMut(PieceOrShape<'a, '_>),
    ) {
        self.surface.pieces_or_shapes_near(capsule, layers, &mut |part| {
            if self.keeps(part.body()) {
                visit(part);
            }
        });
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        self.surface.motion(body).filter(|_| self.keeps(body))
    }

    fn terrain(&self, body: BodyId) -> Terrain {
        self.surface.terrain(body)
    }

    fn water(&self, point: Vec3, up: Vec3, layers: Layers) -> Option<Water> {
        self.surface.water(point, up, layers).filter(|water| self.keeps(water.body))
    }

    fn owner(&self, body: BodyId) -> Option<BodyId> {
        self.surface.owner(body)
    }

    fn contains(&self, point: Vec3, layers: Layers) -> bool {
        // The solid that a point is in nearly always has the nearest skin.
        let nearest = || self.surface.nearest(point, f32::INFINITY, layers);
        self.surface.contains(point, layers)
            && nearest().is_some_and(|it| self.keeps(it.piece.body))
    }

    fn moving(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(BodyId)) {
        self.surface.moving(bounds, layers, &mut |body| _ = self.keeps(body).then(|| visit(body)));
    }

    fn stamp(&self, bounds: Aabb, layers: Layers) -> Option<Stamp> {
        self.surface.stamp(bounds, layers).map(|all| all.with(self.left_out.0))
    }

    fn cast_ray(&self, ray: Ray, layers: Layers) -> Option<Hit> {
        self.cast_ray_where(ray, layers, &|_| true)
    }

    fn cast_ray_where(&self, ray: Ray, layers: Layers, counts: BodyFilter) -> Option<Hit> {
        let counts = |body| self.keeps(body) && counts(body);
        // The whole surface's answer nearly always serves, and any backend finds that quickly.
        let first = self.surface.cast_ray(ray, layers)?;
        match counts(first.piece.body) {
            true => Some(first),
            false => self.surface.cast_ray_where(ray, layers, &counts),
        }
    }

    fn nearest(&self, point: Vec3, reach: f32, layers: Layers) -> Option<Hit> {
        self.nearest_where(point, reach, layers, &|_| true)
    }

    fn nearest_where(
        &self,
        point: Vec3,
        reach: f32,
        layers: Layers,
        counts: BodyFilter,
    ) -> Option<Hit> {
        let counts = |body| self.keeps(body) && counts(body);
        let first = self.surface.nearest(point, reach, layers)?;
        match counts(first.piece.body) {
            true => Some(first),
            false => self.surface.nearest_where(point, reach, layers, &counts),
        }
    }
}
