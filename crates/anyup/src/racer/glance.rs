//! Glancing off walls, and coming to rest between them.

use glam::Vec3;

use super::{Racer, Tick};
use crate::frame::direction::flatten;
use crate::geometry::{ClosestPoint, Planes};
use crate::surface::{Impact, Piece};

/// A wall that a racer touches.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub(super) piece: Piece,
    pub(super) contact: ClosestPoint,
}

/// What a racer's glances in one tick have in common.
#[derive(Clone, Copy)]
pub(super) struct Glances {
    /// In m/s.
    speed_before_thrust: f32,
    /// The pushes of the walls that it has met since it last moved on.
    pub(super) met: Planes,
    /// The velocity of the last of those walls, measured as the racer's own is.
    pub(super) wall: Vec3,
}

impl Glances {
    pub(super) fn at(speed_before_thrust: f32) -> Self {
        Self { speed_before_thrust, met: Planes::default(), wall: Vec3::ZERO }
    }

    /// Leaves behind the walls that it has met, unless a move of `distance` metres is next to none.
    #[inline]
    pub(super) fn move_on(&mut self, distance: f32) {
        const NEXT_TO_NONE: f32 = 0.01;
        if distance > NEXT_TO_NONE && !self.met.is_empty() {
            *self = Self::at(self.speed_before_thrust);
        }
    }
}

impl Racer {
    /// Loses the speed into a wall that pushes along the unit `push`, and turns along that wall.
    /// The racer's velocity is relative to something that moves at `carried`.
    pub(super) fn glance(&mut self, touch: &Touch, push: Vec3, carried: Vec3, tick: &mut Tick) {
        /// It leaves a wall by at least this share of its speed, so as not to meet it again at once.
        const PARTING: f32 = 1e-3;
        let (body, point) = (touch.piece.id.body, touch.contact.point);
        // Only a wall's move along its push counts: a racer slides on it with no friction.
        let wall = (tick.velocity_of(body, point) - carried).project_onto_normalized(push);
        let (closing, met) = (self.velocity - wall, &mut tick.glances.met);
        tick.glances.wall = wall;
        let speed = -closing.dot(push);
        if speed <= 0.0 {
            return;
        }
        let back = (speed * tick.config.bounce).max(PARTING * closing.length());
        let mut leaving = closing + push * (speed + back);
        let is_wedged = met.normals().any(|other| other.dot(leaving) < 0.0);
        met.add(push);
        if is_wedged {
            let along = met.slide(closing);
            leaving = along + met.slide(met.normals().sum()) * (PARTING * along.length());
        } else {
            self.turn_along(push, tick.glances.speed_before_thrust.max(wall.length()));
        }
        self.velocity = wall + leaving;
        tick.events.note_wall(Impact { body, point, normal: push, speed });
    }

    /// Turns its nose along a wall that it has met at `speed` m/s.
    fn turn_along(&mut self, push: Vec3, speed: f32) {
        /// A nose that points more squarely at a wall than this sine (65°) is not turned by it.
        const HEAD_ON: f32 = 0.906;
        /// A touch at the first speed, in m/s, does not turn the nose, so that a slow ship can turn
        /// round beside a wall. One at the second turns it all the way.
        const FIRM: [f32; 2] = [3.0, 8.0];
        let nose = self.frame.forward();
        if (-HEAD_ON..0.0).contains(&nose.dot(push)) {
            let along = self.frame.angle_to(flatten(nose, push));
            let firmness = (speed - FIRM[0]) / (FIRM[1] - FIRM[0]);
            self.frame = self.frame.turned(along * firmness.clamp(0.0, 1.0));
        }
    }
}
