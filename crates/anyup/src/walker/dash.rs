//! Dashing: a burst of level speed with no weight.

use super::Mode;
use super::tick::Tick;

impl Tick<'_, '_> {
    /// Begins a dash, if one is asked for and ready.
    #[inline]
    pub(super) fn dash(&mut self) {
        let (moves, config) = (&mut *self.moves, self.config);
        let is_pressed = self.input.dash && !moves.buttons.dash;
        let is_ready = moves.has_control() && moves.dash_wait <= 0.0 && !moves.dashed_in_air;
        let is_free = matches!(moves.mode, Mode::Walk | Mode::Glide);
        if !(is_pressed && is_ready && is_free && config.dash_seconds > 0.0) {
            return;
        }
        moves.enter(Mode::Dash);
        moves.dash_left = config.dash_seconds;
        moves.dash_wait = config.dash_seconds + config.dash_cooldown;
        (moves.dashed_in_air, moves.rising) = (true, false);
        self.motor.state_mut().set_ballistic(false);
        self.motor.set_own_velocity(self.heading() * config.dash_speed);
        self.events.dashed = true;
    }

    /// A dash whose time is up leaves it at its top speed.
    #[inline]
    pub(super) fn end_dash(&mut self) {
        if self.moves.mode == Mode::Dash && self.moves.dash_left <= 0.0 {
            self.moves.enter(Mode::Walk);
            let velocity = self.motor.state().own_velocity();
            self.motor.set_own_velocity(velocity.clamp_length_max(self.config.speed.max(0.0)));
        }
    }
}
