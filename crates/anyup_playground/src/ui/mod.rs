//! What is drawn over the scene.

mod banner;
mod dashboard;
mod legend;
mod menu;
pub(crate) mod panel;
mod status;
pub(crate) mod widgets;

use bevy::prelude::*;

/// The size of window, in pixels, that panels are laid out for. They scale with it.
const LAYOUT_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<UiScale>()
        .add_plugins((
            banner::plugin,
            dashboard::plugin,
            legend::plugin,
            menu::plugin,
            status::plugin,
        ))
        .add_systems(Update, (panel::show_panels, fit_window));
}

fn fit_window(window: Single<&Window>, scale: ResMut<UiScale>) {
    let fit = (window.size() / LAYOUT_SIZE).min_element().max(0.1);
    scale.map_unchanged(|scale| &mut scale.0).set_if_neq(fit);
}
