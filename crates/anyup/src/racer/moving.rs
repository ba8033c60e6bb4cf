//! Being carried or struck by a body that moves.

use glam::Vec3;

use super::glance::Touch;
use super::land::LANDING;
use super::tick::Ignored;
use super::{Racer, Tick};
use crate::frame::direction::flatten;
use crate::frame::rotation::rotate;
use crate::geometry::{Aabb, Capsule};

/// Where a body's move first met a racer.
#[derive(Clone, Copy)]
struct Blow {
    touch: Touch,
    /// The share of the move that was over by then.
    share: f32,
    /// How much further the body went along the normal, in metres.
    depth: f32,
}

impl Racer {
    /// Goes where the body under it went in this tick, as far as the bodies that stood still allow.
    pub(super) fn move_with_deck(&mut self, tick: &mut Tick) {
        let Some(footing) = &mut self.footing else {
            return;
        };
        footing.carried = Vec3::ZERO;
        let motion = tick.context.surface.motion(footing.body);
        let Some(motion) = motion.filter(|motion| !motion.is_still()) else {
            return;
        };
        let (turn, end) = (motion.turn(), motion.carry(self.position));
        footing.face = rotate(turn, footing.face);
        footing.carried = motion.velocity_at(end, tick.context.dt);
        self.frame = self.frame.rotated(turn);
        self.velocity = rotate(turn, self.velocity);
        self.arch = self.arch.map(|arch| arch.carried(motion, turn));
        tick.ignoring(Ignored::Moving, |tick| {
            if self.nudge(end - self.position, tick).is_none() {
                self.position = end;
            }
        });
    }

    /// Gets out of the way of a body that moved into it or through it since it was at `start`.
    pub(super) fn give_way(&mut self, start: Vec3, tick: &mut Tick) {
        let Some(Blow { touch, depth, .. }) = self.first_blow(start, tick) else {
            return;
        };
        let (up, normal) = (self.frame.up(), touch.contact.normal);
        let is_wall = normal.dot(up).abs() < LANDING;
        let passing = Ignored::Body(touch.piece.id.body);
        match self.footing {
            Some(footing) if is_wall => {
                let push = flatten(normal, up).normalize();
                tick.ignoring(passing, |tick| self.shove(push * (depth / push.dot(normal)), tick));
                let carried = self.footing.map_or(Vec3::ZERO, |_| footing.carried);
                self.glance(&touch, push, carried, tick);
            }
            // What rises under it is the deck's business.
            Some(_) => {}
            None => {
                tick.ignoring(passing, |tick| _ = self.nudge(normal * depth, tick));
                if normal.dot(up) < LANDING {
                    self.glance(&touch, normal, Vec3::ZERO, tick);
                }
            }
        }
    }

    /// Bodies have already made their move, so it is swept as each of them saw it.
    fn first_blow(&self, start: Vec3, tick: &Tick) -> Option<Blow> {
        let (surface, config) = (tick.context.surface, tick.config);
        let deck = self.footing.map(|footing| footing.body);
        let mut first: Option<Blow> = None;
        surface.moving(Aabb::around(self.position, config.radius), config.layers, &mut |body| {
            let Some(motion) = surface.motion(body).filter(|_| deck != Some(body)) else {
                return;
            };
            let ball = Capsule::sphere(motion.carry(start), config.belly());
            let (travel, one_way) = (self.position - ball.start, surface.terrain(body).one_way);
            surface.pieces(ball.bounds().swept(travel), config.layers, &mut |piece| {
                if piece.id.body == body
                    && let Some(impact) = piece.sweep(ball, travel, 1.0)
                    && (!one_way || impact.contact.normal.dot(self.up()) >= LANDING)
                    && first.is_none_or(|blow| {
                        (impact.share, piece.id) < (blow.share, blow.touch.piece.id)
                    })
                {
                    let (share, contact) = (impact.share, impact.contact);
                    let depth = (share - 1.0) * travel.dot(contact.normal);
                    first = Some(Blow { touch: Touch { piece, contact }, share, depth });
                }
            });
        });
        first
    }
}
