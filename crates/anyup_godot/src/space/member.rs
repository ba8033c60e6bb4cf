//! What each of anyup's nodes does in its space.

use std::rc::Rc;

use anyup::glam::Vec2;
use anyup::world::Handle;
use godot::prelude::*;

use crate::bridge::Bridge;
use crate::grass::Look;
use crate::ground::Grounds;
use crate::problem::Result;
use crate::property::PropertyValues;

/// A node, and its properties.
#[derive(Clone)]
pub(crate) struct Link {
    pub(crate) node: Gd<Node3D>,
    pub(crate) values: Rc<PropertyValues>,
    /// Makes its member, with nothing in the world yet.
    pub(crate) new_member: fn() -> Box<dyn Member>,
}

impl Link {
    pub(crate) fn id(&self) -> InstanceId {
        self.node.instance_id_unchecked()
    }
}

/// The order in which nodes are put into the world. Each finds there what it depends on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Ground,
    Level,
    Field,
    Lawn,
    Mover,
    Trigger,
    Race,
    Agent,
    Camera,
}

/// What cameras need to know of a frame that is to be drawn.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    /// How far through the last tick it is, from 0 to 1.
    pub(crate) share: f32,
    /// How far a captured mouse has moved since the last frame, in pixels.
    pub(crate) mouse: Vec2,
}

/// A node's part in the world.
pub(crate) trait Member {
    fn rank(&self) -> Rank;

    /// Brings the world up to date with the node. This comes before each tick.
    fn sync(&mut self, link: &Link, bridge: &mut Bridge, grounds: &mut Grounds) -> Result;

    /// Takes all that it added out of the world. The node may be gone.
    fn leave(&mut self, link: &Link, bridge: &mut Bridge, grounds: &mut Grounds);

    /// The thing that the node's methods act on.
    fn handle(&self) -> Option<Handle> {
        None
    }

    fn set_paused(&mut self, bridge: &mut Bridge, paused: bool) {
        if let Some(thing) = self.handle().filter(|&it| bridge.world.is_paused(it) != Ok(paused)) {
            _ = bridge.world.set_paused(thing, paused);
        }
    }

    /// Gives the input for a tick of `dt` seconds.
    fn steer(&mut self, _link: &Link, _stage: &mut Bridge, _dt: f32) -> Result {
        Ok(())
    }

    /// Brings the node up to date with the tick that has run.
    fn show(&mut self, _link: &Link, _stage: &mut Bridge) {}

    /// Places a camera for a frame.
    fn update_camera(&mut self, _link: &Link, _stage: &mut Bridge, _moment: Moment) {}

    /// Draws grass for a frame, and says in what look.
    fn draw(&mut self, _link: &Link, _stage: &Bridge) -> Option<Look> {
        None
    }
}
