//! A level's own bytes. An exported game has only what Godot imported, so they are kept in that.

use std::cell::RefCell;
use std::io;
use std::path::Path;

use anyup::frame::{Movement, Pose};
use anyup::glam::Mat3;
use anyup::surface::Terrain;
use anyup_scene::model::{Model, Node};
use anyup_scene::{MemoryFiles, Object, Scene};
use godot::classes::FileAccess;
use godot::prelude::*;

use crate::convert::Placement;
use crate::problem::{Problem, Result};

/// Godot draws the level, so its textures need not be kept.
const IMAGES: [&str; 5] = ["png", "jpg", "jpeg", "webp", "ktx2"];

/// Properties that make a model a level, though they leave its objects plain.
const MARKS: [&str; 3] = ["anyup_version", "solid", "drawn"];

/// The glTF at `path` and then its buffers, by their names, if it has any of anyup's properties.
pub(super) fn gather(path: &str) -> Result<Option<VarDictionary>> {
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
    if !asks_for_anyup(&scene) {
        return Ok(None);
    }
    for warning in &scene.warnings {
        godot::global::push_warning(vslice![warning.to_string()]);
    }
    Ok(Some(files.into_inner()))
}

/// Any model is ground to `anyup sim`, but most of a project's are not levels.
fn asks_for_anyup(scene: &Scene) -> bool {
    let is_special = |object: &Object| {
        object.field.is_some()
            || object.grass.is_some()
            || object.terrain != Terrain::default()
            || object.trajectory.movements().any(|movement| movement != Movement::default())
    };
    let is_marked = |node: &Node| MARKS.iter().any(|key| node.extras.contains_key(*key));
    scene.levels.iter().any(|level| level.model.nodes.iter().any(is_marked))
        || scene.objects.iter().any(is_special)
        || scene.route.is_some()
        || scene.movers.len() + scene.goals.len() + scene.pickups.len() > 0
}

/// The scene that has the level in `files` at this `placement`.
pub(super) fn load(files: &VarDictionary, placement: Placement) -> Result<Scene> {
    let mut resolver = MemoryFiles::default();
    for (name, bytes) in files.iter_shared() {
        resolver.insert(name.to_string(), bytes.try_to::<PackedByteArray>()?.to_vec());
    }
    let empty =
        "it holds no level: import a glTF that has anyup's properties, which adds this node";
    let (name, bytes) = files.iter_shared().next().ok_or_else(|| Problem::new(empty))?;
    let Placement { pose, stretch } = placement;
    if pose == Pose::IDENTITY && stretch.0 == Mat3::IDENTITY {
        let bytes = bytes.try_to::<PackedByteArray>()?;
        return Ok(Scene::from_bytes(name.to_string(), bytes.as_slice(), &resolver)?);
    }
    let text = format!(
        "[[object]]\nmodel = {}\nposition = {:?}\nrotation = {:?}\nscale = {:?}",
        serde_json::to_string(&name.to_string())?,
        pose.position.to_array(),
        pose.rotation.to_array(),
        stretch.scale().to_array(),
    );
    Ok(Scene::from_bytes("level.toml", text.as_bytes(), &resolver)?)
}
