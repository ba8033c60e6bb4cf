//! The scene that is being played: opening, restarting and reloading it.

mod source;
mod visitor;
mod watch;

use std::sync::Arc;

use anyup_scene::{Scene, SceneError};
use bevy::prelude::*;
use bevy_anyup::scene::{OpenScene, SpawnedScene};

use crate::controls::Order;
use crate::notice::Notice;
use crate::player::{self, Possess};
use crate::recording::{Deck, StopRecording};
pub use source::Source;
use watch::Watch;

/// The open scene.
#[derive(Resource)]
pub struct Stage {
    pub(crate) source: Source,
    /// As its file has it.
    pub(crate) saved: Arc<Scene>,
    /// With the changes made in the tuning panel.
    pub(crate) tuned: Arc<Scene>,
    loaded: Vec<watch::Stamp>,
    watch: Watch,
}

impl Stage {
    /// Reads a scene. One with no mover is given one.
    pub fn load(source: Source) -> Result<Self, SceneError> {
        let mut scene = source.load()?;
        visitor::add_if_deserted(&mut scene)?;
        let (watch, scene) = (Watch::over(scene.files.clone()), Arc::new(scene));
        Ok(Self {
            source,
            loaded: watch::stamps(&scene.files),
            saved: scene.clone(),
            tuned: scene,
            watch,
        })
    }

    /// The scene as it is played.
    pub fn scene(&self) -> &Scene {
        &self.tuned
    }

    /// Whether a file of the scene has changed since the last good load.
    pub(crate) fn is_stale(&self) -> bool {
        self.loaded != watch::stamps(&self.saved.files)
    }
}

/// Opens a scene. If it cannot be read, that is shown, and the last one plays on.
pub(crate) struct Open(pub(crate) Source);

/// Plays the open scene from its start.
pub(crate) struct Restart;

/// Triggered when a scene has been spawned, before its first tick.
#[derive(Event)]
pub(crate) struct Started;

impl Command for Open {
    type Out = ();

    fn apply(self, world: &mut World) {
        match Stage::load(self.0) {
            Ok(stage) => {
                StopRecording.apply(world);
                if stage.source != world.resource::<Stage>().source {
                    world.insert_resource(Deck::default());
                }
                world.insert_resource(stage);
                world.resource_mut::<Notice>().cured();
                Restart.apply(world);
            }
            Err(error) => {
                if let Some(file) = error.place().file.as_deref() {
                    world.resource_mut::<Stage>().watch.add(file.into());
                }
                world.resource_mut::<Notice>().complain(error);
            }
        }
    }
}

impl Command for Restart {
    type Out = ();

    fn apply(self, world: &mut World) {
        let scene = world.resource::<Stage>().tuned.clone();
        let spawn = world.resource::<Deck>().cue(OpenScene::new(scene.clone()));
        if let Err(error) = spawn.apply(world) {
            return world.resource_mut::<Notice>().complain(error);
        }
        if let Some(index) = player::first_choice(&scene) {
            Possess(world.resource::<SpawnedScene>().mover_entities()[index]).apply(world);
        }
        world.trigger(Started);
        world.flush();
    }
}

/// The systems that may replace the scene, in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Staging;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PostStartup, |mut commands: Commands| commands.queue(Restart))
        .add_systems(PreUpdate, (watch::reload_on_save, obey).in_set(Staging))
        .configure_sets(PreUpdate, Staging.after(crate::controls::Reading));
}

fn obey(mut commands: Commands, mut orders: MessageReader<Order>) {
    if orders.read().any(|order| *order == Order::Restart) {
        commands.queue(Restart);
    }
}
