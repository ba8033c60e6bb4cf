//! Setting a motor's velocity, and layering pushes on it.

use glam::Vec3;

use super::run::along_plane;
use super::{Motor, MotorState};
use crate::frame::direction::flatten;

impl MotorState {
    /// Gives it a world `velocity` in m/s. It stays on the ground unless that leads away from it.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        /// A velocity that rises from the ground by less than this share of its length runs along it.
        const ALONG: f32 = 0.02;
        if !velocity.length().is_finite() {
            return;
        }
        self.wake();
        self.own_velocity = velocity - self.platform_velocity;
        let Some(ground) = self.ground else { return };
        let rise = self.own_velocity.dot(self.up()).min(self.own_velocity.dot(ground.plane));
        if rise > ALONG * self.own_velocity.length() {
            self.ground = None;
        } else {
            let level = flatten(self.own_velocity, self.up());
            let along = flatten(self.own_velocity, ground.plane).length().max(level.length());
            self.own_velocity = level.normalize_or_zero() * along.min(self.own_velocity.length());
        }
    }

    /// Like [`set_velocity`](Self::set_velocity), relative to what carries it.
    pub fn set_relative_velocity(&mut self, velocity: Vec3) {
        self.set_velocity(self.platform_velocity + velocity);
    }

    /// Adds `change` to its velocity, in m/s. It leaves the ground if that is enough for a hop.
    pub fn add_velocity(&mut self, change: Vec3) {
        /// A hop lower than this share of the radius is none.
        const LOWEST_HOP: f32 = 0.025;
        if change == Vec3::ZERO || !change.length().is_finite() {
            return;
        }
        self.wake();
        let rise = change.dot(self.up()).max(0.0);
        if self.ground.is_some()
            && rise * rise <= 2.0 * self.pull.length() * LOWEST_HOP * self.radius
        {
            self.own_velocity += flatten(change, self.up());
        } else {
            self.own_velocity = self.relative_velocity() + change;
            self.ground = None;
        }
    }

    /// Adds `velocity`, in m/s, to its moves until the tick ends. It keeps none of it afterward.
    /// On the ground only the level part counts.
    pub fn add_drift(&mut self, velocity: Vec3) {
        if (self.drift + velocity).length().is_finite() {
            self.drift += velocity;
            self.wake();
        }
    }

    /// Speeds it up by `acceleration`, in m/s², until the tick ends. That lifts it off the ground
    /// if it is stronger than gravity.
    pub fn add_acceleration(&mut self, acceleration: Vec3) {
        if (self.acceleration + acceleration).length().is_finite() {
            self.acceleration += acceleration;
            self.wake();
        }
    }

    /// Sets whether it flies ballistically, as a thrown stone does, until it lands. Otherwise a
    /// flight bends round a planet and turns with it, as a jump should.
    pub fn set_ballistic(&mut self, is_ballistic: bool) {
        self.is_ballistic = is_ballistic;
        self.wake();
    }

    /// Ends its [`hold`](Self::hold). It keeps the velocity that it had from that.
    pub fn let_go(&mut self) {
        self.hold = None;
        self.wake();
    }

    #[inline]
    pub(super) fn clear_pushes(&mut self) {
        (self.drift, self.acceleration) = (Vec3::ZERO, Vec3::ZERO);
    }
}

impl Motor<'_> {
    /// Its state, to set a world velocity, layer a push or let go.
    #[inline]
    pub fn state_mut(&mut self) -> &mut MotorState {
        self.state
    }

    /// Sets the velocity that a mode steers, in m/s. On the ground only the level part counts.
    #[inline]
    pub fn set_own_velocity(&mut self, velocity: Vec3) {
        self.state.own_velocity =
            if self.state.is_grounded() { flatten(velocity, self.up()) } else { velocity };
    }

    /// Takes it off the ground, with the velocity that it had along the slope.
    pub fn leave_ground(&mut self) {
        if let Some(ground) = self.state.ground.take() {
            self.state.own_velocity =
                along_plane(self.state.own_velocity, ground.normal, self.up());
        }
    }
}
