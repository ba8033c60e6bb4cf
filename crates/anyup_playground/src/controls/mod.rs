//! What the player asks for, whichever device asks it.

mod bindings;
mod devices;
mod held;
mod order;

use bevy::input::InputSystems;
use bevy::prelude::*;

use crate::overlay::Shown;
pub(crate) use bindings::{Device, Legend, legend};
pub(crate) use devices::UsedDevice;
pub(crate) use held::Controls;
pub(crate) use order::Order;

/// The systems that read the devices, in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reading;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .init_resource::<UsedDevice>()
        .init_resource::<Shown>()
        .add_message::<Order>()
        .add_systems(PreUpdate, toggle.after(Reading))
        .add_systems(
            PreUpdate,
            (devices::read_controls, devices::read_orders).in_set(Reading).after(InputSystems),
        );
}

fn toggle(mut orders: MessageReader<Order>, mut shown: ResMut<Shown>) {
    for order in orders.read() {
        if let Order::Toggle(overlay) = *order {
            let on = shown.has(overlay);
            shown.set(overlay, !on);
        }
    }
}
