//! Lawns among a world's bodies and benders.

use super::Benders;
use crate::frame::{Motion, Pose};
use crate::geometry::Aabb;
use crate::grass::{Clipping, Cut, Harvest, Lawn, Obstacle};
use crate::sort::Sort;
use crate::surface::{Bodies, Body, Layers};
use crate::world::Id;

/// What a body is to a lawn, which decides whether it keeps blades from growing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LawnRelation {
    /// The lawn grows on it.
    Own,
    /// It stays at this pose in the lawn's frame. No blade grows inside or through it.
    Fixed(Pose),
    /// The same, and it has grass of its own. Where it is flush with the lawn, both grow.
    Grassy(Pose),
    /// It moves over the lawn, which it shields as it passes.
    Moving,
}

impl LawnRelation {
    /// Takes the poses `[lawn, body]` at several times. The body is [`Fixed`](Self::Fixed) if it
    /// lies the same in the lawn's frame at all of them, and otherwise [`Moving`](Self::Moving).
    pub fn from_poses(mut poses: impl Iterator<Item = [Pose; 2]>) -> Self {
        let Some([lawn, body]) = poses.next() else { return Self::Moving };
        let first = lawn.inverse().pose(body);
        let stays = |[lawn, body]: [Pose; 2]| {
            let (now, size) = (lawn.inverse().pose(body), lawn.position.length());
            let rounding = 64.0 * f32::EPSILON * (1.0 + size + body.position.length());
            let is_alike = |sign: f32| now.rotation.abs_diff_eq(first.rotation * sign, 1e-5);
            now.position.distance(first.position) <= rounding && (is_alike(1.0) || is_alike(-1.0))
        };
        if poses.all(stays) { Self::Fixed(first) } else { Self::Moving }
    }

    /// Turns [`Fixed`](Self::Fixed) into [`Grassy`](Self::Grassy), if the body `has_grass` of its own.
    #[must_use]
    pub fn with_grass(self, has_grass: bool) -> Self {
        match self {
            Self::Fixed(pose) if has_grass => Self::Grassy(pose),
            relation => relation,
        }
    }
}

/// Steps and cuts lawns among a world's bodies. Solid ones keep blades from growing, and shield them.
#[derive(Clone, Copy)]
pub struct GrassStage<'a> {
    /// All the world's bodies.
    pub bodies: &'a Bodies,
    /// Whether a body is left out because it bends the grass itself, as a tumbling crate does.
    pub is_loose: &'a dyn Fn(Id) -> bool,
}

impl GrassStage<'_> {
    /// Tells `lawn` what is round it. Call it when the lawn is new, and when a body is added,
    /// removed or put elsewhere, or starts or stops moving.
    pub fn survey(self, lawn: &mut Lawn, relation: impl Fn(Id, &Body) -> LawnRelation) {
        let mut near = Vec::new();
        self.bodies.overlapping(lawn.bounds().placed(lawn.pose()), |id, body| {
            if self.is_solid(id, body) {
                near.push((id, body, relation(id, body)));
            }
        });
        near.retain(|&(_, _, relation)| relation != LawnRelation::Moving);
        near.sort_distinct_by_key(|&(id, ..)| id);
        lawn.known_bodies = near.iter().map(|&(id, ..)| id).collect();
        lawn.place_obstacles(near.iter().filter_map(|&(_, body, relation)| match relation {
            LawnRelation::Fixed(pose) => Obstacle::new(&body.shape, pose, false),
            LawnRelation::Grassy(pose) => Obstacle::new(&body.shape, pose, true),
            LawnRelation::Own | LawnRelation::Moving => None,
        }));
    }

    /// Runs a tick of `dt` seconds on `lawn`, whose body made `motion`. With no bender near, that
    /// takes next to no time.
    pub fn step(self, lawn: &mut Lawn, motion: Motion, benders: &mut Benders, dt: f32) {
        let (config, bounds) = (lawn.config(), lawn.bounds());
        let reach = 0.5 * bounds.size().length() + config.ring_radius + config.plant_radius;
        let around = |pose: Pose| Aabb::around(pose.point(bounds.center()), reach);
        let before = if motion.is_still() { Aabb::EMPTY } else { around(motion.before) };
        let near = benders.near(around(motion.now).union(before));
        lawn.step_among(motion, near, &|bounds, visit| self.passing(bounds, visit), dt);
    }

    /// Like [`Lawn::cut_with`], where moving bodies shield the grass too.
    pub fn cut(self, lawn: &mut Lawn, cut: Cut, clip: impl FnMut(Clipping)) -> Harvest {
        lawn.cut_among(cut, &|bounds, visit| self.passing(bounds, visit), clip)
    }

    fn passing(self, bounds: Aabb, visit: &mut dyn FnMut(Id, &Body)) {
        self.bodies.overlapping(bounds, |id, body| {
            if body.owner.is_none() && self.is_solid(id, body) {
                visit(id, body);
            }
        });
    }

    fn is_solid(self, id: Id, body: &Body) -> bool {
        body.layers != Layers::NONE && !body.terrain.water && !(self.is_loose)(id)
    }
}
