//! A world, and the means by which nodes take their places in it.

mod anchor;
mod site;
mod twin;

pub(crate) use anchor::{Anchor, Piece};
pub(crate) use site::{Seat, Site};
pub(crate) use twin::Twin;

use std::collections::HashMap;

use anyup::glam::Vec3;
use anyup::world::{Handle, Id, World};
use godot::classes::Engine;
use godot::prelude::*;

use crate::by_name::ByName;
use crate::problem::Result;

/// The world of one `World3D`, and which node stands for what in it.
pub(crate) struct Stage {
    pub(crate) world: World,
    /// The `World3D`.
    pub(crate) home: Gd<Resource>,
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
    pub(crate) lenses: Vec<InstanceId>,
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

impl Stage {
    pub(crate) fn new(home: Gd<Resource>) -> Self {
        let dt = (Engine::singleton().get_physics_ticks_per_second() as f32).recip();
        Self {
            world: World::with_dt(dt),
            home,
            is_edited: godot::init::is_editor_hint(),
            default_gravity: None,
            has_race_node: false,
            drawn_share: 1.0,
            movers: HashMap::new(),
            nodes: HashMap::new(),
            steering_cameras: HashMap::new(),
            lenses: Vec::new(),
            emissions: Vec::new(),
        }
    }

    /// Whether a node is in its `World3D`.
    pub(crate) fn holds(&self, node: &Gd<Node3D>) -> bool {
        home_of(node).as_ref() == Some(&self.home)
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
        self.home.read("space")
    }
}

/// The `World3D` that a node is in.
pub(crate) fn home_of(node: &Gd<Node3D>) -> Option<Gd<Resource>> {
    node.is_inside_tree().then(|| node.ask("get_world_3d", &[]).ok())?
}

/// Whether a node is a walker, a racer or a prop.
pub(crate) fn is_mover(node: &Gd<Node3D>) -> bool {
    ["AnyUpWalker", "AnyUpRacer", "AnyUpProp"].into_iter().any(|class| node.is_class(class))
}

/// A node and then its parents, as far up as they are 3D nodes.
pub(crate) fn lineage(node: &Gd<Node3D>) -> impl Iterator<Item = Gd<Node3D>> + use<> {
    std::iter::successors(Some(node.clone()), parent_3d)
}

pub(crate) fn parent_3d(node: &Gd<Node3D>) -> Option<Gd<Node3D>> {
    node.get_parent()?.try_cast().ok()
}

/// Every 3D node from `root` down, with each parent before its children.
pub(crate) fn descendants(root: Gd<Node>) -> Vec<Gd<Node3D>> {
    let (mut found, mut stack) = (Vec::new(), vec![root]);
    while let Some(node) = stack.pop() {
        let first = stack.len();
        stack.extend(node.get_children().iter_shared());
        stack[first..].reverse();
        found.extend(node.try_cast::<Node3D>().ok());
    }
    found
}
