//! Finding the scene that a recording was made in.

use std::path::{Path, PathBuf};

use super::Recording;
use crate::builtin;
use crate::error::{ErrorKind, Place, Result};
use crate::scene::Scene;

impl Recording {
    /// Loads the scene of a recording that is at `path`: the file of that name beside it, or else
    /// at the recorded path from its folder or the working folder, or else the built-in scene.
    ///
    /// Anyone can write a recording that names any file, so the error quotes nothing from it.
    pub fn load_scene(&self, path: impl AsRef<Path>) -> Result<Scene> {
        let (path, recorded) = (path.as_ref(), &self.header().scene);
        let error = |cause: String| Place::file(path).error(ErrorKind::File, cause);
        // It may come from Windows.
        let named = PathBuf::from(recorded.replace('\\', "/"));
        let beside = path.with_file_name(named.file_name().unwrap_or_default());
        let files = [beside, path.with_file_name("").join(&named), self.scene().into(), named];
        match (files.iter().find(|file| file.is_file()), builtin::find(recorded)) {
            (Some(file), _) => Scene::load(file).map_err(|_| {
                error(format!("it was recorded in {file:?}, which does not load as a scene"))
                    .with_cure("name the scene too, to see why")
            }),
            (None, Some(builtin)) => builtin.load(),
            (None, None) => {
                Err(error(format!("it was recorded in {recorded:?}, which is not here"))
                    .with_cure("name the scene too"))
            }
        }
    }
}
