//! Carries button presses from frames, which come at any rate, to ticks.

/// One button, as seen once a frame and handed on once a tick.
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
    pub(crate) fn see(&mut self, down: bool) {
        self.pressed |= down && !self.down;
        self.down = down;
    }

    pub(crate) fn forget_press(&mut self) {
        self.pressed = false;
    }

    /// Whether the button is down in this tick. A tap between two ticks is down for one, and a
    /// release and press between two ticks is up for one and then down.
    pub(crate) fn tick(&mut self, down: bool) -> bool {
        self.see(down);
        self.told = if self.pressed { !self.told } else { down };
        self.pressed &= !self.told;
        self.told
    }
}
