//! Keeping solids out of the surface while they are parted.

use glam::Vec3;

use super::{Crowd, JAM, Pair, Solid};
use crate::geometry::Capsule;
use crate::surface::{Except, Room, Surface};
use crate::{Context, Scratch};

impl Crowd {
    /// Tells each solid of a jam of the walls that it touches. To learn of them by being pushed
    /// into them, the jam would have to be parted twice.
    pub(super) fn find_walls(
        &mut self,
        solids: &[Solid],
        context: &Context,
        scratch: &mut Scratch,
    ) {
        /// A wall within this share of a radius is touched.
        const TOUCH: f32 = 0.01;
        let is_jam = |island: &&[Pair]| {
            island.len() > JAM && island.iter().any(|pair| pair.overlaps_by(1.0, solids))
        };
        let jams = self.pairs.chunk_by(Pair::shares_island).filter(is_jam);
        for index in jams.flatten().flat_map(|pair| pair.indices()) {
            let (member, solid) = (&mut self.members[index], &solids[index]);
            if !std::mem::replace(&mut member.has_queried_walls, true) {
                with_room(solid, solid.shifted(), context, scratch, |room| {
                    room.touch(solid.shifted(), TOUCH * solid.capsule.radius);
                    let normals = room.contacts().iter().map(|contact| contact.normal);
                    let is_wall = |normal: &Vec3| solid.confined(*normal).length() > 0.5;
                    normals.filter(is_wall).for_each(|normal| member.walls.add(normal));
                });
            }
        }
    }

    /// Cuts each new push short at the surface.
    pub(super) fn sweep(&mut self, solids: &mut [Solid], context: &Context, scratch: &mut Scratch) {
        for &index in &self.paired {
            let (member, solid) = (&mut self.members[index], &mut solids[index]);
            if solid.shift == member.cleared {
                continue;
            }
            let capsule = solid.capsule.moved(member.cleared);
            let push = solid.shift - member.cleared;
            let slide =
                with_room(solid, capsule, context, scratch, |room| room.slide(capsule, push));
            if !slide.met.is_empty() {
                solid.shift = member.cleared + slide.travel;
                slide.met.normals().for_each(|normal| member.walls.add(normal));
            }
            member.cleared = solid.shift;
            member.wake();
        }
    }
}

/// Lends `work` the surface as `solid` meets it, round `capsule`.
#[inline]
fn with_room<T>(
    solid: &Solid,
    capsule: Capsule,
    context: &Context,
    scratch: &mut Scratch,
    work: impl FnOnce(&mut Room) -> T,
) -> T {
    let others = solid.id.map(|id| Except::new(context.surface, id));
    let surface = others.as_ref().map_or(context.surface, |it| it as &dyn Surface);
    let mut room = Room::new(surface, solid.layers, capsule, solid.ring, &mut scratch.shortlist);
    let falling = || context.gravity.pull(capsule.start, None).up();
    if let Some(up) = solid.stance.map(|stance| stance.up).or(solid.deck).or_else(falling) {
        room.pass_one_way(up, None);
    }
    work(&mut room)
}
