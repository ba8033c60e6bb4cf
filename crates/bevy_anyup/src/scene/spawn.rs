//! Makes entities of a scene.

use std::sync::Arc;

use anyup::track::Route;
use anyup::world::TriggerRole;
use anyup_scene::replay::Recording;
use anyup_scene::{Marker, Mover, Scene, Setup};
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use super::parts::{next_id, spawn_mover, spawn_object};
use super::*;
use crate::id::NeedsId;
use crate::navigation::Navigation;
use crate::schedule::Settle;
use crate::{AiDriver, Contestant, Race, StableId, StableIds};

/// A command that replaces the spawned scene, if there is one, by another.
///
/// It starts the [`Clock`] again and sets `Time<Fixed>` to the scene's rate. The entities are
/// ordinary ones, with no meshes or materials. Left alone, they give the same bits as
/// [`anyup_scene::Simulation`]. It fails, and changes nothing, if the scene is not valid.
#[derive(Clone, Debug)]
pub struct OpenScene {
    scene: Arc<Scene>,
    recorded: bool,
    replaying: Option<Recording>,
}

impl OpenScene {
    /// Spawns `scene`.
    pub fn new(scene: impl Into<Arc<Scene>>) -> Self {
        Self { scene: scene.into(), recorded: false, replaying: None }
    }

    /// Keeps a recording of the run in the [`Recorder`] resource.
    #[must_use]
    pub fn recorded(self) -> Self {
        Self { recorded: true, ..self }
    }

    /// Has the movers play `recording`, through the [`Replay`] resource.
    #[must_use]
    pub fn replaying(self, recording: Recording) -> Self {
        Self { replaying: Some(recording), ..self }
    }
}

/// A command that despawns all that is [`FromScene`], and ends its race, recording and replay.
#[derive(Clone, Copy, Debug, Default)]
pub struct CloseScene;

impl Command for CloseScene {
    type Out = ();

    fn apply(self, world: &mut World) {
        let all: Vec<_> = world.query_filtered::<Entity, With<FromScene>>().iter(world).collect();
        // Most are gone with their parent by the time their turn comes.
        all.into_iter().for_each(|entity| _ = world.try_despawn(entity));
        if world.remove_resource::<SpawnedScene>().is_some() {
            world.insert_resource(Clock::default());
            world.remove_resource::<Recorder>();
            world.remove_resource::<Replay>();
            if std::mem::take(&mut *world.resource_mut::<Edits>()).race.is_some() {
                world.remove_resource::<Race>();
            }
        }
    }
}

impl Command for OpenScene {
    type Out = Result;

    fn apply(self, world: &mut World) -> Result {
        let Self { scene, recorded, replaying } = self;
        scene.validate()?;
        CloseScene.apply(world);
        start_afresh(world, scene.hz);
        let root =
            world.spawn((FromScene, Name::new(scene.title.clone()), Transform::IDENTITY)).id();
        #[cfg(feature = "render")]
        world.entity_mut(root).insert(Visibility::default());
        let (objects, movers) = default();
        world.insert_resource(SpawnedScene { scene: scene.clone(), root, objects, movers });
        populate(world, &scene);
        if recorded {
            world.insert_resource(Recorder(Recording::new(&scene)));
        }
        if let Some(recording) = replaying {
            world.insert_resource(Replay::new(anyup_scene::replay::Replay::new(recording, &scene)));
        }
        Ok(())
    }
}

/// Forgets all that an earlier scene could have left, so that this one plays as in a new world.
fn start_afresh(world: &mut World, hz: f64) {
    world.insert_resource(Clock::at_rate(hz));
    world.insert_resource(Navigation::default());
    world.resource_mut::<Time<Fixed>>().set_timestep_hz(hz);
    _ = world.run_system_cached(crate::place::ease::restore);
    world.run_schedule(Settle);
    let mut named = world.query_filtered::<(), (With<NeedsId>, Allow<Disabled>)>();
    if named.iter(world).next().is_none() {
        world.insert_resource(StableIds::default());
    }
}

/// Things get their ids in the order in which [`Scene::add_to`] adds them.
fn populate(world: &mut World, scene: &Scene) {
    let objects: Vec<Entity> = (scene.objects.iter().enumerate())
        .map(|(index, it)| {
            spawn_object(world, &it.in_world(), None).insert(SceneObject(index)).id()
        })
        .collect();
    world.run_schedule(Settle);
    let movers: Vec<Entity> = (scene.movers.iter().enumerate())
        .map(|(index, mover)| add_mover(world, mover, index).insert(SceneMover(index)).id())
        .collect();
    let mut mark = |marker: &Marker, role| spawn_object(world, &marker.in_world(role), None).id();
    let goals = Vec::from_iter(scene.goals.iter().map(|it| mark(it, TriggerRole::Goal)));
    let pickups = Vec::from_iter(scene.pickups.iter().map(|it| mark(it, TriggerRole::Pickup)));
    world.insert_batch(goals.into_iter().zip((0..).map(SceneGoal)));
    world.insert_batch(pickups.into_iter().zip((0..).map(ScenePickup)));
    if let Some(route) = &scene.route {
        let (SceneId(id), _) = next_id(world);
        world.resource_mut::<Edits>().race = Some(id);
        let carrier = route.carrier().and_then(|(body, _)| {
            let object = world.entity(*objects.get(body.0 as usize)?);
            Some((object.get::<StableId>()?.id(), object.get::<Placement>()?.pose()))
        });
        let riding = |(body, pose)| Arc::new(Route::clone(route).riding(body, pose));
        world.insert_resource(Race::new(carrier.map_or(route.clone(), riding), scene.race));
    }
    let mut spawned = world.resource_mut::<SpawnedScene>();
    (spawned.objects, spawned.movers) = (objects, movers.clone());
    world.run_schedule(Settle);
    for (index, (mover, entity)) in scene.movers.iter().zip(movers).enumerate() {
        equip(world.entity_mut(entity), mover, index);
        // A `World` gives the next id to the mover's camera. Here the game spawns cameras, so it is skipped.
        next_id(world);
    }
    _ = world.run_system_cached(script::step_script_cameras::<true>);
}

fn add_mover<'w>(world: &'w mut World, mover: &Mover, index: usize) -> EntityWorldMut<'w> {
    match &mover.setup {
        Setup::Walker(setup) => spawn_mover(world, Walker(setup.config), &mover.start(index)),
        Setup::Racer(setup) => {
            let mut racer = spawn_mover(world, Racer(setup.config), &mover.start(index));
            racer.insert(Contestant);
            racer
        }
        _ => parts::spawn(world, &mover.name, None),
    }
}

/// Gives a mover whatever steers it.
fn equip(mut entity: EntityWorldMut, mover: &Mover, index: usize) {
    parts::set(&mut entity, Script::of(mover));
    if let Some(setup) = mover.walker() {
        let (world, scene) = (entity.world(), entity.resource::<SpawnedScene>());
        let find = |name: &str| {
            let object =
                || Some(scene.objects[scene.scene.objects.iter().position(|it| it.name == name)?]);
            let found = scene.mover(name).map(|at| scene.movers[at]).or_else(object)?;
            Some((found, world.get::<Placement>(found)?.pose()))
        };
        let agent = parts::agent_of(setup, index, mover.position, find);
        parts::set(&mut entity, agent);
    }
    parts::set(&mut entity, mover.racer().and_then(|setup| setup.driver).map(AiDriver::new));
}
