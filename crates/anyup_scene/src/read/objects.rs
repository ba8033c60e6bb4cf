//! `[[object]]`.

use std::sync::Arc;

use anyup::glam::Vec3;

use super::paths::{self, Named};
use super::pending::{Geometry, PendingObject};
use super::placement::Placement;
use super::properties::Properties;
use super::reader::Reader;
use super::shape_spec::ShapeSpec;
use super::syntax::{Item, Keys};
use super::{level, version};
use crate::error::{Place, Result};
use crate::model::{self, Model};
use crate::scene::{Origin, Trajectory};

/// Reads one `[[object]]`. A level that stands for a whole scene is an empty one with a `model`.
pub(super) fn read(
    table: &Item,
    origin: Origin,
    model: Option<Arc<Model>>,
    reader: &mut Reader,
) -> Result<()> {
    let mut keys = Keys::of(table)?;
    let model_key = keys.item("model");
    let spec = ShapeSpec::read(&mut keys, model_key)?;
    let placement = Placement::read(&mut keys)?;
    let overrides = keys.tables("node")?;
    let model = model.or(model_key.map(|item| load(item, reader)).transpose()?);
    let path = model.as_ref().map(|model| &*model.file);
    let stem = path.and_then(|path| path.file_stem()).map(|stem| stem.to_string_lossy().into());
    let name = keys.get("name", Item::name)?.or(stem);

    // The glTF scene's own properties are defaults, which the `[[object]]` table overrides.
    let level_place = path.map(Place::file).unwrap_or_default();
    let inner = model.iter().flat_map(|model| Item::all_from_json(&model.extras, &level_place));
    let items: Vec<Item> = inner.chain(keys.items().iter().cloned()).collect();
    let mut keys = keys.among(&items);
    keys.get("anyup_version", version::check)?;
    let mut properties =
        Properties::of_object(&mut keys, &Properties::default(), &mut reader.scene.warnings)?;
    keys.finish()?;
    reader.scene.warnings.extend(keys.near_misses());
    if properties.terrain.conveyor != Vec3::ZERO {
        // A mirror is baked into the shape, and a belt is mirrored with it.
        properties.terrain.conveyor *= placement.scale.signum();
    }

    let triangles = model
        .as_ref()
        .map(|model| model.triangle_count())
        .or(spec.as_ref().map(|spec| spec.triangles(placement.scale)));
    reader.add_triangles(triangles.unwrap_or(0), &table.place)?;
    if let (None, Some(grass)) =
        (triangles, keys.item("grass").filter(|_| properties.grass.density > 0.0))
    {
        reader.scene.warnings.push(grass.place.warning("`grass` has no shape to grow on"));
    }
    let name = name.unwrap_or_else(|| origin.to_string());
    let trajectory = Trajectory::new(placement.pose, properties.movement);
    let pending = PendingObject {
        scale: placement.scale,
        geometry: spec.map_or(Geometry::Nothing, Geometry::Spec),
        ..PendingObject::new(name, &table.place, origin, trajectory, properties)
    };
    match (&model, overrides) {
        (Some(model), _) => level::read(model, placement, pending, overrides, reader),
        (None, [node, ..]) => {
            Err(node.error("overrides a node of a `model`, but this object has none"))
        }
        (None, []) => {
            reader.pending.push(pending);
            Ok(())
        }
    }
}

/// Each file is decoded once, however many objects use it.
fn load(item: &Item, reader: &mut Reader) -> Result<Arc<Model>> {
    if let Some(model) = reader.models.get(item.text()?) {
        return Ok(model.clone());
    }
    let Named { path, bytes } =
        paths::fetch(item, reader.scene.folder(), reader.resolver, model::limits::BYTES)?;
    let model = Arc::new(Model::from_bytes_with(path, &bytes, reader.resolver)?);
    reader.note_model(&model);
    reader.models.insert(item.string()?, model.clone());
    Ok(model)
}
