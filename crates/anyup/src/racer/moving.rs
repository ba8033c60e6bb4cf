//! Being carried or struck by a body that moves.

use glam::Vec3;

use super::glance::Touch;
use super::land::LANDING;
use super::tick::Ignored;
use super::{Racer, Tick};
use crate::frame::direction::flatten;
use crate::frame::rotation::rotate;
use crate::geometry::Capsule;
use crate::surface::Trail;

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
        if tick
            .ignoring(Ignored::Moving, |tick| self.slide_core(end - self.position, tick))
            .is_none()
        {
            self.position = end;
        } else if let Some(footing) = &mut self.footing {
            footing.lift((self.position - end).dot(self.frame.up()));
        }
    }

    /// Gets out of the way of the bodies that moved into it or through it since it was at `start`.
    #[inline]
    pub(super) fn give_way(&mut self, start: Vec3, tick: &mut Tick) {
        tick.trails.clear();
        if self.is_crushed() {
            self.overrun = self.carried_overrun(tick);
            tick.trails.extend(self.overrun);
        }
        self.find_trails(start, tick);
        if tick.trails.is_empty() {
            return;
        }
        if !self.is_crushed()
            && let Some(blow) = self.first_blow(tick)
        {
            self.take_blow(blow, tick);
            self.find_trails(start, tick);
        }
        self.stay_between(start, tick);
    }

    fn take_blow(&mut self, Blow { touch, depth, .. }: Blow, tick: &mut Tick) {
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
            // `ride` follows ground that rises under it, and `stay_between` ducks under a roof.
            Some(_) => {}
            None => {
                tick.ignoring(passing, |tick| _ = self.slide_core(normal * depth, tick));
                if normal.dot(up) < LANDING {
                    self.glance(&touch, normal, Vec3::ZERO, tick);
                }
            }
        }
    }

    /// Bodies have already made their move, so it is swept as each of them saw it.
    fn first_blow(&self, tick: &Tick) -> Option<Blow> {
        let (surface, config) = (tick.context.surface, tick.config);
        let deck = self.footing.map(|footing| footing.body);
        let mut first: Option<Blow> = None;
        for &Trail { body, point } in tick.trails.iter().filter(|it| deck != Some(it.body)) {
            let ball = Capsule::sphere(point, config.belly());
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
        }
        first
    }
}
