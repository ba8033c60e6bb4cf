//! A walker's step: the input picks a mode, and the mode drives the motor.

use super::mode::Moves;
use super::steer::Wish;
use super::{Mode, Walker, WalkerConfig, WalkerEvents, WalkerInput};
use crate::motor::Motor;
use crate::{Context, Scratch};

/// One walker with all that its modes need during one tick.
pub(super) struct Tick<'t, 'm> {
    pub(super) motor: &'t mut Motor<'m>,
    pub(super) moves: &'t mut Moves,
    pub(super) config: &'t WalkerConfig,
    pub(super) input: WalkerInput,
    pub(super) wish: Wish,
    pub(super) events: WalkerEvents,
}

impl Walker {
    /// Moves it on by one tick, and says what happened.
    pub fn step(
        &mut self,
        config: &WalkerConfig,
        input: WalkerInput,
        context: &Context,
        scratch: &mut Scratch,
    ) -> WalkerEvents {
        if !context.advances() {
            return WalkerEvents::default();
        }
        if input != WalkerInput::default() {
            return self.tick(config, input, context, scratch);
        }
        if self.is_at_rest(config, context) {
            return WalkerEvents::default();
        }
        let before = (self.motor, self.moves);
        let events = self.tick(config, input, context, scratch);
        let is_walking = self.moves.mode == Mode::Walk;
        if is_walking && (self.motor, self.moves) == before && events.is_empty() {
            self.motor.rest(&config.motor(), context);
        }
        events
    }

    /// Whether a step with no input is sure to change nothing.
    #[inline]
    pub(crate) fn is_at_rest(&self, config: &WalkerConfig, context: &Context) -> bool {
        let (coyote, terminal_speed) = (config.coyote_seconds, config.terminal_speed);
        let water = || context.surface.water(self.motor.center(), self.up(), config.layers);
        self.moves == Moves { coyote, terminal_speed, was_grounded: true, ..Moves::default() }
            && self.motor.is_at_rest(&config.motor(), context)
            && (config.swim_speed.is_none() || water().is_none())
    }

    fn tick(
        &mut self,
        config: &WalkerConfig,
        input: WalkerInput,
        context: &Context,
        scratch: &mut Scratch,
    ) -> WalkerEvents {
        let Self { motor, moves, .. } = self;
        motor.drive(&config.motor(), context, scratch, |motor| {
            let (wish, events) = Default::default();
            Tick { motor, moves, config, input, wish, events }.run()
        })
    }

    /// Lends `work` its motor, for a move of the game's own. See [`motor`](crate::motor).
    ///
    /// In a [`Mode::Own`], call it once a tick, before or after the step.
    pub fn drive<R>(
        &mut self,
        config: &WalkerConfig,
        context: &Context,
        scratch: &mut Scratch,
        work: impl FnOnce(&mut Motor) -> R,
    ) -> R {
        self.motor.drive(&config.motor(), context, scratch, work)
    }
}

impl Tick<'_, '_> {
    #[inline]
    fn run(mut self) -> WalkerEvents {
        let mode = self.moves.mode;
        self.motor.begin_tick();
        if !matches!(mode, Mode::Own(_)) {
            self.read_input();
            self.crouch();
            self.dash();
            self.jump();
            self.travel();
            self.turn();
        }
        self.count_down();
        self.motor.end_tick();
        self.events.changed_mode = self.moves.mode != mode;
        self.events.with_motor(self.motor.events())
    }

    /// Moves it through the tick, stride by stride. Its mode may change between two strides.
    #[inline]
    fn travel(&mut self) {
        for dt in self.motor.strides(self.wish.tilt * self.top_speed()) {
            match self.moves.mode {
                Mode::Walk | Mode::Dash | Mode::Glide => self.walk(dt),
                Mode::Hang => self.hang(dt),
                Mode::PullUp => self.pull_up(dt),
                Mode::Climb => self.climb(dt),
                Mode::Swim => self.swim(dt),
                Mode::Own(_) => {}
            }
        }
        self.spring_off_wall();
    }

    #[inline]
    fn top_speed(&self) -> f32 {
        match self.moves.mode {
            Mode::Climb => self.config.climb_speed.unwrap_or_default(),
            Mode::Swim => self.config.swim_speed.unwrap_or_default(),
            _ => self.config.speed,
        }
    }

    /// The crouch button lets go of a wall and dives in water, so there it keeps its height.
    #[inline]
    fn crouch(&mut self) {
        let keeps_height = self.moves.mode.grips() || self.moves.mode == Mode::Swim;
        self.motor.crouch(self.input.crouch && !keeps_height);
    }

    /// Runs the timers down, and gives back its air jumps and its dash once it stands or holds on.
    #[inline]
    fn count_down(&mut self) {
        let (dt, state, moves) = (self.motor.context().dt, self.motor.state(), &mut *self.moves);
        let grounded = state.is_grounded();
        for timer in [
            &mut moves.jump_buffer,
            &mut moves.coyote,
            &mut moves.dash_left,
            &mut moves.dash_wait,
            &mut moves.grip_wait,
            &mut moves.stunned,
        ] {
            // A timer ends with the tick that is nearest to its time.
            *timer = if *timer > 1.5 * dt { *timer - dt } else { 0.0 };
        }
        (moves.buttons.jump, moves.buttons.dash) = (self.input.jump, self.input.dash);
        (moves.driven, moves.terminal_speed) = (false, self.config.terminal_speed);
        if grounded {
            moves.coyote = self.config.coyote_seconds;
        }
        if grounded || state.hold().is_some() {
            moves.give_back_air_moves();
            (moves.rising, moves.wall_sliding) = (false, false);
        }
        self.events.left_ground = std::mem::replace(&mut moves.was_grounded, grounded) && !grounded;
        self.end_dash();
    }
}
