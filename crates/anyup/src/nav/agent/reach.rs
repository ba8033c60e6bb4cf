//! Tasks with a goal, and when that counts as reached.

use glam::Vec3;

use super::{Agent, Aim, Situation};
use crate::frame::Pose;
use crate::frame::direction::flatten;
use crate::geometry::Ray;
use crate::nav::Status;
use crate::nav::leap::is_borne;
use crate::walker::WalkerInput;

/// How near to come to a goal, in metres.
#[derive(Clone, Copy)]
pub(super) struct Near {
    pub(super) distance: f32,
    /// It slows so that it can stop this far from the goal.
    pub(super) stop: Option<f32>,
    /// The radius of what is at the goal.
    pub(super) size: f32,
}

impl Agent {
    pub(super) fn reach(&mut self, goal: Vec3, near: Near, now: Situation) -> WalkerInput {
        /// Stopping this far inside the distance leaves room for a nudge.
        const WELL_WITHIN: f32 = 0.95;
        let away = goal.distance(now.walker.position());
        if !away.is_finite() {
            return self.rest(Status::Unreachable);
        }
        if away < WELL_WITHIN * near.distance && is_in_view(goal, near.size, now) {
            return self.rest(Status::Arrived);
        }
        self.approach(goal, near, now)
    }

    /// Goes toward `goal`, however near that is.
    pub(super) fn approach(&mut self, goal: Vec3, near: Near, now: Situation) -> WalkerInput {
        let away = goal.distance(now.walker.position());
        if self.status == Status::Arrived {
            self.status = Status::Moving;
        }
        if matches!(self.aim, Aim::Queue(last) if away > last + now.config.radius) {
            self.wait = 0.0;
        }
        // The graph has no nodes in water or on a wall.
        if is_borne(now.walker) {
            self.aim = Aim::Goal(Vec3::ZERO);
        }
        let is_due = self.is_due(now);
        if is_due {
            self.choose_way(goal, now);
        }
        if let Some(status) = self.status_under(goal, near.distance, now) {
            self.status = status;
            return WalkerInput::default();
        }
        let input = self.head(goal, near.stop, now);
        if is_due {
            self.watch_for_movers(input.toward, goal, now);
        }
        self.unstick(input, Some(away), now)
    }

    /// How it has fared, if it has come to the ground that is nearest to a goal off the ground.
    fn status_under(&self, goal: Vec3, distance: f32, now: Situation) -> Option<Status> {
        /// Ground whose up has a lower cosine with the walker's is round an edge from it.
        const SAME_UP: f32 = 0.9;
        let Aim::Goal(there) = self.aim else { return None };
        let (config, up, way) = (now.config, now.walker.up(), goal - now.walker.position());
        let level = flatten(way, up);
        let in_ring = config.ring.map_or(level, |ring| flatten(level, ring.normalize_or_zero()));
        let is_there = now.island_frame.pose.vector(there).dot(up) > SAME_UP
            && in_ring.length() < (0.5 * distance).min(config.radius);
        is_there.then(|| {
            let is_in_reach = (0.0..config.height + config.jump_height).contains(&way.dot(up));
            match is_in_reach && level.length() < distance && is_in_view(goal, 0.0, now) {
                true => Status::Arrived,
                false => Status::Unreachable,
            }
        })
    }

    pub(super) fn patrol(
        &mut self,
        posts: &[Vec3],
        space: Pose,
        near: Near,
        now: Situation,
    ) -> WalkerInput {
        let Some(&post) = posts.get(self.post as usize % posts.len().max(1)) else {
            return self.rest(Status::Arrived);
        };
        let input = self.reach(space.point(post), near, now);
        if matches!(self.status, Status::Arrived | Status::Unreachable) && !self.aim.is_leap() {
            self.post = (self.post + 1) % posts.len() as u32;
            self.rest(Status::Moving);
        }
        input
    }
}

/// Whether it stands on the ground with no wall or floor between it and `goal`. A solid that holds
/// the goal, such as a crate that it is sent to, is no wall, and nor is a thing of this `size` there.
fn is_in_view(goal: Vec3, size: f32, now: Situation) -> bool {
    /// The share of its height from which it looks.
    const CHEST: f32 = 0.6;
    let (surface, config, feet, goal) =
        (now.context.surface, now.config, now.feet(), now.carried(goal));
    let chest = feet.point + feet.up * (CHEST * config.height);
    // It looks at a point a little above a goal on the ground, and at the very point of one above it.
    let lift = (config.radius - (goal - chest).dot(feet.up).max(0.0)).max(0.1 * config.radius);
    let end = goal + feet.up * lift;
    let hit = surface.cast_ray(Ray::between(chest, end), config.layers);
    (now.walker.is_grounded() || is_borne(now.walker))
        && (hit.is_none_or(|hit| hit.point.distance(goal) < 0.9 * size)
            || surface.contains(end, config.layers))
}
