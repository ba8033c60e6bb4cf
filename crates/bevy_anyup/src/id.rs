//! Names for entities that are the same on every run and survive a rollback.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::prelude::*;

/// The name by which the simulation knows an entity. `Entity` cannot serve: a rollback that brings
/// something back gives it a new one.
///
/// Ids are handed out at the start of each tick, in the order of spawning. They break ties between
/// surfaces and fields and order the movers, so peers that spawn in the same order agree.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[component(clone_behavior = Ignore)]
#[reflect(Component, Default, Debug, PartialEq, Hash)]
pub struct StableId(u64);

/// Marks a number that only holds an entity's place in the queue for an id.
const QUEUED: u64 = 1 << 63;

impl Default for StableId {
    /// A place in the queue. A rollback builds and discards these as it restores an entity, which
    /// is why they do not come from [`StableIds`].
    fn default() -> Self {
        static SPAWNED: AtomicU64 = AtomicU64::new(QUEUED);
        Self(SPAWNED.fetch_add(1, Ordering::Relaxed))
    }
}

impl StableId {
    /// The number. It is final from the entity's first tick on.
    pub fn get(self) -> u64 {
        self.0
    }
}

/// Counts the [`StableId`]s handed out. Roll it back with them.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[reflect(Resource, Default, Debug)]
pub struct StableIds(u64);

pub(crate) fn hand_out(mut given: ResMut<StableIds>, mut ids: Query<&mut StableId>) {
    let mut queue: Vec<_> = ids.iter_mut().filter(|id| id.0 >= QUEUED).collect();
    queue.sort_unstable_by_key(|id| **id);
    for mut id in queue {
        *id = StableId(given.0);
        given.0 += 1;
    }
}
