//! What the [`Index`] holds of one entity.

use anyup::config::Config;
use anyup::frame::Motion;
use anyup::gravity::{Field, FieldId};
use anyup::surface::{Body, Layers, Shape, Terrain};
use anyup::world::stage::Volume;
use anyup::world::{self, Id};
use bevy::prelude::*;

use super::{Index, Rescaling, parts_of};
use crate::dirty::DirtyEntities;
use crate::id::NeedsId;
use crate::trigger::Visits;
use crate::{GravityField, GroundShape, GroundTerrain, Paused, Placement, StableId, Trigger};

/// An entry is compared by value, because a rollback touches every component in every frame.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) entity: Entity,
    pub(super) motion: Motion,
    /// The mover that it hangs from, if it is ground, a field or a trigger.
    owner: Option<Id>,
    stretch: Mat3,
    ground: Option<GroundShape>,
    /// The scale that `ground` was made for.
    ground_stretch: Mat3,
    terrain: Terrain,
    pub(super) field: Option<GravityField>,
    trigger: Option<world::Trigger>,
    paused: bool,
}

impl Entry {
    pub(super) fn solid_parts(&self) -> &[Shape] {
        let solid = self.ground.as_ref().filter(|ground| ground.layers() != Layers::NONE);
        solid.map_or(&[], GroundShape::shapes)
    }

    pub(super) fn volume(&self) -> Option<Volume> {
        let trigger = self.trigger.filter(|_| !self.paused)?;
        Some(Volume { trigger, motion: self.motion, owner: self.owner })
    }

    pub(super) fn is_navigable(&self) -> bool {
        self.ground.as_ref().is_some_and(|ground| !ground.is_loose)
    }

    fn has_same_bodies(&self, other: &Self) -> bool {
        (&self.ground, self.terrain, self.owner) == (&other.ground, other.terrain, other.owner)
    }

    fn has_same_field_shape(&self, other: &Self) -> bool {
        self.field.as_ref().zip(other.field.as_ref()).is_some_and(|(own, others)| {
            own.form == others.form
                && (!own.form.is_fitted() || self.ground == other.ground)
                && (!own.form.is_scaled() || self.stretch == other.stretch)
        })
    }
}

impl Index {
    fn put(&mut self, id: Id, entry: Entry, name: impl std::fmt::Display) {
        let old = self.entries.get(&id).cloned();
        if let Some(old) = &old {
            if old.ground.is_some() && old.ground_stretch != entry.ground_stretch {
                let (pose, from, to) = (old.motion.now, old.ground_stretch, entry.ground_stretch);
                self.rescaled.insert(id, Rescaling { pose, from, to });
            }
            self.unlink(id, old);
            self.set_motion(id, entry.motion);
        }
        if !old.as_ref().is_some_and(|old| old.has_same_bodies(&entry)) {
            let had = old.as_ref().map_or(0, |old| old.solid_parts().len());
            self.put_bodies(id, &entry, had);
        }
        let same_shape = old.as_ref().is_some_and(|old| old.has_same_field_shape(&entry));
        self.put_field(FieldId(id.0), &entry, same_shape, name);
        match entry.volume() {
            Some(volume) => self.triggers.insert(id, volume),
            None => self.triggers.remove(id),
        }
        if let Some(owner) = entry.owner {
            *self.carriers.entry(owner).or_default() += 1;
        }
        self.ids.insert(entry.entity, id);
        self.entries.insert(id, entry);
    }

    /// Replaces the bodies of `id`, of which it `had` so many until now.
    fn put_bodies(&mut self, id: Id, entry: &Entry, had: usize) {
        let shapes = entry.solid_parts();
        let layers = entry.ground.as_ref().map_or(Layers::NONE, GroundShape::layers);
        for (part, shape) in parts_of(id, shapes.len()).zip(shapes) {
            let mut body = Body::new(shape.clone(), entry.motion.now).with_layers(layers);
            (body.motion, body.terrain, body.owner) = (entry.motion, entry.terrain, entry.owner);
            self.bodies.insert(part, body);
        }
        parts_of(id, had).skip(shapes.len()).for_each(|part| _ = self.bodies.remove(part));
    }

    fn put_field(
        &mut self,
        id: FieldId,
        entry: &Entry,
        same_shape: bool,
        name: impl std::fmt::Display,
    ) {
        let Some(GravityField { form, config }) = &entry.field else {
            self.fields.remove(id);
            return;
        };
        let kept = self.fields.get(id).filter(|_| same_shape);
        if kept.is_some_and(|field| field.config == *config) {
            return;
        }
        if let Err(problem) = config.validate() {
            warn_once!("the `GravityField` of {name} is out of range: {problem}");
        }
        let shape = kept.map_or_else(
            || form.shape(entry.ground.as_ref(), entry.stretch),
            |field| field.shape.clone(),
        );
        let mut field = Field::new(shape.clone(), entry.motion.now, *config);
        // The same allocation, by which the navigator knows that the shape is the same.
        field.shape = shape;
        self.fields.insert(id, field);
    }

    /// Takes out whatever has `id`.
    fn take(&mut self, id: Id) {
        let Some(old) = self.entries.remove(&id) else { return };
        self.unlink(id, &old);
        parts_of(id, old.solid_parts().len()).for_each(|part| _ = self.bodies.remove(part));
        self.fields.remove(FieldId(id.0));
        self.triggers.remove(id);
    }

    fn unlink(&mut self, id: Id, old: &Entry) {
        if self.id(old.entity) == Some(id) {
            self.ids.remove(&old.entity);
        }
        if let Some(owner) = old.owner
            && let Some(count) = self.carriers.get_mut(&owner)
        {
            *count -= 1;
            if *count == 0 {
                self.carriers.remove(&owner);
            }
        }
    }
}

type Parts<'a> = (
    (NameOrEntity, &'a StableId, &'a Placement, Has<Paused>),
    (Option<&'a GroundShape>, Option<&'a GroundTerrain>),
    (Option<&'a GravityField>, Option<&'a Trigger>),
);

/// Adds, changes and removes the entries of dirty entities. An entry keeps its pose until
/// [`move_entries`] runs.
pub(crate) fn install(
    (index, dirty, mut visits): (ResMut<Index>, Res<DirtyEntities>, ResMut<Visits>),
    named: Query<Parts, With<NeedsId>>,
    ids: Query<&StableId>,
    mut left: Local<Vec<(Entity, Id)>>,
) {
    let index = index.into_inner();
    index.rescaled.clear();
    left.extend(dirty.entities().filter_map(|entity| Some((entity, index.id(entity)?))));
    for parts in named.iter_many(dirty.entities()) {
        let ((name, id, placement, paused), (ground, terrain), (field, trigger)) = parts;
        let (old, stretch) = (index.entries.get(&id.id()), placement.stretch());
        let affects_movers = ground.is_some() || field.is_some() || trigger.is_some();
        let carrier =
            placement.carrier().filter(|_| affects_movers).and_then(|it| ids.get(it).ok());
        let same_ground = old.filter(|old| old.ground.as_ref() == ground);
        let start = placement.motion().before;
        let stayed = old
            .filter(|old| affects_movers && (!placement.teleported() || old.motion.now == start));
        let entry = Entry {
            entity: name.entity,
            motion: stayed.map_or(Motion::still(start), |old| old.motion),
            owner: carrier.map(|id| id.id()),
            stretch,
            ground: ground.cloned(),
            ground_stretch: (ground.and_then(|ground| ground.stretch))
                .or(same_ground.map(|old| old.ground_stretch))
                .unwrap_or(stretch),
            terrain: terrain.map(|terrain| terrain.0).unwrap_or_default(),
            field: field.cloned(),
            trigger: trigger.map(|trigger| trigger.config.scaled(placement.scale())),
            paused,
        };
        let role = |entry: &Entry| entry.trigger.map(|trigger| trigger.role);
        if old.is_some_and(|old| role(old) != role(&entry)) {
            visits.forget(id.id());
        }
        index.put(id.id(), entry, &name);
    }
    // This comes last, since a rollback may have given an id to another entity.
    let known = index.entries.len();
    for (entity, id) in left.drain(..) {
        let stays = named.get(entity).is_ok_and(|((_, own, ..), ..)| own.id() == id);
        if !stays && index.entity(id) == Some(entity) {
            index.take(id);
            visits.forget(id);
        }
    }
    if index.entries.len() != known {
        index.movers.retain(|mover| index.entries.contains_key(&mover.id));
        index.mover_bodies.take();
    }
}

/// Moves the entries of dirty entities through this tick. What hangs from a mover goes when that does.
pub(crate) fn move_entries(
    (mut index, dirty): (ResMut<Index>, Res<DirtyEntities>),
    named: Query<(&StableId, &Placement), With<NeedsId>>,
) {
    for (id, placement) in named.iter_many(dirty.entities()) {
        if placement.carrier().is_none() {
            index.set_motion(id.id(), placement.motion());
        }
    }
}
