//! Trying a move, and taking it back.

use super::{Motor, MotorEvents, MotorState};

/// A motor as it was before a move that may be taken back.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    state: MotorState,
    events: MotorEvents,
}

impl Motor<'_> {
    /// Notes its state and its events, for a [`rewind`](Self::rewind).
    #[inline]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { state: *self.state, events: self.events }
    }

    /// Takes back every move since `checkpoint`, and forgets what those met.
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        (*self.state, self.events) = (checkpoint.state, checkpoint.events);
        self.update_one_way_filter();
    }
}
