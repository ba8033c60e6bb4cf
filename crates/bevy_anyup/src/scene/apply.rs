//! Applies a world's edits to the entities of a scene.

use anyup::Context;
use anyup::frame::Pose;
use anyup::grass::{Cut, Gust};
use anyup::world::stage;
use anyup::world::{Edit, Id, Input, Object, Thing, WorldError};
use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use super::ids::SceneEntities;
use super::parts::{
    self, GivenTrajectory, RecordedAs, give_parts, next_id, set_trajectory, spawn_mover,
};
use super::{Edits, Replay, SceneId, tune};
use crate::grass::GrassCutter;
use crate::index::Index;
use crate::mover::{Mover, State};
use crate::place::moving::Phase;
use crate::place::{Driven, set_pose};
use crate::schedule::Settle;
use crate::*;

/// Why an edit was not made.
type Refusal = String;

/// In a replay, the edits that were recorded for a tick take the place of the game's.
pub(super) fn apply_all(world: &mut World) {
    let tick = world.resource::<Clock>().ticks();
    let replayed = world.get_resource::<Replay>().and_then(|replay| replay.edits_in(tick));
    let mut edits = world.resource_mut::<Edits>();
    edits.done.clear();
    let queued = std::mem::take(&mut edits.queued);
    let mut is_settled = false;
    for edit in replayed.unwrap_or(queued) {
        // Each edit meets the world as those before it left it, and input leaves it as it was.
        if !std::mem::replace(&mut is_settled, edit.is_input()) {
            world.run_schedule(Settle);
        }
        match apply(world, edit.clone()) {
            Ok(()) => world.resource_mut::<Edits>().done.push(edit),
            Err(problem) => warn!("an edit of the scene is dropped: {problem}"),
        }
    }
}

/// Runs `$body` on the state of a mover of any kind.
macro_rules! with_mover {
    ($entity:expr, |$running:ident, $config:pat_param, $context:pat_param| $body:expr) => {
        (with_running::<Walker>($entity, |$running, $config, $context| $body)
            || with_running::<Racer>($entity, |$running, $config, $context| $body)
            || with_running::<Prop>($entity, |$running, $config, $context| $body))
        .then_some(())
        .ok_or("it needs a mover")
    };
}

fn apply(world: &mut World, edit: Edit) -> Result<(), Refusal> {
    let race = world.resource::<Edits>().race;
    match edit.checked().map_err(|error| error.to_string())? {
        Edit::Add(thing) => add(world, *thing)?,
        Edit::Remove(id) if race == Some(id) => {
            world.resource_mut::<Edits>().race = None;
            world.remove_resource::<Race>();
        }
        Edit::Remove(id) => find(world, id)?.despawn(),
        Edit::Change(id, object) => change(&mut find(world, id)?, &object)?,
        Edit::Set(id, values) if race == Some(id) => tune::race(&mut *race_of(world)?, &values)?,
        Edit::Set(id, values) => tune::entity(&mut find(world, id)?, &values)?,
        Edit::Paused(id, paused) if race == Some(id) => race_of(world)?.set_paused(paused),
        Edit::Paused(id, paused) => parts::set(&mut find(world, id)?, paused.then_some(Paused)),
        Edit::Teleport(id, pose) => teleport(&mut find(world, id)?, pose)?,
        Edit::MoveTo(id, pose) => move_to(&mut find(world, id)?, pose)?,
        Edit::Face(id, rotation) => {
            let entity = &mut find(world, id)?;
            with_mover!(entity, |it, config, _| stage::Mover::face(&mut it.now, rotation, config))?;
        }
        Edit::Shift(id, offset) => {
            let entity = &mut find(world, id)?;
            with_mover!(entity, |it, _, _| it.now.shift(offset))?;
        }
        Edit::Pin { mover, pose, velocity } => {
            let entity = &mut find(world, mover)?;
            with_mover!(entity, |it, config, context| {
                stage::Mover::teleport(&mut it.now, pose, config, context);
                it.now.set_velocity(velocity);
            })?;
        }
        Edit::Walker(id, state) => **part::<WalkerState>(world, id)? = *state,
        Edit::Racer(id, state) => **part::<RacerState>(world, id)? = *state,
        Edit::Control(id, Input::Walker(input)) => {
            let mut controls = part::<WalkerControls>(world, id)?;
            (controls.input, controls.held.input) = (input, input);
            controls.held.see_presses();
        }
        Edit::Control(id, Input::Racer(input)) => {
            let mut controls = part::<RacerControls>(world, id)?;
            (controls.input, controls.held.input) = (input, input);
            controls.held.see_presses();
        }
        Edit::Overrule(id, input) => {
            let mut entity = find(world, id)?;
            super::replay::overrule(input, entity.get_mut(), None);
            super::replay::overrule(input, None, entity.get_mut());
        }
        Edit::TakeOver(id) => super::script::take_over(&mut find(world, id)?),
        Edit::Act(id, action) => part::<Actions>(world, id)?.push(action),
        Edit::Errand(id, errand) => {
            let target =
                |id| Ok::<_, Refusal>(find(world, id).map_or(Entity::PLACEHOLDER, |it| it.id()));
            let errand = errand.map(|errand| errand.try_map(target)).transpose()?;
            let seed = part::<RecordedAs>(world, id)?.seed;
            part::<Walker>(world, id)?;
            let mut entity = find(world, id)?;
            match (errand, entity.get_mut::<Agent>()) {
                (Some(errand), Some(mut agent)) => agent.errand = errand,
                (errand, _) => {
                    parts::set(&mut entity, errand.map(|it| Agent::new(it).with_seed(seed)))
                }
            }
        }
        Edit::Driver(id, config) => {
            part::<Racer>(world, id)?;
            let mut entity = find(world, id)?;
            let races = entity.contains::<Contestant>();
            match (config, entity.get_mut::<AiDriver>()) {
                (Some(config), Some(mut driver)) => driver.config = config,
                (config, _) => parts::set(&mut entity, config.map(AiDriver::new)),
            }
            parts::set(&mut entity, races.then_some(Contestant));
        }
        Edit::Racing(id, races) => {
            part::<Racer>(world, id)?;
            parts::set(&mut find(world, id)?, races.then_some(Contestant));
        }
        Edit::Respawn(id) => {
            let racer = find(world, id)?.id();
            world.get_resource_mut::<Race>().into_iter().for_each(|mut race| race.respawn(racer));
        }
        Edit::Laps(id, laps) => {
            let racer = find(world, id)?.id();
            race_of(world)?.set_laps(racer, laps);
        }
        Edit::Progress(id, progress) => {
            let own = part::<StableId>(world, id)?.id();
            let mut contest = race_of(world)?.contest.clone();
            with_running::<Racer>(&mut find(world, id)?, |ship, config, context| {
                contest.set_progress(own, progress, ship, config, context);
            });
            race_of(world)?.contest = contest;
        }
        Edit::Target { camera, target } => {
            let target = find(world, target)?.id();
            match part::<FollowCamera>(world, camera) {
                Ok(mut camera) => camera.target = target,
                Err(_) => part::<ChaseCamera>(world, camera)?.target = target,
            }
        }
        Edit::Look(id, angles) => part::<FollowCamera>(world, id)?.look(angles.x, angles.y),
        Edit::Stick(id, stick) => _ = part::<FollowCamera>(world, id)?.steer(stick),
        Edit::Cut(cut) => {
            let mow = |In(cut): In<Cut>, mut cutter: GrassCutter| _ = cutter.cut(cut);
            world.run_system_cached_with(mow, cut).map_err(|error| error.to_string())?;
        }
        Edit::Blow(gust) => {
            let blow = |In(gust): In<Gust>, mut cutter: GrassCutter| cutter.blow(gust);
            world.run_system_cached_with(blow, gust).map_err(|error| error.to_string())?;
        }
        Edit::DefaultGravity(Some(pull)) => world.insert_resource(DefaultGravity(pull)),
        Edit::DefaultGravity(None) => _ = world.remove_resource::<DefaultGravity>(),
        Edit::Control(..) | Edit::StepTo { .. } => {}
        other => return Err(format!("the plugin cannot make {other:?}")),
    }
    Ok(())
}

fn find(world: &mut World, id: Id) -> Result<EntityWorldMut<'_>, Refusal> {
    let found = world.resource::<SceneEntities>().get(id);
    let entity = found.ok_or_else(|| format!("nothing in it has the id {}", id.0))?;
    Ok(world.entity_mut(entity))
}

fn part<C: Component<Mutability = Mutable>>(
    world: &mut World,
    id: Id,
) -> Result<Mut<'_, C>, Refusal> {
    let lacks = || format!("the thing with the id {} has no `{}`", id.0, ShortName::of::<C>());
    find(world, id)?.into_mut().ok_or_else(lacks)
}

fn race_of(world: &mut World) -> Result<Mut<'_, Race>, Refusal> {
    world.get_resource_mut().ok_or_else(|| "the `Race` has been taken away".into())
}

/// Says whether the entity is an `M`.
fn with_running<M: Mover>(
    entity: &mut EntityWorldMut,
    work: impl FnOnce(&mut stage::Running<M::Core>, &<M::Core as stage::Mover>::Config, &Context),
) -> bool {
    let (Some(mover), Some(state), Some(id)) =
        (entity.get::<M>(), entity.get::<M::State>(), entity.get::<StableId>())
    else {
        return false;
    };
    let (mut running, dt) = (*state.running(), entity.resource::<Clock>().dt());
    entity
        .resource::<Index>()
        .apart_from(id.id(), dt, |context| work(&mut running, mover, context));
    entity.get_mut::<M::State>().map(|mut state| *state.parts().0 = running).is_some()
}

fn add(world: &mut World, thing: Thing) -> Result<(), Refusal> {
    let name = match &thing {
        Thing::Walker { start, .. } | Thing::Racer { start, .. } | Thing::Prop { start, .. } => {
            start.name.as_deref()
        }
        _ => None,
    };
    if let Some(name) = name
        && world.query::<&RecordedAs>().iter(world).any(|recorded_as| *recorded_as.name == *name)
    {
        return Err(WorldError::NameTaken(name.into()).to_string());
    }
    match thing {
        Thing::Object { object, parent } => {
            let parent = parent.map(|id| find(world, id).map(|it| it.id())).transpose()?;
            parts::spawn_object(world, &object, parent);
        }
        Thing::Walker { start, config } => _ = spawn_mover(world, Walker(config), &start),
        Thing::Racer { start, config } => {
            _ = spawn_mover(world, Racer(config), &start).insert(Contestant)
        }
        Thing::Prop { start, config } => _ = spawn_mover(world, Prop(config), &start),
        Thing::FollowCamera { target, config } => {
            let camera = FollowCamera::new(find(world, target)?.id()).with_config(config);
            parts::spawn(world, "camera", None).insert(camera);
        }
        Thing::ChaseCamera { target, config } => {
            let camera = ChaseCamera::new(find(world, target)?.id()).with_config(config);
            parts::spawn(world, "camera", None).insert(camera);
        }
        Thing::Race { route, rules } if world.resource::<Edits>().race.is_none() => {
            world.insert_resource(Race::new(*route, rules));
            let (SceneId(id), _) = next_id(world);
            world.resource_mut::<Edits>().race = Some(id);
        }
        other => return Err(format!("the plugin cannot add {other:?}")),
    }
    Ok(())
}

fn change(entity: &mut EntityWorldMut, object: &Object) -> Result<(), Refusal> {
    if entity.get::<GivenTrajectory>().ok_or("it needs an object")?.0 != object.trajectory {
        set_trajectory(entity, &object.trajectory);
    }
    give_parts(entity, object);
    Ok(())
}

fn teleport(entity: &mut EntityWorldMut, pose: Pose) -> Result<(), Refusal> {
    if entity.contains::<Driven>() {
        return Ok(with_mover!(entity, |it, config, context| it.teleport(pose, config, context))?);
    }
    move_to(entity, pose)?;
    let mut family = vec![entity.id()];
    entity.world_scope(|world| {
        while let Some(member) = family.pop() {
            family.extend(world.get::<Children>(member).into_iter().flatten());
            world.get_mut::<Placement>(member).into_iter().for_each(|mut it| *it = default());
        }
    });
    Ok(())
}

fn move_to(entity: &mut EntityWorldMut, pose: Pose) -> Result<(), Refusal> {
    let (planned, seconds) =
        (entity.get::<GivenTrajectory>().cloned(), entity.resource::<Clock>().seconds());
    let GivenTrajectory(trajectory) = planned.ok_or("it needs an object")?;
    entity
        .get_mut::<Phase>()
        .into_iter()
        .for_each(|mut it| it.place_at(pose, &trajectory, seconds));
    entity.get_mut::<Transform>().into_iter().for_each(|transform| set_pose(transform, pose));
    Ok(())
}
