//! Keeping a level that changes all the time from undoing the work as fast as it is done.
//!
//! After a few setbacks in a row, nothing new joins the graph for a while. All that can still
//! change it then is the loss of what it holds, and that comes to an end.

/// How many setbacks in a row are tolerated.
const TOLERATED_SETBACKS: u32 = 2;

/// For how many seconds the graph is held: after the next setback, and at most. Each one adds as
/// much again, so that a search of any length gets its time.
const HOLD: f32 = 4.0;
const LONGEST_HOLD: f32 = 32.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::nav) struct RebuildBackoff {
    /// The ticks in which a change has undone work, since the last in which nobody waited.
    pub(in crate::nav) setbacks: u32,
    /// For how many more seconds the graph is held.
    pub(in crate::nav) hold: f32,
}

impl RebuildBackoff {
    pub(in crate::nav) fn holds(self) -> bool {
        self.hold > 0.0
    }

    /// Moves on by a tick of `dt` seconds.
    pub(super) fn advance(&mut self, anyone_waits: bool, is_set_back: bool, dt: f32) {
        if !anyone_waits {
            self.setbacks = 0;
        } else if is_set_back && !self.holds() {
            self.setbacks = self.setbacks.saturating_add(1);
            self.hold =
                (HOLD * self.setbacks.saturating_sub(TOLERATED_SETBACKS) as f32).min(LONGEST_HOLD);
        }
        self.hold = (self.hold - dt).max(0.0);
    }
}
