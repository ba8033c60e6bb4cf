//! What makes a scene fit to run, whether it was read from a file or built in code.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyup::config::{Config, ConfigError};
use anyup::glam::Vec3;

use super::{Mover, Object, Scene, Setup};
use crate::error::{ErrorKind, Place, Result};
use crate::limits;
use crate::model::Limit;

/// The keys of a mover that can be at odds with the rest of the scene.
#[derive(Clone, Copy)]
pub(crate) enum MoverKey {
    Name,
    /// The one that gives it an errand or a driver.
    Pilot,
}

impl Scene {
    /// Holds a scene that was built or changed in code to the rules that files are held to.
    pub fn validate(&self) -> Result<()> {
        let nowhere = Place::default();
        within("hz", self.hz, limits::HZ)
            .and(within("seconds", self.seconds, limits::SECONDS))
            .and(self.race.validate())
            .map_err(|error| nowhere.bad_value(error))?;
        for object in &self.objects {
            check_object(object)
                .map_err(|error| nowhere.in_object(&object.name).bad_value(error))?;
        }
        for mover in &self.movers {
            check_mover(mover).map_err(|error| nowhere.in_object(&mover.name).bad_value(error))?;
        }
        Limit::MOVERS.check_at(self.movers.len(), &nowhere)?;
        self.check_blades(|index| nowhere.in_object(&self.objects[index].name))?;
        self.check_names_and_ai(|index, _| nowhere.in_object(&self.movers[index].name))
    }

    pub(crate) fn check_blades(&self, place: impl Fn(usize) -> Place) -> Result<()> {
        for (index, object) in self.objects.iter().enumerate() {
            if let (Some(grass), Some(shape)) = (&object.grass, &object.shape) {
                let refusal = |error| place(index).error(ErrorKind::Limit, error);
                grass.check_blades(grass.blades_on(shape)).map_err(refusal)?;
            }
        }
        Ok(())
    }

    pub(crate) fn check_names_and_ai(
        &self,
        place: impl Fn(usize, MoverKey) -> Place,
    ) -> Result<()> {
        let mut names = HashSet::new();
        if let Some(index) = self.movers.iter().position(|mover| !names.insert(&*mover.name)) {
            let cause = format!("two movers are called {:?}", self.movers[index].name);
            return Err(place(index, MoverKey::Name)
                .error(ErrorKind::Name, cause)
                .with_cure("rename one"));
        }
        for (index, mover) in self.movers.iter().enumerate() {
            let place = || place(index, MoverKey::Pilot);
            self.check_errand(mover, &names, place)?;
            if mover.racer().is_some_and(|racer| racer.driver.is_some()) && self.route.is_none() {
                return Err(place()
                    .bad_value("its `driver` has no route to follow")
                    .with_cure("set the scene's `route`, which `find_route` can find"));
            }
        }
        Ok(())
    }
}

fn check_object(object: &Object) -> Result<(), ConfigError> {
    object.trajectory.validate()?;
    if let Some(capsule) = object.shape.as_ref().and_then(|shape| shape.as_capsule()) {
        within("radius", capsule.radius.into(), 0.0..=f32::MAX.into())?;
    }
    object.field.iter().try_for_each(|field| field.config.validate())?;
    object.grass.iter().try_for_each(Config::validate)?;
    object.terrain.validate()
}

fn check_mover(mover: &Mover) -> Result<(), ConfigError> {
    finite("position", mover.position)?;
    direction("facing", mover.facing)?;
    match &mover.setup {
        Setup::Walker(walker) => walker.config.validate().and(walker.camera.validate()),
        Setup::Racer(racer) => {
            direction("up", racer.up)?;
            finite("start_speed", Vec3::splat(racer.start_speed))?;
            racer.driver.iter().try_for_each(Config::validate)?;
            racer.config.validate().and(racer.camera.validate())
        }
    }
}

fn within(key: &'static str, number: f64, range: RangeInclusive<f64>) -> Result<(), ConfigError> {
    let problem = || format!("must be from {} to {}, but is {number}", range.start(), range.end());
    range.contains(&number).then_some(()).ok_or_else(|| ConfigError::new(key, problem()))
}

fn finite(key: &'static str, vector: Vec3) -> Result<(), ConfigError> {
    vector.is_finite().then_some(()).ok_or_else(|| ConfigError::new(key, "must be finite"))
}

fn direction(key: &'static str, vector: Vec3) -> Result<(), ConfigError> {
    vector.try_normalize().map(drop).ok_or_else(|| ConfigError::new(key, "has no direction"))
}
