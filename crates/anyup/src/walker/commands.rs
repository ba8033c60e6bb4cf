//! What the game can do to a walker between steps.

use glam::Vec3;

use super::mode::Moves;
use super::{Mode, Walker, WalkerConfig};
use crate::config::ConfigError;
use crate::crowd::Solid;
use crate::motor::MotorState;
use crate::{Context, Scratch};

impl Walker {
    /// A walker with its feet at `feet`, upright in the gravity there, and facing as near to
    /// `facing` as that allows. If it is inside something it is moved out, and if it is on the
    /// ground it is grounded at once.
    pub fn new(feet: Vec3, facing: Vec3, config: &WalkerConfig, context: &Context) -> Self {
        let motor = MotorState::new(feet, facing, &config.motor(), context);
        let moves = Moves { was_grounded: motor.is_grounded(), ..Moves::default() };
        Self { motor, moves, memory: [0.0; Self::MEMORY] }
    }

    /// Puts it somewhere else, at rest and walking, as [`new`](Self::new) does. A held button stays
    /// held, and its memory is kept.
    pub fn teleport(&mut self, feet: Vec3, facing: Vec3, config: &WalkerConfig, context: &Context) {
        let (buttons, memory) = (self.moves.buttons, self.memory);
        *self = Self { memory, ..Self::new(feet, facing, config, context) };
        self.moves.buttons = buttons;
    }

    /// Finds what it stands on after a load, in a level whose bodies may have other ids than when it
    /// was saved. It stays where it is. The first step after a load does this by itself.
    pub fn resume(&mut self, config: &WalkerConfig, context: &Context) {
        self.motor.resume(&config.motor(), context);
    }

    /// Skips the [`resume`](Self::resume) after a load, in a world whose ids never change.
    pub(crate) fn keep_ids(&mut self) {
        self.motor.keep_ids();
    }

    /// Moves it by `offset` and changes nothing else, for a world that was moved or scaled under
    /// it. The move is not swept.
    pub fn shift(&mut self, offset: Vec3) {
        self.motor.shift(offset);
    }

    /// Turns it toward `direction` at once, with the velocity that it has. Outside a ring, that
    /// becomes its [`course`](Self::course) too.
    pub fn face(&mut self, direction: Vec3, config: &WalkerConfig) {
        self.motor.face(direction, &config.motor());
    }

    /// Gives it a world `velocity` in m/s, for a move of the game's own. The next step does not
    /// steer or brake it, so call this before each step for as long as the move lasts. To push it
    /// and leave the player in control, use [`add_velocity`](Self::add_velocity).
    ///
    /// It stays on the ground unless the velocity leads away from it.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        if velocity.length().is_finite() {
            let was_grounded = self.is_grounded();
            self.motor.set_velocity(velocity);
            self.hand_velocity_to_game();
            if was_grounded {
                self.moves.throw(&mut self.motor);
            }
        }
    }

    /// Throws it at `velocity` in m/s, relative to the ground: a cannon, a launch star.
    /// Until it lands it flies as a stone does, apart from air control.
    pub fn launch(&mut self, velocity: Vec3) {
        if velocity.length().is_finite() {
            self.motor.set_relative_velocity(velocity);
            self.hand_velocity_to_game();
            self.moves.throw(&mut self.motor);
        }
    }

    /// Like [`launch`](Self::launch), and for `seconds` it cannot steer, brake, jump or dash.
    pub fn knock_back(&mut self, velocity: Vec3, seconds: f32) {
        self.launch(velocity);
        self.moves.stunned = if seconds.is_finite() { seconds } else { 0.0 };
    }

    /// Bounces it off a spring or an enemy's head: its speed along `velocity` becomes that, in m/s,
    /// and it keeps the rest. It gets its air jumps and its dash back.
    pub fn bounce(&mut self, velocity: Vec3) {
        self.moves.bounce(&mut self.motor, velocity);
    }

    /// Shoves it: adds `change` to its velocity, in m/s. It still steers, brakes and jumps.
    pub fn add_velocity(&mut self, change: Vec3) {
        self.motor.add_velocity(change);
    }

    /// Speeds it up by `acceleration`, in m/s², during the next step: a gale, a magnet, a heavier
    /// fall. On the ground its brakes work against that. Calls add up.
    pub fn add_acceleration(&mut self, acceleration: Vec3) {
        self.motor.add_acceleration(acceleration);
    }

    /// Moves it at `velocity`, in m/s, during the next step, on top of its own move: root motion,
    /// or a wind that it cannot brake against. It keeps none of that speed. Calls add up.
    pub fn add_drift(&mut self, velocity: Vec3) {
        self.motor.add_drift(velocity);
    }

    /// Hands it to another mode: to one of the game's own, or back to [`Mode::Walk`]. It keeps its
    /// velocity. A mode that has no ledge, wall or water to go with it ends in the next step.
    pub fn set_mode(&mut self, mode: Mode) {
        if mode != self.moves.mode {
            self.motor.let_go();
            self.moves.enter(mode);
            (self.moves.rising, self.moves.coyote) = (false, 0.0);
        }
    }

    /// Writes `values` into its [`memory`](Self::memory) from the place `first` on. That is where a
    /// move of the game's own keeps its state, so that every snapshot and save carries it.
    ///
    /// # Errors
    /// If they do not fit, or one is not finite. Nothing is written then.
    pub fn remember(&mut self, first: usize, values: &[f32]) -> Result<(), ConfigError> {
        let error = |problem: String| ConfigError::new("memory", problem);
        let (count, size) = (values.len(), Self::MEMORY);
        let places = self.memory.get_mut(first..first.saturating_add(count)).ok_or_else(|| {
            error(format!("holds {size} numbers, so {count} do not fit from place {first} on"))
        })?;
        match values.iter().find(|value| !value.is_finite()) {
            Some(value) => return Err(error(format!("must be finite, but is {value}"))),
            None => places.copy_from_slice(values),
        }
        Ok(())
    }

    /// What [`Crowd::part`](crate::crowd::Crowd::part) needs of it after a step, if it is solid.
    #[inline]
    pub fn solid(&self, config: &WalkerConfig) -> Option<Solid> {
        let in_layers = config.in_layers.unwrap_or(config.layers);
        config.solid.then(|| Solid { in_layers, ..self.motor.solid(&config.motor(), config.mass) })
    }

    /// Takes the push that the crowd gave its `solid`, and learns of any head under its feet. Call
    /// it whenever the solid has a shift, a kick or a perch.
    pub fn parted(
        &mut self,
        config: &WalkerConfig,
        solid: &Solid,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        self.motor.parted(&config.motor(), solid, context, scratch);
    }

    fn hand_velocity_to_game(&mut self) {
        self.moves.interrupt();
        self.moves.driven = true;
    }
}
