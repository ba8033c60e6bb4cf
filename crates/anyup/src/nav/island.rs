//! Bodies that move as one. Each such island has a graph of its own, which rides with it.

use glam::Vec3;

use crate::frame::{Motion, Pose};
use crate::surface::{Bodies, Body, BodyId, Surface};

/// A level as it was when its navigator was made, split into islands. The first holds the bodies
/// at rest.
pub(super) struct Islands {
    islands: Vec<Bodies>,
    /// Sorted by body.
    moving: Vec<Member>,
}

#[derive(Clone, Copy)]
struct Member {
    body: BodyId,
    island: usize,
    /// Where the body is in its island's graph.
    pose: Pose,
}

/// Where an island is now.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Berth {
    pub(super) island: usize,
    /// Takes the island's graph to the world.
    pub(super) pose: Pose,
}

impl Islands {
    pub(super) fn of(bodies: &Bodies) -> Self {
        let mut motions = vec![Motion::default()];
        let mut level = Self { islands: vec![Bodies::default()], moving: Vec::new() };
        for (id, body) in bodies.iter() {
            let known = match body.motion.is_still() {
                true => Some(0),
                false => (1..motions.len()).find(|&island| moves_with(body, motions[island])),
            };
            let island = known.unwrap_or_else(|| {
                motions.push(body.motion);
                level.islands.push(Bodies::default());
                motions.len() - 1
            });
            let pose = body.motion.now;
            if island > 0 {
                level.moving.push(Member { body: id, island, pose });
            }
            level.islands[island].insert(id, Body { motion: Motion::still(pose), ..body.clone() });
        }
        level
    }

    pub(super) fn bodies(&self, island: usize) -> &Bodies {
        &self.islands[island]
    }

    pub(super) fn count(&self) -> usize {
        self.islands.len()
    }

    /// One of an island's bodies, unless they are at rest.
    pub(super) fn carrier(&self, island: usize) -> Option<BodyId> {
        self.islands[island].iter().next().map(|(id, _)| id).filter(|_| island > 0)
    }

    pub(super) fn any_moves(&self) -> bool {
        !self.moving.is_empty()
    }

    /// The island of `body`, or the one at rest.
    pub(super) fn island_of(&self, body: Option<BodyId>) -> usize {
        body.and_then(|body| self.member(body)).map_or(0, |member| member.island)
    }

    /// Where the island of `body` was at the start of this tick, as its riders still are.
    #[inline]
    pub(super) fn berth(&self, body: Option<BodyId>, surface: &dyn Surface) -> Berth {
        let found = body.and_then(|body| Some((self.member(body)?, surface.motion(body)?)));
        found.map_or_else(Berth::default, |(member, motion)| Berth {
            island: member.island,
            pose: motion.before.pose(member.pose.inverse()),
        })
    }

    #[inline]
    fn member(&self, body: BodyId) -> Option<Member> {
        let place = self.moving.binary_search_by_key(&body, |member| member.body).ok()?;
        Some(self.moving[place])
    }
}

/// Whether `motion` carries `body` just as its own does.
fn moves_with(body: &Body, motion: Motion) -> bool {
    /// How much the two may differ, as a share of the move.
    const SLIP: f32 = 0.01;
    /// The rounding in carrying a point, as a share of its distance from the origin.
    const ROUNDING: f32 = 8.0 * f32::EPSILON;
    let bounds = body.bounds();
    [bounds.min, bounds.max, bounds.min.with_x(bounds.max.x)].into_iter().all(|point: Vec3| {
        let own = body.motion.carry(point);
        own.distance(motion.carry(point)) <= SLIP * own.distance(point) + ROUNDING * point.length()
    })
}
