//! Turns a scene into a world.

use anyup::world::{self, Handle, Trigger, TriggerRole, World, WorldError};

use crate::digest::Digest;
use crate::error::{ErrorKind, Place, Result};
use crate::scene::{Marker, Mover, Object, Scene, Setup};

/// The handle that each thing of a [`Scene`] has in its world.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SceneHandles {
    /// One for each of [`Scene::objects`].
    pub objects: Vec<Handle>,
    /// One for each of [`Scene::movers`].
    pub movers: Vec<MoverHandles>,
    /// One for each of [`Scene::goals`].
    pub goals: Vec<Handle>,
    /// One for each of [`Scene::pickups`].
    pub pickups: Vec<Handle>,
    /// The race, if the scene has a route.
    pub race: Option<Handle>,
}

impl SceneHandles {
    /// Removes from `world` whatever is left of it, as when the level changes.
    pub fn remove_from(self, world: &mut World) {
        let movers = self.movers.iter().flat_map(|handles| [handles.camera, handles.mover]);
        let things = self.race.into_iter().chain(movers).chain(self.goals).chain(self.pickups);
        // The game may have removed some already.
        things.chain(self.objects).for_each(|thing| _ = world.remove(thing));
    }
}

/// The handles of one of a scene's movers in its world.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MoverHandles {
    /// The walker or the racer.
    pub mover: Handle,
    /// Its camera, which is paused unless its script steers by that.
    pub camera: Handle,
}

impl Scene {
    /// Adds all that it holds to `world`, apart from its scripts. After an error, `world` is as it was.
    ///
    /// A world has one race, and no two of its movers share a name.
    pub fn add_to(&self, world: &mut World) -> Result<SceneHandles> {
        self.validate()?;
        let known = world.things().len();
        self.populate(world).inspect_err(|_| {
            let added: Vec<_> = world.things().skip(known).collect();
            added.into_iter().rev().for_each(|(thing, _)| _ = world.remove(thing));
        })
    }

    /// Identifies the scene, so that a snapshot of another is refused. It covers the tick rate and
    /// each mover's name, start and kind.
    pub(super) fn level_number(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add(&self.hz);
        self.movers
            .iter()
            .for_each(|it| digest.add(&(&it.name, it.position, it.walker().is_some())));
        digest.finish().max(1)
    }

    fn populate(&self, world: &mut World) -> Result<SceneHandles> {
        let mut handles = SceneHandles::default();
        for object in &self.objects {
            let mut bare = object.in_world();
            bare.grass = None;
            handles.objects.push(world.add_object(bare).map_err(refused(&object.name))?);
        }
        // Grass is sown once all the ground and every field is there.
        for (object, &handle) in self.objects.iter().zip(&handles.objects) {
            if object.grass.is_some() && object.shape.is_some() {
                world
                    .change(handle, |it| it.grass = object.grass)
                    .map_err(refused(&object.name))?;
            }
        }
        let movers = self
            .movers
            .iter()
            .enumerate()
            .map(|(index, it)| add_mover(it, index, world).map_err(refused(&it.name)));
        let movers = movers.collect::<Result<Vec<_>>>()?;
        let mut mark = |markers: &[Marker], role| {
            let add = |it: &Marker| world.add_object(it.in_world(role)).map_err(refused(&it.name));
            markers.iter().map(add).collect::<Result<Vec<_>>>()
        };
        (handles.goals, handles.pickups) =
            (mark(&self.goals, TriggerRole::Goal)?, mark(&self.pickups, TriggerRole::Pickup)?);
        let race = self.route.as_ref().map(|route| {
            let carrier =
                route.carrier().and_then(|(body, _)| handles.objects.get(body.0 as usize));
            match carrier {
                Some(&object) => world.add_race_on(object, route, self.race),
                None => world.add_race(route, self.race),
            }
        });
        handles.race = race.transpose().map_err(refused("race"))?;
        for (mover, handle) in self.movers.iter().zip(movers) {
            handles.movers.push(equip(mover, handle, world).map_err(refused(&mover.name))?);
        }
        Ok(handles)
    }
}

fn add_mover(
    mover: &Mover,
    index: usize,
    world: &mut World,
) -> std::result::Result<Handle, WorldError> {
    match &mover.setup {
        Setup::Walker(setup) => world.add_walker(mover.start(index), setup.config),
        Setup::Racer(setup) => world.add_racer(mover.start(index), setup.config),
    }
}

/// Gives a mover its AI and its camera, once every mover stands at its start.
fn equip(
    of: &Mover,
    mover: Handle,
    world: &mut World,
) -> std::result::Result<MoverHandles, WorldError> {
    let (camera, steers) = match &of.setup {
        Setup::Walker(setup) => {
            let find =
                |name: &str| world.find(name).and_then(|it| Some((it, world.pose(it).ok()?)));
            if let Some(errand) = setup.errand_in_world(of.position, find) {
                world.set_errand(mover, Some(errand))?;
                world.set_config(mover, setup.errand_config)?;
            }
            (world.add_follow_camera(mover, setup.camera)?, setup.steers_by_camera())
        }
        Setup::Racer(setup) => {
            world.set_driver(mover, setup.driver)?;
            (world.add_chase_camera(mover, setup.camera)?, false)
        }
    };
    world.set_paused(camera, !steers)?;
    Ok(MoverHandles { mover, camera })
}

fn refused(name: &str) -> impl Fn(WorldError) -> crate::SceneError {
    move |error| Place::default().in_object(name).error(ErrorKind::BadValue, error)
}

impl Object {
    /// It as a world has it.
    pub fn in_world(&self) -> world::Object {
        let mut object = world::Object::default()
            .named(&*self.name)
            .with_layers(self.layers)
            .with_terrain(self.terrain);
        (object.trajectory, object.shape) = (self.trajectory.clone(), self.shape.clone());
        (object.grass, object.paint) =
            (self.grass.filter(|_| self.shape.is_some()), self.paint.clone());
        match &self.field {
            Some(field) => {
                object.with_gravity(field.shape.clone()).with_gravity_config(field.config)
            }
            None => object,
        }
    }
}

impl Marker {
    /// It as a world has it, in this `role`.
    pub fn in_world(&self, role: TriggerRole) -> world::Object {
        let mut object =
            world::Object::trigger(Trigger::sphere(self.radius).with_role(role)).named(&*self.name);
        object.trajectory = self.trajectory.clone();
        object
    }
}
