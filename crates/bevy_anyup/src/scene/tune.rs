//! Changes the settings of a scene's entities by the names that a world gives them.

use anyup::config::{Config, Value};
use anyup::frame::Trajectory;
use anyup::world::{ErrandConfig, ObjectConfig};
use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use super::parts::{Planned, set_trajectory};
use crate::grass::Grass;
use crate::place::pose_of;
use crate::*;

type Values = [(String, Value)];

/// `config`, with those of `values` that are its own under this `prefix`.
fn tuned<C: Config>(mut config: C, prefix: &str, values: &Values) -> Result<C, String> {
    for (name, value) in values {
        if let Some(own) = name.strip_prefix(prefix).filter(|own| config.get(own).is_some()) {
            config.assign(own, value).map_err(|error| error.to_string())?;
        }
    }
    config.validate().map(|()| config).map_err(|error| error.to_string())
}

pub(super) fn race(race: &mut Race, values: &Values) -> Result<(), String> {
    tuned(*race.config(), "", values).map(|rules| race.set_config(rules))
}

pub(super) fn entity(entity: &mut EntityWorldMut, values: &Values) -> Result<(), String> {
    let mut sheet = Sheet { entity, values };
    sheet.tune("", |walker: &mut Walker| &mut walker.0)?;
    sheet.tune("", |racer: &mut Racer| &mut racer.0)?;
    sheet.tune("", |prop: &mut Prop| &mut prop.0)?;
    sheet.tune("", |camera: &mut FollowCamera| &mut camera.config)?;
    sheet.tune("", |camera: &mut ChaseCamera| &mut camera.config)?;
    sheet.tune("", |terrain: &mut GroundTerrain| &mut terrain.0)?;
    sheet.tune("driver_", |driver: &mut AiDriver| &mut driver.config)?;
    sheet.tune("gravity_", |field: &mut GravityField| &mut field.config)?;
    sheet.tune("grass_", |grass: &mut Grass| &mut grass.0)?;
    sheet.tune("trigger_", |trigger: &mut Trigger| &mut trigger.config)?;
    if let Some(mut agent) = entity.get_mut::<Agent>() {
        let config = ErrandConfig::default().with_distance(agent.distance);
        agent.distance = tuned(config, "errand_", values)?.distance;
    }
    if let Some(mut ground) = entity.get_mut::<Ground>() {
        ground.layers =
            tuned(ObjectConfig::default().with_layers(ground.layers), "", values)?.layers;
    }
    if let Some((Planned(trajectory), transform)) = entity.get().zip(entity.get::<Transform>()) {
        let old = trajectory.movements().next().unwrap_or_default();
        let (movement, here) = (tuned(old, "", values)?, pose_of(transform));
        if movement != old {
            set_trajectory(entity, &Trajectory::new(here, movement));
        }
    }
    Ok(())
}

struct Sheet<'a, 'w> {
    entity: &'a mut EntityWorldMut<'w>,
    values: &'a Values,
}

impl Sheet<'_, '_> {
    fn tune<T: Component<Mutability = Mutable>, C: Config>(
        &mut self,
        prefix: &str,
        config: fn(&mut T) -> &mut C,
    ) -> Result<(), String> {
        if let Some(component) = self.entity.get_mut::<T>() {
            let config = config(component.into_inner());
            *config = tuned(*config, prefix, self.values)?;
        }
        Ok(())
    }
}
