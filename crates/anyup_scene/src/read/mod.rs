//! From files to a [`Scene`].
//!
//! Every key is read and every count is checked first; only then are meshes prepared, in parallel.

mod draft;
mod field;
mod form;
mod group;
mod level;
mod line;
mod look;
mod movers;
mod objects;
pub(crate) mod paths;
mod placement;
mod properties;
mod reader;
mod route;
mod script;
mod syntax;
mod track;

pub use field::FieldPlan;
pub use properties::{Properties, Role};

use std::path::Path;
use std::str::FromStr;

use crate::error::{ErrorKind, Place, Result, SceneError};
use crate::limits;
use crate::scene::Scene;
use reader::Reader;
use syntax::{Item, text};

/// Files that the glTF reader either reads, or knows how to turn down.
const MODELS: [&str; 12] =
    ["glb", "gltf", "blend", "blend1", "fbx", "obj", "stl", "dae", "ply", "usd", "usdc", "usdz"];

impl Scene {
    /// Reads a scene file, or a `.glb` or `.gltf` level, and every file that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let mut reader = Reader::new(path);
        if paths::is_any(path, &MODELS) || paths::starts_as_model(path) {
            reader.bare_level(path)?;
        } else {
            let bytes = paths::read(path, limits::TEXT_BYTES)?;
            reader.scene.files.push(path.into());
            reader.text(&text::decode(&bytes, &reader.place)?)?;
        }
        reader.finish()
    }

    /// Reads the text of a scene file, as if it were at `path`. That file is not opened.
    pub fn from_text(text: &str, path: impl AsRef<Path>) -> Result<Self> {
        let mut reader = Reader::new(path.as_ref());
        reader.text(text)?;
        reader.finish()
    }
}

impl FromStr for Scene {
    type Err = SceneError;

    /// Reads the text of a scene file, whose paths start from the working folder.
    fn from_str(text: &str) -> Result<Self> {
        Self::from_text(text, "")
    }
}

fn check_version(item: &Item) -> Result<()> {
    check_format(item.whole(1..=u32::MAX)?, Scene::VERSION, &item.place)
}

/// Refuses a file whose format is later than the one `known`.
pub(crate) fn check_format(version: u32, known: u32, place: &Place) -> Result<()> {
    if version <= known {
        return Ok(());
    }
    let cause = format!("this is format version {version}, and the latest known here is {known}");
    Err(place.error(ErrorKind::Version, cause).with_cure("update anyup"))
}
