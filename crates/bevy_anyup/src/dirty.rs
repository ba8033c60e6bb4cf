//! The entities that may have changed. A tick visits no others.

use bevy::ecs::entity::EntityIndexSet;
use bevy::prelude::*;

/// What has to be looked at in this tick. It is not rolled back, so a rollback has happened if its
/// `revision` differs from the index's.
#[derive(Resource, Default)]
pub(crate) struct DirtyEntities {
    /// Some may have been despawned.
    pub(crate) entities: EntityIndexSet,
    /// Those whose `Transform`s must be read, even if they have not changed.
    pub(crate) unread: Vec<Entity>,
    /// What the plugin last put in the index's `revision`.
    pub(crate) revision: u64,
    /// Whether the game has gone back to an earlier tick since the last.
    pub(crate) rolled_back: bool,
    /// The tick that is being prepared, or is running.
    pub(crate) tick: u64,
}

impl DirtyEntities {
    pub(crate) fn insert(&mut self, entity: Entity) {
        self.entities.insert(entity);
    }

    pub(crate) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.entities.iter().copied()
    }
}

/// Marks each entity that has a [`Placement`](crate::Placement), and its ancestors. No other `Transform` matters.
#[derive(Component, Default)]
pub(crate) struct Tracked;
