//! Walking, falling and gliding.

use glam::Vec3;

use super::Mode;
use super::jump::SHEER;
use super::tick::Tick;
use crate::motor::Stride;

/// How fast the air slows a fall to its limit, per second.
const AIR_BRAKING: f32 = 12.0;

impl Tick<'_, '_> {
    /// One stride on the ground or through the air.
    #[inline]
    pub(super) fn walk(&mut self, dt: f32) {
        let drift = self.steer(dt);
        let stride = self.fall_stride().with_drift(drift);
        self.motor.advance(stride, dt);
        if self.moves.mode == Mode::Glide && self.motor.state().is_grounded() {
            self.moves.enter(Mode::Walk);
        }
        self.spring_off_ground();
        _ = self.start_swimming() || self.start_climbing() || self.catch_ledge();
    }

    /// How it falls in this stride.
    #[inline]
    fn fall_stride(&mut self) -> Stride {
        let limited = |limit: Option<f32>, braking: f32| {
            Stride::default().with_fall_limit(limit).with_fall_braking(braking)
        };
        if self.moves.mode == Mode::Dash {
            return Stride::default().with_gravity_scale(0.0);
        }
        if self.motor.state().is_grounded() {
            return Stride::default();
        }
        let is_falling = self.motor.state().own_velocity().dot(self.motor.up()) < 0.0;
        let direction = self.wish_direction();
        let presses = self.sheer_wall().is_some_and(|away| direction.dot(away) < -SHEER);
        let slide = self.config.wall_slide_speed.filter(|_| presses);
        let asks_to_glide = self.input.jump && self.moves.has_control() && slide.is_none();
        let glide = self.config.glide_speed.filter(|_| asks_to_glide);
        // An updraught may lift a glider, which glides on.
        let glides = glide.is_some() && (is_falling || self.moves.mode == Mode::Glide);
        self.moves.enter(if glides { Mode::Glide } else { Mode::Walk });
        self.moves.wall_sliding = slide.is_some() && is_falling;
        let terminal = self.config.terminal_speed;
        if glides || is_lower(terminal, self.moves.terminal_speed) && !self.moves.driven {
            self.motor.state_mut().set_ballistic(false);
        }
        if slide.is_some() {
            limited(slide, f32::MAX)
        } else if is_lower(glide, terminal) {
            limited(glide, AIR_BRAKING)
        } else if self.moves.driven || self.motor.state().is_ballistic() {
            // A speed that the game gave it is kept.
            limited(terminal, 0.0)
        } else {
            limited(terminal, AIR_BRAKING)
        }
    }

    /// The level unit direction that is asked for, or else the one that it faces.
    pub(super) fn heading(&self) -> Vec3 {
        let (course, yaw) = (self.motor.state().course(), self.motor.state().yaw());
        self.wish_direction().try_normalize().unwrap_or_else(|| match self.is_in_ring() {
            true => course.right() * 1f32.copysign(-libm::sinf(yaw)),
            false => course.turned(yaw).forward(),
        })
    }
}

/// Whether one limit is lower than another, where none is no limit.
fn is_lower(limit: Option<f32>, other: Option<f32>) -> bool {
    limit.unwrap_or(f32::INFINITY) < other.unwrap_or(f32::INFINITY)
}
