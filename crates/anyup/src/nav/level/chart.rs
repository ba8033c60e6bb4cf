//! Which island each body belongs to, and where it lies in that island's graph.

use std::collections::BTreeMap;

use glam::Vec3;

use super::body_cache::Member;
use super::{IslandGravity, IslandId, TickInfo};
use crate::frame::{Motion, Pose};
use crate::geometry::Aabb;
use crate::surface::{Bodies, Body, BodyId};

/// A body that has stopped counts as moving for this many seconds more, since lifts pause.
const PAUSE: f32 = 4.0;

/// The rounding in carrying a point, as a share of its distance from the origin.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::nav) struct Chart {
    pub(in crate::nav) bodies: BTreeMap<BodyId, ChartedBody>,
    /// One for each island, in order.
    pub(in crate::nav) gravities: Vec<IslandGravity>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::nav) struct ChartedBody {
    pub(in crate::nav) id: BodyId,
    pub(in crate::nav) island: IslandId,
    pub(in crate::nav) pose: Pose,
    /// In its own frame.
    pub(in crate::nav) bounds: Aabb,
    /// Of its shape, layers and terrain.
    pub(in crate::nav) fingerprint: u64,
    /// For how many seconds it has been at rest, up to [`PAUSE`].
    pub(in crate::nav) rested: f32,
    /// The unit world direction in which it last travelled, or zero.
    pub(in crate::nav) heading: Vec3,
}

impl ChartedBody {
    /// What a graph depends on.
    pub(super) fn placing(self) -> (IslandId, Pose, u64) {
        (self.island, self.pose, self.fingerprint)
    }

    /// Whether the next tick may chart it otherwise, though the body does not change.
    pub(super) fn is_restless(self) -> bool {
        self.island != IslandId::STILL || self.rested < PAUSE
    }

    pub(super) fn carries_an_island(self) -> bool {
        self.island == IslandId(Some(self.id))
    }
}

impl Chart {
    #[inline]
    pub(in crate::nav) fn body(&self, id: BodyId) -> Option<&ChartedBody> {
        self.bodies.get(&id)
    }

    /// Takes the graph of `island` to the world, at the end of this tick.
    pub(super) fn space(&self, island: IslandId, bodies: &Bodies) -> Pose {
        let carrier = island.0.and_then(|id| Some((self.body(id)?, bodies.get(id)?)));
        carrier.map_or(Pose::IDENTITY, |(it, body)| body.motion.now.pose(it.pose.inverse()))
    }

    /// How the body `id` lies a tick later. Those with lower ids have been charted for that tick
    /// already, and `carriers` are the ones among them that carry an island, in order.
    pub(super) fn next(
        &self,
        id: BodyId,
        &Member { ref body, bounds, fingerprint, .. }: &Member,
        carriers: &[BodyId],
        bodies: &Bodies,
        TickInfo { dt, is_held }: TickInfo,
    ) -> ChartedBody {
        let (was, Motion { before, now }) = (self.body(id), body.motion);
        let rested = match before == now {
            true => was.map_or(PAUSE, |was| (was.rested + dt).min(PAUSE)),
            false => 0.0,
        };
        let is_in_place =
            was.is_some_and(|was| was.placing() == (IslandId::STILL, now, fingerprint));
        let (island, pose) = match rested < PAUSE || (is_held && !is_in_place) {
            true => self.place_mover(id, body, was, carriers, bodies),
            false => (IslandId::STILL, now),
        };
        let last_heading = was.map_or(Vec3::ZERO, |was| was.heading);
        let heading = match before.position == now.position {
            true => last_heading,
            false => (now.position - before.position).normalize_or(last_heading),
        };
        ChartedBody { id, island, pose, bounds, fingerprint, rested, heading }
    }

    /// A moving body stays on its island while it keeps its place there. One that has just begun
    /// to move joins any that moves alike. Any other is an island of its own.
    fn place_mover(
        &self,
        id: BodyId,
        body: &Body,
        was: Option<&ChartedBody>,
        carriers: &[BodyId],
        bodies: &Bodies,
    ) -> (IslandId, Pose) {
        /// How far it may stray from its place, in metres.
        const STRAY: f32 = 0.02;
        let (own, now) = (IslandId(Some(id)), body.motion.now);
        match was.and_then(|was| Some((was, was.island.0?))) {
            Some((was, carrier)) if carrier == id => (own, was.pose),
            Some((was, carrier)) => {
                let expected = self.space(was.island, bodies).pose(was.pose);
                let keeps_place = probes(body.shape.bounds()).into_iter().all(|corner| {
                    let point = now.point(corner);
                    point.distance(expected.point(corner)) <= STRAY + ROUNDING * point.length()
                });
                let stays = keeps_place && carriers.binary_search(&carrier).is_ok();
                if stays { (was.island, was.pose) } else { (own, now) }
            }
            None => {
                let alike = carriers.iter().find(|&&carrier| {
                    bodies.get(carrier).is_some_and(|carrier| moves_with(body, carrier.motion))
                });
                alike.map_or((own, now), |&carrier| {
                    let island = IslandId(Some(carrier));
                    (island, self.space(island, bodies).inverse().pose(now))
                })
            }
        }
    }
}

/// Three corners of a box, which are enough to tell how it lies.
fn probes(bounds: Aabb) -> [Vec3; 3] {
    [bounds.min, bounds.max, bounds.min.with_x(bounds.max.x)]
}

/// Whether `motion` carries `body` just as its own does.
fn moves_with(body: &Body, motion: Motion) -> bool {
    /// How much the two may differ, as a share of the move.
    const SLIP: f32 = 0.01;
    probes(body.bounds()).into_iter().all(|point| {
        let own = body.motion.carry(point);
        own.distance(motion.carry(point)) <= SLIP * own.distance(point) + ROUNDING * point.length()
    })
}
