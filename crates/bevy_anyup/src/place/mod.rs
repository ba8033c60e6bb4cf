//! Where entities are in the world, and how that relates to their `Transform`s.

mod ancestry;
mod driven;
pub(crate) mod ease;
mod hierarchy;
pub(crate) mod moving;
pub(crate) mod rest;
mod space;

pub(crate) use ancestry::Ancestry;
pub use driven::Hull;
pub(crate) use driven::{
    Driven, TransformEdit, note_written, read_driven, release, write_transforms,
};
pub use ease::{AnyupEase, Eased};
pub(crate) use hierarchy::{Hierarchy, read_transforms};
pub use moving::Moving;
pub(crate) use space::{Space, pose_of, set_pose, transform_at};

use anyup::frame::{Motion, Pose};
use bevy::prelude::*;

use crate::StableId;
use crate::dirty::Tracked;

/// Where an entity is in the world as of this tick, through all of its parents.
///
/// Unlike `GlobalTransform`, it is neither a frame late nor eased for drawing.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform, StableId, Tracked)]
#[reflect(opaque, Component, Default, Debug, Clone)]
pub struct Placement {
    /// `None` until its `Transform` is first read.
    before: Option<Pose>,
    now: Space,
    /// The tick that `before` and `teleported` are of.
    tick: u64,
    teleported: bool,
    /// Whether it moved in the tick before that.
    was_moving: bool,
    /// The mover that it is, or hangs from.
    carrier: Option<Entity>,
    link: driven::TransformSync,
}

impl Placement {
    /// Its pose.
    pub fn pose(&self) -> Pose {
        self.now.pose
    }

    /// Its pose at the last tick and now.
    pub fn motion(&self) -> Motion {
        Motion::new(self.before.unwrap_or(self.now.pose), self.now.pose)
    }

    /// Whether it was put here in this tick, and did not travel.
    pub fn teleported(&self) -> bool {
        self.teleported
    }

    /// It is at rest only after two still ticks, since a shuttle that turns may end a tick where it began.
    pub(crate) fn is_moving(&self) -> bool {
        self.was_moving || !self.motion().is_still()
    }

    /// Its scale and shear, in its own frame.
    pub(crate) fn stretch(&self) -> Mat3 {
        self.now.stretch
    }

    pub(crate) fn scale(&self) -> Vec3 {
        self.now.scale()
    }

    pub(crate) fn carrier(&self) -> Option<Entity> {
        self.carrier
    }

    pub(crate) fn is_unread(&self) -> bool {
        self.before.is_none()
    }

    pub(crate) fn move_to(&mut self, pose: Pose) {
        (self.now.pose, self.link.is_ahead) = (pose, true);
    }

    pub(crate) fn teleport(&mut self, pose: Pose) {
        self.move_to(pose);
        (self.before, self.teleported) = (Some(pose), true);
    }

    /// Moves it to `pose`, or puts it there if it `teleported`.
    pub(crate) fn go_to(&mut self, pose: Pose, teleported: bool) {
        if teleported { self.teleport(pose) } else { self.move_to(pose) }
    }

    /// Makes where it is the start of `tick`, unless that has begun already.
    fn begin(&mut self, tick: u64) {
        if self.tick != tick && !self.is_unread() {
            self.was_moving = !self.motion().is_still();
            (self.before, self.teleported, self.tick) = (Some(self.now.pose), false, tick);
        }
    }

    /// Sets the `space` that it is in at the end of `tick`.
    fn read(&mut self, space: Space, tick: u64) {
        self.begin(tick);
        if self.is_unread() {
            (self.before, self.teleported, self.tick) = (Some(space.pose), true, tick);
        }
        self.now = space;
    }
}

/// Stops one thing, and lets it go on as it was when this is removed: for a hit, a cutscene, or a
/// fox who has boarded a ship.
///
/// | on | then |
/// |---|---|
/// | a mover | keeps its velocity, follows its parent, and is hidden from triggers, queries and other movers |
/// | ground or a trigger | stops its own movement, and sees nobody. It is still solid |
/// | a camera | holds its view |
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug)]
pub struct Paused;
