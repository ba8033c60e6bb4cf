//! Names for entities that are the same on every run and survive a rollback.

use std::sync::atomic::{AtomicU64, Ordering};

use anyup::world::Id;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use crate::dirty::DirtyEntities;

/// The name by which the simulation knows an entity. `Entity` cannot serve: a rollback that brings
/// something back gives it a new one.
///
/// Ground, fields, movers and triggers get theirs at the start of a tick, in the order of spawning.
/// Ids break ties and order the movers, so peers that spawn those in the same order agree. Anything
/// else keeps a number that is unique, but differs from run to run.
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

    /// The same number, as `anyup` has it: the id of the entity's body, and of its field.
    pub fn id(self) -> Id {
        Id(self.0)
    }
}

/// Counts the [`StableId`]s handed out. Roll it back with them.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[reflect(Resource, Default, Debug)]
pub struct StableIds(u64);

/// Marks an entity that gets a deterministic [`StableId`]. A camera or an ornament, which only one
/// peer may have, takes none.
#[derive(Component, Default)]
pub(crate) struct NeedsId;

#[cfg(feature = "scene")]
impl StableIds {
    /// The next id, for something that must have one before the next tick.
    pub(crate) fn take(&mut self) -> StableId {
        self.0 += 1;
        StableId(self.0 - 1)
    }
}

/// No entity has an id as high as this. It is not rolled back.
#[derive(Resource, Default)]
pub(crate) struct IdLimit(u64);

pub(crate) fn assign_ids(
    (mut given, mut limit): (ResMut<StableIds>, ResMut<IdLimit>),
    dirty: Res<DirtyEntities>,
    mut ids: Query<(Entity, &mut StableId), With<NeedsId>>,
) {
    let mut queue = Vec::new();
    for (entity, &id) in ids.iter_many(dirty.entities()) {
        match id.0 {
            QUEUED.. => queue.push((id, entity)),
            own => limit.0 = limit.0.max(own + 1),
        }
    }
    if queue.is_empty() {
        return;
    }
    // An entity that a rollback leaves alone keeps its id, while the count goes back.
    let mut taken: HashSet<u64> = HashSet::new();
    if limit.0 > given.0 {
        taken.extend(ids.iter().map(|(_, id)| id.0).filter(|id| (given.0..QUEUED).contains(id)));
    }
    queue.sort_unstable();
    for ((_, entity), free) in queue.into_iter().zip((given.0..).filter(|it| !taken.contains(it))) {
        ids.get_mut(entity).into_iter().for_each(|(_, mut id)| *id = StableId(free));
        given.0 = free + 1;
    }
    limit.0 = taken.into_iter().map(|id| id + 1).fold(given.0, u64::max);
}
