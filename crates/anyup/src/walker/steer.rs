//! From input to velocity and facing.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::WalkerInput;
use super::tick::Tick;
use crate::frame::direction::flatten;
use crate::frame::{Frame, ease};

/// What is asked for, in terms of the course, so that it is carried along through the tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wish {
    /// With `right`, a unit direction or zero.
    forward: f32,
    right: f32,
    /// In m/s.
    pub(super) speed: f32,
    /// The turn from the course that the body should make, in radians to the left.
    yaw: Option<f32>,
}

impl Wish {
    /// The unit direction to move in, or zero.
    #[inline]
    pub(super) fn direction(&self, course: Frame) -> Vec3 {
        course.forward() * self.forward + course.right() * self.right
    }
}

impl Tick<'_> {
    /// Makes a wish of `input`.
    pub(super) fn read(&mut self, input: WalkerInput) {
        /// Less input than this is none, and has no direction to face.
        const DEAD: f32 = 1e-4;
        let course = self.walker.course;
        let axis = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        let (mut forward, mut right) = (axis(input.forward), axis(input.right));
        if let Some(level) = self.level_direction(input.toward) {
            let share = input.toward.length().min(1.0);
            // A ring has one way to go, and anything within 60° of it means that way.
            let gain = if self.ring.is_some() { 2.0 } else { 1.0 };
            forward += share * level.dot(course.forward());
            right += share * (gain * level.dot(course.right())).clamp(-1.0, 1.0);
        }
        if self.ring.is_some() {
            forward = 0.0;
        }
        let length = (forward * forward + right * right).sqrt();
        if length > DEAD {
            self.wish = Wish {
                forward: forward / length,
                right: right / length,
                speed: length.min(1.0) * self.config.speed,
                yaw: Some(libm::atan2f(-right, forward)),
            };
        }
        if let Some(face) = self.level_direction(input.face) {
            self.wish.yaw = Some(course.angle_to(face));
        }
    }

    /// The level unit direction of `vector`, unless it lies along up or is no vector.
    #[inline]
    fn level_direction(&self, vector: Vec3) -> Option<Vec3> {
        /// Within about this many radians of up, the level part of a direction is rounding.
        const UPRIGHT: f32 = 1e-4;
        let level = flatten(vector.try_normalize()?, self.walker.up());
        (level.length() > UPRIGHT).then(|| level.normalize())
    }

    /// Speeds up or brakes for `dt` seconds, and returns the mean velocity over that time.
    pub(super) fn steer(&mut self, dt: f32) -> Vec3 {
        /// A walker slower than this, in m/s, still brakes as if it were this fast.
        const SLOWEST: f32 = 1.0;
        let (config, before) = (self.config, self.walker.own);
        if !self.walker.moves.has_control() {
            return before;
        }
        let level = flatten(before, self.up());
        let direction = self.open_direction();
        let crouched = self.walker.is_crouching() && self.walker.is_grounded();
        let mut speed = self.wish.speed * if crouched { config.crouch_pace } else { 1.0 };
        let (time, mut share) = match direction == Vec3::ZERO {
            true => (config.braking_seconds, config.air_braking),
            false => (config.acceleration_seconds, config.air_control),
        };
        if self.walker.is_grounded() {
            share = 1.0;
        } else if direction == Vec3::ZERO && self.walker.moves.thrown {
            share = 0.0;
        } else {
            // Holding the way that it flies never slows it.
            speed = speed.max(level.dot(direction));
        }
        let most =
            share * dt * config.speed.max(level.length()).max(SLOWEST) / time.max(f32::EPSILON);
        let gap = direction * speed - level;
        let length = gap.length();
        let (change, mean) = match length > most {
            true => (most / length, 0.5 * most / length),
            false if most > 0.0 => (1.0, 1.0 - 0.5 * length / most),
            false => (0.0, 0.0),
        };
        self.walker.own += gap * change;
        before + gap * mean
    }

    /// The way asked for, less what would hold it up on a slope that is too steep to stand on.
    #[inline]
    fn open_direction(&self) -> Vec3 {
        /// A wall that faces up by more than this cosine is a slope.
        const SLOPING: f32 = 0.02;
        /// With less than this left of the way asked, it asks for nothing.
        const NOTHING: f32 = 1e-3;
        let direction = self.wish.direction(self.walker.course);
        match self.walker.wall {
            Some(wall) if !self.walker.is_grounded() && wall.dot(self.up()) > SLOPING => {
                let away = flatten(wall, self.up()).normalize_or_zero();
                let open = direction - away * direction.dot(away).min(0.0);
                if open.length() > NOTHING { open } else { Vec3::ZERO }
            }
            _ => direction,
        }
    }

    /// Turns the body toward the way asked.
    pub(super) fn turn(&mut self) {
        /// Half a turn goes to the left, and does not leave the choice to rounding.
        const BIAS: f32 = 1e-4;
        /// Nearer than this, in radians, it has arrived.
        const ARRIVED: f32 = 1e-6;
        let Some(goal) = self.wish.yaw.filter(|&goal| goal != self.walker.yaw) else { return };
        let wrapped = |angle: f32| angle - TAU * libm::floorf((angle + PI - BIAS) / TAU);
        let left =
            wrapped(goal - self.walker.yaw) * (1.0 - ease(self.config.turn_rate, self.context.dt));
        self.walker.yaw = if left.abs() < ARRIVED { goal } else { goal - left };
    }
}
