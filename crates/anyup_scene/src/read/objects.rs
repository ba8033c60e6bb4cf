//! `[[object]]`, `[[goal]]` and `[[pickup]]`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyup::frame::{Movement, Pose};

use super::draft::{Draft, Source};
use super::form::Form;
use super::level::{self, Level};
use super::placement::Placement;
use super::properties::MARKER_RADIUS;
use super::syntax::{Item, Keys};
use super::{Properties, Reader, check_version, look, paths};
use crate::error::{ErrorKind, Place, Result, SceneError};
use crate::model::{Model, ModelError, Problem};
use crate::scene::{Look, Marker, Origin, Trajectory};

/// Reads one `[[object]]`. A level that stands for a whole scene is an empty one with a `path`.
pub(super) fn read(
    table: &Item,
    origin: Origin,
    path: Option<PathBuf>,
    reader: &mut Reader,
) -> Result<()> {
    let mut keys = Keys::of(table)?;
    let model_key = keys.item("model");
    let form = Form::read(&mut keys, model_key)?;
    let placement = Placement::read(&mut keys)?;
    let overrides = keys.tables("node")?;
    let path =
        path.or(model_key.map(|item| paths::find(item, reader.scene.folder())).transpose()?);
    let stem = path.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into());
    let name = keys.get("name", Item::string)?.or(stem);
    let model = path.as_ref().map(|path| load(path, reader)).transpose()?;

    // The custom properties of a level's own scene lie under the object's keys.
    let level_place = path.as_deref().map(Place::file).unwrap_or_default();
    let inner = model.iter().flat_map(|model| level::items(&model.extras, &level_place));
    let items: Vec<Item> = inner.chain(keys.items().iter().cloned()).collect();
    let mut keys = keys.among(&items);
    keys.get("anyup_version", check_version)?;
    let properties =
        Properties::of_object(&mut keys, &Properties::default(), &mut reader.scene.warnings)?;
    keys.finish()?;
    reader.scene.warnings.extend(keys.near_misses());

    let triangles = model
        .as_ref()
        .map(|model| model.triangle_count())
        .or(form.as_ref().map(|form| form.triangles(placement.scale)));
    reader.add_triangles(triangles.unwrap_or(0), &table.place)?;
    if let (None, Some(grass)) =
        (triangles, keys.item("grass").filter(|_| properties.grass.density > 0.0))
    {
        reader.scene.warnings.push(grass.place.warning("`grass` has no shape to grow on"));
    }
    let name = name.unwrap_or_else(|| origin.to_string());
    let trajectory = Trajectory::new(placement.pose, properties.movement);
    let draft = Draft {
        scale: placement.scale,
        source: form.map_or(Source::Nothing, Source::Form),
        ..Draft::new(name, &table.place, origin, trajectory, properties)
    };
    match (model.zip(path.as_deref()), overrides) {
        (Some((model, path)), _) => Level { model, path, placement, overrides }.read(draft, reader),
        (None, [node, ..]) => {
            Err(node.error("overrides a node of a `model`, but this object has none"))
        }
        (None, []) => {
            reader.drafts.push(draft);
            Ok(())
        }
    }
}

pub(super) fn markers(tables: &[Item]) -> Result<Vec<Marker>> {
    let read = |(number, table): (usize, &Item)| {
        let mut keys = Keys::of(table)?;
        let name =
            keys.get("name", Item::string)?.unwrap_or_else(|| format!("{}{number}", table.key));
        let start = Pose::at(keys.get("position", Item::vector)?.unwrap_or_default());
        let trajectory = Trajectory::new(start, keys.settings("", Movement::default())?);
        let radius = keys.get("radius", Item::size)?.unwrap_or(MARKER_RADIUS);
        let look = look::read(&mut keys, &Look::default())?;
        keys.finish()?;
        Ok(Marker { look, ..Marker::new(name, trajectory, radius) })
    };
    (1..).zip(tables).map(read).collect()
}

/// Each file is decoded once, however many objects use it.
fn load(path: &Path, reader: &mut Reader) -> Result<Arc<Model>> {
    if let Some(model) = reader.models.get(path) {
        return Ok(model.clone());
    }
    let model = Arc::new(Model::load(path)?);
    reader.scene.files.extend(model.files.iter().cloned());
    let warnings =
        model.warnings.iter().map(|warning| Place::file(&warning.file).warning(&warning.message));
    reader.scene.warnings.extend(warnings);
    reader.models.insert(path.into(), model.clone());
    Ok(model)
}

impl From<ModelError> for SceneError {
    fn from(error: ModelError) -> Self {
        let kind = match error.problem {
            Problem::Missing
            | Problem::Unreadable(_)
            | Problem::NotAFile
            | Problem::Buffer { .. } => ErrorKind::File,
            Problem::OverLimit { .. } => ErrorKind::Limit,
            _ => ErrorKind::Format,
        };
        let place = Place { object: error.object.map(Arc::from), ..Place::file(&error.file) };
        let message = error.problem.to_string();
        match message.rsplit_once("; ") {
            Some((cause, cure)) => place.error(kind, cause).with_cure(cure),
            None => place.error(kind, message),
        }
    }
}
