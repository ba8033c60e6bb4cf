//! The menu: every scene, and every command.

use bevy::prelude::*;
use bevy::ui::UiSystems;

use super::panel::Panel;
use super::widgets::{CHOSEN, LARGE, PLAIN, RESTING, SMALL};
use super::widgets::{button, card, column, floating, key_hint, label, row};
use crate::controls::{Device, Legend, legend};
use crate::director::Open;
use crate::overlay::{Overlay, Shown, showing};
use crate::palette::{CREAM, GOLD, MIST, NIGHT};
use crate::stage::{SceneChanges, Source, Stage};

/// A line of the menu.
#[derive(Component)]
struct Entry {
    place: usize,
    /// The scene that it opens; with none, it quits.
    source: Option<Source>,
}

/// The place of the line that Enter would choose.
#[derive(Resource, Default)]
struct Cursor(usize);

pub(super) fn plugin(app: &mut App) {
    let systems = (move_cursor, choose).chain().run_if(showing(Overlay::Menu));
    app.init_resource::<Cursor>()
        .add_systems(Startup, spawn)
        .add_systems(PreUpdate, systems.in_set(SceneChanges).after(UiSystems::Focus));
}

fn spawn(mut commands: Commands, stage: Res<Stage>) {
    let screen = Node {
        width: percent(100),
        height: percent(100),
        justify_content: JustifyContent::Center,
        ..row(14.0)
    };
    let dimmed = BackgroundColor(NIGHT.with_alpha(0.5));
    let own_file = Some(stage.source.clone()).filter(|source| source.file().is_some());
    let sources = own_file.into_iter().chain(Source::built_ins()).map(Some).chain([None]);
    commands
        .spawn((Panel(Overlay::Menu), floating(screen), dimmed, GlobalZIndex(2)))
        .with_children(|screen| {
            screen.spawn(card(column(2.0))).with_children(|list| {
                list.spawn(label("anyup", LARGE, GOLD));
                for (place, source) in sources.enumerate() {
                    list.spawn(entry(place, source));
                }
            });
            screen.spawn(card(column(8.0))).with_children(|list| {
                for hint in legend(Legend::Commands, Device::Keyboard) {
                    list.spawn(key_hint(hint));
                }
            });
        });
}

fn entry(place: usize, source: Option<Source>) -> impl Bundle {
    let name = source.as_ref().map_or("quit".into(), Source::name);
    let summary = source.as_ref().map_or("Close the playground".into(), Source::summary);
    (
        Entry { place, source },
        button(column(0.0)),
        children![label(name, PLAIN, CREAM), label(summary, SMALL, MIST)],
    )
}

fn move_cursor(
    keys: Res<ButtonInput<KeyCode>>,
    gamepads: Query<&Gamepad>,
    mut entries: Query<(&Entry, Ref<Interaction>, &mut BackgroundColor)>,
    mut cursor: ResMut<Cursor>,
) {
    let pressed = |codes: [KeyCode; 2], button: GamepadButton| {
        keys.any_just_pressed(codes) || gamepads.iter().any(|pad| pad.just_pressed(button))
    };
    let down = pressed([KeyCode::ArrowDown, KeyCode::KeyS], GamepadButton::DPadDown);
    let up = pressed([KeyCode::ArrowUp, KeyCode::KeyW], GamepadButton::DPadUp);
    let count = entries.iter().len();
    cursor.0 = (cursor.0 + count + usize::from(down) - usize::from(up)) % count;
    for (entry, pointer, _) in &entries {
        if pointer.is_changed() && *pointer != Interaction::None {
            cursor.0 = entry.place;
        }
    }
    for (entry, _, mut background) in &mut entries {
        background.0 = if entry.place == cursor.0 { CHOSEN } else { RESTING };
    }
}

fn choose(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    gamepads: Query<&Gamepad>,
    entries: Query<(&Entry, &Interaction)>,
    cursor: Res<Cursor>,
    mut shown: ResMut<Shown>,
) {
    let entered = keys.any_just_pressed([KeyCode::Enter, KeyCode::Space])
        || gamepads.iter().any(|pad| pad.just_pressed(GamepadButton::South));
    let Some((entry, _)) = entries.iter().find(|(entry, pointer)| {
        **pointer == Interaction::Pressed || entered && entry.place == cursor.0
    }) else {
        return;
    };
    shown.set(Overlay::Menu, false);
    match entry.source.clone() {
        Some(source) => commands.queue(Open(source)),
        None => drop(commands.write_message(AppExit::Success)),
    }
}
