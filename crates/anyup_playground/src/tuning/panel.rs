//! The tuning panel: a page for each group of settings, and a slider for each setting.

use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;

use super::group::Group;
use super::scale::SliderScale;
use super::tune::Tune;
use crate::controls::Shortcut;
use crate::overlay::{Overlay, showing};
use crate::palette::{CREAM, GOLD, MIST};
use crate::stage::{Stage, Started};
use crate::ui::panel::{Panel, write};
use crate::ui::widgets::{CHOSEN, MARGIN, PLAIN, RESTING, SMALL};
use crate::ui::widgets::{bar_fill, button, card, column, floating, label, row};

/// The height of a slider's row, in pixels: one notch of the wheel.
const ROW: f32 = 21.0;
const USAGE: &str = "Drag a slider. Right-click one to go back to the file's value.";

/// The list of sliders.
#[derive(Component, Default)]
struct Page {
    /// Which of the scene's groups it is for.
    number: usize,
    /// The group whose sliders it holds now.
    built: Option<Group>,
}

#[derive(Component)]
struct Slider {
    group: Group,
    scale: SliderScale,
    fill: Entity,
    reading: Entity,
}

#[derive(Component, Clone, Copy)]
enum PanelButton {
    Previous,
    Next,
    Save,
}

#[derive(Component)]
struct Title;

#[derive(Component)]
struct Help;

pub(super) fn plugin(app: &mut App) {
    let systems = (press, build, scroll, drag.map(drop), show, explain).chain();
    app.add_systems(Startup, spawn)
        .add_systems(Update, systems.run_if(showing(Overlay::Tuning)))
        .add_observer(|_: On<Started>, mut page: Single<&mut Page>| page.built = None);
}

fn spawn(mut commands: Commands) {
    let action = |action: PanelButton, text| {
        (action, button(default()), children![label(text, PLAIN, CREAM)])
    };
    let side = Node { right: MARGIN, top: MARGIN, bottom: px(64), width: px(456), ..column(8.0) };
    let list =
        Node { flex_grow: 1.0, flex_basis: px(0), overflow: Overflow::scroll_y(), ..column(0.0) };
    commands.spawn((
        Panel(Overlay::Tuning),
        card(floating(side)),
        GlobalZIndex(1),
        children![
            (
                row(6.0),
                children![
                    action(PanelButton::Previous, "<"),
                    action(PanelButton::Next, ">"),
                    (Title, label("", PLAIN, GOLD), Node { flex_grow: 1.0, ..default() }),
                    action(PanelButton::Save, "save"),
                ]
            ),
            (Page::default(), list),
            (Help, label(USAGE, SMALL, MIST), Node { height: px(70), ..default() }),
        ],
    ));
}

fn press(
    mut buttons: Query<(&PanelButton, &Interaction, &mut BackgroundColor), Changed<Interaction>>,
    mut page: Single<&mut Page>,
    stage: Res<Stage>,
    mut shortcuts: MessageWriter<Shortcut>,
) {
    for (action, &pointer, mut background) in &mut buttons {
        background.0 = if pointer == Interaction::None { RESTING } else { CHOSEN };
        let pages = Group::all(&stage.tuned).len().max(1);
        match action {
            _ if pointer != Interaction::Pressed => {}
            PanelButton::Previous => page.number = (page.number + pages - 1) % pages,
            PanelButton::Next => page.number = (page.number + 1) % pages,
            PanelButton::Save => _ = shortcuts.write(Shortcut::Save),
        }
    }
}

fn build(
    mut commands: Commands,
    stage: Res<Stage>,
    page: Single<(Entity, &mut Page, &mut ScrollPosition)>,
    mut title: Single<&mut Text, With<Title>>,
) {
    let (list, mut page, mut scrolled) = page.into_inner();
    let groups = Group::all(&stage.tuned);
    page.number = page.number.min(groups.len().saturating_sub(1));
    let Some(&group) = groups.get(page.number).filter(|&&group| Some(group) != page.built) else {
        return;
    };
    let Some(config) = group.read(&stage.tuned) else { return };
    page.built = Some(group);
    scrolled.y = 0.0;
    write(
        &mut title,
        format!("{}/{} {}", page.number + 1, groups.len(), group.title(&stage.tuned)),
    );
    commands.entity(list).despawn_children();
    for setting in config.settings() {
        let scales = SliderScale::all(setting, &*config);
        let axes = if scales.len() > 1 { [" x", " y", " z"] } else { [""; 3] };
        for (scale, axis) in scales.into_iter().zip(axes) {
            let line = Node { height: px(ROW), flex_shrink: 0.0, ..row(8.0) };
            let line = commands.spawn((line, ChildOf(list))).id();
            let name = label(format!("{}{axis}", setting.name), SMALL, CREAM);
            commands.spawn((name, Node { width: px(174), ..default() }, ChildOf(line)));
            let slider = commands.spawn((groove(), ChildOf(line))).id();
            let fill = commands.spawn((bar_fill(), ChildOf(slider))).id();
            let reading = commands.spawn((label("", SMALL, MIST), ChildOf(line))).id();
            commands.entity(slider).insert(Slider { group, scale, fill, reading });
        }
    }
}

fn groove() -> impl Bundle {
    let node =
        Node { width: px(134), height: px(13), border_radius: BorderRadius::MAX, ..default() };
    (Button, RelativeCursorPosition::default(), node, BackgroundColor(RESTING))
}

fn scroll(
    wheel: Res<AccumulatedMouseScroll>,
    page: Single<(&mut ScrollPosition, &ComputedNode), With<Page>>,
) {
    let (mut scrolled, node) = page.into_inner();
    let pixels = wheel.delta.y * if wheel.unit == MouseScrollUnit::Line { ROW } else { 1.0 };
    let hidden = (node.content_size.y - node.size.y).max(0.0) * node.inverse_scale_factor;
    scrolled.y = (scrolled.y - pixels).clamp(0.0, hidden);
}

fn drag(
    mut commands: Commands,
    stage: Res<Stage>,
    mouse: Res<ButtonInput<MouseButton>>,
    sliders: Query<(&Slider, &Interaction, &RelativeCursorPosition)>,
) -> Option<()> {
    let (slider, &pointer, cursor) =
        sliders.iter().find(|(_, pointer, _)| **pointer != Interaction::None)?;
    let (group, setting) = (slider.group, slider.scale.setting.name);
    let now = group.read(&stage.tuned)?.value(setting);
    let value = if pointer == Interaction::Pressed {
        slider.scale.value_at(cursor.normalized?.x + 0.5, &now)
    } else if mouse.just_pressed(MouseButton::Right) {
        group.read(&stage.saved)?.value(setting)
    } else {
        return None;
    };
    (value != now).then(|| commands.queue(Tune { group, setting, value }))
}

fn show(
    stage: Res<Stage>,
    sliders: Query<&Slider>,
    mut fills: Query<&mut Node>,
    mut readings: Query<(&mut Text, &mut TextColor)>,
) {
    let Some(group) = sliders.iter().next().map(|slider| slider.group) else { return };
    let Some((saved, tuned)) = group.read(&stage.saved).zip(group.read(&stage.tuned)) else {
        return;
    };
    for Slider { scale, fill, reading, .. } in &sliders {
        let (saved, tuned) = (saved.value(scale.setting.name), tuned.value(scale.setting.name));
        if let (Ok(fill), Ok((mut text, mut color))) =
            (fills.get_mut(*fill), readings.get_mut(*reading))
        {
            fill.map_unchanged(|fill| &mut fill.width)
                .set_if_neq(percent(100.0 * scale.share(&tuned)));
            write(&mut text, scale.reading(&tuned));
            color.set_if_neq(TextColor(if saved == tuned { MIST } else { GOLD }));
        }
    }
}

fn explain(sliders: Query<(&Slider, &Interaction)>, mut help: Single<&mut Text, With<Help>>) {
    let pointed_at = sliders.iter().find(|(_, pointer)| **pointer != Interaction::None);
    let words = pointed_at.map_or(USAGE, |(slider, _)| slider.scale.setting.help);
    write(&mut help, words.replace('`', ""));
}
