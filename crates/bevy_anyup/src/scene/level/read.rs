//! Reads a level's file in a task, from wherever Bevy's assets are.

use std::path::Path;

use anyup_scene::model::Model;
use anyup_scene::{MemoryFiles, Scene};
use bevy::asset::io::Reader;
use bevy::asset::{AssetPath, AssetServerMode};
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

/// On a level that is being read.
#[derive(Component)]
pub(super) struct Reading(Option<Task<Result<Scene, String>>>);

impl Reading {
    pub(super) fn of(asset: &Handle<WorldAsset>, server: &AssetServer) -> Self {
        let task = |path: &AssetPath| {
            let (path, server) = (path.clone_owned(), server.clone());
            AsyncComputeTaskPool::get().spawn(async move { read(&path, &server).await })
        };
        Self(asset.path().map(task))
    }

    pub(super) fn is_done(&self) -> bool {
        self.0.as_ref().is_none_or(Task::is_finished)
    }

    pub(super) fn take(&mut self) -> Option<Result<Scene, String>> {
        let no_file =
            || Some(Err("an `AnyupLevel` needs a glTF that is loaded from a path".into()));
        self.0.as_mut().map_or_else(no_file, check_ready)
    }
}

async fn read(path: &AssetPath<'_>, server: &AssetServer) -> Result<Scene, String> {
    let label = path.label().and_then(|label| label.strip_prefix("Scene")?.parse().ok());
    let bytes = fetch(path, path.path(), server).await.map_err(|it| format!("{path}: {it}"))?;
    let (mut files, mut asked) = (MemoryFiles::default(), Vec::new());
    loop {
        let model = Model::from_scene_bytes(path.path(), &bytes, label.unwrap_or(0), &files);
        let missing: Vec<_> =
            files.take_missing().into_iter().filter(|it| !asked.contains(it)).collect();
        if missing.is_empty() {
            let mut model = model.map_err(|error| error.to_string())?;
            separate_tagged_nodes(&mut model);
            return Scene::from_model(model).map_err(|error| error.to_string());
        }
        for file in missing {
            if let Ok(bytes) = fetch(path, &file, server).await {
                files.insert(&file, bytes);
            }
            asked.push(file);
        }
    }
}

/// A `file` of the source that the `level` is in.
async fn fetch(
    level: &AssetPath<'_>,
    file: &Path,
    server: &AssetServer,
) -> Result<Vec<u8>, String> {
    let source = server.get_source(level.source()).map_err(|error| error.to_string())?;
    let folder = match server.mode() {
        AssetServerMode::Unprocessed => source.reader(),
        AssetServerMode::Processed => {
            source.processed_reader().map_err(|error| error.to_string())?
        }
    };
    let (mut reader, mut bytes) =
        (folder.read(file).await.map_err(|it| it.to_string())?, Vec::new());
    reader.read_to_end(&mut bytes).await.map_err(|error| error.to_string())?;
    Ok(bytes)
}

/// A node that the designer has tagged for the game, such as a crate to smash, needs an entity's
/// ground to itself. Any key of anyup's sets a node apart, and this one changes nothing else.
fn separate_tagged_nodes(model: &mut Model) {
    for node in model.nodes.iter_mut().filter(|node| !node.extras.is_empty()) {
        node.extras.entry("anyup_version").or_insert(Scene::VERSION.into());
    }
}
