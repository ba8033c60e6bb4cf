//! Makes a level of a glTF that Bevy draws.
//!
//! The file is read by `anyup_scene`, so it means what it means to `anyup sim`.

mod build;
mod movers;
mod read;

use std::sync::Arc;

use anyup_scene::{Role, Scene};
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use bevy::world_serialization::{WorldInstance, WorldInstanceReady, WorldInstanceSpawner};

use crate::{Clock, GroundLoading, Lockstep, StableId};
pub use movers::{LevelMover, SpawnMovers};
use read::Reading;

/// Beside a `WorldAssetRoot`: makes that glTF a level. Its meshes become [`Ground`](crate::Ground),
/// and its custom properties give gravity, grass, movement, pads and triggers. Movers near it wait
/// until it has loaded. It then has a [`LoadedLevel`] or, if it is refused, a [`LevelError`].
///
/// A node with keyframes or any custom property, the game's own too, holds its own ground, and can
/// be moved or despawned. Plain nodes are part of the ground of the nearest such node above them,
/// or of the level. Add [`SpawnMovers`] for the walkers and racers that start in it.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// fn open(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn((WorldAssetRoot(assets.load("moon.glb#Scene0")), AnyupLevel));
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[require(GroundLoading)]
#[component(on_remove = stop_loading)]
#[reflect(Component, Default, Debug)]
pub struct AnyupLevel;

fn stop_loading(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).try_remove::<(GroundLoading, Reading)>();
}

/// On an [`AnyupLevel`] that is ready. It derefs to all that the file says, in the level's own
/// space: its starts, its route and the rules of its race, for the game to act on.
#[derive(Component, Clone, Debug, Deref)]
pub struct LoadedLevel {
    #[deref]
    scene: Arc<Scene>,
    /// The [`Clock::seconds`] at which its movements were at their starts.
    began: f64,
    /// The parent of all that stands for it.
    root: Entity,
}

impl LoadedLevel {
    /// For how long it has run. To keep its lifts in phase, save this and spawn the level with it.
    pub fn age(&self, clock: &Clock) -> LevelAge {
        LevelAge(clock.seconds() - self.began)
    }
}

/// Beside an [`AnyupLevel`]: has it begin this many seconds into its movements.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default, Debug)]
pub struct LevelAge(pub f64);

/// On an [`AnyupLevel`] that was refused: why. That is logged too.
#[derive(Component, Clone, Debug, Deref)]
pub struct LevelError(pub String);

/// On each node of an [`AnyupLevel`] that is a start, a goal, a pickup or the route, for the game to
/// act on. Goals and pickups are [`Trigger`](crate::Trigger)s too.
#[derive(Component, Clone, Debug, Deref)]
pub struct LevelRole(pub Role);

pub(super) fn plugin(app: &mut App) {
    let loading = (begin, finish).chain().run_if(any_with_component::<AnyupLevel>);
    app.add_observer(reload).add_systems(PostUpdate, loading.before(TransformSystems::Propagate));
}

/// Bevy spawns a glTF anew when its file is saved.
fn reload(ready: On<WorldInstanceReady>, mut roots: Query<&mut AnyupLevel, Without<Reading>>) {
    roots.get_mut(ready.entity).into_iter().for_each(|mut level| level.set_changed());
}

fn begin(
    mut commands: Commands,
    server: Option<Res<AssetServer>>,
    levels: Query<
        (Entity, Option<Ref<WorldAssetRoot>>, Option<&LoadedLevel>),
        (With<AnyupLevel>, Or<(Changed<AnyupLevel>, Changed<WorldAssetRoot>)>),
    >,
) {
    for (level, root, loaded) in &levels {
        if let Some(mut old) = loaded.and_then(|loaded| commands.get_entity(loaded.root).ok()) {
            // Nothing has been spawned anew: the game has only inserted `AnyupLevel` again.
            if !root.as_ref().is_some_and(Ref::is_changed) {
                commands.entity(level).remove::<GroundLoading>();
                continue;
            }
            old.try_despawn();
        }
        let mut level = commands.entity(level);
        level.remove::<(LoadedLevel, LevelError)>();
        match root.zip(server.as_deref()) {
            Some((root, server)) => {
                level.insert((GroundLoading::default(), Reading::of(&root.0, server)))
            }
            None => level.remove::<(GroundLoading, Reading)>(),
        };
    }
}

fn finish(
    mut commands: Commands,
    (server, spawner): (If<Res<AssetServer>>, If<Res<WorldInstanceSpawner>>),
    lockstep: Res<Lockstep>,
    mut levels: Query<(Entity, &StableId, &WorldAssetRoot, Option<&WorldInstance>, &mut Reading)>,
) {
    let is_drawn = |instance: Option<&WorldInstance>| {
        instance.is_some_and(|it| spawner.instance_is_ready(**it))
    };
    let is_ready = |root: &WorldAssetRoot, instance: Option<&WorldInstance>, reading: &Reading| {
        reading.is_done() && (is_drawn(instance) || server.load_state(&root.0).is_failed())
    };
    // Peers must number the ground of several levels in one order.
    if lockstep.0 && !levels.iter().all(|(_, _, root, instance, it)| is_ready(root, instance, it)) {
        return;
    }
    for (level, _, root, instance, mut reading) in levels.iter_mut().sort::<&StableId>() {
        if !is_ready(root, instance, &reading) {
            continue;
        }
        let Some(read) = reading.take() else { continue };
        let mut level = commands.entity(level);
        level.remove::<(GroundLoading, Reading)>();
        match read {
            Ok(scene) => {
                scene.warnings.iter().for_each(|warning| warn!("{warning}"));
                let instance = instance.filter(|_| is_drawn(instance)).map(|it| **it);
                if instance.is_none() {
                    warn!("{} is solid, but Bevy's loader cannot draw it", scene.source.display());
                }
                level.queue(move |level: EntityWorldMut| {
                    build::build_level(level, scene.into(), instance)
                });
            }
            Err(problem) => {
                error!("{problem}");
                level.insert(LevelError(problem));
            }
        }
    }
}
