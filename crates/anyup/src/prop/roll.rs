//! A prop's own move: flying, bouncing and rolling.

use glam::Vec3;

use super::{Support, Tick};
use crate::frame::direction::{carry, flatten};
use crate::geometry::Planes;
use crate::surface::{Hit, Impact};

/// The longest part of a tick, in seconds. Contacts then fall alike at any tick rate.
const LONGEST_STRIDE: f32 = 1.0 / 120.0;
/// Bounds the work of a very long tick. A stride of any length is still swept.
const MOST_STRIDES: f32 = 32.0;
/// A bounce that would last less than this, in seconds, is no bounce.
const SHORTEST_HOP: f32 = 0.06;
/// The cosine of the sharpest bend of the ground that it follows: 45°. A sharper one is a wall.
const BEND: f32 = std::f32::consts::FRAC_1_SQRT_2;
/// A solid ball takes this share of an impulse at its skin as a change in its slip.
const SLIP_SHARE: f32 = 2.0 / 7.0;

impl Tick<'_> {
    pub(super) fn advance(&mut self) {
        let is_still = self.prop.is_at_rest() && self.belt_velocity() == Vec3::ZERO;
        let wanted = if is_still { 1.0 } else { self.context.dt / LONGEST_STRIDE };
        let strides = (wanted - 1e-3).ceil().clamp(1.0, MOST_STRIDES);
        let seconds = self.context.dt / strides;
        for _ in 0..strides as u32 {
            let pull = self.context.gravity.pull(self.prop.position(), self.prop.field);
            self.prop.field = pull.field;
            let gravity = pull.acceleration * self.config.gravity_scale;
            self.cling();
            let before = self.prop.velocity;
            self.accelerate(gravity, seconds);
            self.slide(before, gravity, seconds);
            self.follow_ground(gravity, seconds);
            if self.prop.spin != Vec3::ZERO {
                self.prop.pose = self.prop.pose.spun(self.prop.spin * seconds);
            }
        }
    }

    /// Draws a hugging prop in the air onto the nearest surface within its reach.
    fn cling(&mut self) {
        let Some(reach) = self.config.hug.filter(|_| !self.prop.is_grounded()) else { return };
        let nearest = self.nearest(self.config.radius + reach);
        // It is not drawn back over a rim that it is flying away from.
        let facing = nearest.filter(|hit| hit.normal.dot(hit.face_normal) > BEND);
        if let Some(hit) = facing.and_then(|hit| self.drop_along(hit.normal, reach + self.skin())) {
            self.rest_on(hit);
        }
    }

    fn accelerate(&mut self, gravity: Vec3, seconds: f32) {
        let Some(Support { normal, .. }) = self.prop.support else {
            self.prop.velocity += gravity * seconds;
            return;
        };
        if self.config.hug.is_some() {
            return;
        }
        let weight = (-gravity.dot(normal)).max(0.0) * seconds;
        self.prop.velocity = flatten(self.prop.velocity + gravity * seconds, normal);
        self.grip(normal, Vec3::ZERO, weight);
        let (speed, braking) =
            (self.prop.velocity.length(), self.config.rolling_resistance * weight);
        let kept = if speed > braking { 1.0 - braking / speed } else { 0.0 };
        self.prop.velocity *= kept;
        self.prop.spin *= kept;
    }

    /// Friction at a contact that is pressed by an impulse of `pressure` m/s, on ground that moves
    /// at `ground` in the frame of the prop's velocity.
    fn grip(&mut self, normal: Vec3, ground: Vec3, pressure: f32) {
        let (prop, radius) = (&mut *self.prop, self.config.radius);
        let slip = flatten(prop.velocity - ground, normal) - prop.spin.cross(normal) * radius;
        let impulse = (-slip * SLIP_SHARE).clamp_length_max(self.config.friction * pressure);
        prop.velocity += impulse;
        prop.spin -= normal.cross(impulse) * ((1.0 / SLIP_SHARE - 1.0) / radius);
    }

    /// Moves it for `seconds`, in which its velocity went evenly from `before` to what it is now.
    fn slide(&mut self, mut before: Vec3, gravity: Vec3, mut seconds: f32) {
        let mut met = Planes::default();
        for _ in 0..Planes::MOST {
            let after = self.prop.velocity;
            let travel = (before + after) * (0.5 * seconds) + self.belt_velocity() * seconds;
            if travel == Vec3::ZERO {
                return;
            }
            let Some(hit) = self.sweep(travel) else {
                self.prop.pose.position += travel;
                return;
            };
            let share = (hit.distance / travel.length()).min(1.0);
            self.prop.pose.position += travel * share + hit.normal * self.skin();
            self.prop.velocity = before.lerp(after, share);
            self.strike(hit, gravity);
            seconds *= 1.0 - share;
            if self.prop.is_grounded() {
                met.add(hit.normal);
                self.prop.velocity = met.slide(self.prop.velocity);
            }
            before = self.prop.velocity;
            if !self.prop.is_grounded() {
                self.prop.velocity += gravity * seconds;
            }
        }
    }

    /// Takes a blow from the surface at `hit`: rolls on, bounces, or lands.
    pub(super) fn strike(&mut self, hit: Hit, gravity: Vec3) {
        let Hit { point, normal, piece, .. } = hit;
        let (support, hugs) = (self.prop.support, self.config.hug.is_some());
        let ground = self.velocity_of(piece.body, point, normal);
        let is_bend = support.is_some_and(|support| support.normal.dot(normal) > BEND);
        if is_bend && (hugs || support.is_some_and(|it| it.velocity.abs_diff_eq(ground, 0.5))) {
            return self.rest_on(hit);
        }
        let speed = (ground - self.prop.velocity()).dot(normal).max(0.0);
        let least = SHORTEST_HOP * 0.5 * gravity.length();
        let rebound = Some(speed * self.config.bounce).filter(|&it| it > least).unwrap_or(0.0);
        self.prop.velocity += normal * (speed + rebound);
        if !hugs {
            let frame = support.map_or(Vec3::ZERO, |support| support.velocity);
            self.grip(normal, ground - frame, speed + rebound);
        }
        if speed > least && self.events.hit.is_none_or(|other| speed > other.speed) {
            self.events.hit = Some(Impact { body: piece.body, point, normal, speed });
        }
        match support {
            Some(support) if !hugs && self.prop.velocity.dot(support.normal) > least => {
                self.take_off()
            }
            None if rebound == 0.0 && gravity.dot(normal) < 0.0 => self.rest_on(hit),
            _ => {}
        }
    }

    /// Keeps it on ground that falls away no faster than it would itself.
    fn follow_ground(&mut self, gravity: Vec3, seconds: f32) {
        let Some(Support { normal, .. }) = self.prop.support else { return };
        let weight = -gravity.dot(normal);
        let reach = match self.config.hug {
            Some(reach) => reach + self.prop.velocity.length() * seconds,
            // Against a roof, only its speed round a loop holds it, and that shows as a contact.
            None if weight <= 0.0 => return self.take_off(),
            None => 0.5 * weight * seconds * seconds,
        };
        match self.drop_along(normal, reach + 3.0 * self.skin()) {
            Some(hit) if hit.normal.dot(normal) > BEND || self.config.hug.is_none() => {
                self.rest_on(hit)
            }
            _ => self.take_off(),
        }
    }

    /// The first thing that it touches as it moves by `travel`.
    fn sweep(&self, travel: Vec3) -> Option<Hit> {
        /// The cosine of 1°. On a face, the face's normal is exact where the contact's is rounded.
        const SQUARE_ON: f32 = 0.999_85;
        let mut hit = self.sweep_on(self.context.surface, self.ball(), travel)?;
        if hit.normal.dot(hit.face_normal) > SQUARE_ON {
            hit.normal = hit.face_normal;
        }
        Some(hit)
    }

    /// Moves it against `normal` onto a surface, if there is one within `reach`.
    fn drop_along(&mut self, normal: Vec3, reach: f32) -> Option<Hit> {
        let hit = self.sweep(-normal * reach)?;
        // Within a skin of where it should be, it stays, so that it does not creep at rest.
        if hit.distance > 2.0 * self.skin() {
            self.prop.pose.position -= normal * (hit.distance - self.skin());
        }
        Some(hit)
    }

    /// Makes `hit` its support. A hugging prop keeps its speed round the bend.
    fn rest_on(&mut self, hit: Hit) {
        let (body, normal) = (hit.piece.body, hit.normal);
        let velocity = self.velocity_of(body, self.prop.position(), normal);
        let own = match self.prop.support {
            Some(old) if old.body == body => self.prop.velocity,
            _ => self.prop.velocity() - velocity,
        };
        self.prop.velocity = match (self.config.hug, self.prop.support) {
            (Some(_), Some(old)) => {
                flatten(carry(own, old.normal, normal), normal).normalize_or_zero() * own.length()
            }
            _ => flatten(own, normal),
        };
        self.prop.support = Some(Support { body, normal, velocity });
    }
}
