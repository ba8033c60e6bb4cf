//! The names that a game holds, and what they stand for.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::{Id, Result, WorldError};

/// Names one thing of one [`World`](super::World). It is never given out twice, so using it after
/// the thing is removed is an error, and never reaches something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    index: u32,
    generation: u32,
}

impl Handle {
    /// As one number, which is never zero.
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.index as u64
    }

    /// The handle that [`to_bits`](Self::to_bits) gave this number. Any other number names nothing.
    pub const fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

impl fmt::Display for Handle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}v{}", self.index, self.generation)
    }
}

/// What a handle names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    /// Ground, a field, a lawn, a trigger, or any mix of them.
    Object,
    /// A character, with or without an errand.
    Walker,
    /// A ship, with or without a driver.
    Racer,
    /// A ball.
    Prop,
    /// A camera on a walker or a racer.
    Camera,
    /// The race.
    Race,
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Object => "an object",
            Self::Walker => "a walker",
            Self::Racer => "a racer",
            Self::Prop => "a prop",
            Self::Camera => "a camera",
            Self::Race => "a race",
        })
    }
}

/// What is known of each thing, whatever its kind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Identity {
    pub(super) handle: Handle,
    pub(super) kind: Kind,
    /// A hash of how it was added, by which a save knows it in a level of another order.
    pub(super) creation_hash: u64,
}

/// A thing of a snapshot that is being restored.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reinstated {
    pub(super) id: Id,
    /// The handle that the game already holds for it, if there is one.
    pub(super) old_handle: Option<Handle>,
    pub(super) identity: Identity,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    generation: u32,
    /// The last generation that was given out. A rollback may bring back an earlier one.
    latest: u32,
    id: Option<Id>,
}

#[derive(Debug, Default)]
pub(super) struct Handles {
    slots: Vec<Slot>,
    free: Vec<u32>,
    pub(super) things: BTreeMap<Id, Identity>,
    /// What was removed since the last tick, which its last events still name.
    departed: BTreeMap<Id, Handle>,
    pub(super) next_id: u64,
    /// Shared with the snapshots whose handles are of this table.
    pub(super) lineage: Arc<()>,
}

impl Handles {
    /// The id that the next thing will get.
    pub(super) fn next(&self) -> Id {
        Id(self.next_id)
    }

    pub(super) fn add(&mut self, kind: Kind, creation_hash: u64) -> Handle {
        let (id, handle) = (self.next(), self.fresh());
        self.next_id += 1;
        self.bind(id, Identity { handle, kind, creation_hash });
        handle
    }

    pub(super) fn remove(&mut self, id: Id) {
        if let Some(Identity { handle, .. }) = self.things.remove(&id) {
            self.slots[handle.index as usize].id = None;
            self.free.push(handle.index);
            self.departed.insert(id, handle);
        }
    }

    #[inline]
    pub(super) fn id(&self, handle: Handle) -> Result<Id> {
        match self.slots.get(handle.index as usize) {
            Some(&Slot { generation, id: Some(id), .. }) if generation == handle.generation => {
                Ok(id)
            }
            Some(slot) if (1..=slot.latest).contains(&handle.generation) => {
                Err(WorldError::Stale(handle))
            }
            _ => Err(WorldError::Unknown(handle)),
        }
    }

    pub(super) fn identity(&self, id: Id) -> Result<Identity> {
        self.things.get(&id).copied().ok_or(WorldError::NoSuchId(id))
    }

    /// The handle of something that is here, or was removed since the last tick.
    pub(super) fn recent(&self, id: Id) -> Option<Handle> {
        self.things.get(&id).map(|it| it.handle).or_else(|| self.departed.get(&id).copied())
    }

    pub(super) fn end_tick(&mut self) {
        self.departed.clear();
    }

    /// The error for using `id` as what it is not.
    pub(super) fn is_not(&self, id: Id, wanted: &'static str) -> WorldError {
        match self.identity(id) {
            Ok(Identity { handle, kind, .. }) => WorldError::WrongKind { handle, kind, wanted },
            Err(error) => error,
        }
    }

    /// Makes these the only things. One with no handle to keep gets a new one.
    pub(super) fn replace(&mut self, things: Vec<Reinstated>) {
        self.slots.iter_mut().for_each(|slot| slot.id = None);
        self.things.clear();
        self.departed.clear();
        for &Reinstated { id, old_handle, identity } in &things {
            old_handle
                .into_iter()
                .for_each(|handle| self.bind(id, Identity { handle, ..identity }));
        }
        self.free =
            (0..).zip(&self.slots).filter(|(_, it)| it.id.is_none()).map(|(at, _)| at).collect();
        for Reinstated { id, identity, .. } in
            things.into_iter().filter(|it| it.old_handle.is_none())
        {
            let handle = self.fresh();
            self.bind(id, Identity { handle, ..identity });
        }
    }

    fn fresh(&mut self) -> Handle {
        while let Some(index) = self.free.pop() {
            let slot = &mut self.slots[index as usize];
            // A slot whose generations have run out is never used again.
            if let Some(generation) = slot.latest.checked_add(1) {
                slot.latest = generation;
                return Handle { index, generation };
            }
        }
        self.slots.push(Slot { generation: 1, latest: 1, id: None });
        Handle { index: self.slots.len() as u32 - 1, generation: 1 }
    }

    fn bind(&mut self, id: Id, identity: Identity) {
        let slot = &mut self.slots[identity.handle.index as usize];
        (slot.generation, slot.id) = (identity.handle.generation, Some(id));
        self.things.insert(id, identity);
    }
}
