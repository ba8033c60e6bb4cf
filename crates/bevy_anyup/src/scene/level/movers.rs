//! Spawns the walkers and racers whose starts are in a level.

use anyup::frame::{Frame, Pose};
use anyup_scene::{Errand, Mover, Scene, Setup};
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::AnyupLevel;
use crate::place::{Ancestry, Space, set_pose, transform_at};
use crate::race::LevelRoute;
use crate::scene::parts;
use crate::{Action, Actions, AiDriver, Contestant, Race, Racer, Walker};

/// Beside an [`AnyupLevel`]: spawns a mover at each of its starts, with the settings and the errand
/// or driver that the level gives it. If the level has a route, its [`Race`] begins too, and
/// ends with the level. A resumed race that still waits for its ships goes on in its place.
///
/// Each mover has a `Name` and a [`LevelMover`], and is despawned with the level.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// fn open(mut commands: Commands, assets: Res<AssetServer>) {
///     let hero = commands.spawn(Walker::default()).id();
///     let movers = SpawnMovers::default().using("Hero", hero);
///     commands.spawn((WorldAssetRoot(assets.load("moon.glb#Scene0")), AnyupLevel, movers));
/// }
/// ```
#[derive(Component, Clone, Debug, Default)]
#[require(AnyupLevel)]
pub struct SpawnMovers {
    own: Vec<(String, Entity)>,
}

impl SpawnMovers {
    /// Has a `mover` of the game's take the start called `name`. It is teleported there and keeps
    /// its settings, and whoever chases `name` chases it. It stays when the level is despawned.
    #[must_use]
    pub fn using(mut self, name: impl Into<String>, mover: Entity) -> Self {
        self.own.push((name.into(), mover));
        self
    }
}

/// On a mover that [`SpawnMovers`] has made: what the level says of it, such as its `look`, its
/// camera, and whether it is the `player`.
#[derive(Component, Clone, Debug, Deref)]
pub struct LevelMover(pub Mover);

impl SpawnMovers {
    /// `root` is the entity whose space `scene` is in, and `objects` hold the scene's objects.
    pub(super) fn spawn(&self, scene: &Scene, root: Entity, objects: &[Entity], world: &mut World) {
        let space = space_of(root, world);
        let in_world = |pose: Pose| space.child(&transform_at(pose)).pose;
        for (name, _) in self.own.iter().filter(|(name, _)| scene.mover(name).is_none()) {
            warn!("{} has no start called \"{name}\"", scene.source.display());
        }
        let starts = scene.objects.iter().map(|it| (&*it.name, in_world(it.trajectory.start())));
        let named = starts.zip(objects).map(|((name, start), &entity)| (name, (entity, start)));
        // Of several objects with one name, an errand is about the first.
        let mut named: HashMap<&str, (Entity, Pose)> = named.rev().collect();
        let mut spawned = Vec::new();
        for (index, mover) in scene.movers.iter().enumerate() {
            let start = in_world(start_of(mover));
            let entity = match self.own.iter().find(|(name, _)| *name == mover.name) {
                Some(&(_, own)) => teleport(own, start, world),
                None => {
                    let entity = spawn_mover(mover, root, space, world);
                    spawned.push((index, entity, start.position));
                    entity
                }
            };
            named.insert(&mover.name, (entity, start));
        }
        for (index, entity, home) in spawned {
            let Some(mut setup) = scene.movers[index].walker().cloned() else { continue };
            let points = match &mut setup.errand {
                Some(Errand::GoTo(point)) => std::slice::from_mut(point),
                Some(Errand::Patrol(points)) => points,
                _ => &mut [][..],
            };
            points.iter_mut().for_each(|point| *point = in_world(Pose::at(*point)).position);
            if let Some(agent) = parts::agent_of(&setup, index, home, |it| named.get(it).copied()) {
                world.entity_mut(entity).insert(agent);
            }
        }
        begin_race(scene, root, space, objects, world);
    }
}

fn space_of(entity: Entity, world: &mut World) -> Space {
    let find = |In(entity): In<Entity>, ancestry: Ancestry| ancestry.space_of(entity);
    world.run_system_cached_with(find, entity).ok().flatten().unwrap_or_default()
}

/// Its start, in the level's own space. A walker is stood up as it starts, so only its facing counts.
fn start_of(mover: &Mover) -> Pose {
    let rotation = match mover.racer() {
        Some(racer) => Frame::new(racer.up, mover.facing).rotation(),
        None => Transform::IDENTITY.looking_to(mover.facing, Dir3::Y).rotation,
    };
    Pose::new(mover.position, rotation)
}

fn teleport(mover: Entity, pose: Pose, world: &mut World) -> Entity {
    let parent = world.get::<ChildOf>(mover).map(ChildOf::parent);
    let above = parent.map(|parent| space_of(parent, world)).unwrap_or_default();
    if let Some(transform) = world.get_mut::<Transform>(mover) {
        set_pose(transform, above.local_pose(pose));
    }
    mover
}

fn spawn_mover(mover: &Mover, root: Entity, space: Space, world: &mut World) -> Entity {
    // A mover's size is in metres whatever the level's scale, and so its model's should be.
    let place = transform_at(start_of(mover)).with_scale(space.scale().recip());
    let name = Name::new(mover.name.clone());
    let mut entity = world.spawn((name, place, ChildOf(root)));
    #[cfg(feature = "render")]
    entity.insert(Visibility::default());
    match &mover.setup {
        Setup::Walker(setup) => {
            let ring = setup.config.ring.map(|normal| space.pose.vector(normal));
            entity.insert(Walker(setup.config.with_ring(ring)));
        }
        Setup::Racer(setup) => {
            entity.insert((Racer(setup.config), Contestant));
            if setup.start_speed != 0.0 {
                let velocity = space.pose.vector(*place.forward()) * setup.start_speed;
                entity.insert(Actions::from(Action::Velocity(velocity)));
            }
            parts::set(&mut entity, setup.driver.map(AiDriver::new));
        }
        _ => {}
    }
    entity.insert(LevelMover(mover.clone())).id()
}

/// On the root of a level that has begun a race, which ends with it.
#[derive(Component)]
#[component(on_remove = end_race)]
struct HostsRace;

fn end_race(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    world.commands().queue(move |world: &mut World| {
        if world.get_resource::<Race>().is_some_and(|race| race.is_of_level(entity)) {
            world.remove_resource::<Race>();
        }
    });
}

fn begin_race(scene: &Scene, root: Entity, space: Space, objects: &[Entity], world: &mut World) {
    let Some(route) = &scene.route else { return };
    if space.stretch != Mat3::IDENTITY {
        return warn!("{} is scaled, so its route is not raced", scene.source.display());
    }
    let route = route.placed(space.pose);
    let carrier =
        route.carrier().and_then(|(body, pose)| Some((*objects.get(body.0 as usize)?, pose)));
    let race =
        Race::of_level(world.remove_resource(), route, scene.race, LevelRoute { root, carrier });
    world.insert_resource(race);
    world.entity_mut(root).insert(HostsRace);
}
