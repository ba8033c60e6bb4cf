//! Works out an entity's space from the `Transform`s above it.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::QueryFilter;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Space;

/// The `Transform`s that pass the filter `F`. A disabled parent still holds its children in place.
#[derive(SystemParam)]
pub(crate) struct Ancestry<'w, 's, F: QueryFilter + 'static = ()> {
    nodes: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>), (F, Allow<Disabled>)>,
}

impl<F: QueryFilter> Ancestry<'_, '_, F> {
    pub(crate) fn space_of(&self, entity: Entity) -> Option<Space> {
        self.space_or(entity, &|_| None)
    }

    /// The space of the parent, if there is one, that `child_of` names.
    pub(crate) fn space_above(&self, child_of: Option<&ChildOf>) -> Space {
        child_of.and_then(|it| self.space_of(it.parent())).unwrap_or_default()
    }

    /// `other` gives the space of an entity that does not pass the filter.
    pub(super) fn space_or(
        &self,
        entity: Entity,
        other: &impl Fn(Entity) -> Option<Space>,
    ) -> Option<Space> {
        let Ok((transform, child_of)) = self.nodes.get(entity) else { return other(entity) };
        let above = child_of.and_then(|it| self.space_or(it.parent(), other));
        Some(above.unwrap_or_default().child(transform))
    }
}
