//! What the game can ask of a lawn. Points are in world space.

use glam::Vec3;

use super::chunk::BLADES;
use super::lanes::Scalar;
use super::push::Push;
use super::{Blade, Lawn};
use crate::geometry::Aabb;

/// A bender that moves over the lawn more slowly than this many m/s is keeping still.
const STILL: f32 = 0.05;
/// A blade that is cut to less than this share of its length does not rustle.
const MOWN: f32 = 0.5;

/// Someone who moved through standing grass in the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rustle {
    /// Its place among the benders that the step was given.
    pub bender: usize,
    /// Its feet, or the start of its capsule.
    pub position: Vec3,
    /// Its speed over the lawn, in m/s.
    pub speed: f32,
}

impl Lawn {
    /// Visits each blade whose root is within `radius` metres of `point`.
    pub fn blades_near(&self, point: Vec3, radius: f32, mut visit: impl FnMut(Blade)) {
        self.indices_near(self.pose.local_point(point), radius, |index| {
            visit(self.local_blade(index).placed(self.pose));
        });
    }

    /// The blade whose root is nearest to `point`, if one is within `reach` metres.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Blade> {
        let point = self.pose.local_point(point);
        let (mut best, mut least) = (None, reach);
        self.index.nearest(point, reach, |chunk| {
            for index in self.blades_of(chunk) {
                let distance = self.chunks[chunk].root(index % BLADES).distance(point);
                if distance < least || (distance == least && best.is_none_or(|best| index < best)) {
                    (best, least) = (Some(index), distance);
                }
            }
            least
        });
        self.blade(best?)
    }

    /// How tall the grass is at `point`, in metres: the mean length of the blades that grow within
    /// `radius` metres of it, cut or not. It is 0 where none does.
    pub fn height_at(&self, point: Vec3, radius: f32) -> f32 {
        /// Lengths are summed as whole numbers of this many to the metre, so in any order alike.
        const GRAIN: f64 = 16_777_216.0;
        let (mut sum, mut count) = (0_u128, 0_u32);
        self.indices_near(self.pose.local_point(point), radius, |index| {
            sum += (f64::from(self.local_blade(index).height) * GRAIN) as u128;
            count += 1;
        });
        (sum as f64 / GRAIN / f64::from(count.max(1))) as f32
    }

    /// Whoever moved through standing grass in the last tick, within `radius` metres of `point`.
    /// Nobody is heard who keeps still, has jumped clear, or walks where the grass is mown.
    pub fn rustles(&self, point: Vec3, radius: f32) -> impl Iterator<Item = Rustle> {
        let point = self.pose.local_point(point);
        self.pushes.iter().filter_map(move |push| {
            let speed = push.back.length() / self.dt;
            let near = push.path().nearest(point).distance(point) <= radius;
            let position = self.pose.point(push.origin);
            let rustle = Rustle { bender: push.bender, position, speed };
            (near && speed > STILL && self.bends_standing_grass(push)).then_some(rustle)
        })
    }

    fn bends_standing_grass(&self, push: &Push) -> bool {
        /// A push below this squared share of the largest tilt only brushes a blade.
        const BRUSHED: f32 = 0.25;
        let mut bends = false;
        self.index.overlapping(push.bounds, |chunk| {
            let bent = |lane| {
                let stalk = self.chunks[chunk].stalk(Scalar, lane, self.tallest);
                push.on(Scalar, &stalk).length_squared() > BRUSHED * BRUSHED
                    && self.grown(chunk, lane) > MOWN
            };
            bends = bends || self.blades_of(chunk).map(|index| index % BLADES).any(bent);
        });
        bends
    }

    fn indices_near(&self, local: Vec3, radius: f32, mut visit: impl FnMut(usize)) {
        self.index.overlapping(Aabb::around(local, radius), |chunk| {
            let near =
                |index: &usize| self.chunks[chunk].root(index % BLADES).distance(local) <= radius;
            self.blades_of(chunk).filter(near).for_each(&mut visit);
        });
    }
}
