//! Trying a move, and taking it back.

use super::{Motor, MotorEvents, MotorState};

/// A motor's state and events, saved by [`Motor::checkpoint`] so that [`Motor::rewind`] can undo
/// the moves that follow. It holds nothing of the world, so use it within the same tick.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    state: MotorState,
    events: MotorEvents,
}

impl Motor<'_> {
    /// Saves its state and its events, so that a move can be tried and then [undone](Self::rewind).
    #[inline]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { state: *self.state, events: self.events }
    }

    /// Undoes every move since `checkpoint`, and drops the events that those raised.
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        (*self.state, self.events) = (checkpoint.state, checkpoint.events);
        self.update_one_way_filter();
    }
}
