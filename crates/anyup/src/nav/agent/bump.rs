//! Feeling another walker, and slipping past it rather than shoving it.

use glam::Vec3;

use super::{Agent, Aim, Situation};
use crate::frame::direction::flatten;

/// What an agent has felt of others. Its vectors are in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Bump {
    /// The velocity that it will have in the next tick if nothing is in its way.
    pub(super) expected: Option<Vec3>,
    /// The unit direction away from what it last ran into, and for how many more seconds it heeds that.
    pub(super) away: Vec3,
    pub(super) seconds: f32,
}

impl Agent {
    /// `toward`, turned along whoever it has just run into. Behind those at a dead end, it stops.
    pub(super) fn slip_past(&mut self, toward: Vec3, now: Situation) -> Vec3 {
        /// How long it keeps off, in seconds.
        const HEED: f32 = 0.15;
        /// A lesser loss of velocity, as a share of its speed, may come from the ground.
        const FELT: f32 = 0.06;
        let (up, heading) = (now.walker.up(), toward.normalize_or_zero());
        let expected = self.bump.expected.take().filter(|_| now.walker.wall().is_none());
        let kick =
            expected.map_or(Vec3::ZERO, |expected| now.level_velocity() - flatten(expected, up));
        self.bump.seconds = (self.bump.seconds - now.context.dt).max(0.0);
        if -kick.dot(heading) > FELT * now.config.speed {
            (self.bump.away, self.bump.seconds) = (kick.normalize_or_zero(), HEED);
        }
        if self.bump.seconds <= 0.0 || heading.dot(self.bump.away) >= 0.0 {
            return toward;
        }
        if self.is_near_dead_end(now) {
            self.queue(f32::MAX);
            return Vec3::ZERO;
        }
        // Head on, each goes to its right.
        let along = flatten(heading, self.bump.away) + 0.05 * heading.cross(up);
        let is_free = now.config.ring.is_none() && !matches!(self.aim, Aim::Dodge(_));
        if is_free { along.normalize_or_zero() * toward.length() } else { toward }
    }

    /// Notes what a tick of `toward` should make of the walker's velocity.
    pub(super) fn expect(&mut self, toward: Vec3, now: Situation) {
        let is_plain = now.config.solid && !now.walker.is_crouching() && !now.walker.is_dashing();
        self.bump.expected = (is_plain && toward != Vec3::ZERO).then(|| now.next_velocity(toward));
    }
}

impl Situation<'_> {
    /// The walker's speed over the ground, in its level direction.
    pub(super) fn level_velocity(self) -> Vec3 {
        flatten(self.walker.relative_velocity(), self.walker.up()).normalize_or_zero() * self.pace()
    }

    /// The same after a tick of `toward`.
    pub(super) fn next_velocity(self, toward: Vec3) -> Vec3 {
        let (config, velocity) = (self.config, self.level_velocity());
        let most = config.speed * self.context.dt / config.acceleration_seconds.max(f32::EPSILON);
        velocity + (toward * config.speed - velocity).clamp_length_max(most * self.traction())
    }
}
