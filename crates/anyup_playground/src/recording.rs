//! Recording a run, replaying it, and racing its ghost.

use std::sync::Arc;

use anyup_scene::Scene;
use anyup_scene::replay::Recording;
use bevy::prelude::*;
use bevy_anyup::scene::{FromScene, Ghost, OpenScene, Recorder, Replay, SceneMover, SpawnedScene};

use crate::controls::Shortcut;
use crate::notice::Notice;
use crate::player::Player;
use crate::stage::{SceneChanges, Stage, Started};

/// Whether the scene is recorded, replayed or joined by a ghost each time that it starts.
#[derive(Resource, Default)]
pub(crate) struct Recordings {
    records: bool,
    replaying: Option<Arc<Recording>>,
    ghost: Option<Arc<Recording>>,
    /// The last recording that was made or opened.
    latest: Option<Arc<Recording>>,
    /// The scene as it was tuned when that recording began, until its file is read again.
    recorded_scene: Option<Arc<Scene>>,
}

/// On a ghost: the index of the mover that it looks like.
#[derive(Component)]
pub(crate) struct GhostOf(pub(crate) usize);

impl Recordings {
    pub(crate) fn new(replaying: Option<Recording>, ghost: Option<Recording>) -> Self {
        let (replaying, ghost) = (replaying.map(Arc::new), ghost.map(Arc::new));
        Self { latest: replaying.clone().or(ghost.clone()), replaying, ghost, ..default() }
    }

    pub(crate) fn activity(&self) -> Option<&'static str> {
        let replay = self.replaying.as_ref().map(|_| "replay");
        self.records
            .then_some("recording")
            .or(replay)
            .or(self.ghost.as_ref().map(|_| "with a ghost"))
    }

    /// The command that starts the `tuned` scene, recorded or replayed as the player has asked.
    pub(crate) fn open_scene(&self, tuned: Arc<Scene>) -> OpenScene {
        match &self.replaying {
            // The recording holds the tuning that was done since it began.
            Some(recording) => OpenScene::new(self.recorded_scene.clone().unwrap_or(tuned))
                .replaying(Recording::clone(recording)),
            None if self.records => OpenScene::new(tuned).recorded(),
            None => OpenScene::new(tuned),
        }
    }

    /// Has replays run in the level as it is now, and no longer as it was recorded.
    pub(crate) fn forget_scene(&mut self) {
        self.recorded_scene = None;
    }
}

/// Ends the recording, if one is being made, and saves it beside the scene's file.
pub(crate) struct StopRecording;

impl Command for StopRecording {
    type Out = ();

    fn apply(self, world: &mut World) {
        let Some(recorder) = world.remove_resource::<Recorder>() else { return };
        let stage = world.resource::<Stage>();
        let stem = stage.saved.folder().join(format!("{}-run", stage.source.name()));
        let file = crate::files::unused(&stem, "json");
        let mut notice = world.resource_mut::<Notice>();
        match recorder.save(&file) {
            Ok(()) => notice
                .tell(format!("Saved {}. F6 replays it, and F7 races its ghost.", file.display())),
            Err(error) => notice.show_error(error),
        }
        let scene = world.get_resource::<SpawnedScene>().map(|spawned| Arc::clone(spawned));
        let mut recordings = world.resource_mut::<Recordings>();
        recordings.recorded_scene = scene;
        (recordings.records, recordings.latest) =
            (false, Some(Arc::new(Recording::clone(&recorder))));
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Recordings>()
        .add_observer(spawn_ghost)
        .add_systems(PreUpdate, handle_shortcuts.in_set(SceneChanges))
        .add_systems(Update, tell_changes)
        .add_systems(
            Last,
            (|mut commands: Commands| commands.queue(StopRecording)).run_if(on_message::<AppExit>),
        );
}

pub(crate) fn handle_shortcuts(
    mut commands: Commands,
    mut shortcuts: MessageReader<Shortcut>,
    mut recordings: ResMut<Recordings>,
    mut notice: ResMut<Notice>,
) {
    for shortcut in shortcuts.read() {
        let toggled = |now: &Option<_>| recordings.latest.clone().filter(|_| now.is_none());
        match shortcut {
            Shortcut::Record | Shortcut::Replay if recordings.records => {
                commands.queue(StopRecording);
                continue;
            }
            Shortcut::Replay | Shortcut::Ghost if recordings.latest.is_none() => {
                notice.tell("There is no recording yet. F5 starts one.");
                continue;
            }
            Shortcut::Record => (recordings.records, recordings.replaying) = (true, None),
            Shortcut::Replay => recordings.replaying = toggled(&recordings.replaying),
            Shortcut::Ghost => {
                (recordings.ghost, recordings.replaying) = (toggled(&recordings.ghost), None)
            }
            _ => continue,
        }
        commands.write_message(Shortcut::Restart);
    }
}

fn spawn_ghost(
    _: On<Started>,
    mut commands: Commands,
    (recordings, scene): (Res<Recordings>, Res<SpawnedScene>),
    player: Single<(&SceneMover, &Name, &Transform), With<Player>>,
    mut notice: ResMut<Notice>,
) {
    let (Some(recording), (mover, name, &start)) = (&recordings.ghost, *player) else { return };
    match Ghost::of(recording.clone(), name) {
        Some(ghost) => {
            _ = commands.spawn((ghost, GhostOf(mover.0), FromScene, start, Visibility::default()))
        }
        None => return notice.tell(format!("The recording has no mover called \"{name}\".")),
    }
    if !recording.is_of(&scene) {
        notice.tell("The level has changed since this ghost was recorded.");
    }
}

fn tell_changes(replay: If<Res<Replay>>, mut told: Local<usize>, mut notice: ResMut<Notice>) {
    let count = replay.changes().count();
    if std::mem::replace(&mut *told, count) != count
        && let Some(change) = replay.changes().last()
    {
        notice.tell(change.to_string());
    }
}
