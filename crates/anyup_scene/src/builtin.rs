//! The scenes that are built into the library.

use std::path::Path;

use crate::error::Result;
use crate::read::paths;
use crate::resolver::Disk;
use crate::scene::Scene;

/// A scene file that needs no other file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Builtin {
    /// What it is called on a command line.
    pub name: &'static str,
    /// The whole file.
    pub text: &'static str,
}

macro_rules! scenes {
    ($($name:literal,)+) => {
        &[$(Builtin { name: $name, text: include_str!(concat!("../scenes/", $name, ".toml")) },)+]
    };
}

/// Every built-in scene. The first is the one that `anyup sim` runs when it is given none.
pub const ALL: &[Builtin] = scenes![
    "tour", "starhop", "meadow", "galaxy", "garden", "ring", "park", "prairie", "loop", "circuit",
    "eight",
];

/// The built-in scene of this name, in any letter case.
pub fn find(name: &str) -> Option<Builtin> {
    ALL.iter().copied().find(|builtin| builtin.name.eq_ignore_ascii_case(name))
}

/// The scene in the file at `path` or, if there is no such file, the built-in one of that name.
pub fn open(path: impl AsRef<Path>) -> Result<Scene> {
    let path = path.as_ref();
    match path.to_str().and_then(find).filter(|_| !path.is_file()) {
        Some(builtin) => builtin.load(),
        None if path.extension().is_none()
            && !path.exists()
            && paths::suggestion(path, &Disk).is_none() =>
        {
            let names = ALL.iter().map(|builtin| builtin.name).collect::<Vec<_>>().join(", ");
            let cure = format!("give a file, or a built-in scene: {names}");
            Scene::load(path).map_err(|error| error.with_cure(cure))
        }
        None => Scene::load(path),
    }
}

impl Builtin {
    /// Reads it.
    pub fn load(self) -> Result<Scene> {
        Scene::from_text(self.text, self.name)
    }
}
