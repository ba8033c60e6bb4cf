//! What moving bodies do to a prop before it makes its own move.

use glam::Vec3;

use super::Tick;
use crate::frame::rotation::{compose, normalize, rotate};
use crate::geometry::{Aabb, Ray};
use crate::surface::{BodyId, Except, Hit, Layers, Piece, Surface, Terrain};

impl Tick<'_> {
    /// Carries it with the body that it lies on.
    pub(super) fn ride_support(&mut self) {
        let Some(mut support) = self.prop.support else { return };
        let Some(motion) = self.context.surface.motion(support.body) else {
            return self.take_off();
        };
        if !motion.is_still() {
            let position = self.prop.position();
            self.push(motion.carry(position) - position, support.body);
            let turn = motion.turn();
            support.normal = rotate(turn, support.normal);
            self.prop.velocity = rotate(turn, self.prop.velocity);
            self.prop.pose.rotation = normalize(compose(turn, self.prop.pose.rotation));
        }
        support.velocity = self.velocity_of(support.body, self.prop.position(), support.normal);
        self.prop.support = Some(support);
    }

    /// The velocity of the conveyor that it lies on, or zero. Unlike a moving body, a conveyor can
    /// carry it into a wall of the same body, so this is part of its own move.
    pub(super) fn belt_velocity(&self) -> Vec3 {
        let (surface, Some(support)) = (self.context.surface, self.prop.support) else {
            return Vec3::ZERO;
        };
        surface.motion(support.body).map_or(Vec3::ZERO, |motion| {
            surface.terrain(support.body).belt_velocity(motion.now, support.normal)
        })
    }

    /// Lets the body that ran into it hardest push it along. In that body's own frame, the prop
    /// came from where the body would have carried it.
    pub(super) fn meet_moving_bodies(&mut self) {
        let (surface, ball, layers) = (self.context.surface, self.ball(), self.config.layers);
        let mut hardest: Option<(Vec3, Hit)> = None;
        surface.moving(ball.bounds(), layers, &mut |body| {
            let motion = surface.motion(body).filter(|_| self.prop.ground() != Some(body));
            let Some(lead) = motion.map(|it| it.carry(ball.start) - ball.start) else { return };
            let Some(hit) = self.sweep_on(&Only { surface, body }, ball.moved(lead), -lead) else {
                return;
            };
            let push = lead - lead.normalize_or_zero() * hit.distance;
            let rank = |push: Vec3, hit: Hit| (push.length_squared(), hit.piece);
            if hardest.is_none_or(|(other, its)| rank(push, hit) > rank(other, its)) {
                hardest = Some((push, hit));
            }
        });
        if let Some((push, hit)) = hardest {
            self.push(push + hit.normal * self.skin(), hit.piece.body);
            self.strike(hit, Vec3::ZERO);
        }
    }

    /// Moves it out of a surface that it was put into.
    pub(super) fn depenetrate(&mut self) {
        let (radius, skin) = (self.config.radius, self.skin());
        if let Some(hit) = self.nearest(radius - skin) {
            self.push(hit.normal * (radius + skin - hit.distance), hit.piece.body);
        }
    }

    /// Moves it by `travel`, as `body` pushes it, as far as all else allows.
    fn push(&mut self, travel: Vec3, body: BodyId) {
        let others = Except::new(self.context.surface, body);
        self.prop.pose.position += match self.sweep_on(&others, self.ball(), travel) {
            Some(hit) => travel.normalize_or_zero() * hit.distance + hit.normal * self.skin(),
            None => travel,
        };
    }
}

/// One body of a surface.
struct Only<'a> {
    surface: &'a dyn Surface,
    body: BodyId,
}

impl Surface for Only<'_> {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.surface.pieces(bounds, layers, &mut |piece| {
            if piece.id().body == self.body {
                visit(piece);
            }
        });
    }

    fn motion(&self, body: BodyId) -> Option<crate::frame::Motion> {
        self.surface.motion(body)
    }

    fn terrain(&self, body: BodyId) -> Terrain {
        self.surface.terrain(body)
    }

    fn cast_ray(&self, ray: Ray, layers: Layers) -> Option<Hit> {
        self.surface.cast_ray_where(ray, layers, &|body| body == self.body)
    }
}
