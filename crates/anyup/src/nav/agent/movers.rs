//! Going round what the graph does not hold.

use glam::Vec3;

use super::{Agent, Aim, Situation};
use crate::frame::Pose;
use crate::nav::level::IslandId;
use crate::nav::obstacle::{Obstacle, Obstacles};
use crate::surface::Surface;

impl Agent {
    /// Finds its way anew, round `obstacle`.
    pub(super) fn avoid(&mut self, obstacle: Obstacle) {
        self.change_obstacles(|obstacles| {
            obstacles.add(obstacle);
            true
        });
    }

    /// Drops its routes and thinks again at once, if `change` says that it changed anything.
    pub(super) fn change_obstacles(&mut self, change: impl FnOnce(&mut Obstacles) -> bool) -> bool {
        let has_changed = change(&mut self.obstacles);
        if has_changed {
            (self.plan, self.asked, self.lane, self.wait) = (None, None, None, 0.0);
        }
        has_changed
    }

    /// Takes note of another island that lies across its way `toward`, unless it means to board that.
    pub(super) fn watch_for_movers(&mut self, toward: Vec3, goal: Vec3, now: Situation) {
        /// How far it looks: in radii, and in seconds of running.
        const RADII: f32 = 10.0;
        const SECONDS: f32 = 0.8;
        if !now.navigator.level.any_moves() || self.aim.is_leap() {
            return;
        }
        let (config, surface) = (now.config, now.context.surface);
        let left = self.waypoint(now).unwrap_or(goal).distance(now.walker.position());
        let travel = toward.normalize_or_zero()
            * left.min((RADII * config.radius).max(SECONDS * config.speed));
        let trunk = now.feet().trunk(config, config.radius);
        let Some(hit) = surface.sweep(trunk, travel, config.layers) else { return };
        let island = now.island_of(hit.piece.body);
        let is_known = island == self.island || self.obstacles.has_island(|known| known == island);
        let is_ferry = self.trip.is_some_and(|trip| now.island_of(trip.ferry) == island);
        if !is_known && !is_ferry && now.island_under(goal) != island {
            self.avoid(Obstacle::Island(island, pose_of(island, now)));
            self.aim = Aim::Onto(now.ground_point());
        }
    }

    /// Moves each island that it goes round to where that is now, and forgets those left behind.
    pub(super) fn keep_up_with_movers(&mut self, now: Situation) {
        /// An island that is this many radii away is out of the way.
        const BEHIND: f32 = 30.0;
        if self.asked.is_some() {
            return;
        }
        let (position, config) = (now.position(), now.config);
        let mut obstacles = self.obstacles;
        for slot in &mut obstacles.0 {
            let Some(Obstacle::Island(id, was)) = *slot else { continue };
            let (island, pose) = (now.navigator.level.island(id), pose_of(id, now));
            let near = island.bodies.nearest(
                pose.local_point(position),
                BEHIND * config.radius,
                config.layers,
            );
            let point = near.map_or(pose.local_point(position), |near| near.point);
            if island.id != id || pose.point(point).distance(was.point(point)) > 0.5 * config.radius
            {
                *slot = (island.id == id && near.is_some()).then_some(Obstacle::Island(id, pose));
            }
        }
        if obstacles != self.obstacles {
            (self.obstacles, self.plan) = (obstacles, None);
        }
    }
}

/// Where the graph of `island` lies in the agent's own.
fn pose_of(island: IslandId, now: Situation) -> Pose {
    now.island_frame
        .pose
        .inverse()
        .pose(now.navigator.level.island_frame(island, now.context.surface).pose)
}
