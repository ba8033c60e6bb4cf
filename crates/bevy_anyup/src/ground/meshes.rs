//! The mesh assets that ground is made of.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;

/// Asset messages last two frames, and a pause lasts longer, so they are kept here for the next tick.
#[derive(Resource, Default)]
pub(crate) struct MeshEdits {
    /// The meshes that ground has asked for.
    pub(super) used: HashSet<AssetId<Mesh>>,
    /// Those of them that have changed since the last tick.
    pub(super) edited: HashSet<AssetId<Mesh>>,
}

pub(crate) fn note_edits(
    mut events: MessageReader<AssetEvent<Mesh>>,
    mut edits: ResMut<MeshEdits>,
) {
    for event in events.read() {
        match *event {
            AssetEvent::Modified { id } if edits.used.contains(&id) => _ = edits.edited.insert(id),
            AssetEvent::Unused { id } => _ = edits.used.remove(&id),
            _ => {}
        }
    }
}

/// The app's mesh assets. A server may have none.
#[derive(SystemParam)]
pub(crate) struct Meshes<'w> {
    assets: Option<Res<'w, Assets<Mesh>>>,
    server: Option<Res<'w, AssetServer>>,
}

impl Meshes<'_> {
    pub(crate) fn get(&self, mesh: &Handle<Mesh>) -> Option<&Mesh> {
        self.assets.as_ref()?.get(mesh)
    }

    pub(super) fn is_loading(&self, mesh: &Handle<Mesh>) -> bool {
        self.get(mesh).is_none()
            && self.server.as_ref().is_some_and(|server| server.load_state(mesh).is_loading())
    }
}
