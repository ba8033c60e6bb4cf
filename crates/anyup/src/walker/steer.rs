//! From input to velocity and facing.

use glam::Vec3;

use super::tick::Tick;
use crate::frame::direction::{flatten, without_push_into};

/// What is asked for, in terms of the course, so that it is carried along through the tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wish {
    /// With `right`, a unit direction or zero.
    forward: f32,
    right: f32,
    /// The share of top speed, from 0 to 1.
    pub(super) tilt: f32,
    /// The turn from the course that the body should make, in radians to the left.
    yaw: Option<f32>,
}

impl Tick<'_, '_> {
    /// The level unit direction to move in, or zero.
    #[inline]
    pub(super) fn wish_direction(&self) -> Vec3 {
        let course = self.motor.state().course();
        course.forward() * self.wish.forward + course.right() * self.wish.right
    }

    #[inline]
    pub(super) fn is_in_ring(&self) -> bool {
        self.motor.config().ring_normal().is_some()
    }

    /// Turns the input into a [`Wish`].
    #[inline]
    pub(super) fn read_input(&mut self) {
        /// Less input than this is none, and has no direction to face.
        const DEAD: f32 = 1e-4;
        let (input, course) = (self.input, self.motor.state().course());
        let axis = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        let (mut forward, mut right) = (axis(input.forward), axis(input.right));
        if let Some(level) = self.level_direction(input.toward) {
            let share = input.toward.length().min(1.0);
            // A ring has one way to go, and anything within 60° of it means that way.
            let gain = if self.is_in_ring() { 2.0 } else { 1.0 };
            forward += share * level.dot(course.forward());
            right += share * (gain * level.dot(course.right())).clamp(-1.0, 1.0);
        }
        if self.is_in_ring() {
            forward = 0.0;
        }
        let length = (forward * forward + right * right).sqrt();
        if length > DEAD {
            self.wish = Wish {
                forward: forward / length,
                right: right / length,
                tilt: length.min(1.0),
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
        if vector == Vec3::ZERO {
            return None;
        }
        let level = flatten(vector.try_normalize()?, self.motor.state().up());
        (level.length() > UPRIGHT).then(|| level.normalize())
    }

    /// Speeds up or brakes for `dt` seconds. Returns the mean velocity over that time minus the
    /// final one. Added as drift, that makes the distance the same at any tick rate.
    #[inline]
    pub(super) fn steer(&mut self, dt: f32) -> Vec3 {
        /// A walker slower than this, in m/s, still brakes as if it were this fast.
        const SLOWEST: f32 = 1.0;
        let (config, state) = (self.config, self.motor.state());
        if !self.moves.has_control() {
            return Vec3::ZERO;
        }
        let before = state.own_velocity();
        let level = flatten(before, self.motor.up());
        let direction = self.unblocked_direction();
        let pace =
            if state.is_crouching() && state.is_grounded() { config.crouch_pace } else { 1.0 };
        let mut speed = self.wish.tilt * config.speed * pace;
        let (time, mut share) = match direction == Vec3::ZERO {
            true => (config.braking_seconds, config.air_braking),
            false => (config.acceleration_seconds, config.air_control),
        };
        if let Some(ground) = state.ground() {
            share = self.motor.terrain(ground.body).traction;
        } else if direction == Vec3::ZERO && state.is_ballistic() {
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
        self.motor.set_own_velocity(before + gap * change);
        gap * (mean - change)
    }

    /// The way asked for, less what would hold it up on a slope that is too steep to stand on.
    #[inline]
    fn unblocked_direction(&self) -> Vec3 {
        /// A wall that faces up by more than this cosine is a slope.
        const SLOPING: f32 = 0.02;
        /// With less than this left of the way asked, it asks for nothing.
        const NOTHING: f32 = 1e-3;
        let (state, up, direction) = (self.motor.state(), self.motor.up(), self.wish_direction());
        match state.wall() {
            Some(wall) if !state.is_grounded() && wall.dot(up) > SLOPING => {
                let open = without_push_into(direction, wall, up);
                if open.length() > NOTHING { open } else { Vec3::ZERO }
            }
            _ => direction,
        }
    }

    /// Has the body turn toward `direction`, whatever the input asks.
    pub(super) fn face(&mut self, direction: Vec3) {
        self.wish.yaw = Some(self.motor.state().course().angle_to(direction));
    }

    /// Turns the body toward the way asked.
    #[inline]
    pub(super) fn turn(&mut self) {
        if let Some(yaw) = self.wish.yaw {
            self.motor.turn(yaw, self.config.turn_rate);
        }
    }
}
