//! What is in an agent's way and not in the graph: moving bodies, walkers, and leaps that failed.

use std::sync::Arc;

use glam::Vec3;

use super::ground_point::GroundPoint;
use super::level::{Island, IslandId, Level};
use super::table::Fingerprint;
use crate::frame::Pose;
use crate::geometry::Segment;
use crate::surface::Surface;
use crate::walker::WalkerConfig;

/// An agent keeps this many radii from a moving body, and twice as many from another's axis.
const CLEARANCE: f32 = 1.25;

/// Points and poses are in the space of the agent's graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Obstacle {
    /// Another island, with its graph at this pose.
    Island(IslandId, Pose),
    /// Something that held the agent up, taken for a walker with its feet here.
    Jam(Vec3),
    /// The leaps that begin about here.
    Leaps(Vec3),
}

/// The newest few obstacles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Obstacles(pub(super) [Option<Obstacle>; 4]);

impl Obstacles {
    pub(super) fn iter(&self) -> impl Iterator<Item = Obstacle> {
        self.0.iter().flatten().copied()
    }

    pub(super) fn add(&mut self, obstacle: Obstacle) {
        let free = self.0.iter().position(Option::is_none).unwrap_or(self.0.len() - 1);
        self.0[..=free].rotate_right(1);
        self.0[0] = Some(obstacle);
    }

    /// Returns whether any was dropped.
    pub(super) fn forget(&mut self, is_gone: impl Fn(Obstacle) -> bool) -> bool {
        self.0.iter_mut().filter_map(|slot| slot.take_if(|it| is_gone(*it))).count() > 0
    }

    pub(super) fn has_island(&self, is_meant: impl Fn(IslandId) -> bool) -> bool {
        self.iter().any(|obstacle| matches!(obstacle, Obstacle::Island(id, _) if is_meant(id)))
    }
}

/// Obstacles with their geometry, which a line of sight and a search keep clear of.
#[derive(Clone, Default)]
pub(super) struct Barriers {
    obstacles: Obstacles,
    /// In step with `obstacles`.
    islands: [Option<Arc<Island>>; 4],
}

impl Barriers {
    pub(super) fn of(obstacles: Obstacles, level: &Level) -> Self {
        let islands = obstacles.0.map(|obstacle| match obstacle? {
            Obstacle::Island(id, _) => Some(level.island(id)).filter(|it| it.id == id).cloned(),
            _ => None,
        });
        Self { obstacles, islands }
    }

    /// Whether a walker cannot go straight from `from` to `to`. It can always back out.
    #[inline]
    pub(super) fn block(&self, from: GroundPoint, to: Vec3, config: &WalkerConfig) -> bool {
        let (travel, clearance) = (to - from.point, CLEARANCE * config.radius);
        self.obstacles.0.iter().zip(&self.islands).any(|pair| match pair {
            (&Some(Obstacle::Island(_, pose)), Some(island)) => {
                let trunk = from.placed(pose.inverse()).trunk(config, clearance);
                island.bodies.sweep(trunk, pose.local_vector(travel), config.layers).is_some()
            }
            (&Some(Obstacle::Jam(feet)), _) => {
                (feet - from.point).dot(travel) > 0.0
                    && Segment::new(from.point, to).nearest(feet).distance(feet) < 2.0 * clearance
            }
            _ => false,
        })
    }

    /// Whether leaps from `start` have failed.
    pub(super) fn ban(&self, start: Vec3, config: &WalkerConfig) -> bool {
        let is_near = |failed: Vec3| failed.distance(start) < 2.0 * CLEARANCE * config.radius;
        self.obstacles.iter().any(|it| matches!(it, Obstacle::Leaps(failed) if is_near(failed)))
    }

    pub(super) fn fingerprint(&self) -> Fingerprint {
        self.obstacles.iter().fold(Fingerprint::default(), |all, obstacle| match obstacle {
            Obstacle::Island(id, pose) => all.word(id.0.map_or(u64::MAX, |id| id.0)).pose(pose),
            Obstacle::Jam(feet) => all.word(1u8).vector(feet),
            Obstacle::Leaps(start) => all.word(2u8).vector(start),
        })
    }

    /// Whether the two hold the very same islands, which their fingerprints do not show.
    pub(super) fn share_islands(&self, other: &Self) -> bool {
        let address = |island: &Option<Arc<Island>>| island.as_ref().map(Arc::as_ptr);
        self.islands.iter().map(address).eq(other.islands.iter().map(address))
    }
}
