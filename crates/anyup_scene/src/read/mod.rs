//! From files to a [`Scene`].
//!
//! Every key is read and every count is checked first; only then are meshes prepared, in parallel.

// Each module uses only those in the groups above its own.

mod syntax;

mod look;
pub(crate) mod paths;
mod placement;
mod script;
mod shape_spec;
mod version;

mod field;
mod movers;
mod names;
mod route;

mod properties;

mod markers;
mod pending;

mod warnings;

mod reader;

mod level;
mod track;

mod objects;

mod document;

pub(crate) use syntax::is_path_key;
pub(crate) use version::check_format;

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use anyup::frame::Pose;
use anyup::glam::Vec3;

use crate::error::{Result, SceneError};
use crate::limits;
use crate::model::{Limit, Model};
use crate::resolver::{Disk, Resolver};
use crate::scene::Scene;
use placement::Placement;
use reader::Reader;
use syntax::text;

impl Scene {
    /// Reads a scene file, or a `.glb` or `.gltf` level, and every file that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match paths::is_model(path, &paths::first_bytes(path)) {
            true => Self::from_model(Model::load(path)?),
            false => Self::from_bytes(path, &paths::read(path, limits::TEXT_BYTES)?, &Disk),
        }
    }

    /// Reads the `bytes` of the scene file or the level at `path`, and asks `resolver` for every
    /// file that it names. Nothing else is opened, so it needs no disk.
    pub fn from_bytes(
        path: impl AsRef<Path>,
        bytes: &[u8],
        resolver: &dyn Resolver,
    ) -> Result<Self> {
        let path = path.as_ref();
        if paths::is_model(path, bytes) {
            return Self::from_model(Model::from_bytes_with(path, bytes, resolver)?);
        }
        let mut reader = Reader::new(path, resolver);
        Limit::TEXT.check_at(bytes.len(), &reader.place)?;
        reader.scene.files.push(path.into());
        document::read(&text::decode_scene(bytes, &reader.place)?, &mut reader)?;
        reader.finish()
    }

    /// What a level means by itself. [`Scene::levels`] tells what became of each of its nodes.
    pub fn from_model(model: impl Into<Arc<Model>>) -> Result<Self> {
        Self::from_level(model.into(), None)
    }

    /// The same for a level that is stretched by `scale` along its own axes, and stands at `pose`.
    pub fn from_placed_model(
        model: impl Into<Arc<Model>>,
        pose: Pose,
        scale: Vec3,
    ) -> Result<Self> {
        Self::from_level(model.into(), Some(Placement { pose, scale }))
    }

    fn from_level(model: Arc<Model>, placement: Option<Placement>) -> Result<Self> {
        // A level names no file that its model has not read already.
        let mut reader = Reader::new(&model.file, &Disk);
        document::read_level(model, placement, &mut reader)?;
        reader.finish()
    }

    /// Reads the text of a scene file, as if it were at `path`. That file is not opened.
    pub fn from_text(text: &str, path: impl AsRef<Path>) -> Result<Self> {
        let mut reader = Reader::new(path.as_ref(), &Disk);
        document::read(text, &mut reader)?;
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
