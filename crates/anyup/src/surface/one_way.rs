//! Ground that is passed from below and from the side, and stood on from above.

use glam::Vec3;

use super::{BodyId, Form, Layers, Piece, Surface};
use crate::frame::Motion;
use crate::geometry::{Aabb, Capsule, Ray};

/// How one capsule meets one-way ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OneWay {
    /// Against gravity, of any length.
    pub(crate) up: Vec3,
    /// The body that the capsule stands on.
    pub(crate) floor: Option<BodyId>,
    /// How far a graze may sink in, in metres.
    pub(crate) tolerance: f32,
}

impl OneWay {
    /// Whether `piece` is a top that lies under the lower end, `feet`, of a capsule. `any_near`
    /// says whether a test holds for any one-way piece within reach.
    pub(super) fn bears(
        self,
        piece: &Piece,
        feet: Capsule,
        any_near: impl FnOnce(&dyn Fn(&Piece) -> bool) -> bool,
        surface: &dyn Surface,
        layers: Layers,
    ) -> bool {
        /// What faces up by less than this cosine is a side.
        const TOP: f32 = 0.05;
        /// The floor still bears feet that a squeeze has sunk into it by this share of the radius.
        const PRESSED_IN: f32 = 0.3;
        let (up, body) = (self.up.normalize_or_zero(), piece.id.body);
        let sunk =
            if self.floor == Some(body) { PRESSED_IN * feet.radius } else { 2.0 * self.tolerance };
        let nearest = piece.approach(feet);
        let face = piece.face_normal(nearest);
        if nearest.gap < -sunk || nearest.normal.dot(up) < TOP || face.dot(up) < TOP {
            return false;
        }
        let Form::Facet(facet) = &piece.form else { return true };
        // Halfway through a floor, the edges of the triangles all round lie under the centre too.
        let is_over_plane = facet.triangle.height(feet.start).abs() >= feet.radius - sunk;
        if !is_over_plane && any_near(&|it| it.id.body == body && it.approach(feet).gap < -sunk) {
            return false;
        }
        // The back of a face is the bottom of a solid, if the same body closes over it.
        let middle = facet.triangle.corners.into_iter().sum::<Vec3>() / 3.0 + up * self.tolerance;
        let lid = || surface.cast_ray(Ray::new(middle, up, f32::MAX), layers);
        face.dot(facet.triangle.normal) > 0.0
            || !lid().is_some_and(|lid| lid.from_behind && lid.piece.body == body)
    }
}

/// A surface without the one-way pieces that `ball` would pass through.
pub(crate) struct SolidTo<'a> {
    pub(crate) surface: &'a dyn Surface,
    pub(crate) ball: Capsule,
    pub(crate) rule: OneWay,
}

impl Surface for SolidTo<'_> {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        let Self { surface, ball, rule } = *self;
        let any_near = |test: &dyn Fn(&Piece) -> bool| {
            let mut any = false;
            surface.pieces(ball.bounds(), layers, &mut |piece| any |= test(&piece));
            any
        };
        surface.pieces(bounds, layers, &mut |piece| {
            let is_one_way = surface.terrain(piece.id.body).one_way;
            if !is_one_way || rule.bears(&piece, ball, any_near, surface, layers) {
                visit(piece);
            }
        });
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        self.surface.motion(body)
    }
}
