//! What the player asks for, whichever device asks it.

mod bindings;
mod devices;
mod held;
mod shortcut;

use bevy::input::InputSystems;
use bevy::prelude::*;

use crate::overlay::Shown;
pub(crate) use bindings::{Device, Legend, legend};
pub(crate) use devices::UsedDevice;
pub(crate) use held::Controls;
pub(crate) use shortcut::Shortcut;

/// The systems that read the devices, in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reading;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .init_resource::<UsedDevice>()
        .init_resource::<Shown>()
        .add_message::<Shortcut>()
        .add_systems(PreUpdate, toggle.after(Reading))
        .add_systems(
            PreUpdate,
            (devices::read_controls, devices::read_shortcuts).in_set(Reading).after(InputSystems),
        );
}

fn toggle(mut shortcuts: MessageReader<Shortcut>, mut shown: ResMut<Shown>) {
    for shortcut in shortcuts.read() {
        if let Shortcut::Toggle(overlay) = *shortcut {
            let on = shown.has(overlay);
            shown.set(overlay, !on);
        }
    }
}
