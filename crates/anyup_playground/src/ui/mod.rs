//! What is drawn over the scene.

mod banner;
mod dashboard;
mod legend;
mod menu;
mod overlay;
mod status;
pub(crate) mod widgets;

use bevy::prelude::*;

pub(crate) use overlay::{Overlay, Shown};

/// The size of window, in pixels, that panels are laid out for. They scale with it.
const LAYOUT_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

/// A node that shows only while its overlay is on.
#[derive(Component)]
pub(crate) struct Panel(pub(crate) Overlay);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<UiScale>()
        .add_plugins((
            overlay::plugin,
            banner::plugin,
            dashboard::plugin,
            legend::plugin,
            menu::plugin,
            status::plugin,
        ))
        .add_systems(Update, (show_panels, fit_window));
}

/// A run condition: whether `overlay` is on.
pub(crate) fn showing(overlay: Overlay) -> impl Fn(Res<Shown>) -> bool {
    move |shown| shown.has(overlay)
}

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

fn show_panels(shown: Res<Shown>, mut panels: Query<(&Panel, &mut Node)>) {
    for (panel, mut node) in &mut panels {
        display(&mut node, shown.has(panel.0));
    }
}

fn fit_window(window: Single<&Window>, scale: ResMut<UiScale>) {
    let fit = (window.size() / LAYOUT_SIZE).min_element().max(0.1);
    scale.map_unchanged(|scale| &mut scale.0).set_if_neq(fit);
}
