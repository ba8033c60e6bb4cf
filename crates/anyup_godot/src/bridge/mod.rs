//! A world, and the means by which nodes take their places in it.

mod anchor;
mod proxy;
mod tracker;

pub(crate) use anchor::{Anchor, Piece};
pub(crate) use proxy::PhysicsProxy;
pub(crate) use tracker::{CarriedPose, NodeTracker};

use std::collections::HashMap;

use anyup::glam::Vec3;
use anyup::world::{Handle, Id, World};
use godot::classes::Engine;
use godot::prelude::*;

use crate::by_name::ByName;
use crate::problem::Result;
use crate::tree::world_3d_of;

/// The world of one `World3D`, and which node stands for what in it.
pub(crate) struct Bridge {
    pub(crate) world: World,
    /// The `World3D`.
    pub(crate) world_3d: Gd<Resource>,
    /// In the editor, nodes are checked and grass is drawn, but nothing steps.
    pub(crate) is_edited: bool,
    /// What the world was last told holds where no field reaches.
    pub(crate) default_gravity: Option<Vec3>,
    /// Whether there is an `AnyUpRace`, even one that has not begun.
    pub(crate) has_race_node: bool,
    /// How far through the last tick the frame is that Godot draws, from 0 to 1.
    pub(crate) drawn_share: f32,
    /// The walker, racer or prop of each node that has one.
    pub(crate) movers: HashMap<InstanceId, Handle>,
    pub(crate) nodes: HashMap<Handle, InstanceId>,
    /// The follow camera by which each walker steers in this tick.
    pub(crate) steering_cameras: HashMap<Handle, Handle>,
    /// The `Camera3D` of each of anyup's cameras that is in use in this tick.
    pub(crate) cameras_3d: Vec<InstanceId>,
    /// They wait until the tick is over, so that their handlers can do anything.
    pub(crate) emissions: Vec<Emission>,
}

/// A signal that is yet to be emitted.
pub(crate) struct Emission {
    node: InstanceId,
    signal: &'static str,
    arguments: Vec<Variant>,
}

impl Emission {
    /// A node that an earlier handler freed is passed as null, since Godot would refuse the call.
    pub(crate) fn emit(mut self) {
        for argument in &mut self.arguments {
            if argument.object_id_unchecked().is_some_and(|id| !id.lookup_validity()) {
                *argument = Variant::nil();
            }
        }
        if let Ok(mut node) = Gd::<Object>::try_from_instance_id(self.node) {
            node.emit_signal(self.signal, &self.arguments);
        }
    }
}

impl Bridge {
    pub(crate) fn new(world_3d: Gd<Resource>) -> Self {
        let dt = (Engine::singleton().get_physics_ticks_per_second() as f32).recip();
        Self {
            world: World::with_dt(dt),
            world_3d,
            is_edited: godot::init::is_editor_hint(),
            default_gravity: None,
            has_race_node: false,
            drawn_share: 1.0,
            movers: HashMap::new(),
            nodes: HashMap::new(),
            steering_cameras: HashMap::new(),
            cameras_3d: Vec::new(),
            emissions: Vec::new(),
        }
    }

    /// Whether a node is in its `World3D`.
    pub(crate) fn holds(&self, node: &Gd<Node3D>) -> bool {
        world_3d_of(node).as_ref() == Some(&self.world_3d)
    }

    /// The node that stands for a thing.
    pub(crate) fn node(&self, thing: Handle) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(*self.nodes.get(&thing)?).ok()
    }

    /// The node that stands for a body.
    pub(crate) fn node_of_body(&self, body: Id) -> Option<Gd<Node3D>> {
        self.node(self.world.handle(body)?)
    }

    /// Removes a thing, unless it has gone already with what it hung from.
    pub(crate) fn remove(&mut self, thing: Handle) {
        _ = self.world.remove(thing);
        self.nodes.remove(&thing);
    }

    pub(crate) fn emit(&mut self, node: InstanceId, signal: &'static str, arguments: &[Variant]) {
        self.emissions.push(Emission { node, signal, arguments: arguments.to_vec() });
    }

    /// Has the node that stands for a thing emit a signal.
    pub(crate) fn emit_for(&mut self, thing: Handle, signal: &'static str, arguments: &[Variant]) {
        if let Some(&node) = self.nodes.get(&thing) {
            self.emit(node, signal, arguments);
        }
    }

    /// The space of Godot's physics.
    pub(crate) fn physics_space(&self) -> Result<Rid> {
        self.world_3d.read("space")
    }
}
