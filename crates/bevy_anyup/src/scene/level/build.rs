//! Gives the entities that Bevy made of a glTF what the level's scene says.

use std::collections::VecDeque;
use std::sync::Arc;

use anyup::frame::{Pose, Trajectory};
use anyup::world::TriggerRole;
use anyup::world::stage::TrajectoryPhase;
use anyup_scene::model::{Model, Node};
use anyup_scene::{Level, Role, Scene};
use bevy::math::Affine3A;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::world_serialization::{InstanceId, WorldInstanceSpawner};

use super::{LevelAge, LevelRole, LoadedLevel, SpawnMovers};
use crate::Clock;
use crate::place::moving::{OnTrajectory, Phase, RidesOn};
use crate::place::transform_at;
use crate::scene::parts::give_parts;

/// An entity that follows a trajectory of the level's space, and the one that it hangs from.
#[derive(Clone)]
struct Anchor {
    entity: Entity,
    trajectory: Trajectory,
}

struct LevelBuilder<'a> {
    world: &'a mut World,
    plan: &'a Level,
    /// Bevy's entity for each of the model's nodes.
    drawn: Vec<Option<Entity>>,
    /// Each with its parent. They are linked to their parents last, so that ids come in the scene's order.
    anchors: Vec<(Anchor, Anchor)>,
    /// The entity that holds each of the scene's objects.
    objects: Vec<Entity>,
}

pub(super) fn build_level(level: EntityWorldMut, scene: Arc<Scene>, instance: Option<InstanceId>) {
    let (age, entity) = (level.get::<LevelAge>().copied().unwrap_or_default(), level.id());
    let world = level.into_world_mut();
    let began = world.resource::<Clock>().seconds() - age.0;
    let root = instance.and_then(|instance| root_of(instance, entity, world));
    let root = root.unwrap_or_else(|| spawn_below(entity, Transform::IDENTITY, world));
    if let Some(plan) = scene.levels.first() {
        let drawn = find_nodes(&plan.model, root, world);
        let mut builder =
            LevelBuilder { world, plan, drawn, anchors: Vec::new(), objects: Vec::new() };
        let homes = builder.give_parts(&scene, root);
        let objects = std::mem::take(&mut builder.objects);
        builder.link_hierarchy(&homes, TrajectoryPhase::starting(began));
        if let Some(movers) = world.get::<SpawnMovers>(entity).cloned() {
            movers.spawn(&scene, root, &objects, world);
        }
    }
    world.entity_mut(entity).insert(LoadedLevel { scene, began, root });
}

fn root_of(instance: InstanceId, level: Entity, world: &World) -> Option<Entity> {
    let mut all = world.resource::<WorldInstanceSpawner>().iter_instance_entities(instance);
    all.find(|&entity| world.get::<ChildOf>(entity).is_some_and(|it| it.parent() == level))
}

fn spawn_below(parent: Entity, transform: Transform, world: &mut World) -> Entity {
    #[cfg_attr(not(feature = "render"), expect(unused_mut))]
    let mut entity = world.spawn((transform, ChildOf(parent)));
    #[cfg(feature = "render")]
    entity.insert(Visibility::default());
    entity.id()
}

/// Both loaders keep the file's order, so siblings of one name pair up in that.
fn find_nodes(model: &Model, root: Entity, world: &World) -> Vec<Option<Entity>> {
    let mut named: HashMap<(Entity, String), VecDeque<Entity>> = HashMap::new();
    let mut parents = vec![root];
    while let Some(parent) = parents.pop() {
        for &child in world.get::<Children>(parent).into_iter().flatten() {
            if let (Some(name), None) = (world.get::<Name>(child), world.get::<Mesh3d>(child)) {
                named.entry((parent, name.to_string())).or_default().push_back(child);
                parents.push(child);
            }
        }
    }
    let mut found: Vec<Option<Entity>> = Vec::new();
    for Node { name, number, parent, .. } in &model.nodes {
        let parent = parent.map_or(Some(root), |at| found[at]);
        let mut next = |name: String| named.get_mut(&(parent?, name))?.pop_front();
        found.push(next(name.clone()).or_else(|| next(format!("GltfNode{number}"))));
    }
    found
}

impl LevelBuilder<'_> {
    /// Returns the anchor that each node is fixed to.
    fn give_parts(&mut self, scene: &Scene, root: Entity) -> Vec<Anchor> {
        let (plan, top) = (self.plan, Anchor { entity: root, trajectory: default() });
        let nodes = || plan.model.nodes.iter().zip(&plan.nodes).enumerate();
        let plain =
            nodes().find(|(_, (node, outcome))| node.parent.is_none() && outcome.role.is_none());
        let base = match plain.map(|(_, (_, outcome))| &outcome.carrier).filter(|it| !it.is_still())
        {
            Some(trajectory) => self.anchor(None, &scene.title, trajectory, &top),
            None => top,
        };
        let (mut homes, mut holders) = (Vec::<Anchor>::new(), vec![None; scene.objects.len()]);
        for (at, (node, outcome)) in nodes() {
            let above = node.parent.map_or(&base, |parent| &homes[parent]).clone();
            let has_role = outcome.role.is_some();
            homes.push(match has_role {
                true => self.anchor(self.drawn[at], &node.name, &outcome.carrier, &above),
                false => above,
            });
            if let Some(object) = outcome.object {
                holders[object].get_or_insert((homes[at].clone(), has_role));
            }
            if let Some(entity) =
                self.drawn[at].filter(|_| node.parent.is_none() && base.entity != root)
            {
                self.world.entity_mut(entity).insert(ChildOf(base.entity));
            }
        }
        for (object, holder) in scene.objects.iter().zip(holders) {
            let entity = match holder.unwrap_or((base.clone(), false)) {
                (own, true) => own.entity,
                (above, false) => {
                    self.anchor(None, &object.name, &object.trajectory, &above).entity
                }
            };
            give_parts(&mut self.world.entity_mut(entity), &object.in_world());
            self.objects.push(entity);
        }
        for (at, (node, outcome)) in nodes() {
            let Some(role) = outcome.role.as_ref().filter(|it| !matches!(it, Role::Scenery)) else {
                continue;
            };
            let goals = scene.goals[outcome.goals.clone()].iter().map(|it| (it, TriggerRole::Goal));
            let pickups =
                scene.pickups[outcome.pickups.clone()].iter().map(|it| (it, TriggerRole::Pickup));
            for (marker, kind) in goals.chain(pickups) {
                let entity = match node.instanced {
                    true => self.anchor(None, &marker.name, &marker.trajectory, &homes[at]).entity,
                    false => homes[at].entity,
                };
                let trigger = crate::Trigger::sphere(marker.radius).with_role(kind);
                self.world.entity_mut(entity).insert((trigger, LevelRole(role.clone())));
            }
            if !node.instanced || outcome.goals.len() + outcome.pickups.len() == 0 {
                self.world.entity_mut(homes[at].entity).insert(LevelRole(role.clone()));
            }
        }
        homes
    }

    fn anchor(
        &mut self,
        drawn: Option<Entity>,
        name: &str,
        trajectory: &Trajectory,
        above: &Anchor,
    ) -> Anchor {
        let entity = drawn.unwrap_or_else(|| {
            let entity = spawn_below(above.entity, Transform::IDENTITY, self.world);
            self.world.entity_mut(entity).insert(Name::new(name.to_owned())).id()
        });
        let anchor = Anchor { entity, trajectory: trajectory.clone() };
        self.anchors.push((anchor.clone(), above.clone()));
        anchor
    }

    /// Makes each anchor rigid, as its ground is, and leaves its meshes where they are drawn.
    fn link_hierarchy(mut self, homes: &[Anchor], course: TrajectoryPhase) {
        for (at, home) in homes.iter().enumerate() {
            let Some(entity) = self.drawn[at] else { continue };
            #[cfg(feature = "render")]
            if !self.plan.nodes[at].drawn {
                self.hide_meshes(entity);
            }
            if entity == home.entity {
                self.keep_scale(at, entity, home.trajectory.start());
            }
        }
        for (Anchor { entity, trajectory }, above) in self.anchors {
            let (mut entity, start) = (self.world.entity_mut(entity), trajectory.start());
            let is_on_top = above.trajectory == Trajectory::default();
            let local =
                if is_on_top { start } else { above.trajectory.start().inverse().pose(start) };
            entity.insert(transform_at(local));
            if entity.get::<ChildOf>().map(ChildOf::parent) != Some(above.entity) {
                entity.insert(ChildOf(above.entity));
            }
            if trajectory != above.trajectory.child(start, default()) {
                entity.insert((OnTrajectory(trajectory), Phase(course)));
                if !is_on_top {
                    entity.insert(RidesOn(above.trajectory));
                }
            }
        }
    }

    #[cfg(feature = "render")]
    fn hide_meshes(&mut self, node: Entity) {
        for child in self.children_of(node) {
            if self.world.get::<Mesh3d>(child).is_some() {
                self.world.entity_mut(child).insert(Visibility::Hidden);
            }
        }
    }

    /// Moves the scale of the node `at`, whose `entity` is to be at `pose`, to a child of that.
    fn keep_scale(&mut self, at: usize, entity: Entity, pose: Pose) {
        /// Less than this, of a scale of one, is rounding.
        const ROUNDING: f32 = 1e-5;
        let (nodes, undone) = (&self.plan.model.nodes, transform_at(pose.inverse()));
        let rest = Mat3::from((Affine3A::from_quat(undone.rotation) * nodes[at].transform).matrix3);
        let scale = rest.diagonal();
        let chain = match rest
            .abs_diff_eq(Mat3::from_diagonal(scale), ROUNDING * scale.abs().max_element())
        {
            true if scale.abs_diff_eq(Vec3::ONE, ROUNDING) => return,
            true => vec![Transform::from_scale(scale)],
            // One `Transform` cannot hold a shear, so those that made it are repeated.
            false => {
                let lineage = std::iter::successors(Some(at), |&at| nodes[at].parent);
                let own =
                    lineage.filter_map(|at| self.world.get::<Transform>(self.drawn[at]?).copied());
                own.chain([undone]).collect()
            }
        };
        let children = self.children_of(entity);
        let holder =
            chain.into_iter().rev().fold(entity, |above, it| spawn_below(above, it, self.world));
        self.world.entity_mut(holder).add_children(&children);
    }

    fn children_of(&self, entity: Entity) -> Vec<Entity> {
        self.world.get::<Children>(entity).map(|children| children.to_vec()).unwrap_or_default()
    }
}
