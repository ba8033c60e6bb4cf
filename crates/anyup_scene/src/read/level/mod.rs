//! Sorting the nodes of a glTF level into objects, starts, markers and the route.

mod collision;
mod group;
mod head;
mod line;
mod outline;
mod roles;
mod site;
mod zone;

use std::collections::HashMap;
use std::sync::Arc;

use anyup::frame::Movement;

use super::draft::Draft;
use super::placement::Placement;
use super::properties::Properties;
use super::reader::Reader;
use super::syntax::{Item, Keys};
use crate::error::{ErrorKind, Place, Result};
use crate::model::{GravityZone, Model};
use crate::scene::Level;
use crate::spelling;
use group::{Group, Groups};
use head::Candidate;
use outline::Outline;
use site::Site;

/// Adds all of a level to the scene, below `root`. `overrides` are its `[[object.node]]` tables.
pub(super) fn read(
    model: &Arc<Model>,
    placement: Placement,
    root: Draft,
    overrides: &[Item],
    reader: &mut Reader,
) -> Result<()> {
    reader.add_nodes(model, &root.place)?;
    let site = Site { model, outline: Outline::of(model), placement };
    let typed = typed_keys(model, overrides)?;
    let outside = model.gravity.as_ref().filter(|_| root.properties.gravity.is_none());
    let outside = outside.map(|zone| world_gravity(zone, &root, &site)).transpose()?;
    let mut groups = Groups::new(root);
    // The group of each node.
    let mut homes = vec![0; model.nodes.len()];
    for index in site.outline.order() {
        let node = &model.nodes[index];
        let parent = node.parent.map_or(0, |parent| groups.0[homes[parent]].heir);
        let candidate = Candidate {
            index,
            typed: typed.get(&*node.name).map_or(&[], Vec::as_slice),
            parent: &groups.0[parent].head,
            owner: site.outline.owner(index).map(|owner| &groups.0[homes[owner]].head),
        };
        let home = match candidate.read(&site, &mut reader.scene.warnings)? {
            Some(head) => groups.add(head, index, site.outline.has_surface[index], parent),
            None => parent,
        };
        site.outline.parts(index).for_each(|part| homes[part] = home);
        site.outline.surfaces(index).for_each(|part| groups.join(home, part));
        reader.check_objects(groups.0.len(), &groups.0[home].head.draft.place)?;
    }
    let has_properties = model.gravity.is_some()
        || groups.0.iter().any(|group| group.head.draft.properties.is_from_level);
    let role = |group: &Group| Some((group.first?, group.head.draft.properties.role.clone()));
    let heads: Vec<_> = groups.0.iter().filter_map(role).collect();
    let fates = groups.0.into_iter().map(|group| roles::hand_over(group, &site, reader));
    let fates = fates.collect::<Result<Vec<_>>>()?;
    reader.drafts.extend(outside);
    let mut nodes: Vec<_> = homes.into_iter().map(|home| fates[home].clone()).collect();
    heads.into_iter().for_each(|(node, role)| nodes[node].role = Some(role));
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
fn world_gravity(zone: &GravityZone, root: &Draft, site: &Site) -> Result<Draft> {
    let (name, start) = ("world gravity", site.placement.pose);
    let place = Place::file(&site.model.file).in_object(name);
    let gravity = Some(site.zone(zone, start, &place)?);
    let trajectory = root.trajectory.child(start, Movement::default());
    let properties = Properties { gravity, ..Properties::default() };
    Ok(Draft::new(name.into(), &place, root.origin.clone(), trajectory, properties))
}
