//! Handing a level's groups to the scene, as objects, starts, markers and the route.

use anyup::frame::Trajectory;

use super::group::{Group, GroupRoot};
use super::placed_model::PlacedModel;
use crate::error::{Place, Result};
use crate::model::Limit;
use crate::read::movers::MoverPlaces;
use crate::read::pending::Geometry;
use crate::read::placement::Placement;
use crate::read::reader::Reader;
use crate::read::route::PendingRoute;
use crate::scene::{LevelNode, Marker, ModelNodes, Mover, Role, Scene};

/// One place at which a start, a goal or a pickup stands. Each GPU instance is one.
struct Occurrence {
    name: String,
    trajectory: Trajectory,
    instance: Option<usize>,
}

/// Adds a group to the scene, and says what its nodes have become.
pub(super) fn hand_over(
    group: Group,
    placed: &PlacedModel,
    reader: &mut Reader,
) -> Result<LevelNode> {
    let counts = |scene: &Scene| [scene.movers.len(), scene.goals.len(), scene.pickups.len()];
    let before = counts(&reader.scene);
    add_role(&group, placed, reader)?;
    let after = counts(&reader.scene);
    let [movers, goals, pickups] = [0, 1, 2].map(|kind| before[kind]..after[kind]);
    let Group { root: GroupRoot { mut pending, .. }, nodes, .. } = group;
    let (carrier, own) = (pending.trajectory.clone(), &pending.properties);
    let is_object = !matches!(own.role, Role::Start(_) | Role::Pickup(_))
        && (!nodes.is_empty() || own.gravity.is_some());
    let (drawn, object) = (own.drawn, is_object.then_some(reader.pending.len()));
    if is_object {
        pending.geometry = Geometry::Nodes(placed.nodes(nodes, carrier.start()));
        reader.pending.push(pending);
    }
    Ok(LevelNode { role: None, carrier, drawn, object, movers, goals, pickups })
}

fn add_role(group: &Group, placed: &PlacedModel, reader: &mut Reader) -> Result<()> {
    let (Some(node), pending) = (group.first, &group.root.pending) else { return Ok(()) };
    let (place, own) = (&pending.place, &pending.properties);
    match own.role {
        Role::Scenery => return Ok(()),
        Role::Route => {
            reader.scene.race = own.race.unwrap_or_default();
            return match reader.route.replace(route(node, placed, place)?) {
                Some(_) => Err(place.bad_value("this is a second `route`").with_cure("keep one")),
                None => Ok(()),
            };
        }
        _ => {
            Limit::NAME.check_at(pending.name.chars().count(), &Place::file(&placed.model.file))?
        }
    }
    for Occurrence { name, trajectory, instance } in occurrences(&group.root, node, placed) {
        let start = trajectory.start();
        let marker =
            |radius| Marker { look: own.look.clone(), ..Marker::new(&name, trajectory, radius) };
        match &own.role {
            Role::Start(mover) => {
                let places = MoverPlaces { name: place.clone(), pilot: place.clone() };
                let mover = Mover { name: name.clone(), ..placed.mover(mover, start) };
                reader.add_mover(mover, pending.origin.clone(), places)?;
            }
            Role::Goal(radius) => reader.scene.goals.push(marker(*radius)),
            Role::Pickup(radius) => {
                let nodes = if instance.is_some() { vec![node] } else { group.nodes.clone() };
                let model = (!nodes.is_empty())
                    .then(|| ModelNodes { instance, ..placed.nodes(nodes, start) });
                reader.scene.pickups.push(Marker { model, ..marker(*radius) });
            }
            Role::Scenery | Role::Route => {}
        }
        reader.check_objects(0, place)?;
    }
    Ok(())
}

fn occurrences<'a>(
    root: &'a GroupRoot,
    node: usize,
    placed: &'a PlacedModel,
) -> impl Iterator<Item = Occurrence> {
    let (node, pending) = (&placed.model.nodes[node], &root.pending);
    let instances = if node.instanced { &node.placements[..] } else { &[] };
    let whole = instances.is_empty().then(|| Occurrence {
        name: pending.name.clone(),
        trajectory: pending.trajectory.clone(),
        instance: None,
    });
    let each = instances.iter().enumerate().map(move |(index, &instance)| {
        let transform = placed.placement.transform() * instance;
        let start = Placement::of(transform, transform.matrix3.into()).pose;
        // Each pickup spins by itself, but a goal's mesh is ground, which moves as a whole.
        let trajectory = match pending.properties.role {
            Role::Pickup(_) => {
                root.mount.child(start, placed.movement(pending.properties.movement))
            }
            _ => pending.trajectory.child(start, Default::default()),
        };
        Occurrence {
            name: format!("{} {}", pending.name, index + 1),
            trajectory,
            instance: Some(index),
        }
    });
    whole.into_iter().chain(each)
}

fn route(node: usize, placed: &PlacedModel, place: &Place) -> Result<PendingRoute> {
    let points = placed.line(node, place)?;
    if points.is_empty() {
        let error = place.bad_value("a route needs a line of vertices, or empties as its children");
        return Err(error.with_cure("for a line, export with Data > Mesh > Loose Edges"));
    }
    match placed.tree.parts(node).any(|part| placed.model.nodes[part].mesh.is_some()) {
        true => Ok(PendingRoute::Unordered(points, place.clone())),
        false => PendingRoute::new(&points, true, place),
    }
}
