//! Jumps and bounces.

use glam::Vec3;

use super::mode::Moves;
use super::tick::Tick;
use super::{Jump, Mode};
use crate::frame::direction::flatten;
use crate::motor::MotorState;
use crate::surface::Impact;

/// A wall that faces up or down by less than this cosine can be slid down and jumped from.
pub(super) const SHEER: f32 = 0.35;

impl Tick<'_, '_> {
    #[inline]
    pub(super) fn jump(&mut self) {
        let is_pressed = self.input.jump && !self.moves.buttons.jump;
        if is_pressed {
            self.moves.jump_buffer = self.config.jump_buffer;
        }
        if (is_pressed || self.moves.jump_buffer > 0.0)
            && let Some(jump) = self.available_jump()
        {
            self.take_off(jump);
        }
        if self.moves.rising && !self.input.jump {
            let (up, velocity) = (self.motor.up(), self.motor.state().own_velocity());
            let lost = velocity.dot(up).max(0.0) * (1.0 - self.config.jump_release);
            self.motor.set_own_velocity(velocity - up * lost);
            self.moves.rising = false;
        }
    }

    fn available_jump(&self) -> Option<Jump> {
        let (moves, config) = (&*self.moves, self.config);
        match moves.mode {
            _ if moves.stunned > 0.0 || config.jump_height <= 0.0 => None,
            Mode::Hang => Some(Jump::Ledge),
            Mode::PullUp => None,
            Mode::Climb => Some(Jump::Wall),
            Mode::Swim => self.is_at_surface().then_some(Jump::Water),
            _ if self.motor.state().is_grounded() || moves.coyote > 0.0 => Some(Jump::Ground),
            _ if config.wall_jump_speed.is_some() && self.sheer_wall().is_some() => {
                Some(Jump::Wall)
            }
            _ => (moves.air_jumps_made < config.air_jumps).then_some(Jump::Air),
        }
    }

    fn take_off(&mut self, jump: Jump) {
        /// Running uphill, a jump outruns the slope by this share of its speed, at the pace that it
        /// had along the slope.
        const OFF_THE_SLOPE: f32 = 0.5;
        /// Or, if that asks less, by this share at the pace that it will have in the air.
        const OFF_THE_SLOPE_IN_AIR: f32 = 0.2;
        let (up, state) = (self.motor.up(), *self.motor.state());
        let mut rise = (2.0 * self.gravity_strength() * self.config.jump_height).sqrt();
        self.motor.leave_ground();
        let mut velocity = self.motor.state().own_velocity();
        if let Some(ground) = state.ground() {
            let in_air = -state.own_velocity().dot(ground.normal) / ground.normal.dot(up);
            let (along, level) = (OFF_THE_SLOPE * rise, OFF_THE_SLOPE_IN_AIR * rise);
            rise = rise.max((velocity.dot(up) + along).min(in_air + level));
        }
        velocity = flatten(velocity, up);
        let climbed = state.hold().map(|hold| flatten(hold.normal, up).normalize_or_zero());
        if let (Jump::Wall, Some(away)) = (jump, climbed.or(self.sheer_wall())) {
            let speed = self.config.wall_jump_speed.unwrap_or(0.5 * self.config.speed);
            velocity = flatten(velocity, away) + away * speed;
        }
        self.motor.set_own_velocity(velocity + up * rise);
        self.motor.state_mut().set_ballistic(false);
        let moves = &mut *self.moves;
        if moves.mode == Mode::Climb {
            moves.grip_wait = Moves::GRIP_WAIT;
        }
        moves.enter(Mode::Walk);
        moves.air_jumps_made += u32::from(jump == Jump::Air);
        (moves.jump_buffer, moves.coyote, moves.rising) = (0.0, 0.0, true);
        self.events.jumped = Some(jump);
    }

    /// The strength of gravity that its moves are made for, in m/s².
    pub(super) fn gravity_strength(&self) -> f32 {
        /// In m/s². It stands in where there is no gravity.
        const USUAL_GRAVITY: f32 = 9.81;
        Some(self.motor.gravity().length()).filter(|&it| it > 0.0).unwrap_or(USUAL_GRAVITY)
    }

    /// The level unit direction away from the upright wall that it touches.
    pub(super) fn sheer_wall(&self) -> Option<Vec3> {
        let up = self.motor.up();
        let wall = self.motor.state().wall().filter(|wall| wall.dot(up).abs() < SHEER)?;
        Some(flatten(wall, up).normalize())
    }

    #[inline]
    pub(super) fn spring_off_ground(&mut self) {
        if let Some(ground) = self.motor.state().ground() {
            let (body, point, normal) = (ground.body, ground.point, ground.normal);
            self.spring_off(Impact { body, point, normal, speed: 0.0 });
        }
    }

    #[inline]
    pub(super) fn spring_off_wall(&mut self) {
        if let Some(wall) = self.motor.events().pushed {
            self.spring_off(wall);
        }
    }

    /// Bounces, if what it touches is a spring.
    #[inline]
    fn spring_off(&mut self, touch: Impact) {
        /// A wall throws it along the ground, where its brakes would stop it at once. So it has no
        /// control for this many seconds.
        const SKID: f32 = 0.3;
        let speed = self.motor.terrain(touch.body).spring;
        if speed > 0.0 {
            self.moves.bounce(self.motor.state_mut(), touch.normal * speed);
            if self.motor.state().is_grounded() {
                self.moves.stunned = self.moves.stunned.max(SKID);
            }
            self.events.bounced = Some(Impact { speed, ..touch });
        }
    }
}

impl Moves {
    /// Makes the part of the velocity along `velocity` equal to it.
    pub(super) fn bounce(&mut self, motor: &mut MotorState, velocity: Vec3) {
        let Some(direction) = velocity.try_normalize() else { return };
        self.interrupt();
        self.give_back_air_moves();
        motor.set_relative_velocity(flatten(motor.relative_velocity(), direction) + velocity);
        self.throw(motor);
    }

    /// Lets it fly as a stone does, if it is in the air.
    pub(super) fn throw(&mut self, motor: &mut MotorState) {
        if !motor.is_grounded() {
            motor.set_ballistic(true);
            self.coyote = 0.0;
        }
    }
}
