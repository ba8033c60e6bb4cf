//! What the player asks for, whichever device asks it.

mod bindings;
mod devices;

use bevy::input::InputSystems;
use bevy::prelude::*;

pub(crate) use bindings::{Device, Legend, legend};
pub(crate) use devices::UsedDevice;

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

/// Something asked of the playground itself, once for each press.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Toggle(crate::ui::Overlay),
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

/// The systems that read the devices, in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reading;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .init_resource::<UsedDevice>()
        .add_message::<Order>()
        .add_systems(
            PreUpdate,
            (devices::read_controls, devices::read_orders).in_set(Reading).after(InputSystems),
        );
}
