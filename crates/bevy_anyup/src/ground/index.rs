//! Mirrors every [`GroundShape`] in the surface that movers query.

use anyup::frame::Motion;
use anyup::surface::{Bodies, Body, BodyId, Terrain};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::{GroundShape, GroundTerrain};
use crate::fingerprint::Fingerprint;
use crate::{Placement, StableId};

/// The low bits of a [`BodyId`] number the parts of a compound, and the rest are its [`StableId`].
const PART_BITS: u32 = 24;

/// All ground. It is only a cache of the components, so a rollback need not save it.
#[derive(Resource, Default)]
pub(crate) struct Grounds {
    pub(crate) bodies: Bodies,
    entries: HashMap<u64, Entry>,
    /// Counts the times that [`index`] has run.
    round: u64,
    /// Whether a body that was there already got a new shape in this round.
    pub(crate) reshaped: bool,
    pub(crate) print: Fingerprint,
}

struct Entry {
    entity: Entity,
    parts: usize,
    motion: Motion,
    terrain: Terrain,
    print: Fingerprint,
    is_lasting: bool,
    /// The last round in which its entity was there.
    seen: u64,
}

fn parts_of(id: u64, parts: usize) -> impl DoubleEndedIterator<Item = BodyId> {
    (0..parts.min(1 << PART_BITS) as u64).map(move |part| BodyId(id << PART_BITS | part))
}

impl Grounds {
    /// The bodies that agents plan their way by.
    pub(crate) fn lasting(&self) -> Bodies {
        let mut lasting = Bodies::default();
        for (id, body) in self.bodies.iter() {
            if self.entries.get(&(id.0 >> PART_BITS)).is_some_and(|entry| entry.is_lasting) {
                lasting.insert(id, body.clone());
            }
        }
        lasting
    }

    pub(crate) fn entity(&self, body: BodyId) -> Option<Entity> {
        self.entries.get(&(body.0 >> PART_BITS)).map(|entry| entry.entity)
    }

    fn insert(&mut self, id: u64, entry: Entry, ground: &GroundShape) {
        for (part, shape) in parts_of(id, entry.parts).zip(ground.shapes()) {
            let mut body = Body::new(shape.clone(), entry.motion.now);
            (body.motion, body.layers, body.terrain) = (entry.motion, ground.layers, entry.terrain);
            self.bodies.insert(part, body);
        }
        let kept = entry.parts;
        if let Some(old) = self.entries.insert(id, entry) {
            self.reshaped = true;
            parts_of(id, old.parts).skip(kept).for_each(|part| _ = self.bodies.remove(part));
        }
    }

    fn remove_unseen(&mut self) {
        let mut gone: Vec<_> = (self.entries.extract_if(|_, entry| entry.seen != self.round))
            .flat_map(|(id, entry)| parts_of(id, entry.parts))
            .collect();
        // From the back, so that despawning a whole level shifts nothing.
        gone.sort_unstable();
        gone.into_iter().rev().for_each(|part| _ = self.bodies.remove(part));
    }
}

type Indexed<'a> =
    (Entity, &'a StableId, Ref<'a, GroundShape>, &'a Placement, Option<&'a GroundTerrain>);

/// Removals are found by absence, which also covers disabled entities and frames with no tick.
pub(crate) fn index(grounds: ResMut<Grounds>, shapes: Query<Indexed>) {
    let grounds = grounds.into_inner();
    grounds.round += 1;
    (grounds.reshaped, grounds.print) = default();
    let mut present = 0;
    for (entity, id, shape, placement, terrain) in &shapes {
        let (id, motion, seen) = (id.get(), placement.motion(), grounds.round);
        let terrain = terrain.map(|terrain| terrain.0).unwrap_or_default();
        present += 1;
        let print = match grounds.entries.get_mut(&id) {
            Some(old) if !shape.is_changed() && old.entity == entity && old.terrain == terrain => {
                if old.motion != motion {
                    parts_of(id, old.parts)
                        .for_each(|part| grounds.bodies.set_motion(part, motion));
                }
                (old.motion, old.seen) = (motion, seen);
                old.print
            }
            _ => {
                let (parts, print) = (
                    shape.shapes().len(),
                    Fingerprint::of_ground(id, shape.shapes(), shape.layers),
                );
                let is_lasting = shape.is_lasting();
                let entry = Entry { entity, parts, motion, terrain, print, is_lasting, seen };
                grounds.insert(id, entry, &shape);
                print
            }
        };
        if shape.is_lasting() {
            grounds.print.add(print, placement);
        }
    }
    if present != grounds.entries.len() {
        grounds.remove_unseen();
    }
}
