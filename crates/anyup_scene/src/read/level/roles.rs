//! Handing a level's groups to the scene, as objects, starts, markers and the route.

use anyup::frame::Trajectory;

use super::group::{Group, Head};
use super::site::Site;
use crate::error::{Place, Result};
use crate::model::Limit;
use crate::read::draft::Source;
use crate::read::movers::MoverPlaces;
use crate::read::placement::Placement;
use crate::read::reader::Reader;
use crate::read::route::RouteDraft;
use crate::scene::{LevelNode, Marker, ModelNodes, Mover, Role, Scene};

/// One place at which a start, a goal or a pickup stands. Each GPU instance is one.
struct Spot {
    name: String,
    trajectory: Trajectory,
    instance: Option<usize>,
}

/// Adds a group to the scene, and says what its nodes have become.
pub(super) fn hand_over(group: Group, site: &Site, reader: &mut Reader) -> Result<LevelNode> {
    let counts = |scene: &Scene| [scene.movers.len(), scene.goals.len(), scene.pickups.len()];
    let before = counts(&reader.scene);
    add_role(&group, site, reader)?;
    let after = counts(&reader.scene);
    let [movers, goals, pickups] = [0, 1, 2].map(|kind| before[kind]..after[kind]);
    let Group { head: Head { mut draft, .. }, nodes, .. } = group;
    let (carrier, own) = (draft.trajectory.clone(), &draft.properties);
    let is_object = !matches!(own.role, Role::Start(_) | Role::Pickup(_))
        && (!nodes.is_empty() || own.gravity.is_some());
    let (drawn, object) = (own.drawn, is_object.then_some(reader.drafts.len()));
    if is_object {
        draft.source = Source::Nodes(site.nodes(nodes, carrier.start()));
        reader.drafts.push(draft);
    }
    Ok(LevelNode { role: None, carrier, drawn, object, movers, goals, pickups })
}

fn add_role(group: &Group, site: &Site, reader: &mut Reader) -> Result<()> {
    let (Some(node), draft) = (group.first, &group.head.draft) else { return Ok(()) };
    let (place, own) = (&draft.place, &draft.properties);
    match own.role {
        Role::Scenery => return Ok(()),
        Role::Route => {
            reader.scene.race = own.race.unwrap_or_default();
            return match reader.route.replace(route(node, site, place)?) {
                Some(_) => Err(place.bad_value("this is a second `route`").with_cure("keep one")),
                None => Ok(()),
            };
        }
        _ => Limit::NAME.check_at(draft.name.chars().count(), &Place::file(&site.model.file))?,
    }
    for Spot { name, trajectory, instance } in spots(&group.head, node, site) {
        let start = trajectory.start();
        let marker =
            |radius| Marker { look: own.look.clone(), ..Marker::new(&name, trajectory, radius) };
        match &own.role {
            Role::Start(mover) => {
                let places = MoverPlaces { name: place.clone(), pilot: place.clone() };
                let mover = Mover { name: name.clone(), ..site.mover(mover, start) };
                reader.add_mover(mover, draft.origin.clone(), places)?;
            }
            Role::Goal(radius) => reader.scene.goals.push(marker(*radius)),
            Role::Pickup(radius) => {
                let nodes = if instance.is_some() { vec![node] } else { group.nodes.clone() };
                let model = (!nodes.is_empty())
                    .then(|| ModelNodes { instance, ..site.nodes(nodes, start) });
                reader.scene.pickups.push(Marker { model, ..marker(*radius) });
            }
            Role::Scenery | Role::Route => {}
        }
        reader.check_objects(0, place)?;
    }
    Ok(())
}

fn spots<'a>(head: &'a Head, node: usize, site: &'a Site) -> impl Iterator<Item = Spot> {
    let (node, draft) = (&site.model.nodes[node], &head.draft);
    let instances = if node.instanced { &node.placements[..] } else { &[] };
    let whole = instances.is_empty().then(|| Spot {
        name: draft.name.clone(),
        trajectory: draft.trajectory.clone(),
        instance: None,
    });
    let each = instances.iter().enumerate().map(move |(index, &instance)| {
        let transform = site.placement.transform() * instance;
        let start = Placement::of(transform, transform.matrix3.into()).pose;
        // Each pickup spins by itself, but a goal's mesh is ground, which moves as a whole.
        let trajectory = match draft.properties.role {
            Role::Pickup(_) => head.mount.child(start, site.movement(draft.properties.movement)),
            _ => draft.trajectory.child(start, Default::default()),
        };
        Spot { name: format!("{} {}", draft.name, index + 1), trajectory, instance: Some(index) }
    });
    whole.into_iter().chain(each)
}

fn route(node: usize, site: &Site, place: &Place) -> Result<RouteDraft> {
    let points = site.line(node, place)?;
    if points.is_empty() {
        let error = place.bad_value("a route needs a line of vertices, or empties as its children");
        return Err(error.with_cure("for a line, export with Data > Mesh > Loose Edges"));
    }
    match site.outline.parts(node).any(|part| site.model.nodes[part].mesh.is_some()) {
        true => Ok(RouteDraft::Unordered(points, place.clone())),
        false => RouteDraft::new(&points, true, place),
    }
}
