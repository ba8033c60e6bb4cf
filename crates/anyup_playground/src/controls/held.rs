//! What the player asks of a mover.

use bevy::prelude::*;

/// The state of the sticks and buttons in this frame.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Controls {
    /// Right and up on the screen, at most 1 long.
    pub(crate) stick: Vec2,
    /// How far to swing the camera in this frame: right and up, in degrees.
    pub(crate) look: Vec2,
    pub(crate) jump: bool,
    pub(crate) crouch: bool,
    pub(crate) dash: bool,
    /// A press, which is kept until a tick takes it.
    pub(crate) cut: bool,
    /// A press, which is kept until a tick takes it.
    pub(crate) throw: bool,
    pub(crate) throttle: f32,
    pub(crate) brake: f32,
    pub(crate) steer: f32,
    pub(crate) pitch: f32,
    pub(crate) left_brake: f32,
    pub(crate) right_brake: f32,
    pub(crate) boost: bool,
}

impl Controls {
    /// Whether anything is asked of the mover; looking round does not count.
    pub(crate) fn is_touched(self) -> bool {
        Self { look: Vec2::ZERO, ..self } != Self::default()
    }
}
