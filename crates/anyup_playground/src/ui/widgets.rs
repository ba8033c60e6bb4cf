//! The few pieces that every panel is made of.

use bevy::prelude::*;

use crate::palette::{CREAM, INK, MIST, NIGHT, TEAL};

/// Font sizes in pixels, at a window 720 high.
pub(crate) const SMALL: f32 = 14.0;
pub(crate) const PLAIN: f32 = 18.0;
pub(crate) const LARGE: f32 = 34.0;

/// The gap between a panel and the window's edge.
pub(crate) const MARGIN: Val = Val::Px(14.0);
/// The background of a button at rest, and of the one that is chosen.
pub(crate) const RESTING: Color = Color::srgba(1.0, 1.0, 1.0, 0.03);
pub(crate) const CHOSEN: Color = Color::srgb_u8(28, 104, 124);

pub(crate) fn label(text: impl Into<String>, size: f32, color: Color) -> impl Bundle {
    (Text::new(text), TextFont { font_size: FontSize::Px(size), ..default() }, TextColor(color))
}

/// A dark, rounded card, laid out as `node` says.
pub(crate) fn card(node: Node) -> impl Bundle {
    let padding = UiRect::axes(px(14), px(10));
    (
        Node { padding, border_radius: BorderRadius::all(px(12)), ..node },
        BackgroundColor(NIGHT.with_alpha(0.93)),
    )
}

pub(crate) fn row(gap: f32) -> Node {
    Node { column_gap: px(gap), align_items: AlignItems::Center, ..default() }
}

pub(crate) fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

/// `node`, taken out of the flow so that its edges can be placed.
pub(crate) fn floating(node: Node) -> Node {
    Node { position_type: PositionType::Absolute, ..node }
}

pub(crate) fn button(node: Node) -> impl Bundle {
    let padding = UiRect::axes(px(10), px(4));
    (
        Button,
        Node { padding, border_radius: BorderRadius::all(px(7)), ..node },
        BackgroundColor(RESTING),
    )
}

/// A key's cap, and beside it what the key does.
pub(crate) fn key_hint([name, effect]: [&str; 2]) -> impl Bundle {
    let cap = Node {
        padding: UiRect::axes(px(6), px(1)),
        border_radius: BorderRadius::all(px(5)),
        ..default()
    };
    let cap = (cap, BackgroundColor(CREAM), children![label(name.to_owned(), SMALL, INK)]);
    (row(6.0), children![cap, label(effect.to_owned(), SMALL, MIST)])
}

/// The coloured part of a bar; set its width to show an amount.
pub(crate) fn bar_fill() -> impl Bundle {
    let node = Node { height: percent(100), border_radius: BorderRadius::MAX, ..default() };
    (node, BackgroundColor(TEAL))
}
