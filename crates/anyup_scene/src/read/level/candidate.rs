//! What one node asks for, by its properties, its name and its keyframes.

use anyup::frame::{Keyframes, Pose};
use anyup::glam::{Mat3, Vec3};

use super::collision::Collision;
use super::group::GroupRoot;
use super::placed_model::PlacedModel;
use crate::error::{Place, Result, Warning};
use crate::read::pending::PendingObject;
use crate::read::placement::Placement;
use crate::read::properties::Properties;
use crate::read::syntax::{Item, Keys, Value};
use crate::scene::{Origin, Role};

/// A node, and what it starts from.
pub(super) struct Candidate<'a> {
    pub(super) index: usize,
    /// The keys that a scene file gives it.
    pub(super) typed: &'a [Item],
    /// That of the group which it would join.
    pub(super) parent: &'a GroupRoot,
    /// That of the node which it is the collision mesh of.
    pub(super) owner: Option<&'a GroupRoot>,
}

impl Candidate<'_> {
    /// The root of a new group, unless the node is just like its parent.
    pub(super) fn read(
        &self,
        placed: &PlacedModel,
        warnings: &mut Vec<Warning>,
    ) -> Result<Option<GroupRoot>> {
        let (node, tree) = (&placed.model.nodes[self.index], &placed.tree);
        let (collision, above) = (tree.collision[self.index], &self.parent.handed_down);
        // An animated part of a pickup is still a part of it, and must vanish with it.
        let is_in_pickup = matches!(self.parent.pending.properties.role, Role::Pickup(_));
        let is_marked = node.gravity.is_some()
            || node.keyframes.is_some() && above.playback.is_some() && !is_in_pickup
            || node.hidden && above.drawn
            || collision != Collision::Unsaid
                && (collision, above.solid) != (Collision::Solid, true);
        let has_keys = !self.typed.is_empty() || tree.extras(self.index).any(|set| !set.is_empty());
        if !is_marked && !has_keys {
            return Ok(None);
        }
        let name =
            if node.name.is_empty() { format!("node {}", self.index) } else { node.name.clone() };
        let place = Place::file(&placed.model.file).in_object(&name);
        let own = tree.extras(self.index).flat_map(|extras| Item::all_from_json(extras, &place));
        let value = Value::Table(own.chain(self.typed.iter().cloned()).collect());
        let table = Item { key: "node".into(), place: place.clone(), value };
        let mut keys = Keys::of(&table)?;
        let Placement { pose, scale } = placed.placement_of(self.index);
        let inherited = self.inherited(node.hidden, pose);
        let mut properties = Properties::of_node(&name, &mut keys, &inherited, warnings)?;
        if !is_marked && !keys.any() {
            return Ok(None);
        }
        if keys.item("conveyor").is_some() {
            let belt = &mut properties.terrain.conveyor;
            *belt = pose.local_vector(along(placed.axes_of(self.index), *belt));
        }
        if let Some(plan) = &mut properties.gravity {
            plan.follow(|| {
                Ok(placed
                    .line(self.index, &place)?
                    .into_iter()
                    .map(|at| pose.local_point(at))
                    .collect())
            })?;
        }
        if let (Some(zone), None) = (&node.gravity, keys.item("gravity")) {
            properties.gravity = Some(placed.zone(zone, pose, &place)?);
        }
        let handed_down = properties.handed_down(tree.has_surface[self.index]);
        self.follow_name(collision, &mut keys, &mut properties);

        let keyframes = node.keyframes.as_ref().zip(properties.playback);
        let moves = keyframes.is_some() || !properties.movement.is_still();
        // A collision mesh goes with its owner, unless it has been given a movement of its own.
        let carrier = &self.owner.filter(|_| !moves).unwrap_or(self.parent).pending.trajectory;
        let mount = match keyframes {
            Some((own, playback)) => carrier
                .keyframed_child(pose, Keyframes { playback, ..own.transformed(placed.axes()) }),
            None => carrier.clone(),
        };
        let trajectory = mount.child(pose, placed.movement(properties.movement));
        let origin = Origin { node: Some(node.name.clone()), ..self.parent.pending.origin.clone() };
        let pending = PendingObject {
            scale,
            ..PendingObject::new(name, &place, origin, trajectory, properties)
        };
        let moves = moves || self.owner.is_some_and(|owner| owner.moves);
        Ok(Some(GroupRoot { pending, handed_down, mount, moves }))
    }

    /// What it has unless its own properties say otherwise, if it starts at `pose`.
    fn inherited(&self, is_hidden: bool, pose: Pose) -> Properties {
        let source = self.owner.unwrap_or(self.parent);
        let terrain = match self.owner {
            Some(owner) => owner.pending.properties.terrain,
            None => source.handed_down.terrain,
        };
        // A belt that is handed down keeps its direction in the world.
        let conveyor =
            pose.local_vector(source.pending.trajectory.start().vector(terrain.conveyor));
        let terrain =
            if terrain.conveyor == Vec3::ZERO { terrain } else { terrain.with_conveyor(conveyor) };
        let drawn = source.handed_down.drawn && !is_hidden;
        Properties { terrain, drawn, ..source.handed_down.clone() }
    }

    /// Applies collision suffixes such as `-col`. They are not inherited, and `solid` or `drawn`
    /// overrides them.
    fn follow_name(&self, collision: Collision, keys: &mut Keys, properties: &mut Properties) {
        let is_ground = |role: &Role| matches!(role, Role::Scenery | Role::Goal(_));
        let roles = self.owner.map(|owner| &owner.pending.properties.role).into_iter();
        if collision != Collision::Unsaid && keys.item("solid").is_none() {
            properties.solid =
                collision != Collision::Replaced && roles.chain([&properties.role]).all(is_ground);
        }
        if matches!(collision, Collision::StandIn(_)) && keys.item("drawn").is_none() {
            properties.drawn = false;
        }
    }
}

/// A velocity along a node's own `axes`, in the world. A scale leaves its speed as it is.
fn along(axes: Mat3, velocity: Vec3) -> Vec3 {
    let units = [axes.x_axis, axes.y_axis, axes.z_axis].map(Vec3::normalize_or_zero);
    (Mat3::from_cols(units[0], units[1], units[2]) * velocity).normalize_or_zero()
        * velocity.length()
}
