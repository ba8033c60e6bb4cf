//! Telling walls from decks, and glancing off them.

use glam::Vec3;

use super::{Racer, RacerConfig, Tick};
use crate::frame::direction::flatten;
use crate::geometry::{Approach, Capsule, Ray};
use crate::surface::Impact;
use crate::surface::{Form, Piece};

/// A racer keeps this far off a wall, in metres, so that the wall's seams do not catch it.
const SKIN: f32 = 0.005;

/// The sharpest bend that a racer rides.
#[derive(Clone, Copy)]
pub(super) struct Crease {
    cos: f32,
}

impl Crease {
    pub(super) fn of(config: &RacerConfig) -> Self {
        /// Degrees added, so that rounding cannot decide a bend of exactly the crease angle.
        const SLACK: f32 = 0.05;
        Self { cos: libm::cosf((config.crease_angle + SLACK).to_radians()) }
    }

    /// Whether faces with these normals are one deck.
    #[inline]
    pub(super) fn joins(self, a: Vec3, b: Vec3) -> bool {
        a.dot(b) >= self.cos
    }
}

/// A wall that a racer touches.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub(super) piece: Piece,
    pub(super) contact: Approach,
}

/// What ends a straight move.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// The share of the move that is free.
    pub(super) share: f32,
    /// The wall met, if it was not the deck rising.
    pub(super) wall: Option<Touch>,
}

/// A grounded racer as walls meet it: a ball, with a skirt that reaches down to low rails.
pub(super) struct Skirt<'a> {
    pub(super) config: &'a RacerConfig,
    pub(super) crease: Crease,
    pub(super) centre: Vec3,
    pub(super) up: Vec3,
    /// The normal of the face under it.
    pub(super) face: Vec3,
    /// The height of its centre over that face.
    pub(super) clearance: f32,
}

impl Skirt<'_> {
    #[inline]
    pub(super) fn capsule(&self) -> Capsule {
        let drop = (self.clearance - self.config.radius - self.config.kerb()).max(0.0);
        Capsule::new(self.centre - self.up * drop, self.centre, self.config.radius)
    }

    /// Whether `piece` might be a wall anywhere along a move by `travel`.
    #[inline]
    fn may_block(&self, piece: &Piece, travel: Vec3) -> bool {
        let Form::Facet(facet) = &piece.form else {
            return true;
        };
        let (capsule, normal) = (self.capsule(), facet.triangle.normal);
        let height = facet.triangle.height(self.centre);
        let side = 1f32.copysign(height);
        let nearer = (travel.dot(normal) * side).min(0.0)
            + ((capsule.start - capsule.end).dot(normal) * side).min(0.0);
        height.abs() + nearer <= capsule.radius + SKIN
            && !self.crease.joins(normal * side, self.face)
    }

    /// The unit push of a touch, flattened into the deck so that no rail lifts the racer; or
    /// `None` if what it touches is no wall.
    pub(super) fn push(&self, Touch { piece, contact }: &Touch) -> Option<Vec3> {
        /// A contact that is nearer than this sine to straight up or down has no side to push to.
        const OVERHEAD: f32 = 0.02;
        let level = flatten(contact.normal, self.up);
        let is_wall = !self.crease.joins(piece.face_normal(*contact), self.face)
            && level.length() > OVERHEAD
            && self.stands_out(piece, contact.point);
        is_wall.then(|| level.normalize())
    }

    /// Whether `piece` rises from the deck near `point`, unlike the side of a slab under it.
    fn stands_out(&self, piece: &Piece, point: Vec3) -> bool {
        let deck = self.centre - self.up * self.clearance;
        let is_high = |point: Vec3| (point - deck).dot(self.face) > 0.5 * self.config.kerb();
        let above = Capsule::sphere(point + self.up * self.config.hover_height, 0.0);
        is_high(point) || is_high(piece.approach(above).point)
    }

    /// The move along the deck that takes it out of the walls that it is in.
    pub(super) fn way_out(&self, pieces: &[Piece]) -> Vec3 {
        let mut shift = Vec3::ZERO;
        for piece in pieces.iter().filter(|piece| self.may_block(piece, Vec3::ZERO)) {
            let contact = piece.approach(self.capsule().moved(shift));
            if contact.gap < 0.5 * SKIN
                && let Some(push) = self.push(&Touch { piece: *piece, contact })
            {
                shift += push * ((SKIN - contact.gap) / push.dot(contact.normal));
            }
        }
        // Any further, and it might be put through another wall.
        shift.clamp_length_max(0.9 * self.config.radius)
    }

    /// The first wall in the way of a move by `travel`, or half the way to a deck that rises to
    /// meet its centre.
    pub(super) fn sweep(&self, pieces: &[Piece], travel: Vec3) -> Stop {
        let mut stop = Stop { share: 1.0, wall: None };
        let ray = Ray::new(self.centre, travel, travel.length());
        for piece in pieces {
            if self.may_block(piece, travel)
                && let Some(impact) = piece.sweep(self.capsule(), travel, stop.share)
            {
                let touch = Touch { piece: *piece, contact: impact.contact };
                let there = Skirt { centre: self.centre + travel * impact.share, ..*self };
                if there.push(&touch).is_some_and(|push| push.dot(travel) < 0.0) {
                    stop = Stop { share: impact.share, wall: Some(touch) };
                    continue;
                }
            }
            if let Some(hit) = piece.cast(Ray { length: ray.length * stop.share, ..ray }) {
                stop = Stop { share: 0.5 * hit.distance / ray.length, wall: None };
            }
        }
        stop
    }
}

impl Racer {
    /// Loses the speed into a wall that pushes along the unit `push`, and turns along that wall.
    /// The racer's velocity is relative to something that moves at `carried`.
    pub(super) fn glance(&mut self, touch: &Touch, push: Vec3, carried: Vec3, tick: &mut Tick) {
        /// It leaves a wall by at least this share of its speed, so as not to meet it again at once.
        const PARTING: f32 = 1e-3;
        /// A nose that points more squarely at a wall than this sine (65°) is not turned by it.
        const HEAD_ON: f32 = 0.906;
        /// A touch at the first speed, in m/s, does not turn the nose, so that a slow ship can turn
        /// round beside a wall. One at the second turns it all the way.
        const FIRM: [f32; 2] = [3.0, 8.0];
        let (body, point) = (touch.piece.id.body, touch.contact.point);
        let speed = (tick.velocity_of(body, point) - carried - self.velocity).dot(push);
        if speed <= 0.0 {
            return;
        }
        self.velocity += push * (speed + (speed * tick.config.bounce).max(PARTING * self.speed()));
        let nose = self.frame.forward();
        if (-HEAD_ON..0.0).contains(&nose.dot(push)) {
            let along = self.frame.angle_to(flatten(nose, push));
            let firmness = (speed.max(self.speed()) - FIRM[0]) / (FIRM[1] - FIRM[0]);
            self.frame = self.frame.turned(along * firmness.clamp(0.0, 1.0));
        }
        tick.events.note_wall(Impact { body, point, normal: push, speed });
    }
}
