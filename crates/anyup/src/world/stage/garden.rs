//! Lawns among a world's bodies and benders.

use crate::frame::{Motion, Pose};
use crate::geometry::Aabb;
use crate::grass::{Bender, Clipping, Cut, Harvest, Lawn, Obstacle};
use crate::sort::Sort;
use crate::surface::{Bodies, Body, Layers};
use crate::world::Id;

/// How a body lies to a lawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seat {
    /// The lawn grows on it.
    Own,
    /// It stays at this pose in the lawn's frame. No blade grows inside or through it.
    Fixed(Pose),
    /// The same, and it has grass of its own. Where it is flush with the lawn, both grow.
    Grassy(Pose),
    /// It moves over the lawn, which it shields as it passes.
    Moving,
}

impl Seat {
    /// The seat of a body that is at each second of these `poses` while the lawn is at the first.
    pub fn judged_by(mut poses: impl Iterator<Item = [Pose; 2]>) -> Self {
        let Some([lawn, body]) = poses.next() else { return Self::Moving };
        let seat = lawn.inverse().pose(body);
        let stays = |[lawn, body]: [Pose; 2]| {
            let (now, size) = (lawn.inverse().pose(body), lawn.position.length());
            let rounding = 64.0 * f32::EPSILON * (1.0 + size + body.position.length());
            let is_alike = |sign: f32| now.rotation.abs_diff_eq(seat.rotation * sign, 1e-5);
            now.position.distance(seat.position) <= rounding && (is_alike(1.0) || is_alike(-1.0))
        };
        if poses.all(stays) { Self::Fixed(seat) } else { Self::Moving }
    }

    /// The same seat, for a body that `has_grass` of its own or not.
    #[must_use]
    pub fn with_grass(self, has_grass: bool) -> Self {
        match self {
            Self::Fixed(pose) if has_grass => Self::Grassy(pose),
            seat => seat,
        }
    }
}

/// The bodies that grass knows of: those that are solid, and do not go with a mover.
#[derive(Clone, Copy)]
pub struct Garden<'a> {
    /// All the world's bodies.
    pub bodies: &'a Bodies,
    /// Whether a body is left out because it bends the grass itself, as a tumbling crate does.
    pub is_loose: &'a dyn Fn(Id) -> bool,
}

impl Garden<'_> {
    /// Tells `lawn` what is round it. Call it when the lawn is new, and when a body is added,
    /// removed or put elsewhere, or starts or stops moving.
    pub fn survey(self, lawn: &mut Lawn, seat: impl Fn(Id, &Body) -> Seat) {
        let mut near = Vec::new();
        self.bodies.overlapping(lawn.bounds().placed(lawn.pose()), |id, body| {
            if self.is_solid(id, body) {
                near.push((id, body, seat(id, body)));
            }
        });
        near.retain(|&(_, _, seat)| seat != Seat::Moving);
        near.sort_distinct_by_key(|&(id, ..)| id);
        lawn.known_bodies = near.iter().map(|&(id, ..)| id).collect();
        lawn.place_obstacles(near.iter().filter_map(|&(_, body, seat)| match seat {
            Seat::Fixed(pose) => Obstacle::new(&body.shape, pose, false),
            Seat::Grassy(pose) => Obstacle::new(&body.shape, pose, true),
            Seat::Own | Seat::Moving => None,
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

/// The benders of one tick, sorted by place so that each lawn finds its own quickly.
#[derive(Clone, Debug, Default)]
pub struct Benders {
    all: Vec<Bender>,
    /// Each one's box and number, in the order in which the boxes begin along `axis`.
    boxes: Vec<(Aabb, usize)>,
    /// Holds all the boxes.
    bounds: Option<Aabb>,
    axis: usize,
    /// The length of the longest box along `axis`, in metres.
    longest: f32,
    found: Vec<usize>,
}

impl Benders {
    /// Replaces them. Their order here gives the numbers in a [`Rustle`](crate::grass::Rustle).
    pub fn set(&mut self, benders: impl IntoIterator<Item = Bender>) {
        self.all.clear();
        self.all.extend(benders);
        self.found.reserve(self.all.len());
        let boxes = self.all.iter().map(Bender::bounds).zip(0..);
        self.boxes.clear();
        self.boxes.extend(boxes.filter(|(bounds, _)| bounds.size().is_finite()));
        let bounds = self.boxes.iter().fold(Aabb::EMPTY, |all, &(bounds, _)| all.union(bounds));
        let axis = bounds.size().max_position();
        self.boxes
            .sort_distinct_by(|a, b| a.0.min[axis].total_cmp(&b.0.min[axis]).then(a.1.cmp(&b.1)));
        self.longest = self.boxes.iter().map(|(bounds, _)| bounds.size()[axis]).fold(0.0, f32::max);
        (self.bounds, self.axis) = (Some(bounds), axis);
    }

    /// Those that may touch `bounds`, in their order and with their numbers.
    fn near(&mut self, bounds: Aabb) -> impl Iterator<Item = (usize, &Bender)> {
        let (axis, earliest) = (self.axis, bounds.min[self.axis] - self.longest);
        let is_before = |(it, _): &(Aabb, usize)| it.min[axis] < earliest;
        let is_near_any = self.bounds.is_some_and(|all| all.overlaps(bounds));
        let first =
            if is_near_any { self.boxes.partition_point(is_before) } else { self.boxes.len() };
        let boxes = self.boxes[first..].iter().take_while(|it| it.0.min[axis] <= bounds.max[axis]);
        self.found.clear();
        for &(own, number) in boxes {
            if own.overlaps(bounds) {
                self.found.push(number);
            }
        }
        self.found.sort_distinct();
        self.found.iter().map(|&number| (number, &self.all[number]))
    }
}
