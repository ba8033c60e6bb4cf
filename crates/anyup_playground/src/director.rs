//! Opens, restarts and reloads the scene.

use bevy::prelude::*;
use bevy_anyup::scene::SpawnedScene;

use crate::controls::{Reading, Shortcut};
use crate::notice::Notice;
use crate::player::Possess;
use crate::recording::{self, Recordings, StopRecording};
use crate::stage::{SceneChanges, Source, Stage, Started};

/// Opens a scene. If it cannot be read, that is shown, and the last one plays on.
pub(crate) struct Open(pub(crate) Source);

/// Plays the open scene from its start.
struct Restart;

impl Command for Open {
    type Out = ();

    fn apply(self, world: &mut World) {
        match Stage::load(self.0) {
            Ok(stage) => {
                StopRecording.apply(world);
                world.resource_mut::<Recordings>().forget_scene();
                if stage.source != world.resource::<Stage>().source {
                    world.insert_resource(Recordings::default());
                }
                world.insert_resource(stage);
                world.resource_mut::<Notice>().clear_error();
                Restart.apply(world);
            }
            Err(error) => {
                if let Some(file) = error.place().file.as_deref() {
                    world.resource_mut::<Stage>().watch.add(file.into());
                }
                world.resource_mut::<Notice>().show_error(error);
            }
        }
    }
}

impl Command for Restart {
    type Out = ();

    fn apply(self, world: &mut World) {
        let scene = world.resource::<Stage>().tuned.clone();
        let spawn = world.resource::<Recordings>().open_scene(scene.clone());
        if let Err(error) = spawn.apply(world) {
            return world.resource_mut::<Notice>().show_error(error);
        }
        if let Some(index) = scene.player() {
            Possess(world.resource::<SpawnedScene>().mover_entities()[index]).apply(world);
        }
        world.trigger(Started);
        world.flush();
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PostStartup, |mut commands: Commands| commands.queue(Restart))
        .add_systems(
            PreUpdate,
            (reload_on_save, handle_shortcuts.after(recording::handle_shortcuts))
                .in_set(SceneChanges),
        )
        .configure_sets(PreUpdate, SceneChanges.after(Reading));
}

fn reload_on_save(mut commands: Commands, stage: Res<Stage>) {
    if stage.watch.take_save() {
        commands.queue(Open(stage.source.clone()));
    }
}

fn handle_shortcuts(mut commands: Commands, mut shortcuts: MessageReader<Shortcut>) {
    if shortcuts.read().any(|shortcut| *shortcut == Shortcut::Restart) {
        commands.queue(Restart);
    }
}
