//! Looking into a level: its fields, contacts and paths, and what a check of it finds.

mod findings;

use bevy::prelude::*;
use bevy_anyup::prelude::*;

use crate::overlay::{Overlay, Shown};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((AnyupGizmosPlugin::default(), findings::plugin))
        .add_systems(Update, switch_gizmos);
}

fn switch_gizmos(shown: Res<Shown>, mut gizmos: ResMut<AnyupGizmos>) {
    *gizmos = AnyupGizmos::all(shown.has(Overlay::Gizmos));
    gizmos.paths |= shown.has(Overlay::Findings);
}
