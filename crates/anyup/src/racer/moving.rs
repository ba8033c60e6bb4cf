//! Being struck by a body that moves.

use glam::Vec3;

use super::fly::LANDING;
use super::walls::Touch;
use super::{Racer, Tick};
use crate::frame::direction::flatten;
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
    /// Gets out of the way of a body that moved into it or through it since it was at `start`.
    pub(super) fn give_way(&mut self, start: Vec3, tick: &mut Tick) {
        let Some(Blow { touch, depth, .. }) = self.first_blow(start, tick) else {
            return;
        };
        let (up, normal) = (self.frame.up(), touch.contact.normal);
        let is_wall = normal.dot(up).abs() < LANDING;
        match self.footing {
            Some(footing) if is_wall => {
                let push = flatten(normal, up).normalize();
                tick.passing = Some(touch.piece.id.body);
                self.shove(push * (depth / push.dot(normal)), tick);
                tick.passing = None;
                let carried = self.footing.map_or(Vec3::ZERO, |_| footing.carried);
                self.glance(&touch, push, carried, tick);
            }
            // What rises under it is the deck's business.
            Some(_) => {}
            None => {
                self.position += normal * depth;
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
            let travel = self.position - ball.start;
            surface.pieces(ball.bounds().swept(travel), config.layers, &mut |piece| {
                if piece.id.body == body
                    && let Some(impact) = piece.sweep(ball, travel, 1.0)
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
