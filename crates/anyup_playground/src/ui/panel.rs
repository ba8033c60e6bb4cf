//! Showing and hiding panels, and writing in them.

use bevy::prelude::*;

use crate::overlay::{Overlay, Shown};

/// A node that shows only while its overlay is on.
#[derive(Component)]
pub(crate) struct Panel(pub(crate) Overlay);

/// Sets a text, and leaves its layout alone if it already reads so.
pub(crate) fn write(text: &mut Mut<Text>, words: impl Into<String>) {
    // The built-in font has only ASCII.
    let words = words.into().replace('²', "^2").replace('°', " deg");
    text.reborrow().map_unchanged(|text| &mut text.0).set_if_neq(words);
}

/// Shows or hides a node, and leaves the layout alone if it is already so.
pub(crate) fn display(node: &mut Mut<Node>, on: bool) {
    let display = if on { Display::Flex } else { Display::None };
    node.reborrow().map_unchanged(|node| &mut node.display).set_if_neq(display);
}

pub(super) fn show_panels(shown: Res<Shown>, mut panels: Query<(&Panel, &mut Node)>) {
    for (panel, mut node) in &mut panels {
        display(&mut node, shown.has(panel.0));
    }
}
