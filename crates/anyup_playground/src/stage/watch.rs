//! Reloads the scene when one of its files is saved.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use bevy::prelude::*;

use super::{Open, Stage};

/// How often the files are looked at.
const INTERVAL: Duration = Duration::from_millis(250);

/// When a file was written, and its length; nothing if it is missing.
pub(super) type Stamp = Option<(SystemTime, u64)>;

/// Some files, as they were when they were last read and last looked at.
#[derive(Default)]
pub(super) struct Watch {
    files: Vec<PathBuf>,
    read: Vec<Stamp>,
    seen: Vec<Stamp>,
    looked_at: Duration,
}

impl Watch {
    pub(super) fn over(files: Vec<PathBuf>) -> Self {
        let now = stamps(&files);
        Self { files, read: now.clone(), seen: now, ..default() }
    }

    /// Also watches `file`, which a save has named and which could not be read.
    pub(super) fn add(&mut self, file: PathBuf) {
        if !self.files.contains(&file) {
            self.files.push(file);
            *self = Self::over(std::mem::take(&mut self.files));
        }
    }

    /// A file that is still being written is left until it is the same on two looks.
    fn has_settled_anew(&mut self) -> bool {
        let before = std::mem::replace(&mut self.seen, stamps(&self.files));
        let is_new = self.seen == before && self.seen != self.read;
        if is_new {
            self.read = before;
        }
        is_new
    }
}

pub(super) fn stamps(files: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |file: &PathBuf| {
        let metadata = file.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    };
    files.iter().map(stamp).collect()
}

pub(super) fn reload_on_save(
    mut commands: Commands,
    time: Res<Time<Real>>,
    mut stage: ResMut<Stage>,
) {
    let stage = stage.bypass_change_detection();
    if time.elapsed() >= stage.watch.looked_at + INTERVAL {
        stage.watch.looked_at = time.elapsed();
        if stage.watch.has_settled_anew() {
            commands.queue(Open(stage.source.clone()));
        }
    }
}
