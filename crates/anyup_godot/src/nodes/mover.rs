//! What walkers, racers and props have in common.

use anyup::config::Config;
use anyup::frame::Pose;
use anyup::world::{Action, Actor, Handle, SettingGroup, Start, World, WorldError};
use godot::prelude::*;

use crate::bridge::{Bridge, PhysicsProxy};
use crate::convert::{Placement, Stretch, affine};
use crate::memo::Memo;
use crate::problem::Result;
use crate::property::{INPUT_PREFIX, Property, PropertyValues};
use crate::space::{Link, with_thing};

/// Gives a class the methods of every mover. Vectors are global.
macro_rules! mover_methods {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// In m/s.
            #[func(gd_self)]
            fn get_velocity(this: Gd<Self>) -> Vector3 {
                super::mover::read(this, |actor| crate::convert::vector3(actor.velocity()))
            }

            /// Sets its velocity at its next step, in m/s.
            #[func(gd_self)]
            fn set_velocity(this: Gd<Self>, velocity: Vector3) {
                super::mover::act(this, Action::Velocity(vec3(velocity)));
            }

            /// Whether it stands, hovers or lies on something.
            #[func(gd_self)]
            fn is_on_floor(this: Gd<Self>) -> bool {
                super::mover::read(this, anyup::world::Actor::is_grounded)
            }

            /// Throws it, as a cannon would.
            #[func(gd_self)]
            fn launch(this: Gd<Self>, velocity: Vector3) {
                super::mover::act(this, Action::Launch(vec3(velocity)));
            }

            /// Adds to its velocity, and leaves the player in control.
            #[func(gd_self)]
            fn shove(this: Gd<Self>, velocity: Vector3) {
                super::mover::act(this, Action::Shove(vec3(velocity)));
            }

            /// Makes its speed along `velocity` equal to that, as after a stomp. This is the world's
            /// `bounce`, which on a racer or a prop is the name of a setting.
            #[func(gd_self)]
            fn rebound(this: Gd<Self>, velocity: Vector3) {
                super::mover::act(this, Action::Bounce(vec3(velocity)));
            }

            /// Speeds it up during the next tick, in m/s².
            #[func(gd_self)]
            fn accelerate(this: Gd<Self>, acceleration: Vector3) {
                super::mover::act(this, Action::Accelerate(vec3(acceleration)));
            }

            /// Throws it, and takes away its control for a while.
            #[func(gd_self)]
            fn knock_back(this: Gd<Self>, velocity: Vector3, seconds: f32) {
                super::mover::act(this, Action::KnockBack { velocity: vec3(velocity), seconds });
            }

            /// Cuts the grass in front of it, in a swing of so many `degrees`.
            #[func(gd_self)]
            fn cut_grass(this: Gd<Self>, radius: f32, degrees: f32) {
                super::mover::act(this, Action::Cut { radius, degrees });
            }
        }
    };
}

pub(super) fn act<C: Inherits<Node3D>>(node: Gd<C>, action: Action) {
    with_thing(node, |bridge, mover| Ok(bridge.world.act(mover, action)?));
}

pub(super) fn read<C: Inherits<Node3D>, T: Default>(node: Gd<C>, read: fn(&Actor) -> T) -> T {
    with_thing(node, |bridge, mover| Ok(read(bridge.world.actor(mover)?)))
}

pub(super) fn collision_layer() -> Property {
    let help = "The layers of Godot's physics that it is in, for areas, rays and rigid bodies.";
    Property::layers("collision_layer", help)
}

pub(super) fn use_input_map() -> Property {
    let help =
        "Whether the input map steers it. What a script sets in `input_*` counts either way.";
    Property::flag("use_input_map", true, help)
}

/// Adds a mover with a config of this type.
type Add<C> = fn(&mut World, Start, C) -> std::result::Result<Handle, WorldError>;

/// A mover in the world, which its node follows.
#[derive(Default)]
pub(super) struct Mover {
    pub(super) handle: Option<Handle>,
    /// The node's local transform as it was last seen or set. Any other is a script's doing.
    local: Option<Transform3D>,
    /// The node's global transform before its first step, while moving a parent still places it.
    start: Option<Transform3D>,
    pose: Pose,
    stretch: Stretch,
    tuning: Memo<u64>,
    proxy: Option<PhysicsProxy>,
}

impl Mover {
    /// Adds the mover if it is new, and gives it what was changed of its node.
    pub(super) fn sync<C: Config + 'static>(
        &mut self,
        link: &Link,
        bridge: &mut Bridge,
        group: SettingGroup,
        add: Add<C>,
    ) -> Result {
        let handle = match self.handle {
            Some(handle) => handle,
            None => self.arrive(link, bridge, group, add)?,
        };
        self.follow_script(link, bridge, handle)?;
        self.tuning.run(link.values.revision(), || {
            bridge.world.set_config(handle, link.values.config::<C>(group)?)?;
            let layers = link.values.layers("collision_layer")?;
            self.proxy.iter().try_for_each(|proxy| proxy.set_layers(layers))
        })
    }

    pub(super) fn show(&mut self, link: &Link, bridge: &Bridge) {
        let Some(actor) = self.handle.and_then(|it| bridge.world.actor(it).ok()) else { return };
        let mut node = link.node.clone();
        self.pose = actor.drawn_pose(1.0);
        node.set_global_transform(Placement { pose: self.pose, stretch: self.stretch }.transform());
        (self.local, self.start) = (Some(node.get_transform()), None);
        if actor.teleported() {
            node.reset_physics_interpolation();
        }
        self.proxy.iter_mut().for_each(|proxy| _ = proxy.fill(actor.capsule()));
    }

    pub(super) fn leave(&mut self, link: &Link, bridge: &mut Bridge) {
        bridge.movers.remove(&link.id());
        self.handle.take().into_iter().for_each(|handle| bridge.remove(handle));
    }

    fn arrive<C: Config>(
        &mut self,
        link: &Link,
        bridge: &mut Bridge,
        group: SettingGroup,
        add: Add<C>,
    ) -> Result<Handle> {
        let Placement { pose, stretch } = Placement::of(affine(link.node.get_global_transform()))?;
        let handle = match link.values.adopted.take() {
            Some(handle) => handle,
            None => add(&mut bridge.world, pose.into(), link.values.config(group)?)?,
        };
        (self.handle, self.pose, self.stretch) = (Some(handle), pose, stretch);
        self.local = Some(link.node.get_transform());
        bridge.movers.insert(link.id(), handle);
        bridge.nodes.insert(handle, link.id());
        if !bridge.is_edited {
            self.proxy = Some(PhysicsProxy::of_mover(
                bridge,
                link.id(),
                bridge.world.actor(handle)?.capsule(),
            )?);
            self.show(link, bridge);
            self.start = Some(link.node.get_global_transform());
            link.node.clone().reset_physics_interpolation();
        }
        Ok(handle)
    }

    /// A new position is a teleport, and a new rotation alone turns it on the spot.
    fn follow_script(&mut self, link: &Link, bridge: &mut Bridge, handle: Handle) -> Result {
        /// A pose that went through a change of parent is the same to within this share of its
        /// size.
        const ROUNDING: f32 = 1e-5;
        let (local, Some(old)) = (link.node.get_transform(), self.local) else { return Ok(()) };
        let is_placed = self.start.is_some_and(|it| it != link.node.get_global_transform());
        if local == old && !is_placed && !bridge.is_edited {
            return Ok(());
        }
        let Placement { pose, stretch } = Placement::of(affine(link.node.get_global_transform()))?;
        let slack = ROUNDING * (1.0 + pose.position.length());
        let is_turned = |axis| pose.vector(axis).distance(self.pose.vector(axis)) > ROUNDING;
        let is_moved = is_placed || local.origin != old.origin;
        if is_moved && pose.position.distance(self.pose.position) > slack {
            bridge.world.teleport(handle, pose)?;
        } else if anyup::glam::Vec3::AXES.into_iter().any(is_turned) {
            bridge.world.face(handle, pose.rotation)?;
        }
        (self.local, self.pose, self.stretch) = (Some(local), pose, stretch);
        if is_placed {
            self.start = Some(link.node.get_global_transform());
        }
        Ok(())
    }
}

/// The sticks and buttons that a script holds.
#[derive(Default)]
pub(super) struct ScriptInput<I> {
    input: I,
    reading: Memo<u64>,
}

impl<I: Config> ScriptInput<I> {
    /// What the node's `input_*` properties say. While one of them is bad, all count as idle.
    pub(super) fn read(&mut self, values: &PropertyValues) -> (I, Result) {
        let outcome = self.reading.run(values.input_revision(), || {
            let input = values.unchecked(INPUT_PREFIX);
            self.input = input.clone().unwrap_or_default();
            input.map(drop)
        });
        (self.input, outcome)
    }
}
