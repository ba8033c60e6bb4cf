//! A surface with one thing left out.

use glam::Vec3;

use super::{BodyId, Hit, Layers, Part, Piece, Surface, Terrain, Water};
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
        // Pieces come body by body, so the last answer nearly always serves.
        let mut last = None;
        move |piece: Piece| {
            let body = piece.id.body;
            let (_, keeps) = *last.insert(match last {
                Some((known, keeps)) if known == body => (body, keeps),
                _ => (body, self.keeps(body)),
            });
            if keeps {
                visit(piece);
            }
        }
    }

    /// The whole surface's answer, which is quicker to find, unless that is of what is left out.
    fn or_search(
        &self,
        hit: Option<Hit>,
        search: impl FnOnce(Searched) -> Option<Hit>,
    ) -> Option<Hit> {
        if self.keeps(hit?.piece.body) { hit } else { search(Searched(self)) }
    }
}

impl Surface for Except<'_> {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.surface.pieces(bounds, layers, &mut self.kept(visit));
    }

    fn pieces_near(&self, capsule: Capsule, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.surface.pieces_near(capsule, layers, &mut self.kept(visit));
    }

    fn parts_near<'a>(
        &'a self,
        capsule: Capsule,
        layers: Layers,
        visit: &mut dyn FnMut(Part<'a, '_>),
    ) {
        self.surface.parts_near(capsule, layers, &mut |part| {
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

    fn cast_ray(&self, ray: Ray, layers: Layers) -> Option<Hit> {
        self.or_search(self.surface.cast_ray(ray, layers), |kept| kept.cast_ray(ray, layers))
    }

    fn nearest(&self, point: Vec3, reach: f32, layers: Layers) -> Option<Hit> {
        let whole = self.surface.nearest(point, reach, layers);
        self.or_search(whole, |kept| kept.nearest(point, reach, layers))
    }
}

/// Answers each query by going through the pieces.
struct Searched<'a>(&'a Except<'a>);

impl Surface for Searched<'_> {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.0.pieces(bounds, layers, visit);
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        self.0.motion(body)
    }
}
