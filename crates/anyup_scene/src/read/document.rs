//! The top of a scene file.

use std::sync::Arc;

use super::placement::Placement;
use super::reader::Reader;
use super::syntax::{self, Item, Keys, Value};
use super::{markers, movers, objects, route, track, version};
use crate::error::Result;
use crate::limits;
use crate::model::Model;
use crate::scene::Origin;

/// Reads a level as a scene of one object. With a `placement`, that has the three keys for it.
pub(super) fn read_level(
    model: Arc<Model>,
    placement: Option<Placement>,
    reader: &mut Reader,
) -> Result<()> {
    let name = model.file.file_name().unwrap_or_default().to_string_lossy();
    let mut text = format!("[[object]]\nmodel = {}\n", toml_edit::Value::from(&*name));
    let item = |key: &str, value| Item { key: key.into(), place: reader.place.clone(), value };
    let mut items = Vec::new();
    for (key, numbers) in placement.into_iter().flat_map(Placement::keys) {
        text += &format!("{key} = {numbers:?}\n");
        let list = numbers.into_iter().map(|number| item(key, Value::Number(number.into())));
        items.push(item(key, Value::List(list.collect())));
    }
    let table = item("object", Value::Table(items));
    reader.scene.text = text.into();
    reader.note_model(&model);
    objects::read(&table, Origin::table("object", 0), Some(model), reader)
}

pub(super) fn read(text: &str, reader: &mut Reader) -> Result<()> {
    reader.scene.text = syntax::fix_common_typos(text).into();
    let file = syntax::parse(&reader.scene.text, &reader.place)?;
    let mut keys = Keys::of(&file)?;
    keys.get("version", version::check)?;
    let scene = &mut reader.scene;
    scene.title = keys.get("title", Item::string)?.unwrap_or(scene.title.clone());
    scene.hz = keys.get("hz", |item| item.within(limits::HZ))?.unwrap_or(scene.hz);
    scene.seconds =
        keys.get("seconds", |item| item.within(limits::SECONDS))?.unwrap_or(scene.seconds);
    let [objects, tracks, walkers, racers, goals, pickups, branches] =
        ["object", "track", "walker", "racer", "goal", "pickup", "branch"]
            .map(|key| keys.tables(key));
    let (route, race) = (keys.item("route"), keys.item("race"));
    keys.finish()?;
    if !keys.any() {
        reader.scene.warnings.push(reader.place.warning("the scene is empty"));
    }

    for (index, table) in objects?.iter().enumerate() {
        objects::read(table, Origin::table("object", index), None, reader)?;
    }
    for (index, table) in tracks?.iter().enumerate() {
        track::read(table, Origin::table("track", index), reader)?;
    }
    if let Some(table) = route {
        reader.route = Some(route::read(table, &mut reader.scene, reader.resolver)?);
    }
    for table in branches? {
        reader.branches.push(route::branch(table, &mut reader.scene, reader.resolver)?);
    }
    read_race(race, racers.clone()?, reader)?;
    movers::read_all(walkers?, racers?, &mut |mover, origin, places| {
        reader.add_mover(mover, origin, places)
    })?;
    reader.scene.goals.extend(markers::read_all(goals?)?);
    reader.scene.pickups.extend(markers::read_all(pickups?)?);
    reader.check_objects(0, &reader.place)
}

/// Racers that are given no position line up on the grid.
fn read_race(table: Option<&Item>, racers: &[Item], reader: &mut Reader) -> Result<()> {
    let is_placed = |table| Keys::of(table).is_ok_and(|mut keys| keys.item("position").is_some());
    let in_level = reader.scene.movers.iter().any(|mover| mover.racer().is_some());
    let race = &mut reader.scene.race;
    race.grid |= !in_level && !racers.iter().any(is_placed);
    if let Some(table) = table {
        let mut keys = Keys::of(table)?;
        *race = keys.settings("", *race)?;
        keys.finish()?;
        reader.race = Some(table.place.clone());
    }
    let is_raced = reader.route.is_some() || table.is_some();
    let strays = racers.iter().filter(|table| is_raced && !race.grid && !is_placed(table));
    let message = "this racer starts at the origin; give it a `position`, \
            or set `grid = true` in [race]";
    reader.scene.warnings.extend(strays.map(|stray| stray.place.warning(message)));
    Ok(())
}
