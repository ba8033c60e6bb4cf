//! Keeps solid movers out of each other, and says who met whom.

use glam::Vec3;

use crate::crowd::{Crowd, Solid};
use crate::sort::Sort;
use crate::world::{Contact, Id};
use crate::{Context, Scratch};

/// Working memory for the stage that parts solid movers. It holds no state.
#[derive(Debug, Default)]
pub struct Parting {
    crowd: Crowd,
    solids: Vec<Solid>,
}

impl Parting {
    /// Parts `solids`, which each have an id and may come in any order.
    pub fn part(
        &mut self,
        solids: impl Iterator<Item = Solid>,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        self.solids.clear();
        self.solids.extend(solids);
        if !self.solids.is_sorted_by_key(|solid| solid.id) {
            self.solids.sort_distinct_by_key(|solid| solid.id);
        }
        self.crowd.part(&mut self.solids, context, scratch);
    }

    /// Each solid that its mover must now take, with [`Mover::parted`](super::Mover::parted).
    pub fn pushed(&self) -> impl Iterator<Item = (Id, &Solid)> {
        let has_news =
            |it: &&Solid| it.shift != Vec3::ZERO || it.kick != Vec3::ZERO || it.perch.is_some();
        self.solids.iter().filter(has_news).filter_map(|solid| Some((solid.id?, solid)))
    }

    /// The movers that touched, in the order of their ids.
    pub fn contacts(&self) -> impl Iterator<Item = Contact<Id>> {
        self.crowd.meetings().iter().filter_map(|meeting| {
            Some(Contact {
                mover: self.solids[meeting.first].id?,
                other: self.solids[meeting.second].id?,
                point: meeting.point,
                normal: -meeting.normal,
                speed: meeting.speed,
            })
        })
    }
}
