//! Sorting the nodes of a glTF level into objects, starts, markers and the route.

use std::path::Path;
use std::sync::Arc;

use anyup::frame::{Movement, Pose};
use anyup::glam::Vec3;

use super::draft::{Draft, Source};
use super::group::{Group, add_group};
use super::placement::Placement;
use super::reader::MoverPlaces;
use super::route::RouteDraft;
use super::syntax::{Item, Keys, Value};
use super::{Properties, Reader, Role, line};
use crate::error::{ErrorKind, Place, Result};
use crate::model::{Extras, Model, Node};
use crate::scene::{Errand, Marker, ModelNodes, Mover, Origin, Setup};
use crate::spelling;

/// A model, and where a scene puts it.
pub(super) struct Level<'a> {
    pub(super) model: Arc<Model>,
    pub(super) path: &'a Path,
    pub(super) placement: Placement,
    /// The `[[object.node]]` tables.
    pub(super) overrides: &'a [Item],
}

/// Custom properties as items, to go before those of a scene file.
pub(super) fn items<'a>(extras: &'a Extras, place: &'a Place) -> impl Iterator<Item = Item> {
    extras.iter().map(move |(key, json)| Item::from_json(key, json, place))
}

impl Level<'_> {
    /// Adds all of the level to the scene, below `root`.
    pub(super) fn read(&self, root: Draft, reader: &mut Reader) -> Result<()> {
        let overrides =
            self.overrides.iter().map(|table| self.target(table)).collect::<Result<Vec<_>>>()?;
        let mut groups = Vec::new();
        add_group(&mut groups, root, false, None);
        let mut heirs: Vec<usize> = Vec::with_capacity(self.model.nodes.len());
        for (index, node) in self.model.nodes.iter().enumerate() {
            let parent = node.parent.map_or(0, |parent| heirs[parent]);
            let typed = overrides
                .iter()
                .filter(|(name, _)| *name == node.name)
                .flat_map(|(_, items)| *items);
            let group = match self.own_draft(index, typed, &groups[parent], reader)? {
                None => parent,
                Some(draft) => add_group(&mut groups, draft, self.has_surface(node), Some(parent)),
            };
            groups[group].nodes.extend(self.has_surface(node).then_some(index));
            if let Some(holder) = groups[group].field_holder {
                groups[holder].draft.dependants.extend(self.has_surface(node).then_some(index));
            }
            heirs.push(groups[group].heir);
            reader.check_objects(groups.len(), &groups[group].draft.place)?;
        }
        groups.into_iter().for_each(|group| self.hand_over(group, reader));
        Ok(())
    }

    /// The exact name of the node that a table overrides, and its keys.
    fn target<'a>(&'a self, table: &'a Item) -> Result<(&'a str, &'a [Item])> {
        let mut keys = Keys::of(table)?;
        let item = keys.item("name").ok_or_else(|| table.error("needs the `name` of a node"))?;
        let (wanted, names) =
            (item.text()?, self.model.nodes.iter().map(|node| node.name.as_str()));
        let name = spelling::find(wanted, names.clone()).ok_or_else(|| {
            let cause = format!("{} has no node called {wanted:?}", self.path.display());
            spelling::suggest(item.place.error(ErrorKind::Name, cause), wanted, names)
        })?;
        Ok((name, keys.items()))
    }

    /// A draft for the node, if any of its properties is one of ours.
    fn own_draft<'a>(
        &self,
        index: usize,
        typed: impl Iterator<Item = &'a Item>,
        parent: &Group,
        reader: &mut Reader,
    ) -> Result<Option<Draft>> {
        let node = &self.model.nodes[index];
        let mut typed =
            typed.filter(|item| !item.key.eq_ignore_ascii_case("name")).cloned().peekable();
        let mesh = node.mesh.map(|mesh| &self.model.meshes[mesh].extras);
        if node.extras.is_empty() && mesh.is_none_or(Extras::is_empty) && typed.peek().is_none() {
            return Ok(None);
        }
        let name = if node.name.is_empty() { format!("node {index}") } else { node.name.clone() };
        let place = Place::file(self.path).in_object(&name);
        let own = mesh.into_iter().chain([&node.extras]).flat_map(|extras| items(extras, &place));
        let table = Item {
            key: "node".into(),
            place: place.clone(),
            value: Value::Table(own.chain(typed).collect()),
        };
        let mut keys = Keys::of(&table)?;
        let mut properties =
            Properties::of_node(&name, &mut keys, &parent.handed_down, &mut reader.scene.warnings)?;
        if !keys.any() {
            return Ok(None);
        }
        let Placement { pose, scale } = Placement::of(self.placement.transform() * node.transform);
        if let Some(plan) = &mut properties.gravity {
            plan.follow(|| {
                Ok(self.line(index, &place)?.into_iter().map(|at| pose.local_point(at)).collect())
            })?;
        }
        let trajectory = parent.draft.trajectory.child(pose, self.in_world(properties.movement));
        let origin = Origin { node: Some(node.name.clone()), ..parent.draft.origin.clone() };
        match &properties.role {
            Role::Start(mover) => {
                let places = MoverPlaces { name: place.clone(), pilot: place.clone() };
                reader.add_mover(self.start(mover, pose), origin.clone(), places)?;
            }
            Role::Route if reader.route.is_some() => {
                return Err(place.bad_value("this is a second `route`").with_cure("keep one"));
            }
            Role::Route => {
                reader.route = Some(self.route(index, &place)?);
                reader.scene.race = properties.race.unwrap_or_default();
            }
            _ => {}
        }
        Ok(Some(Draft { scale, ..Draft::new(name, &place, origin, trajectory, properties) }))
    }

    /// A level's movements are in its own space, so they turn and stretch with it.
    fn in_world(&self, movement: Movement) -> Movement {
        let Placement { pose, scale } = self.placement;
        movement
            .with_spin(pose.vector(movement.spin))
            .with_orbit(pose.vector(movement.orbit))
            .with_shuttle(pose.vector(movement.shuttle * scale))
            .with_orbit_center(self.placement.point(movement.orbit_center))
    }

    /// So do the ring and the errand of a walker that starts in it.
    fn start(&self, mover: &Mover, pose: Pose) -> Mover {
        let mut mover = mover.clone().placed(pose);
        if let Setup::Walker(walker) = &mut mover.setup {
            walker.config.ring =
                walker.config.ring.map(|normal| self.placement.pose.vector(normal));
            let points = match &mut walker.errand {
                Some(Errand::GoTo(point)) => std::slice::from_mut(point),
                Some(Errand::Patrol(points)) => points,
                _ => &mut [][..],
            };
            points.iter_mut().for_each(|point| *point = self.placement.point(*point));
        }
        mover
    }

    fn line(&self, index: usize, place: &Place) -> Result<Vec<Vec3>> {
        let points = match line::of_vertices(&self.model, &self.model.nodes[index], place)? {
            vertices if vertices.is_empty() => line::of_children(&self.model, index),
            vertices => vertices,
        };
        Ok(points.into_iter().map(|point| self.placement.point(point)).collect())
    }

    fn route(&self, index: usize, place: &Place) -> Result<RouteDraft> {
        let points = self.line(index, place)?;
        if points.is_empty() {
            let error =
                place.bad_value("a route needs a line of vertices, or empties as its children");
            return Err(error.with_cure("for a line, export with Data > Mesh > Loose Edges"));
        }
        match self.model.nodes[index].mesh {
            Some(_) => Ok(RouteDraft::Unordered(points, place.clone())),
            None => RouteDraft::new(&points, true, place),
        }
    }

    fn has_surface(&self, node: &Node) -> bool {
        let primitives = node.mesh.iter().flat_map(|&mesh| &self.model.meshes[mesh].primitives);
        primitives.into_iter().any(|primitive| !primitive.triangles.is_empty())
    }

    fn hand_over(&self, Group { mut draft, nodes, .. }: Group, reader: &mut Reader) {
        let (start, is_empty) = (draft.trajectory.start(), nodes.is_empty());
        let pose = if start == self.placement.pose {
            Pose::IDENTITY
        } else {
            start.inverse().pose(self.placement.pose)
        };
        let transform = Placement { pose, ..self.placement }.transform();
        let nodes = ModelNodes { model: self.model.clone(), nodes, transform };
        let marker = |radius, model| Marker {
            model,
            look: draft.properties.look.clone(),
            ..Marker::new(&draft.name, draft.trajectory.clone(), radius)
        };
        match draft.properties.role {
            Role::Start(_) => return,
            Role::Pickup(radius) => {
                return reader.scene.pickups.push(marker(radius, (!is_empty).then_some(nodes)));
            }
            Role::Goal(radius) => reader.scene.goals.push(marker(radius, None)),
            _ => {}
        }
        if !is_empty || draft.properties.gravity.is_some() {
            draft.source = Source::Nodes(nodes);
            reader.drafts.push(draft);
        }
    }
}
