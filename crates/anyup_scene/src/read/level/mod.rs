//! Sorting the nodes of a glTF level into objects, starts, markers and the route.

mod candidate;
mod collision;
mod group;
mod line;
mod node_tree;
mod placed_model;
mod roles;
mod zone;

use std::collections::HashMap;
use std::sync::Arc;

use anyup::frame::Movement;

use super::pending::PendingObject;
use super::placement::Placement;
use super::properties::Properties;
use super::reader::Reader;
use super::syntax::{Item, Keys};
use crate::error::{ErrorKind, Place, Result};
use crate::model::{GravityZone, Model};
use crate::scene::Level;
use crate::spelling;
use candidate::Candidate;
use group::{Group, Groups};
use node_tree::NodeTree;
use placed_model::PlacedModel;

/// Adds all of a level to the scene, below `whole`. `overrides` are its `[[object.node]]` tables.
pub(super) fn read(
    model: &Arc<Model>,
    placement: Placement,
    whole: PendingObject,
    overrides: &[Item],
    reader: &mut Reader,
) -> Result<()> {
    reader.add_nodes(model, &whole.place)?;
    let placed = PlacedModel { model, tree: NodeTree::of(model), placement };
    let typed = typed_keys(model, overrides)?;
    let outside = model.gravity.as_ref().filter(|_| whole.properties.gravity.is_none());
    let outside = outside.map(|zone| world_gravity(zone, &whole, &placed)).transpose()?;
    let mut groups = Groups::new(whole);
    let mut group_of_node = vec![0; model.nodes.len()];
    for index in placed.tree.order() {
        let node = &model.nodes[index];
        let parent = node.parent.map_or(0, |parent| groups.0[group_of_node[parent]].children_group);
        let candidate = Candidate {
            index,
            typed: typed.get(&*node.name).map_or(&[], Vec::as_slice),
            parent: &groups.0[parent].root,
            owner: placed.tree.owner(index).map(|owner| &groups.0[group_of_node[owner]].root),
        };
        let group = match candidate.read(&placed, &mut reader.scene.warnings)? {
            Some(root) => groups.add(root, index, placed.tree.has_surface[index], parent),
            None => parent,
        };
        placed.tree.parts(index).for_each(|part| group_of_node[part] = group);
        placed.tree.surfaces(index).for_each(|part| groups.join(group, part));
        reader.check_objects(groups.0.len(), &groups.0[group].root.pending.place)?;
    }
    let has_properties = model.gravity.is_some()
        || groups.0.iter().any(|group| group.root.pending.properties.is_from_level);
    let role = |group: &Group| Some((group.first?, group.root.pending.properties.role.clone()));
    let root_roles: Vec<_> = groups.0.iter().filter_map(role).collect();
    let level_nodes = groups.0.into_iter().map(|group| roles::hand_over(group, &placed, reader));
    let level_nodes = level_nodes.collect::<Result<Vec<_>>>()?;
    reader.pending.extend(outside);
    let mut nodes: Vec<_> =
        group_of_node.into_iter().map(|group| level_nodes[group].clone()).collect();
    root_roles.into_iter().for_each(|(node, role)| nodes[node].role = Some(role));
    reader.scene.levels.push(Level {
        model: model.clone(),
        transform: placement.transform(),
        nodes,
        has_properties,
    });
    Ok(())
}

/// The keys of the `overrides`, by the exact name of the nodes that they are for.
fn typed_keys<'a>(model: &'a Model, overrides: &[Item]) -> Result<HashMap<&'a str, Vec<Item>>> {
    let mut typed: HashMap<_, Vec<_>> = HashMap::new();
    for table in overrides {
        let mut keys = Keys::of(table)?;
        let item = keys.item("name").ok_or_else(|| table.error("needs the `name` of a node"))?;
        let (wanted, names) = (item.text()?, model.nodes.iter().map(|node| node.name.as_str()));
        let name = spelling::find(wanted, names.clone()).ok_or_else(|| {
            let cause = format!("{} has no node called {wanted:?}", model.file.display());
            spelling::suggest(item.place.error(ErrorKind::Name, cause), wanted, names)
        })?;
        let others = keys.items().iter().filter(|item| !item.key.eq_ignore_ascii_case("name"));
        typed.entry(name).or_default().extend(others.cloned());
    }
    Ok(typed)
}

/// The object that holds the gravity outside a level's zones.
fn world_gravity(
    zone: &GravityZone,
    whole: &PendingObject,
    placed: &PlacedModel,
) -> Result<PendingObject> {
    let (name, start) = ("world gravity", placed.placement.pose);
    let place = Place::file(&placed.model.file).in_object(name);
    let gravity = Some(placed.zone(zone, start, &place)?);
    let trajectory = whole.trajectory.child(start, Movement::default());
    let properties = Properties { gravity, ..Properties::default() };
    Ok(PendingObject::new(name.into(), &place, whole.origin.clone(), trajectory, properties))
}
