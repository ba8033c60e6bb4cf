//! The top of a lift or a ferry, and the places where it may meet ground at rest.
//!
//! Nothing says where a body will go, so it is taken to travel to and fro along one line.

use std::f32::consts::FRAC_PI_4;

use glam::Vec3;

use super::Situation;
use crate::frame::{Frame, Pose};
use crate::geometry::Ray;
use crate::nav::leap::jump_reach;
use crate::nav::level::IslandId;
use crate::sort::Sort;
use crate::surface::{BodyId, Surface};

/// How far along its line a deck is followed, and in what strides, in radii of the walker.
const TRAVEL: f32 = 200.0;
const STRIDE: f32 = 2.0;

/// How far from its edge ground is looked for, in radii of the walker.
const BESIDE: [f32; 2] = [2.0, 5.0];

/// A stop is this many radii further in where it can be, since that ground may be a brink.
const INLAND: f32 = 1.5;

/// How many stops are found along each half of its line.
const MOST_STOPS: usize = 4;

/// A moving body as a box, in the world.
#[derive(Clone, Copy)]
pub(super) struct Deck {
    /// The middle of what is stood on.
    pub(super) top: Vec3,
    pub(super) up: Vec3,
    /// The middle of the box, with its axes.
    pose: Pose,
    half: Vec3,
    heading: Vec3,
}

/// Points of the ground that a deck comes beside, all at one place of its line.
pub(super) struct Stop {
    /// How far that is from where the deck is now, in metres.
    pub(super) away: f32,
    pub(super) points: Vec<Vec3>,
}

impl Deck {
    pub(super) fn of(body: BodyId, now: Situation) -> Option<Self> {
        let (charted, surface) = (now.navigator.level.chart.body(body)?, now.context.surface);
        let placed = surface.motion(body)?.now;
        let pose = Pose::new(placed.point(charted.bounds.center()), placed.rotation);
        let (half, heading) = (0.5 * charted.bounds.size(), charted.heading);
        // A body with a field of its own is a planet, which is reached by a hop.
        let pull = now.context.gravity.pull(pose.position, now.walker.field());
        let up = pull.up().filter(|_| pull.field == now.walker.field())?;
        let deck = Self { top: pose.position, up, pose, half, heading };
        // The floor of a cabin is under its middle, and the top of a slab is over it.
        let height = deck.extent(up);
        let floor = surface.cast_ray(Ray::new(pose.position, -up, height), now.config.layers);
        let floor = floor.filter(|hit| hit.piece.body == body && !hit.from_behind);
        Some(Self { top: floor.map_or(pose.position + up * height, |hit| hit.point), ..deck })
    }

    /// How far the box reaches from its middle along a unit `direction`, in metres.
    pub(super) fn extent(&self, direction: Vec3) -> f32 {
        self.pose.local_vector(direction).abs().dot(self.half)
    }

    /// Where new ground comes beside it as it travels, the nearest first.
    pub(super) fn stops(&self, now: Situation) -> Vec<Stop> {
        let still = &now.navigator.level.island(IslandId::STILL).bodies;
        let mut stops = Vec::new();
        for heading in [self.heading, -self.heading] {
            let ahead = Ray::new(self.pose.position, heading, TRAVEL * now.config.radius);
            let end = still.cast_ray(ahead, now.config.layers).map(|hit| hit.distance);
            let length = end.map_or(ahead.length, |end| (end - self.extent(heading)).max(0.0));
            let (most, mut last) = (stops.len() + MOST_STOPS, [None; 8]);
            let strides = (length / (STRIDE * now.config.radius)).ceil();
            for stride in 0..=strides as u32 {
                let away = length * stride as f32 / strides.max(1.0);
                let around = self.ground_around(self.top + heading * away, still, now);
                let is_new = |(point, was): (&Option<Vec3>, &Option<Vec3>)| {
                    let rise = |was: Vec3| (point.unwrap_or(was) - was).dot(self.up).abs();
                    point.filter(|_| was.is_none_or(|was| rise(was) > now.config.step_height))
                };
                let points: Vec<_> = around.iter().zip(&last).filter_map(is_new).collect();
                if !points.is_empty() && stops.len() < most {
                    stops.push(Stop { away, points });
                }
                last = around;
            }
        }
        stops.sort_stably_by(|a, b| a.away.total_cmp(&b.away));
        stops
    }

    /// The ground within a jump of it in eight directions, when its middle is at `top`.
    fn ground_around(&self, top: Vec3, still: &dyn Surface, now: Situation) -> [Option<Vec3>; 8] {
        let config = now.config;
        let lift = jump_reach(config).max(config.step_height + config.radius);
        let axes = Vec3::AXES.map(|axis| self.pose.vector(axis));
        let level =
            axes.into_iter().min_by(|a, b| a.dot(self.up).abs().total_cmp(&b.dot(self.up).abs()));
        let frame = Frame::new(self.up, level.unwrap_or_default());
        std::array::from_fn(|turn| {
            let way = frame.turned(FRAC_PI_4 * turn as f32).forward();
            let ground_at = |beside: f32| {
                let over = top + way * (self.extent(way) + beside * config.radius) + self.up * lift;
                let hit = still.cast_ray(Ray::new(over, -self.up, 2.0 * lift), config.layers)?;
                (!still.contains(over, config.layers)).then_some(hit.point)
            };
            let (beside, ground) = BESIDE.into_iter().find_map(|it| Some((it, ground_at(it)?)))?;
            let is_level =
                |inland: &Vec3| (*inland - ground).dot(self.up).abs() < config.step_height;
            ground_at(beside + INLAND).filter(is_level).or(Some(ground))
        })
    }
}
