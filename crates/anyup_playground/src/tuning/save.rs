//! Writes what was tuned into the scene's own text, and leaves the rest of that as it was typed.

use std::error::Error;
use std::path::PathBuf;

use anyup::config::{self, Kind};
use anyup_scene::output::{OutputFile, OutputKind};
use anyup_scene::{Origin, Scene};
use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

use super::group::Group;
use crate::stage::Stage;

/// Saves the tuned scene, and says where: in its own file, or in a new one if it is built in or
/// a bare level.
pub(super) fn save(stage: &Stage) -> Result<PathBuf, Box<dyn Error>> {
    let file = match stage.source.file() {
        Some(file) if OutputKind::Scene.may_replace(file) => file.into(),
        _ => crate::files::unused(&stage.saved.folder().join(stage.source.name()), "toml"),
    };
    let mut text = rewritten(&stage.saved, &stage.tuned)?;
    if std::fs::read(&file).is_ok_and(|old| old.windows(2).any(|pair| pair == b"\r\n")) {
        text = text.replace('\n', "\r\n");
    }
    // What could not be opened again must not take the place of what can.
    Scene::from_text(&text, &file)?;
    let mut output = OutputFile::create(&file, OutputKind::Scene, &[])?;
    output.write(|output| output.write_all(text.as_bytes()))?;
    output.finish()?;
    Ok(file)
}

/// The text of `saved`, with each setting that differs in `tuned`.
fn rewritten(saved: &Scene, tuned: &Scene) -> Result<String, Box<dyn Error>> {
    let mut document: DocumentMut = saved.text.parse()?;
    for group in Group::all(tuned) {
        let Some((old, new)) = group.read(saved).zip(group.read(tuned)) else { continue };
        for setting in new.settings() {
            let value = new.value(setting.name);
            if value != old.value(setting.name) {
                let table = table(&mut document, group, tuned);
                let table =
                    table.ok_or(format!("the file has no table for {}", group.title(tuned)))?;
                set(table, &group.keys(setting.name), to_toml(value, setting.kind));
            }
        }
    }
    Ok(document.to_string())
}

fn to_toml(value: config::Value, kind: Kind) -> Value {
    // By way of its shortest text, so that 0.1 is not written as 0.10000000149.
    let real = |number: f32| -> Value {
        number.to_string().parse().unwrap_or_else(|_| f64::from(number).into())
    };
    match value {
        config::Value::Bool(on) => on.into(),
        config::Value::Number(number) if kind == Kind::Number => real(number as f32),
        config::Value::Number(whole) => (whole as i64).into(),
        config::Value::Vector(vector) => Value::from_iter(vector.to_array().map(real)),
        config::Value::Word(word) => word.into(),
        _ => "none".into(),
    }
}

fn table<'a>(
    document: &'a mut DocumentMut,
    group: Group,
    scene: &Scene,
) -> Option<&'a mut dyn TableLike> {
    if group == Group::Race {
        return document.entry("race").or_insert(toml_edit::table()).as_table_like_mut();
    }
    let Origin { key, index, node, .. } = group.origin(scene)?;
    let tables = document.get_mut(key)?;
    let table = if tables.is_table_like() { tables } else { tables.get_mut(*index)? };
    match node {
        Some(name) => node_table(table, name),
        None => table.as_table_like_mut(),
    }
}

/// The override of the node called `name` in an object's table, which is added if it is missing.
fn node_table<'a>(object: &'a mut Item, name: &str) -> Option<&'a mut dyn TableLike> {
    let empty = if object.is_table() {
        toml_edit::array()
    } else {
        toml_edit::value(toml_edit::Array::new())
    };
    let nodes = object.as_table_like_mut()?.entry("node").or_insert(empty);
    let is_named = |node: &Item| node.get("name").and_then(Item::as_str) == Some(name);
    let index = (0_usize..).find(|&index| nodes.get(index).is_none_or(is_named))?;
    if nodes.get(index).is_none() {
        let node = InlineTable::from_iter([("name", name)]);
        match nodes {
            Item::ArrayOfTables(tables) => tables.push(node.into_table()),
            _ => nodes.as_array_mut()?.push(node),
        }
    }
    nodes.get_mut(index)?.as_table_like_mut()
}

/// Changes whichever of `keys` the table has, keeping the comment beside it, or adds the first.
fn set(table: &mut dyn TableLike, keys: &[String], mut value: Value) {
    let is_ours = |key: &str| keys.iter().any(|ours| ours.eq_ignore_ascii_case(key));
    let old =
        table.iter_mut().find(|(key, _)| is_ours(key)).and_then(|(_, item)| item.as_value_mut());
    match old {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(&keys[0], value.into())),
    }
}
