//! The controls, along the bottom of the screen, for the mover and the device in hand.

use bevy::prelude::*;
use bevy_anyup::prelude::*;

use super::panel::Panel;
use super::widgets::{MARGIN, card, floating, key_hint, row};
use crate::controls::{Device, Legend, UsedDevice, legend};
use crate::overlay::Overlay;
use crate::player::Player;

/// The strip of hints, and what it lists now.
#[derive(Component, Default)]
struct Strip(Option<(Legend, Device)>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, fill);
}

fn spawn(mut commands: Commands) {
    let across = Node {
        bottom: MARGIN,
        width: percent(100),
        justify_content: JustifyContent::Center,
        ..default()
    };
    commands.spawn((
        Panel(Overlay::Controls),
        floating(across),
        children![(Strip::default(), card(row(16.0)))],
    ));
}

fn fill(
    mut commands: Commands,
    strip: Single<(Entity, &mut Strip)>,
    racing: Query<(), (With<Player>, With<Racer>)>,
    device: Res<UsedDevice>,
) {
    let (entity, mut strip) = strip.into_inner();
    let moves = if racing.is_empty() { Legend::Walking } else { Legend::Racing };
    if strip.0.replace((moves, device.0)) != strip.0 {
        let hints = [moves, Legend::Essentials].into_iter().flat_map(|list| legend(list, device.0));
        commands.entity(entity).despawn_children();
        for hint in hints {
            commands.spawn((key_hint(hint), ChildOf(entity)));
        }
    }
}
