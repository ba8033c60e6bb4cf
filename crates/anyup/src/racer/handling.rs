//! Turning input into a change of heading and speed.

use glam::Vec3;

use super::{Racer, RacerConfig, RacerInput};
use crate::Context;
use crate::frame::{ease, mean_left};

/// How fast speed beyond its top speed fades after a boost, per second.
const OVERSPEED_DRAG: f32 = 0.6;
/// A turn slower than this, in radians per second, has died away.
const STRAIGHT: f32 = 1e-6;

impl Racer {
    pub(super) fn drive(&mut self, config: &RacerConfig, input: RacerInput, context: &Context) {
        let dt = context.dt;
        self.burn_boost(config, input, dt);
        let yaw = self.steer(config, input, dt);
        let limit = self.least_speed_limit(context);
        let target_speed = self.target_speed(config, input).max(-limit).min(limit);
        if self.is_grounded() {
            self.turn_on_deck(config, yaw, dt);
            self.velocity += self.frame.forward() * self.thrust(config, target_speed, dt);
            self.slow_down(config, input, target_speed, limit, dt);
        } else {
            let gravity_up = context.gravity.pull(self.position, self.field).up();
            let thrust = self.thrust(config, target_speed, dt);
            self.drive_in_air(yaw * config.air_control, thrust * config.air_control, gravity_up);
        }
    }

    /// The lower of the game's limit and that of its patch, in m/s.
    fn least_speed_limit(&self, context: &Context) -> f32 {
        let of_patch = self.patch().and_then(|body| context.surface.terrain(body).speed_limit);
        of_patch.into_iter().chain(self.effects.speed_limit).fold(f32::INFINITY, f32::min)
    }

    fn burn_boost(&mut self, config: &RacerConfig, input: RacerInput, dt: f32) {
        self.boosting = input.boost && self.boost_left > 0.0 && self.health > 0.0;
        let flow = if input.boost { -config.boost_drain } else { config.boost_refill };
        self.boost_left = (self.boost_left + flow * dt).clamp(0.0, 1.0);
    }

    /// Eases the rate of turn toward the one asked, and returns this tick's turn in radians.
    fn steer(&mut self, config: &RacerConfig, input: RacerInput, dt: f32) -> f32 {
        let airbrakes = (input.left_brake - input.right_brake) * config.airbrake_speed;
        let asked = (airbrakes - input.steer * config.steer_speed).to_radians();
        let short = asked - self.yaw_rate;
        if short.abs() < STRAIGHT {
            self.yaw_rate = asked;
            return asked * dt;
        }
        let eased = ease(config.steer_response, dt);
        self.yaw_rate += short * eased;
        (asked - short * mean_left(eased, config.steer_response, dt)) * dt
    }

    /// Turns the heading by `yaw`, and lets grip swing the course after it.
    fn turn_on_deck(&mut self, config: &RacerConfig, yaw: f32, dt: f32) {
        let ahead = self.velocity.dot(self.frame.forward());
        // A ship that slides backward grips along its tail.
        let along = 1f32.copysign(ahead);
        let aside = self.velocity.dot(self.frame.right());
        let slip = libm::atan2f(-aside * along, ahead.abs());
        let eased = ease(config.grip, dt);
        let slip = slip * (1.0 - eased) - yaw * mean_left(eased, config.grip, dt);
        let (sin, cos) = libm::sincosf(slip);
        let sideways = sin * sin;
        let loss = config.drift_loss + (1.0 - config.drift_loss) * sideways * sideways;
        let speed = self.speed() * (1.0 - sideways * loss * eased);
        // A shove that is all sideways dies away, instead of driving the ship forward. This share
        // is 1 for that, and next to nothing in any drift.
        let square = aside * aside / (aside * aside + ahead * ahead).max(f32::MIN_POSITIVE);
        let shoved = (square * square) * (square * square);
        let onward = speed * cos - shoved * (speed * cos - ahead.abs()).max(0.0);
        if yaw != 0.0 {
            self.frame = self.frame.turned(yaw);
        }
        self.velocity =
            (self.frame.forward() * onward - self.frame.right() * (speed * sin)) * along;
    }

    /// The speed that the engine drives toward; negative in reverse.
    fn target_speed(&self, config: &RacerConfig, input: RacerInput) -> f32 {
        let top_speed = config.top_speed * (1.0 + config.slipstream * self.effects.slipstream);
        match self.boosting {
            true => top_speed * config.boost_factor,
            false if self.health <= 0.0 => 0.0,
            false => top_speed * input.throttle - config.reverse_speed * input.reverse,
        }
    }

    /// The forward speed gained in this tick: thrust against a drag that grows as the square of
    /// speed.
    fn thrust(&self, config: &RacerConfig, target_speed: f32, dt: f32) -> f32 {
        /// Reverse is a low gear, in which it nears its speed this many times as fast.
        const REVERSE_GEAR: f32 = 3.0;
        let goes_that_way = self.velocity.dot(self.frame.forward()) * target_speed > 0.0;
        let speed = if goes_that_way { self.speed() } else { 0.0 };
        if speed >= target_speed.abs() {
            return 0.0;
        }
        let thrust = if target_speed < 0.0 { REVERSE_GEAR * config.thrust } else { config.thrust };
        let (share, gain) = (speed / target_speed.abs(), libm::tanhf(thrust * dt));
        target_speed * gain * (1.0 - share * share) / (1.0 + share * gain)
    }

    fn slow_down(
        &mut self,
        config: &RacerConfig,
        input: RacerInput,
        target_speed: f32,
        limit: f32,
        dt: f32,
    ) {
        let (speed, target_speed) = (self.speed(), target_speed.abs());
        let mut left = speed;
        if speed > target_speed {
            let boosted = target_speed > 0.0 && speed > config.top_speed;
            let drag = if boosted { config.drag.max(OVERSPEED_DRAG) } else { config.drag };
            left -= (speed - target_speed) * ease(drag, dt);
        }
        let airbrakes = input.left_brake + input.right_brake;
        left -= left * ease(airbrakes * config.airbrake_drag, dt);
        let goes_forward = self.velocity.dot(self.frame.forward()) > 0.0;
        let brake = if goes_forward { input.brake.max(input.reverse) } else { input.brake };
        let braked = |brake: f32| left - brake * config.braking * config.top_speed * dt;
        left = braked(brake).min(braked(1.0).max(limit));
        self.velocity = if left > 0.0 { self.velocity * (left / speed) } else { Vec3::ZERO };
    }
}
