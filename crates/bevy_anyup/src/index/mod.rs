//! The bodies, fields and triggers that the stages query, kept in step with their entities.

mod entry;

pub(crate) use entry::{install, move_entries};

use std::collections::BTreeMap;
use std::sync::OnceLock;

use anyup::Context;
use anyup::frame::{Motion, Pose};
use anyup::geometry::Aabb;
use anyup::gravity::{FieldId, Fields};
use anyup::surface::{Bodies, BodyId, Except, Layers, Surface};
use anyup::world::Id;
use anyup::world::stage::{SweptCapsule, Triggers};
use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use entry::Entry;

/// The later parts of a compound have its id, with their number in the bits above these.
const ID_BITS: u32 = 40;

/// A searchable copy of what the components say. It is rolled back too, so that queries are right before the next tick.
#[derive(Resource, Clone, Default)]
pub(crate) struct Index {
    pub(crate) bodies: Bodies,
    pub(crate) fields: Fields,
    pub(crate) triggers: Triggers,
    pub(crate) fallback: Fallback,
    /// Each mover that stepped in the last tick.
    pub(crate) movers: Vec<SweptCapsule>,
    /// `movers` as a searchable tree, built by the first query that needs it.
    mover_bodies: OnceLock<Bodies>,
    entries: HashMap<Id, Entry>,
    ids: EntityHashMap<Id>,
    /// The movers that something hangs from, with the number of those things.
    carriers: BTreeMap<Id, usize>,
    /// The ground that got another scale in this tick.
    rescaled: HashMap<Id, Rescaling>,
    /// Differs from tick to tick, also after a rollback.
    pub(crate) revision: u64,
}

/// What is known of the [`DefaultGravity`](crate::DefaultGravity).
#[derive(Clone, Copy, Default)]
pub(crate) struct Fallback {
    /// Whether the game has set it.
    pub(crate) is_set: bool,
    pub(crate) value: Vec3,
    /// When it was last looked at.
    pub(crate) seen: Tick,
}

#[derive(Clone, Copy)]
struct Rescaling {
    pose: Pose,
    from: Mat3,
    to: Mat3,
}

/// The id of the entity that `body` is a part of.
pub(crate) fn entity_id(body: BodyId) -> Id {
    Id(body.0 & ((1 << ID_BITS) - 1))
}

fn parts_of(id: Id, count: usize) -> impl Iterator<Item = BodyId> {
    (0..count.min(1 << (63 - ID_BITS)) as u64).map(move |part| Id(id.0 | part << ID_BITS))
}

impl Index {
    /// The entity of a mover, a trigger, a field, or any part of some ground.
    pub(crate) fn entity(&self, id: Id) -> Option<Entity> {
        self.entries.get(&entity_id(id)).map(|entry| entry.entity)
    }

    pub(crate) fn id(&self, entity: Entity) -> Option<Id> {
        self.ids.get(&entity).copied()
    }

    pub(crate) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.ids.keys().copied()
    }

    pub(crate) fn context(&self, dt: f32) -> Context<'_> {
        Context::new(&self.bodies, &self.fields, dt)
    }

    /// Runs `work` in the context of a `mover`, which lacks the ground that hangs from that.
    pub(crate) fn apart_from<T>(&self, mover: Id, dt: f32, work: impl FnOnce(&Context) -> T) -> T {
        match self.carries(mover) {
            true => work(&Context::new(&Except::new(&self.bodies, mover), &self.fields, dt)),
            false => work(&self.context(dt)),
        }
    }

    pub(crate) fn carries(&self, mover: Id) -> bool {
        self.carriers.contains_key(&mover)
    }

    /// The movers that something hangs from, from the oldest on.
    pub(crate) fn carriers(&self) -> impl Iterator<Item = Id> {
        self.carriers.keys().copied()
    }

    /// Whether agents plan their way by a body. A rolling crate would have them plan all the time.
    pub(crate) fn is_navigable(&self, body: BodyId) -> bool {
        self.entries.get(&entity_id(body)).is_some_and(Entry::is_navigable)
    }

    /// Whether there is ground within `reach` of `point` that is neither loose nor carried by a mover.
    pub(crate) fn has_firm_ground(&self, point: Vec3, reach: f32) -> bool {
        let is_firm = |id| self.bodies.owner(id).is_none() && self.is_navigable(id);
        let Some(nearest) = self.bodies.nearest(point, reach, Layers::ALL) else { return false };
        let mut found = is_firm(nearest.piece.body);
        if !found {
            self.bodies.overlapping(Aabb::around(point, reach), |id, body| {
                if !found && is_firm(id) {
                    let mut alone = Bodies::default();
                    alone.insert(id, body.clone());
                    found = alone.nearest(point, reach, Layers::ALL).is_some();
                }
            });
        }
        found
    }

    pub(crate) fn set_movers(&mut self, movers: impl Iterator<Item = SweptCapsule>) {
        self.movers.clear();
        self.movers.extend(movers);
        self.mover_bodies.take();
    }

    pub(crate) fn mover_bodies(&self) -> &Bodies {
        self.mover_bodies.get_or_init(|| {
            let mut bodies = Bodies::default();
            self.movers.iter().for_each(|mover| bodies.insert(mover.id, mover.body()));
            bodies
        })
    }

    /// Where this tick's change of scale, if any, takes a world point that was fixed to `body`.
    pub(crate) fn rescaled(&self, body: BodyId, point: Vec3) -> Option<Vec3> {
        let Rescaling { pose, from, to } = *self.rescaled.get(&entity_id(body))?;
        Some(pose.point(to * (from.inverse() * pose.local_point(point))))
            .filter(|it| it.is_finite())
    }

    pub(crate) fn any_rescaled(&self) -> bool {
        !self.rescaled.is_empty()
    }

    /// Moves something that hangs from a mover on to `pose`.
    pub(crate) fn carry(&mut self, entity: Entity, pose: Pose, teleported: bool) {
        if let Some(id) = self.id(entity) {
            let before = if teleported { pose } else { self.entries[&id].motion.now };
            self.set_motion(id, Motion::new(before, pose));
        }
    }

    fn set_motion(&mut self, id: Id, motion: Motion) {
        let Some(entry) = self.entries.get_mut(&id).filter(|it| it.motion != motion) else {
            return;
        };
        entry.motion = motion;
        parts_of(id, entry.solid_parts().len()).for_each(|it| self.bodies.set_motion(it, motion));
        if entry.field.is_some() {
            self.fields.set_pose(FieldId(id.0), motion.now);
        }
        if let Some(volume) = entry.volume() {
            self.triggers.insert(id, volume);
        }
    }
}
