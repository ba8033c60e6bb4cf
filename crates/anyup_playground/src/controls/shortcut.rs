//! What the player asks of the playground.

use bevy::prelude::*;

use crate::overlay::Overlay;

/// Something asked of the playground itself, once for each press.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortcut {
    Toggle(Overlay),
    Restart,
    NextMover,
    NextView,
    Pause,
    Step,
    SlowMotion,
    Record,
    Replay,
    Ghost,
    Save,
}
