//! Where a scene comes from.

use std::path::{Path, PathBuf};

use anyup_scene::builtin::{self, Builtin};
use anyup_scene::{Scene, SceneError};

/// The scene that opens when none is asked for.
const SMALL_GAME: &str = "starhop";

/// A built-in scene or a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Source(PathBuf);

impl Default for Source {
    fn default() -> Self {
        Self::new(SMALL_GAME)
    }
}

impl Source {
    /// The file at `path` or, if there is none, the built-in scene of that name.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Every built-in scene, with the small game first.
    pub fn built_ins() -> impl Iterator<Item = Self> {
        let others = builtin::ALL.iter().filter(|scene| scene.name != SMALL_GAME);
        [Self::default()].into_iter().chain(others.map(|scene| Self::new(scene.name)))
    }

    /// Its name, with no folder or extension.
    pub fn name(&self) -> String {
        self.0.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// One line about it, for the menu.
    pub(crate) fn summary(&self) -> String {
        let document = self.built_in().and_then(|scene| scene.text.parse().ok());
        let title =
            |document: toml_edit::DocumentMut| Some(document.get("title")?.as_str()?.into());
        document.and_then(title).unwrap_or_else(|| self.0.display().to_string())
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.built_in().is_none().then_some(&self.0)
    }

    pub(super) fn load(&self) -> Result<Scene, SceneError> {
        let scene = builtin::open(&self.0)?;
        scene.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(scene)
    }

    fn built_in(&self) -> Option<Builtin> {
        builtin::find(self.0.to_str()?).filter(|_| !self.0.is_file())
    }
}
