//! The mode that a walker is in, and the state of its moves.

use std::fmt;

/// What moves a walker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// It runs, jumps and falls.
    #[default]
    Walk,
    /// It is in a dash.
    Dash,
    /// It sinks slowly, with jump held.
    Glide,
    /// It hangs from a ledge.
    Hang,
    /// It pulls itself up onto a ledge.
    PullUp,
    /// It is on a wall that can be climbed.
    Climb,
    /// It is afloat, or under water.
    Swim,
    /// A mode of the game's own, under a number of the game's choice. A step then ignores the input
    /// and only lets bodies carry and push it; the game moves it with
    /// [`Walker::drive`](super::Walker::drive).
    Own(u32),
}

impl Mode {
    /// Its name in snake case, such as `"pull_up"`. Each of the game's own is `"own"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Dash => "dash",
            Self::Glide => "glide",
            Self::Hang => "hang",
            Self::PullUp => "pull_up",
            Self::Climb => "climb",
            Self::Swim => "swim",
            Self::Own(_) => "own",
        }
    }

    /// Whether it holds on to a ledge or a wall.
    pub(super) fn grips(self) -> bool {
        matches!(self, Self::Hang | Self::PullUp | Self::Climb)
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// The buttons that were down at the last tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Buttons {
    pub(super) jump: bool,
    pub(super) dash: bool,
}

/// The state of a walker's moves. Times are the seconds left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Moves {
    pub(super) mode: Mode,
    pub(super) buttons: Buttons,
    /// How long a press of jump is still acted on.
    pub(super) jump_buffer: f32,
    /// How long it can still jump as if from the ground.
    pub(super) coyote: f32,
    pub(super) air_jumps_made: u32,
    /// In a jump that letting go can still cut short.
    pub(super) rising: bool,
    pub(super) dash_left: f32,
    pub(super) dash_wait: f32,
    pub(super) dashed_in_air: bool,
    pub(super) wall_sliding: bool,
    /// How long it takes hold of no ledge or wall, having let go of one.
    pub(super) grip_wait: f32,
    /// How long input does nothing.
    pub(super) stunned: f32,
    /// The game has set the velocity for the next step.
    pub(super) driven: bool,
    /// The `terminal_speed` of the last step, to notice when it is lowered.
    pub(super) terminal_speed: Option<f32>,
    /// Whether it was on the ground when the last step ended, for the `left_ground` event.
    pub(super) was_grounded: bool,
}

impl Moves {
    /// How long it leaves walls alone after it is thrown or jumps from one, in seconds.
    pub(super) const GRIP_WAIT: f32 = 0.3;

    #[inline]
    pub(super) fn has_control(&self) -> bool {
        !self.driven && self.stunned <= 0.0 && self.mode != Mode::Dash
    }

    pub(super) fn enter(&mut self, mode: Mode) {
        (self.mode, self.dash_left, self.wall_sliding) = (mode, 0.0, false);
    }

    /// Ends the moves that would fight a velocity from outside.
    pub(super) fn interrupt(&mut self) {
        if self.mode.grips() {
            self.grip_wait = Self::GRIP_WAIT;
        }
        if self.mode.grips() || self.mode == Mode::Dash {
            self.enter(Mode::Walk);
        }
        self.rising = false;
    }

    pub(super) fn give_back_air_moves(&mut self) {
        (self.air_jumps_made, self.dashed_in_air) = (0, false);
    }
}
