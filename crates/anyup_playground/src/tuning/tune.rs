//! Carries new settings to the scene and to its running entities.

use std::sync::Arc;

use anyup_scene::Setup;
use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::{SceneMover, SceneObject};

use super::group::{Group, Tunable};
use crate::notice::Notice;
use crate::player::AimCamera;
use crate::stage::Stage;

/// Gives a group new settings, in the scene and in the running world, if they are valid.
pub(super) struct Tune(pub(super) Group, pub(super) Box<dyn Tunable>);

impl Command for Tune {
    type Out = ();

    fn apply(self, world: &mut World) {
        let Self(group, settings) = self;
        if let Err(error) = settings.check() {
            return world.resource_mut::<Notice>().tell(error.to_string());
        }
        let mut stage = world.resource_mut::<Stage>();
        group.write(&*settings, Arc::make_mut(&mut stage.tuned));
        let scene = stage.tuned.clone();
        match group {
            Group::Mover(_) | Group::Driver(_) => _ = world.run_system_cached(retune_movers),
            Group::Camera(_) => AimCamera.apply(world),
            Group::Gravity(at) | Group::Grass(at) | Group::Terrain(at) => {
                _ = world.run_system_cached_with(retune_object, at);
            }
            Group::Race => {
                let race = world.get_resource_mut::<Race>();
                race.into_iter().for_each(|mut race| race.set_config(scene.race));
            }
        }
    }
}

fn retune_movers(
    stage: Res<Stage>,
    mut movers: Query<(&SceneMover, AnyOf<(&mut Walker, &mut Racer, &mut AiDriver)>)>,
) {
    for (mover, parts) in &mut movers {
        match (&stage.tuned.movers[mover.0].setup, parts) {
            (Setup::Walker(setup), (Some(mut walker), ..)) => walker.0 = setup.config,
            (Setup::Racer(setup), (_, Some(mut racer), driver)) => {
                racer.0 = setup.config;
                if let Some((mut driver, config)) = driver.zip(setup.driver) {
                    driver.config = config;
                }
            }
            _ => {}
        }
    }
}

fn retune_object(
    In(index): In<usize>,
    mut commands: Commands,
    stage: Res<Stage>,
    mut objects: Query<(Entity, &SceneObject, Option<&mut GravityField>)>,
) {
    let Some((entity, _, field)) = objects.iter_mut().find(|(_, object, _)| object.0 == index)
    else {
        return;
    };
    let object = &stage.tuned.objects[index];
    if let Some((field, tuned)) = field.zip(object.field.as_ref()) {
        field.map_unchanged(|field| &mut field.config).set_if_neq(tuned.config);
    }
    if let Some(grass) = object.grass {
        commands.entity(entity).insert(Grass(grass));
    }
    commands.entity(entity).insert(GroundTerrain(object.terrain));
}
