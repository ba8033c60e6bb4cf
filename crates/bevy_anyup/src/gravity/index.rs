//! Mirrors every [`GravityField`] in the gravity that movers query.

use anyup::config::Config;
use anyup::frame::Pose;
use anyup::gravity::{Field, FieldId, Fields, Gravity};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::{DefaultGravity, GravityField};
use crate::fingerprint::Fingerprint;
use crate::{GroundShape, Placement, StableId};

/// All fields. It is only a cache of the components, so a rollback need not save it.
#[derive(Resource, Default)]
pub(crate) struct Pulls {
    pub(crate) fields: Fields,
    entries: HashMap<FieldId, Entry>,
    /// Counts the times that [`index`] has run.
    round: u64,
    pub(crate) print: Fingerprint,
}

struct Entry {
    entity: Entity,
    field: GravityField,
    print: Fingerprint,
    /// If its form is fitted: whether it had ground, and its scale.
    fitted_to: Option<(bool, Vec3)>,
    pose: Pose,
    /// The last round in which its entity was there.
    seen: u64,
}

impl Pulls {
    pub(crate) fn gravity<'a>(&'a self, default: &'a DefaultGravity) -> &'a dyn Gravity {
        if self.entries.is_empty() { &default.0 } else { &self.fields }
    }

    pub(crate) fn entity(&self, field: FieldId) -> Option<Entity> {
        self.entries.get(&field).map(|entry| entry.entity)
    }
}

type Indexed<'a> =
    (NameOrEntity, &'a StableId, &'a GravityField, &'a Placement, Option<Ref<'a, GroundShape>>);

pub(crate) fn index(pulls: ResMut<Pulls>, sources: Query<Indexed>) {
    let Pulls { fields, entries, round, print: whole } = pulls.into_inner();
    (*round, *whole) = (*round + 1, default());
    for (name, id, field, placement, ground) in &sources {
        let (id, pose, entity) = (FieldId(id.get()), placement.pose(), name.entity);
        let ground = ground.filter(|_| field.form.is_fitted());
        let fitted_to = field.form.is_fitted().then(|| (ground.is_some(), placement.scale()));
        let same_shape = entries.get_mut(&id).filter(|old| {
            old.field.form == field.form
                && old.fitted_to == fitted_to
                && !ground.as_ref().is_some_and(Ref::is_changed)
        });
        match same_shape {
            Some(old) if old.field.config == field.config => {
                if old.pose != pose {
                    fields.set_pose(id, pose);
                }
                (old.entity, old.pose, old.seen) = (entity, pose, *round);
                whole.add(old.print, placement);
            }
            old => {
                if let Err(problem) = field.config.validate() {
                    warn_once!("the `GravityField` of {name} is out of range: {problem}");
                }
                let mut made = old.and_then(|_| fields.get(id).cloned()).unwrap_or_else(|| {
                    Field::new(
                        field.form.shape(ground.as_deref(), placement.scale()),
                        pose,
                        default(),
                    )
                });
                (made.pose, made.config) = (pose, field.config);
                let (field, print) = (field.clone(), Fingerprint::of_field(id, &made));
                fields.insert(id, made);
                entries.insert(id, Entry { entity, field, fitted_to, pose, print, seen: *round });
                whole.add(print, placement);
            }
        }
    }
    for (id, _) in entries.extract_if(|_, entry| entry.seen != *round) {
        fields.remove(id);
    }
}
