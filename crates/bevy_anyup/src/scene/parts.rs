//! The components that stand for each thing of an `anyup` world.

use std::sync::Arc;

use anyup::frame::{Pose, Trajectory};
use anyup::world::stage::TrajectoryPhase;
use anyup::world::{Id, Object, Start};
use anyup_scene::WalkerSetup;
use bevy::prelude::*;

use super::{Edits, FromScene, SceneId, SpawnedScene};
use crate::engine::StopsBodies;
use crate::grass::{Grass, GrassGrowth};
use crate::index::Index;
use crate::mover::arrive::started;
use crate::mover::{Mover, State, StateOrigin};
use crate::place::moving::Phase;
use crate::place::transform_at;
use crate::{Agent, Clock, GravityField, Ground, GroundTerrain, OnTrajectory, Placement};
use crate::{StableId, StableIds, Trigger, id};

/// On each mover of a scene: what a recording calls it, and the seed of its agent.
#[derive(Component, Clone)]
pub(crate) struct RecordedAs {
    pub(super) name: Arc<str>,
    pub(super) seed: u64,
}

/// The trajectory that an object of a scene was given, even if that is still.
#[derive(Component, Clone)]
pub(crate) struct GivenTrajectory(pub(super) Trajectory);

/// Gives an entity the ground, the field, the grass and the trigger of `object`, and no others.
pub(super) fn give_parts(entity: &mut EntityWorldMut, object: &Object) {
    let ground = object.shape.as_ref().map(|shape| {
        let config = shape.as_mesh().map(|mesh| mesh.config()).unwrap_or_default();
        let ground =
            Ground::shape(shape.clone()).with_layers(object.layers).with_mesh_config(config);
        (ground, GroundTerrain(object.terrain), StopsBodies)
    });
    let field = object.gravity.as_ref().and_then(|it| it.shape(object.shape.as_ref()).ok());
    set(entity, ground);
    set(entity, field.map(|shape| GravityField::scaled(shape).with_config(object.gravity_config)));
    set(entity, object.grass.map(Grass));
    set(entity, (!object.paint.is_empty()).then(|| GrassGrowth::painted(object.paint.clone())));
    match (object.trigger, entity.get_mut::<Trigger>()) {
        (Some(config), Some(mut trigger)) => trigger.config = config,
        (trigger, _) => set(entity, trigger.map(Trigger::new)),
    }
}

/// The agent, if it has one, of the walker at `index` of its scene, which starts at `home`. `find`
/// gives a mover or an object by its name, and the pose that it starts at.
pub(super) fn agent_of(
    setup: &WalkerSetup,
    index: usize,
    home: Vec3,
    find: impl FnMut(&str) -> Option<(Entity, Pose)>,
) -> Option<Agent> {
    let mut agent = Agent::new(setup.errand_in_world(home, find)?).with_seed(index as u64);
    agent.distance = setup.errand_config.distance;
    Some(agent)
}

/// Inserts a bundle, or with `None` removes it.
pub(super) fn set<B: Bundle>(entity: &mut EntityWorldMut, bundle: Option<B>) {
    match bundle {
        Some(bundle) => entity.insert(bundle),
        None => entity.remove::<B>(),
    };
}

/// Has an entity begin `trajectory` now.
pub(super) fn set_trajectory(entity: &mut EntityWorldMut, trajectory: &Trajectory) {
    let phase = Phase(TrajectoryPhase::starting(entity.resource::<Clock>().seconds()));
    set(entity, (!trajectory.is_still()).then(|| (OnTrajectory(trajectory.clone()), phase)));
    entity.insert((GivenTrajectory(trajectory.clone()), transform_at(trajectory.start())));
}

/// The next id of the scene's world. The plugin's own count keeps in step with it.
pub(super) fn next_id(world: &mut World) -> (SceneId, StableId) {
    let mut edits = world.resource_mut::<Edits>();
    edits.next_id += 1;
    (SceneId(Id(edits.next_id - 1)), world.resource_mut::<StableIds>().take())
}

/// Spawns the next thing of the scene.
pub(super) fn spawn<'w>(
    world: &'w mut World,
    name: &str,
    parent: Option<Entity>,
) -> EntityWorldMut<'w> {
    let (ids, parent) = (next_id(world), parent.unwrap_or(world.resource::<SpawnedScene>().root));
    #[cfg_attr(not(feature = "render"), expect(unused_mut))]
    let mut entity = world.spawn((
        FromScene,
        ids,
        ChildOf(parent),
        Name::new(name.to_owned()),
        Placement::default(),
    ));
    #[cfg(feature = "render")]
    entity.insert(Visibility::default());
    entity
}

pub(super) fn spawn_object<'w>(
    world: &'w mut World,
    object: &Object,
    parent: Option<Entity>,
) -> EntityWorldMut<'w> {
    let mut entity = spawn(world, &object.name, parent);
    entity.insert(id::NeedsId);
    set_trajectory(&mut entity, &object.trajectory);
    give_parts(&mut entity, object);
    entity
}

/// Spawns a mover that has started already, in the world as that was last settled.
pub(super) fn spawn_mover<'w, M: Mover>(
    world: &'w mut World,
    mover: M,
    start: &Start,
) -> EntityWorldMut<'w> {
    let (clock, id) = (world.resource::<Clock>(), world.resource::<Edits>().next_id);
    let context = world.resource::<Index>().context(clock.dt());
    let state = started(&mover, start, StateOrigin::Tick(clock.ticks()), &context);
    let name = start.name.clone().unwrap_or_else(|| format!("mover {id}"));
    let recorded_as = RecordedAs { name: name.as_str().into(), seed: start.seed.unwrap_or(id) };
    let mut entity = spawn(world, &name, None);
    let place = transform_at(anyup::world::stage::Mover::pose(&state.running().now));
    entity.insert((mover, state, place, recorded_as));
    entity
}
