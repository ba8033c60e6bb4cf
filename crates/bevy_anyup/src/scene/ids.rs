//! The ids by which edits name the things of a scene.

use anyup::world::Id;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

/// The id that a thing of a scene has in that scene's world, by which [`Edits`](super::Edits) name it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(on_insert = list, on_discard = unlist)]
pub struct SceneId(pub Id);

/// The entity of each [`SceneId`].
#[derive(Resource, Default)]
pub(super) struct SceneEntities(HashMap<Id, Entity>);

impl SceneEntities {
    pub(super) fn get(&self, id: Id) -> Option<Entity> {
        self.0.get(&id).copied()
    }
}

fn list(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some((SceneId(id), mut all)) =
        world.get(entity).copied().zip(world.get_resource_mut::<SceneEntities>())
    {
        all.0.insert(id, entity);
    }
}

fn unlist(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    // A rollback may have given the id to another entity already.
    if let Some((SceneId(id), mut all)) =
        world.get(entity).copied().zip(world.get_resource_mut::<SceneEntities>())
        && all.get(id) == Some(entity)
    {
        all.0.remove(&id);
    }
}
