//! The nodes that Godot imported for a level: they move, hide and stop bodies as its objects do.

use std::collections::HashMap;

use anyup::surface::Layers;
use anyup::world::Handle;
use anyup_scene::{Level, Scene, SceneHandles};
use godot::prelude::*;

use crate::bridge::{Bridge, PhysicsProxy};
use crate::convert::transform3d;
use crate::problem::Result;
use crate::tree::descendants;

/// The metadata in which the importer keeps each node's index in the file.
const INDEX: &str = "gltf_node";

pub(super) struct Scenery {
    level: Option<Level>,
    /// Each node that moves, with its index in the model and its own transform. Parents come first.
    moving: Vec<(Gd<Node3D>, usize, Transform3D)>,
    /// The nodes that vanish with each pickup.
    pickups: HashMap<Handle, Vec<Gd<Node3D>>>,
    proxies: Vec<(Handle, PhysicsProxy)>,
    /// For how long the level has run.
    seconds: f64,
    /// The world's time at the last look.
    clock: f64,
}

impl Scenery {
    pub(super) fn new(
        node: &Gd<Node3D>,
        scene: &Scene,
        handles: &SceneHandles,
        bridge: &mut Bridge,
    ) -> Result<Self> {
        let mut scenery = Self {
            level: scene.levels.first().cloned(),
            moving: Vec::new(),
            pickups: HashMap::new(),
            proxies: Vec::new(),
            seconds: 0.0,
            clock: bridge.world.seconds(),
        };
        if let Some((level, root)) = scene.levels.first().zip(node.get_parent()) {
            scenery.match_nodes(level, root, handles, bridge);
        }
        for (object, &handle) in scene.objects.iter().zip(&handles.objects) {
            let shown_by = *bridge.nodes.entry(handle).or_insert(node.instance_id());
            let is_solid = object.layers != Layers::NONE && !object.terrain.water;
            if let Some(shape) = object.shape.as_ref().filter(|_| is_solid) {
                let proxy = PhysicsProxy::of_ground(
                    bridge,
                    shown_by,
                    shape,
                    object.layers.0,
                    bridge.world.pose(handle)?,
                );
                scenery.proxies.push((handle, proxy?));
            }
        }
        Ok(scenery)
    }

    /// Moves nodes and physics proxies to where the last tick left their objects.
    pub(super) fn show(&mut self, bridge: &Bridge, is_paused: bool) {
        let passed =
            bridge.world.seconds() - std::mem::replace(&mut self.clock, bridge.world.seconds());
        let Some(level) = self.level.as_ref().filter(|_| !is_paused) else { return };
        self.seconds += passed;
        for (node, index, _) in self.moving.iter_mut().filter(|it| it.0.is_instance_valid()) {
            if node.is_inside_tree() {
                node.set_global_transform(transform3d(level.node_transform(*index, self.seconds)));
            }
        }
        for (object, proxy) in &mut self.proxies {
            _ = bridge.world.pose(*object).map(|pose| proxy.move_to(pose));
        }
    }

    /// Hides a pickup that was taken.
    pub(super) fn take(&mut self, pickup: Handle) {
        let nodes = self.pickups.get_mut(&pickup).into_iter().flatten();
        nodes.filter(|node| node.is_instance_valid()).for_each(|node| node.hide());
    }

    /// Puts the nodes back as they were imported.
    pub(super) fn restore(self) {
        for (mut node, _, transform) in
            self.moving.into_iter().filter(|it| it.0.is_instance_valid())
        {
            node.set_transform(transform);
        }
        let pickups = self.pickups.into_values().flatten();
        pickups.filter(Gd::is_instance_valid).for_each(|mut node| node.show());
    }

    fn match_nodes(
        &mut self,
        level: &Level,
        root: Gd<Node>,
        handles: &SceneHandles,
        bridge: &mut Bridge,
    ) {
        let numbers = level.model.nodes.iter().map(|node| node.number as i64);
        let indices: HashMap<i64, usize> = numbers.zip(0..).collect();
        let is_imported =
            |node: &Gd<Node3D>| node.has_meta(INDEX) && node.get_owner().as_ref() == Some(&root);
        for mut node in descendants(root.clone()).into_iter().filter(is_imported) {
            let number = node.get_meta(INDEX).try_to::<i64>().ok();
            let Some(&index) = number.and_then(|it| indices.get(&it)) else { continue };
            let level_node = &level.nodes[index];
            if let Some(object) = level_node.object {
                bridge.nodes.entry(handles.objects[object]).or_insert(node.instance_id());
            }
            // With no layers a mesh is not drawn, but its children still are.
            if !level_node.drawn && node.is_class("MeshInstance3D") {
                node.set("layers", &0.to_variant());
            }
            for &pickup in &handles.pickups[level_node.pickups.clone()] {
                self.pickups.entry(pickup).or_default().push(node.clone());
            }
            if !level_node.carrier.is_still() {
                self.moving.push((node.clone(), index, node.get_transform()));
            }
        }
    }
}
