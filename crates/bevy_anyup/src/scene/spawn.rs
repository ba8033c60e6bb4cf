//! Makes entities of a scene.

use std::sync::Arc;

use anyup::frame::Pose;
use anyup::gravity::Field;
use anyup_scene::replay::Recording;
use anyup_scene::{Marker, Mover, Object, Scene, Setup, Trajectory};
use bevy::prelude::*;

use super::*;
use crate::grass::{Grass, GrassGrowth};
use crate::{Agent, AiDriver, AnyupQuery, Contestant, Errand, GravityField, Ground, GroundTerrain};
use crate::{Race, Racer, RacerState, Trigger, Walker, WalkerState, grass, place, plugin, race};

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
        if let Some(scene) = world.remove_resource::<SpawnedScene>() {
            world.insert_resource(Clock::default());
            world.remove_resource::<Recorder>();
            world.remove_resource::<Replay>();
            if scene.route.is_some() {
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
        world.insert_resource(Clock::at_rate(scene.hz));
        world.resource_mut::<Time<Fixed>>().set_timestep_hz(scene.hz);
        let root =
            world.spawn((FromScene, Name::new(scene.title.clone()), Transform::IDENTITY)).id();
        #[cfg(feature = "render")]
        world.entity_mut(root).insert(Visibility::default());

        let mut stage = Stage { world, root };
        let objects = scene.objects.iter().enumerate().map(|it| stage.object(it)).collect();
        if let Some(field) = scene.fallback_field() {
            stage.spawn("gravity", &Trajectory::default()).insert(gravity_field(&field));
        }
        for (index, goal) in scene.goals.iter().enumerate() {
            stage.marker(goal).insert(SceneGoal(index));
        }
        for (index, pickup) in scene.pickups.iter().enumerate() {
            stage.marker(pickup).insert(ScenePickup(index));
        }
        let movers = scene.movers.iter().enumerate().map(|it| stage.mover(it)).collect();
        if let Some(route) = &scene.route {
            world.insert_resource(Race::new(route.clone(), scene.race));
        }
        if recorded {
            world.insert_resource(Recorder(Recording::new(&scene)));
        }
        if let Some(recording) = replaying {
            world.insert_resource(Replay::new(anyup_scene::replay::Replay::new(recording, &scene)));
        }
        world.insert_resource(SpawnedScene { scene, root, objects, movers });
        settle(world);
        Ok(())
    }
}

/// Sets the movers down and sows the grass before anything has moved, as the runner does.
fn settle(world: &mut World) {
    let mut schedule = Schedule::default();
    let start = (
        plugin::read_level(),
        cast,
        race::enter.run_if(resource_exists::<Race>),
        grass::sowing(),
        wind_up,
    )
        .chain();
    schedule.add_systems((start, place::write_transforms, place::note_written).chain());
    schedule.run(world);
}

struct Stage<'a> {
    world: &'a mut World,
    root: Entity,
}

impl Stage<'_> {
    fn spawn(&mut self, name: &str, trajectory: &Trajectory) -> EntityWorldMut<'_> {
        let Pose { position, rotation } = trajectory.start();
        let transform = Transform::from_translation(position).with_rotation(rotation);
        let mut entity = self.world.spawn((
            (FromScene, ChildOf(self.root), Name::new(name.to_owned())),
            (transform, Placement::default()),
        ));
        #[cfg(feature = "render")]
        entity.insert(Visibility::default());
        if !trajectory.is_still() {
            entity.insert(OnTrajectory(trajectory.clone()));
        }
        entity
    }

    fn object(&mut self, (index, object): (usize, &Object)) -> Entity {
        let mut entity = self.spawn(&object.name, &object.trajectory);
        if let Some(shape) = &object.shape {
            let ground = Ground::shape(shape.clone()).with_layers(object.layers);
            entity.insert((ground, GroundTerrain(object.terrain)));
        }
        if let Some(field) = &object.field {
            entity.insert(gravity_field(field));
        }
        if let Some(grass) = object.grass {
            entity.insert(Grass(grass));
        }
        if !object.paint.is_empty() {
            entity.insert(GrassGrowth::painted(object.paint.clone()));
        }
        entity.insert(SceneObject(index)).id()
    }

    fn marker(&mut self, marker: &Marker) -> EntityWorldMut<'_> {
        let mut entity = self.spawn(&marker.name, &marker.trajectory);
        entity.insert(Trigger::sphere(marker.radius));
        entity
    }

    fn mover(&mut self, (index, mover): (usize, &Mover)) -> Entity {
        let mut entity = self.spawn(&mover.name, &Trajectory::default());
        match &mover.setup {
            Setup::Walker(setup) => entity.insert(Walker(setup.config)),
            Setup::Racer(setup) => entity.insert((Racer(setup.config), Contestant)),
            _ => &mut entity,
        };
        entity.insert((SceneMover(index), Actions::default())).id()
    }
}

fn gravity_field(field: &Field) -> GravityField {
    GravityField::new(field.shape.clone()).with_config(field.config)
}

/// Gives each mover its first state, and whatever steers it.
fn cast(
    mut commands: Commands,
    (world, scene): (AnyupQuery, Res<SpawnedScene>),
    mut placements: Query<&mut Placement>,
) -> Result {
    let context = world.context();
    for (seed, (mover, &entity)) in (0..).zip(scene.scene.movers.iter().zip(&scene.movers)) {
        let (Mover { position, facing, .. }, mut placement) = (mover, placements.get_mut(entity)?);
        let mut entity = commands.entity(entity);
        match &mover.setup {
            Setup::Walker(setup) => {
                let walker =
                    anyup::walker::Walker::new(*position, *facing, &setup.config, &context);
                placement.teleport(walker.pose());
                entity.insert(WalkerState::from(walker));
                if !setup.script.is_empty() {
                    entity.insert(Script::for_walker(setup, &walker, &context));
                }
                if let Some(agent) = setup.errand.as_ref().and_then(|it| agent(it, mover, &scene)) {
                    entity.insert(agent.with_seed(seed));
                }
            }
            Setup::Racer(setup) => {
                let racer = setup.start(*position, *facing, &context);
                placement.teleport(racer.pose());
                entity.insert(RacerState::from(racer));
                if !setup.script.is_empty() {
                    entity.insert(Script::for_racer(setup));
                }
                if let Some(config) = setup.driver {
                    entity.insert(AiDriver::new(config));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn agent(errand: &anyup_scene::Errand, mover: &Mover, scene: &SpawnedScene) -> Option<Agent> {
    use anyup_scene::Errand::*;
    let named = |name| scene.mover(name).map(|index| scene.movers[index]);
    Some(match errand {
        Chase(name) => Agent::chase(named(name)?),
        Flee(name) => Agent::new(Errand::Flee(named(name)?)),
        GoTo(point) => Agent::go_to(*point),
        Patrol(points) => Agent::new(Errand::Patrol(points.clone())),
        Wander(radius) => Agent::new(Errand::Wander(mover.position)).with_distance(*radius),
        _ => return None,
    })
}

/// A trajectory's pose at time zero may differ from its start in the last bit.
fn wind_up(mut travellers: Query<(&OnTrajectory, &mut Placement)>) {
    for (trajectory, mut placement) in &mut travellers {
        placement.move_to(trajectory.pose_at(0.0));
    }
}
