//! Carries a new value to the scene and to the running world.

use std::sync::Arc;

use anyup::config::Value;
use anyup::world::{Edit, Id};
use bevy::prelude::*;
use bevy_anyup::AiDriver;
use bevy_anyup::scene::{Edits, Replay, SceneId, SpawnedScene};

use super::group::Group;
use crate::notice::Notice;
use crate::player::AimCamera;
use crate::stage::Stage;

/// Changes one setting, if the value is valid. The running world gets it through its [`Edits`], so
/// that a recording holds it.
pub(super) struct Tune {
    pub(super) group: Group,
    pub(super) setting: &'static str,
    pub(super) value: Value,
}

impl Command for Tune {
    type Out = ();

    fn apply(self, world: &mut World) {
        let Self { group, setting, value } = self;
        if world.contains_resource::<Replay>() && !matches!(group, Group::Camera(_)) {
            return world.resource_mut::<Notice>().tell("Stop the replay (F6) to tune.".to_owned());
        }
        let Some(mut trial) = group.read(&world.resource::<Stage>().tuned) else { return };
        if let Err(error) = trial.set_value(setting, &value) {
            return world.resource_mut::<Notice>().tell(error.to_string());
        }
        group.write(setting, &value, Arc::make_mut(&mut world.resource_mut::<Stage>().tuned));
        if let Group::Camera(_) = group {
            AimCamera.apply(world);
        }
        for id in targets(group, world) {
            let values = vec![(group.full_name(setting), value.clone())];
            world.resource_mut::<Edits>().push(Edit::Set(id, values));
        }
    }
}

/// The things of the running world that have a group's settings. The camera is the playground's
/// own, and is none of them.
fn targets(group: Group, world: &World) -> Vec<Id> {
    let spawned = world.resource::<SpawnedScene>();
    let movers = group.movers(&world.resource::<Stage>().tuned);
    let movers = movers.into_iter().map(|at| spawned.mover_entities()[at]);
    let entities: Vec<Entity> = match group {
        Group::Mover(_) => movers.collect(),
        // A ship that the player has taken over has no driver.
        Group::Driver(_) => movers.filter(|&ship| world.get::<AiDriver>(ship).is_some()).collect(),
        Group::Gravity(at) | Group::Grass(at) | Group::Terrain(at) => {
            vec![spawned.object_entities()[at]]
        }
        Group::Camera(_) => Vec::new(),
        Group::Race => return Vec::from_iter(world.resource::<Edits>().race()),
    };
    entities.into_iter().filter_map(|entity| Some(world.get::<SceneId>(entity)?.0)).collect()
}
