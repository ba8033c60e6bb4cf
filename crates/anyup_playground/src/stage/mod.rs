//! The scene that is being played, and the files that it was read from.

mod default_mover;
mod source;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use anyup_scene::{Scene, SceneError};
use bevy::prelude::*;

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
    /// Of each of its files, when that was read.
    stamps: Vec<Option<Stamp>>,
    pub(crate) watch: Watch,
}

impl Stage {
    /// Reads a scene. One with no mover is given one.
    pub fn load(source: Source) -> Result<Self, SceneError> {
        let mut scene = source.load()?;
        default_mover::add_if_none(&mut scene)?;
        let (watch, scene) = (Watch::over(&scene.files), Arc::new(scene));
        Ok(Self { source, stamps: stamps(&scene.files), saved: scene.clone(), tuned: scene, watch })
    }

    /// The scene as it is played.
    pub fn scene(&self) -> &Scene {
        &self.tuned
    }

    /// Whether a file of the scene has been saved, and waits to be played in the next frame.
    pub fn has_save(&self) -> bool {
        self.watch.has_save()
    }

    /// Whether a file of the scene has changed since the last good load.
    pub(crate) fn is_stale(&self) -> bool {
        self.stamps != stamps(&self.saved.files)
    }
}

/// When a file was written, and its length.
type Stamp = (SystemTime, u64);

fn stamps(files: &[PathBuf]) -> Vec<Option<Stamp>> {
    let stamp = |file: &PathBuf| {
        let metadata = file.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    };
    files.iter().map(stamp).collect()
}

/// Triggered when a scene has been spawned, before its first tick.
#[derive(Event)]
pub(crate) struct Started;

/// The systems that may replace the scene, in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SceneChanges;
