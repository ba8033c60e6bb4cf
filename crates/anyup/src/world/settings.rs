//! Listing, reading and changing settings by name. The names are those of a scene file.

use std::any::Any;

use super::actor::Role;
use super::cameras::Rig;
use super::{Edit, Handle, Id, Kind, Result, SettingGroup, World, WorldError};
use crate::config::{Config, ConfigError, SettingError, Value, settings};
use crate::frame::{Movement, Trajectory};
use crate::surface::Layers;

settings! {
    /// The settings of an object that belong to none of its parts.
    pub struct ObjectConfig {
        /// The layers that its shape is in. With none, it is not solid.
        layers: Layers = Layers::FIRST,
    }
}

/// Any [`Config`].
trait Tuning: Any {
    fn read(&self, name: &str) -> Option<Value>;
    fn write(&mut self, name: &str, value: &Value) -> std::result::Result<(), SettingError>;
    fn check(&self) -> std::result::Result<(), ConfigError>;
}

impl<C: Config + 'static> Tuning for C {
    fn read(&self, name: &str) -> Option<Value> {
        self.get(name)
    }

    fn write(&mut self, name: &str, value: &Value) -> std::result::Result<(), SettingError> {
        self.assign(name, value)
    }

    fn check(&self) -> std::result::Result<(), ConfigError> {
        self.validate()
    }
}

/// Copies of a thing's groups of settings.
#[derive(Default)]
struct SettingsCopy(Vec<(SettingGroup, Box<dyn Tuning>)>);

impl SettingsCopy {
    fn with<C: Config + 'static>(self, group: SettingGroup, config: C) -> Self {
        self.with_any(group, Some(config))
    }

    fn with_any<C: Config + 'static>(mut self, group: SettingGroup, config: Option<C>) -> Self {
        self.0.extend(config.map(|config| (group, Box::new(config) as Box<dyn Tuning>)));
        self
    }

    fn find<C: Config + 'static>(&self) -> Option<(&'static str, C)> {
        self.0
            .iter()
            .find_map(|(group, it)| Some((group.prefix, *(&**it as &dyn Any).downcast_ref::<C>()?)))
    }

    /// Writes its copy over `config`, if it has one of that type.
    fn update<C: Config + 'static>(&self, config: &mut C) {
        *config = self.find().map_or(*config, |(_, it)| it);
    }

    /// The group that has the setting of this full name, and its name there.
    fn locate<'n>(&mut self, name: &'n str) -> Option<(&mut dyn Tuning, &'n str)> {
        self.0.iter_mut().find_map(|(SettingGroup { prefix, .. }, group)| {
            let own = name.strip_prefix(*prefix).filter(|own| group.read(own).is_some())?;
            Some((&mut **group, own))
        })
    }
}

impl World {
    /// The settings that a thing has now. An object has those of the parts that it has.
    pub fn settings(&self, thing: Handle) -> Result<Vec<SettingGroup>> {
        let copy = self.copy_settings(self.id(thing)?);
        Ok(copy.0.iter().map(|(group, _)| *group).collect())
    }

    /// The value of one setting.
    pub fn get(&self, thing: Handle, name: &str) -> Result<Value> {
        let (kind, mut copy) = (self.kind(thing)?, self.copy_settings(self.id(thing)?));
        let value = copy.locate(name).and_then(|(group, own)| group.read(own));
        value.ok_or_else(|| WorldError::NoSuchSetting { kind, name: name.into() })
    }

    /// Changes one setting.
    pub fn set(&mut self, thing: Handle, name: &str, value: impl Into<Value>) -> Result<()> {
        self.set_all(thing, [(name, value.into())])
    }

    /// Changes several settings at once, and checks them only together.
    pub fn set_all(
        &mut self,
        thing: Handle,
        values: impl IntoIterator<Item = (impl Into<String>, Value)>,
    ) -> Result<()> {
        let values = values.into_iter().map(|(name, value)| (name.into(), value)).collect();
        self.edit(thing, |id| Edit::Set(id, values))
    }

    /// One whole group of a thing's settings, such as its `WalkerConfig` or its `FieldConfig`.
    pub fn config<C: Config + 'static>(&self, thing: Handle) -> Result<C> {
        self.group(thing).map(|(_, config)| config)
    }

    /// Changes one whole group of a thing's settings.
    pub fn set_config<C: Config + 'static>(&mut self, thing: Handle, config: C) -> Result<()> {
        let (prefix, old) = self.group::<C>(thing)?;
        let changed = C::SETTINGS.iter().filter(|it| config.get(it.name) != old.get(it.name));
        self.set_all(
            thing,
            changed.filter_map(|it| Some((format!("{prefix}{}", it.name), config.get(it.name)?))),
        )
    }

    pub(super) fn assign_settings(&mut self, id: Id, values: &[(String, Value)]) -> Result<()> {
        let (kind, mut copy) = (self.handles.identity(id)?.kind, self.copy_settings(id));
        for (name, value) in values {
            let unknown = || SettingError::Unknown(name.clone());
            let written = copy
                .locate(name)
                .ok_or_else(unknown)
                .and_then(|(group, own)| group.write(own, value));
            written.map_err(|error| WorldError::of_setting(error, kind, name))?;
        }
        copy.0.iter().try_for_each(|(_, group)| group.check())?;
        match kind {
            Kind::Object => return self.tune_object(id, &copy),
            Kind::Camera => match &mut self.camera_mut(id)?.rig {
                Rig::Follow(config, _) => copy.update(config),
                Rig::Chase(config, _) => copy.update(config),
            },
            Kind::Race => {
                let both = self.race.as_mut().zip(copy.find());
                both.into_iter().for_each(|(it, (_, rules))| it.contest.race.set_config(rules));
            }
            Kind::Walker | Kind::Racer | Kind::Prop => match self.role_mut(id)? {
                Role::Walker(unit, assignment) => {
                    copy.update(&mut unit.config);
                    assignment.iter_mut().for_each(|it| copy.update(&mut it.config));
                }
                Role::Racer(unit, entrant) => {
                    copy.update(&mut unit.config);
                    entrant.driving.iter_mut().for_each(|it| copy.update(&mut it.config));
                }
                Role::Prop(unit) => copy.update(&mut unit.config),
            },
        }
        Ok(())
    }

    /// With another movement, it begins that from where it is. One whose trajectory has moving
    /// parents keeps their clock instead, so that it stays with them.
    fn tune_object(&mut self, id: Id, copy: &SettingsCopy) -> Result<()> {
        let seconds = self.clock.seconds();
        let placed = self.placed_mut(id)?;
        let mut plan = (*placed.plan).clone();
        let object = &mut plan.object;
        let (mut own, mut movement) = (ObjectConfig::default(), object.trajectory.own_movement());
        copy.update(&mut own);
        copy.update::<Movement>(&mut movement);
        let (phase, is_carried) = (placed.placement.phase, object.trajectory.is_carried());
        if movement != object.trajectory.own_movement() {
            object.trajectory = match is_carried {
                true => object.trajectory.with_movement(movement),
                false => Trajectory::new(phase.pose(&object.trajectory, seconds), movement),
            };
        }
        object.layers = own.layers;
        copy.update(&mut object.terrain);
        copy.update(&mut object.gravity_config);
        object.grass.iter_mut().for_each(|config| copy.update(config));
        object.trigger.iter_mut().for_each(|config| copy.update(config));
        self.replace_object(id, plan)?;
        if is_carried {
            self.placed_mut(id)?.placement.phase = phase;
        }
        Ok(())
    }

    fn group<C: Config + 'static>(&self, thing: Handle) -> Result<(&'static str, C)> {
        let id = self.id(thing)?;
        self.copy_settings(id)
            .find()
            .ok_or_else(|| self.handles.is_not(id, "one that has those settings"))
    }

    fn copy_settings(&self, id: Id) -> SettingsCopy {
        let copy = SettingsCopy::default();
        if let Some(object) = self.objects.placed.get(&id).map(|it| &it.plan.object) {
            return copy
                .with(SettingGroup::OBJECT, ObjectConfig::default().with_layers(object.layers))
                .with(SettingGroup::MOVEMENT, object.trajectory.own_movement())
                .with_any(SettingGroup::TERRAIN, object.shape.as_ref().map(|_| object.terrain))
                .with_any(
                    SettingGroup::FIELD,
                    object.gravity.as_ref().map(|_| object.gravity_config),
                )
                .with_any(SettingGroup::GRASS, object.grass)
                .with_any(SettingGroup::TRIGGER, object.trigger);
        }
        match (self.actors.get(id).map(|it| &it.role), self.cameras.get(&id).map(|it| it.rig)) {
            (Some(Role::Walker(unit, assignment)), _) => copy
                .with(SettingGroup::WALKER, unit.config)
                .with_any(SettingGroup::ERRAND, assignment.as_ref().map(|it| it.config)),
            (Some(Role::Racer(unit, entrant)), _) => copy
                .with(SettingGroup::RACER, unit.config)
                .with_any(SettingGroup::DRIVER, entrant.driving.map(|it| it.config)),
            (Some(Role::Prop(unit)), _) => copy.with(SettingGroup::PROP, unit.config),
            (_, Some(Rig::Follow(config, _))) => copy.with(SettingGroup::FOLLOW_CAMERA, config),
            (_, Some(Rig::Chase(config, _))) => copy.with(SettingGroup::CHASE_CAMERA, config),
            _ => copy.with_any(SettingGroup::RACE, self.race().map(|race| *race.config())),
        }
    }
}
