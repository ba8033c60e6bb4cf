//! The objects that one node has in the world.

use anyup::frame::Pose;
use anyup::world::{Handle, Object};
use godot::obj::InstanceId;

use super::{Bridge, CarriedPose};
use crate::problem::Result;

/// An object, and where it is in its node's frame.
pub(crate) struct Piece {
    pub(crate) object: Object,
    pub(crate) offset: Pose,
}

impl From<Object> for Piece {
    fn from(object: Object) -> Self {
        Self { object, offset: Pose::IDENTITY }
    }
}

/// The objects of one node, which go wherever it goes.
#[derive(Default)]
pub(crate) struct Anchor {
    /// Each with its offset.
    objects: Vec<(Handle, Pose)>,
    location: CarriedPose,
    /// How many ticks had run when they were added.
    added_at: u64,
}

impl Anchor {
    /// The first of its objects.
    pub(crate) fn handle(&self) -> Option<Handle> {
        self.objects.first().map(|&(handle, _)| handle)
    }

    /// Replaces its objects. If their number is unchanged they are edited in place, which keeps
    /// their riders, their cut grass and the state of their triggers.
    pub(crate) fn set(
        &mut self,
        bridge: &mut Bridge,
        node: InstanceId,
        location: CarriedPose,
        pieces: Vec<Piece>,
    ) -> Result {
        let is_there = self.handle().is_some_and(|it| bridge.world.contains(it));
        if is_there
            && self.objects.len() == pieces.len()
            && self.location.carrier == location.carrier
        {
            for ((handle, offset), piece) in self.objects.iter_mut().zip(pieces) {
                bridge.world.change(*handle, |object| {
                    let old = std::mem::replace(object, piece.object);
                    object.trajectory = old.trajectory;
                })?;
                *offset = piece.offset;
            }
            return self.place(bridge, location);
        }
        self.clear(bridge);
        (self.location, self.added_at) = (location, bridge.world.ticks());
        for Piece { object, offset } in pieces {
            let object = object.with_pose(location.pose.pose(offset));
            let handle = match location.carrier {
                Some(mover) => bridge.world.attach(mover, object)?,
                None => bridge.world.add_object(object)?,
            };
            bridge.nodes.insert(handle, node);
            self.objects.push((handle, offset));
        }
        Ok(())
    }

    /// Moves its objects to `location`, if they are not there.
    pub(crate) fn follow(&mut self, bridge: &mut Bridge, location: CarriedPose) -> Result {
        if location == self.location { Ok(()) } else { self.place(bridge, location) }
    }

    pub(crate) fn clear(&mut self, bridge: &mut Bridge) {
        self.objects.drain(..).for_each(|(handle, _)| bridge.remove(handle));
    }

    /// Objects that were added in this tick are teleported, so that placing them gives their
    /// riders no velocity.
    fn place(&mut self, bridge: &mut Bridge, location: CarriedPose) -> Result {
        self.location = location;
        for &(handle, offset) in &self.objects {
            match bridge.world.ticks() == self.added_at {
                true => bridge.world.teleport(handle, location.pose.pose(offset))?,
                false => bridge.world.move_to(handle, location.pose.pose(offset))?,
            }
        }
        Ok(())
    }
}
