//! Which overlays are on.

use bevy::prelude::*;

/// Something that can be shown over the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Overlay {
    /// The scene's name, the score, and a racer's speed, lap and rank
    Status,
    /// The list of controls
    Controls,
    /// The menu of scenes
    Menu,
    /// The tuning panel
    Tuning,
    /// Fields, contacts and paths
    Gizmos,
    /// What `anyup check` finds
    Findings,
    /// Only the scene
    Nothing,
}

/// The overlays that are on.
#[derive(Resource)]
pub(crate) struct Shown(pub(crate) Vec<Overlay>);

impl Default for Shown {
    fn default() -> Self {
        Self(vec![Overlay::Status, Overlay::Controls])
    }
}

impl Shown {
    pub(crate) fn has(&self, overlay: Overlay) -> bool {
        self.0.contains(&overlay)
    }

    pub(crate) fn set(&mut self, overlay: Overlay, on: bool) {
        self.0.retain(|&shown| shown != overlay);
        self.0.extend(on.then_some(overlay));
    }
}

/// A run condition: whether `overlay` is on.
pub(crate) fn showing(overlay: Overlay) -> impl Fn(Res<Shown>) -> bool {
    move |shown| shown.has(overlay)
}
