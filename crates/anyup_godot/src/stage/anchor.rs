//! The objects that one node has in the world.

use anyup::frame::Pose;
use anyup::world::{Handle, Object};
use godot::obj::InstanceId;

use super::{Seat, Stage};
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
    seat: Seat,
    /// How many ticks had run when they were added.
    added_at: u64,
}

impl Anchor {
    /// The first of its objects.
    pub(crate) fn handle(&self) -> Option<Handle> {
        self.objects.first().map(|&(handle, _)| handle)
    }

    /// Makes its objects these `pieces`. As many as before keep their riders, cuts and visitors.
    pub(crate) fn set(
        &mut self,
        stage: &mut Stage,
        node: InstanceId,
        seat: Seat,
        pieces: Vec<Piece>,
    ) -> Result {
        let is_there = self.handle().is_some_and(|it| stage.world.contains(it));
        if is_there && self.objects.len() == pieces.len() && self.seat.carrier == seat.carrier {
            for ((handle, offset), piece) in self.objects.iter_mut().zip(pieces) {
                stage.world.change(*handle, |object| {
                    let old = std::mem::replace(object, piece.object);
                    object.trajectory = old.trajectory;
                })?;
                *offset = piece.offset;
            }
            return self.place(stage, seat);
        }
        self.clear(stage);
        (self.seat, self.added_at) = (seat, stage.world.ticks());
        for Piece { object, offset } in pieces {
            let object = object.with_pose(seat.pose.pose(offset));
            let handle = match seat.carrier {
                Some(mover) => stage.world.attach(mover, object)?,
                None => stage.world.add_object(object)?,
            };
            stage.nodes.insert(handle, node);
            self.objects.push((handle, offset));
        }
        Ok(())
    }

    /// Moves its objects to `seat`, if they are not there.
    pub(crate) fn follow(&mut self, stage: &mut Stage, seat: Seat) -> Result {
        if seat == self.seat { Ok(()) } else { self.place(stage, seat) }
    }

    pub(crate) fn clear(&mut self, stage: &mut Stage) {
        self.objects.drain(..).for_each(|(handle, _)| stage.remove(handle));
    }

    /// What has not yet been through a tick is still being set up, and flings nobody.
    fn place(&mut self, stage: &mut Stage, seat: Seat) -> Result {
        self.seat = seat;
        for &(handle, offset) in &self.objects {
            match stage.world.ticks() == self.added_at {
                true => stage.world.teleport(handle, seat.pose.pose(offset))?,
                false => stage.world.move_to(handle, seat.pose.pose(offset))?,
            }
        }
        Ok(())
    }
}
