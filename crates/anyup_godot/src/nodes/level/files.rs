//! A level's own bytes. An exported game has only what Godot imported, so they are kept in that.

use std::cell::RefCell;
use std::io;
use std::path::Path;

use anyup_scene::model::Model;
use anyup_scene::{MemoryFiles, Scene};
use godot::classes::FileAccess;
use godot::prelude::*;

use crate::convert::Placement;
use crate::problem::{Problem, Result};

/// Godot draws the level, so its textures need not be kept.
const IMAGES: [&str; 5] = ["png", "jpg", "jpeg", "webp", "ktx2"];

/// A glTF and its buffers.
pub(super) struct LevelFiles {
    /// The name of the glTF. Godot does not keep the order of a dictionary that it saves.
    pub(super) file: String,
    /// The bytes of each, by its name.
    pub(super) files: VarDictionary,
}

/// The glTF at `path`, if it has any of anyup's properties. Most of a project's models have none.
pub(super) fn gather(path: &str) -> Result<Option<LevelFiles>> {
    let (folder, name) = path.rsplit_once('/').unwrap_or((".", path));
    let files = RefCell::new(VarDictionary::new());
    let read = |name: &Path| {
        let text = name.to_string_lossy().replace('\\', "/");
        let path = format!("{folder}/{text}");
        if !FileAccess::file_exists(&path) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let bytes = FileAccess::get_file_as_bytes(&path);
        if !IMAGES.iter().any(|it| name.extension().is_some_and(|own| own.eq_ignore_ascii_case(it)))
        {
            files.borrow_mut().set(&text.to_variant(), &bytes.to_variant());
        }
        io::Result::Ok(bytes.to_vec())
    };
    let model = Model::from_bytes_with(name, &read(Path::new(name))?, &read)?;
    let scene = Scene::from_model(model)?;
    if !scene.levels.iter().any(|level| level.has_properties) {
        return Ok(None);
    }
    for warning in &scene.warnings {
        godot::global::push_warning(vslice![warning.to_string()]);
    }
    Ok(Some(LevelFiles { file: name.into(), files: files.into_inner() }))
}

impl LevelFiles {
    /// The scene that has the level at this `placement`.
    pub(super) fn load(&self, Placement { pose, stretch }: Placement) -> Result<Scene> {
        let mut resolver = MemoryFiles::default();
        for (name, bytes) in self.files.iter_shared() {
            resolver.insert(name.to_string(), bytes.try_to::<PackedByteArray>()?.to_vec());
        }
        let empty =
            "it holds no level: import a glTF that has anyup's properties, which adds this node";
        let bytes = self.files.get(self.file.as_str()).ok_or_else(|| Problem::new(empty))?;
        let bytes = bytes.try_to::<PackedByteArray>()?;
        let model = Model::from_bytes_with(&self.file, bytes.as_slice(), &resolver)?;
        Ok(Scene::from_placed_model(model, pose, stretch.scale())?)
    }
}
