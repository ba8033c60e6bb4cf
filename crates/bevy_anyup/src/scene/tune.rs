//! Changes the settings of a scene's entities by the names that a world gives them.

use anyup::config::{Config, Value};
use anyup::frame::Trajectory;
use anyup::surface::Layers;
use anyup::world::{ErrandConfig, ObjectConfig};
use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use super::parts::{GivenTrajectory, set_trajectory};
use crate::grass::Grass;
use crate::place::pose_of;
use crate::*;

type Values = [(String, Value)];

pub(super) fn race(race: &mut Race, values: &Values) -> Result<(), String> {
    let mut unused = UnusedValues::new(values);
    let rules = unused.tuned(*race.config(), "")?;
    unused.finish().map(|()| race.set_config(rules))
}

/// It changes nothing unless every value can be set.
pub(super) fn entity(entity: &mut EntityWorldMut, values: &Values) -> Result<(), String> {
    let mut unused = UnusedValues::new(values);
    let own = entity.as_readonly();
    let mut changes = Vec::from_iter(
        [
            unused.change(own, "", |walker: &mut Walker| &mut walker.0)?,
            unused.change(own, "", |racer: &mut Racer| &mut racer.0)?,
            unused.change(own, "", |prop: &mut Prop| &mut prop.0)?,
            unused.change(own, "", |camera: &mut FollowCamera| &mut camera.config)?,
            unused.change(own, "", |camera: &mut ChaseCamera| &mut camera.config)?,
            unused.change(own, "", |terrain: &mut GroundTerrain| &mut terrain.0)?,
            unused.change(own, "driver_", |driver: &mut AiDriver| &mut driver.config)?,
            unused.change(own, "gravity_", |field: &mut GravityField| &mut field.config)?,
            unused.change(own, "grass_", |grass: &mut Grass| &mut grass.0)?,
            unused.change(own, "trigger_", |trigger: &mut Trigger| &mut trigger.config)?,
        ]
        .into_iter()
        .flatten(),
    );
    if let Some(agent) = own.get::<Agent>() {
        let config =
            unused.tuned(ErrandConfig::default().with_distance(agent.distance), "errand_")?;
        changes.push(change(move |agent: &mut Agent| agent.distance = config.distance));
    }
    if let Some((GivenTrajectory(trajectory), transform)) = own.get().zip(own.get::<Transform>()) {
        let layers = own.get::<Ground>().map_or(Layers::FIRST, |ground| ground.layers);
        let config = unused.tuned(ObjectConfig::default().with_layers(layers), "")?;
        changes.push(change(move |ground: &mut Ground| ground.layers = config.layers));
        let old = trajectory.own_movement();
        let (movement, here) = (unused.tuned(old, "")?, pose_of(transform));
        if movement != old && trajectory.is_carried() {
            // It stays in phase with the parents that carry it.
            let new = trajectory.with_movement(movement);
            changes.push(Box::new(|it| {
                _ = it.insert((OnTrajectory(new.clone()), GivenTrajectory(new)))
            }));
        } else if movement != old {
            changes.push(Box::new(move |it| set_trajectory(it, &Trajectory::new(here, movement))));
        }
    }
    unused.finish().map(|()| changes.into_iter().for_each(|change| change(entity)))
}

type Change = Box<dyn FnOnce(&mut EntityWorldMut)>;

fn change<T: Component<Mutability = Mutable>>(edit: impl FnOnce(&mut T) + 'static) -> Change {
    Box::new(|entity| _ = entity.get_mut::<T>().map(Mut::into_inner).map(edit))
}

/// The values of one edit that no group of settings has taken yet.
struct UnusedValues<'a>(Vec<&'a (String, Value)>);

impl<'a> UnusedValues<'a> {
    fn new(values: &'a Values) -> Self {
        Self(values.iter().collect())
    }

    /// `config`, with those of the values that are its own under this `prefix`.
    fn tuned<C: Config>(&mut self, mut config: C, prefix: &str) -> Result<C, String> {
        for pair @ (name, value) in std::mem::take(&mut self.0) {
            match name.strip_prefix(prefix).filter(|own| config.get(own).is_some()) {
                Some(own) => config.assign(own, value).map_err(|error| error.to_string())?,
                None => self.0.push(pair),
            }
        }
        config.validate().map(|()| config).map_err(|error| error.to_string())
    }

    /// The change to the `config` of a component `T`, if the entity has one.
    fn change<T: Component<Mutability = Mutable> + Clone, C: Config + 'static>(
        &mut self,
        entity: EntityRef,
        prefix: &str,
        config: fn(&mut T) -> &mut C,
    ) -> Result<Option<Change>, String> {
        let Some(mut component) = entity.get::<T>().cloned() else { return Ok(None) };
        let tuned = self.tuned(*config(&mut component), prefix)?;
        Ok(Some(change(move |component| *config(component) = tuned)))
    }

    fn finish(self) -> Result<(), String> {
        self.0.first().map_or(Ok(()), |(name, _)| Err(format!("it has no setting \"{name}\"")))
    }
}
