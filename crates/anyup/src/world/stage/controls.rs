//! Carries input from frames, which come at any rate, to ticks.

use std::fmt::Debug;

use crate::racer::RacerInput;
use crate::walker::WalkerInput;

/// A mover's input, some of which is buttons.
pub trait Buttons: Copy + Debug + Default + PartialEq + Send + Sync {
    /// Each button, in a fixed order. There are at most four.
    fn buttons(&mut self) -> impl Iterator<Item = &mut bool>;

    /// Takes this as an AI's input, and adds the part of the game's `own` that still counts.
    #[must_use]
    fn combined_with(self, _own: Self) -> Self {
        self
    }
}

impl Buttons for WalkerInput {
    fn buttons(&mut self) -> impl Iterator<Item = &mut bool> {
        [&mut self.jump, &mut self.crouch, &mut self.dash].into_iter()
    }

    /// The game's buttons count beside an agent's steering.
    fn combined_with(mut self, mut own: Self) -> Self {
        self.buttons().zip(own.buttons()).for_each(|(steered, own)| *steered |= *own);
        self
    }
}

impl Buttons for RacerInput {
    fn buttons(&mut self) -> impl Iterator<Item = &mut bool> {
        [&mut self.boost, &mut self.respawn].into_iter()
    }
}

impl Buttons for () {
    fn buttons(&mut self) -> impl Iterator<Item = &mut bool> {
        std::iter::empty()
    }
}

/// A mover's three sources of input. A replay's overrides its AI's, and that overrides the game's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls<I> {
    /// The game's sticks and buttons as they are now. They hold until they are changed.
    pub input: I,
    /// What its agent or its driver chose for the coming tick.
    pub steered: Option<I>,
    /// What takes the place of both, until it is taken away.
    pub overruled: Option<I>,
    pub(crate) latches: [Latch; 4],
}

impl<I: Buttons> Controls<I> {
    /// Notes the buttons of `input`. Call it whenever that may have changed, so that a button
    /// that is down only between two ticks still counts.
    pub fn see_presses(&mut self) {
        self.latches
            .iter_mut()
            .zip(self.input.buttons())
            .for_each(|(latch, down)| latch.see(*down));
    }

    /// Forgets each press that no tick took, such as those of a pause.
    pub fn forget_presses(&mut self) {
        self.latches.iter_mut().for_each(|latch| latch.pressed = false);
    }

    /// The input of this tick. Call it once a tick: it uses up the presses and the AI's choice.
    #[inline]
    pub fn take(&mut self) -> I {
        let mut own = self.input;
        for (latch, down) in self.latches.iter_mut().zip(own.buttons()) {
            // A button that is left alone stays up.
            if *down | latch.down | latch.pressed | latch.told {
                *down = latch.tick(*down);
            }
        }
        let chosen = self.steered.take().map_or(own, |steered| steered.combined_with(own));
        self.overruled.unwrap_or(chosen)
    }
}

/// One button, as seen at any time and handed on once a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Latch {
    /// Whether it was down when last seen.
    down: bool,
    /// Whether it has gone down since a tick last saw it do so.
    pressed: bool,
    /// What the last tick was told.
    told: bool,
}

impl Latch {
    fn see(&mut self, down: bool) {
        self.pressed |= down && !self.down;
        self.down = down;
    }

    /// Whether the button is down in this tick. A tap between two ticks is down for one, and a
    /// release and press between two ticks is up for one and then down.
    fn tick(&mut self, down: bool) -> bool {
        self.see(down);
        self.told = if self.pressed { !self.told } else { down };
        self.pressed &= !self.told;
        self.told
    }
}

/// A latch is saved as three bits.
impl From<Latch> for u8 {
    fn from(Latch { down, pressed, told }: Latch) -> Self {
        Self::from(down) | Self::from(pressed) << 1 | Self::from(told) << 2
    }
}

impl From<u8> for Latch {
    fn from(bits: u8) -> Self {
        Self { down: bits & 1 != 0, pressed: bits & 2 != 0, told: bits & 4 != 0 }
    }
}
