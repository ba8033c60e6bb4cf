//! Jumping, dashing and crouching, with the timers that make them forgiving.

use glam::Vec3;

use super::Jump;
use super::run::along_plane;
use super::tick::Tick;
use crate::frame::direction::flatten;

/// A wall that faces up or down by less than this cosine can be slid down and jumped from.
const SHEER: f32 = 0.35;

/// The buttons that were down at the last tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Buttons {
    jump: bool,
    dash: bool,
}

/// The state of a walker's moves. Times are the seconds left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Moves {
    pub(super) buttons: Buttons,
    /// In which a press of jump is still acted on.
    jump_buffer: f32,
    /// In which it can still jump as if from the ground.
    coyote: f32,
    air_jumps_made: u32,
    /// In a jump that letting go can still cut short.
    rising: bool,
    pub(super) dash_left: f32,
    dash_wait: f32,
    dashed_in_air: bool,
    pub(super) crouching: bool,
    pub(super) wall_sliding: bool,
    /// In which input does nothing.
    stunned: f32,
    /// The game has set the velocity for the next step.
    driven: bool,
    /// In a flight that the game began, which does not bend round planets or brake.
    pub(super) thrown: bool,
    /// Whether the game was last told of ground.
    pub(super) was_grounded: bool,
}

impl Moves {
    #[inline]
    pub(super) fn has_control(&self) -> bool {
        !self.driven && self.stunned <= 0.0 && self.dash_left <= 0.0
    }

    pub(super) fn take_over(&mut self) {
        (self.driven, self.rising, self.dash_left) = (true, false, 0.0);
    }

    pub(super) fn throw(&mut self) {
        (self.thrown, self.coyote) = (true, 0.0);
    }

    pub(super) fn stun(&mut self, seconds: f32) {
        self.stunned = if seconds.is_finite() { seconds } else { 0.0 };
    }
}

impl Tick<'_> {
    /// Goes down when asked, and stands up when there is room.
    pub(super) fn crouch(&mut self, held: bool) {
        if held || !self.walker.moves.crouching {
            self.walker.moves.crouching = held;
            return;
        }
        let low = self.hull();
        self.walker.moves.crouching = false;
        let rise = self.hull().end - low.end;
        let spare = rise.normalize_or_zero() * self.room.give();
        self.walker.moves.crouching = self.room.sweep(low, rise - spare).is_some();
    }

    pub(super) fn dash(&mut self, held: bool) {
        let moves = &mut self.walker.moves;
        let pressed = !std::mem::replace(&mut moves.buttons.dash, held) && held;
        let ready = moves.has_control() && moves.dash_wait <= 0.0 && !moves.dashed_in_air;
        if !(pressed && ready && self.config.dash_seconds > 0.0) {
            return;
        }
        moves.dash_left = self.config.dash_seconds;
        moves.dash_wait = self.config.dash_seconds + self.config.dash_cooldown;
        (moves.dashed_in_air, moves.rising, moves.thrown) = (true, false, false);
        let course = self.walker.course;

        let ahead = match self.ring {
            Some(_) => course.right() * 1f32.copysign(-libm::sinf(self.walker.yaw)),
            None => course.turned(self.walker.yaw).forward(),
        };
        self.walker.own = self.wish.direction(course).normalize_or(ahead) * self.config.dash_speed;
        self.events.dashed = true;
    }

    pub(super) fn jump(&mut self, held: bool) {
        let moves = &mut self.walker.moves;
        let pressed = !std::mem::replace(&mut moves.buttons.jump, held) && held;
        if pressed {
            moves.jump_buffer = self.config.jump_buffer;
        }
        if (pressed || moves.jump_buffer > 0.0)
            && let Some(jump) = self.jump_at_hand()
        {
            self.take_off(jump);
        }
        let (up, walker) = (self.up(), &mut *self.walker);
        if walker.moves.rising && !held {
            walker.own -= up * (walker.own.dot(up).max(0.0) * (1.0 - self.config.jump_release));
            walker.moves.rising = false;
        }
    }

    fn jump_at_hand(&self) -> Option<Jump> {
        let moves = &self.walker.moves;
        if moves.stunned > 0.0 || self.config.jump_height <= 0.0 {
            None
        } else if self.walker.is_grounded() || moves.coyote > 0.0 {
            Some(Jump::Ground)
        } else if self.config.wall_jump_speed.is_some() && self.sheer_wall().is_some() {
            Some(Jump::Wall)
        } else {
            (moves.air_jumps_made < self.config.air_jumps).then_some(Jump::Air)
        }
    }

    fn take_off(&mut self, jump: Jump) {
        /// The gravity, in m/s², that a jump is made for where there is none.
        const USUAL_GRAVITY: f32 = 9.81;
        /// Running uphill, a jump outruns the slope by this share of its speed: at the pace that it
        /// had along the slope, or else at the pace that it will have in the air.
        const OFF_THE_SLOPE: [f32; 2] = [0.5, 0.2];
        let (up, wall, walker) = (self.up(), self.sheer_wall(), &mut *self.walker);
        let gravity = self.ring.map_or(walker.pull, |ring| flatten(walker.pull, ring)).length();
        let gravity = if gravity > 0.0 { gravity } else { USUAL_GRAVITY };
        let mut rise = (2.0 * gravity * self.config.jump_height).sqrt();
        if let Some(ground) = walker.ground.take() {
            let in_air = -walker.own.dot(ground.normal) / ground.normal.dot(up);
            walker.own = along_plane(walker.own, ground.normal, up);
            let [along, level] = OFF_THE_SLOPE.map(|share| share * rise);
            rise = rise.max((walker.own.dot(up) + along).min(in_air + level));
        }
        walker.own = flatten(walker.own, up);
        if let (Jump::Wall, Some(away), Some(speed)) = (jump, wall, self.config.wall_jump_speed) {
            walker.own = flatten(walker.own, away) + away * speed;
        }
        walker.own += up * rise;
        let moves = &mut walker.moves;
        moves.air_jumps_made += u32::from(jump == Jump::Air);
        (moves.jump_buffer, moves.coyote, moves.dash_left) = (0.0, 0.0, 0.0);
        (moves.rising, moves.thrown) = (true, false);
        self.events.jumped = Some(jump);
    }

    /// The level unit direction away from the upright wall that it touches.
    fn sheer_wall(&self) -> Option<Vec3> {
        let wall = self.walker.wall.filter(|wall| wall.dot(self.up()).abs() < SHEER)?;
        Some(flatten(wall, self.up()).normalize())
    }

    /// The fastest that it may fall now, in m/s.
    pub(super) fn fall_limit(&mut self) -> Option<f32> {
        let direction = self.wish.direction(self.walker.course);
        let presses = self.sheer_wall().is_some_and(|away| direction.dot(away) < -SHEER);
        let slide = self.config.wall_slide_speed.filter(|_| presses);
        self.walker.moves.wall_sliding = slide.is_some() && self.walker.own.dot(self.up()) < 0.0;
        slide.or(self.config.terminal_speed)
    }

    /// Ends the tick: runs the timers down, and gives back on the ground what was spent in the air.
    pub(super) fn count_down(&mut self) {
        let (dt, walker) = (self.context.dt, &mut *self.walker);
        let (was_dashing, grounded) = (walker.is_dashing(), walker.is_grounded());
        let moves = &mut walker.moves;
        for timer in [
            &mut moves.jump_buffer,
            &mut moves.coyote,
            &mut moves.dash_left,
            &mut moves.dash_wait,
            &mut moves.stunned,
        ] {
            // A timer ends with the tick that is nearest to its time.
            *timer = if *timer > 1.5 * dt { *timer - dt } else { 0.0 };
        }
        moves.driven = false;
        if grounded {
            moves.coyote = self.config.coyote_seconds;
            moves.air_jumps_made = 0;
            (moves.dashed_in_air, moves.rising) = (false, false);
            (moves.thrown, moves.wall_sliding) = (false, false);
        }
        self.events.left_ground |=
            std::mem::replace(&mut moves.was_grounded, grounded) && !grounded;
        if was_dashing && !walker.is_dashing() {
            walker.own = walker.own.clamp_length_max(self.config.speed.max(0.0));
        }
    }
}
