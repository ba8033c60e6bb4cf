//! Capsules, of which a sphere is one.

use glam::Vec3;

use super::{Aabb, ClosestPoint, Ray, Segment};
use crate::frame::Pose;
use crate::frame::direction::flatten;

/// All points within `radius` of a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
pub struct Capsule {
    /// The centre of one end.
    pub start: Vec3,
    /// The centre of the other end.
    pub end: Vec3,
    /// In metres.
    pub radius: f32,
}

impl Capsule {
    /// The capsule round the segment from `start` to `end`.
    #[inline]
    pub const fn new(start: Vec3, end: Vec3, radius: f32) -> Self {
        Self { start, end, radius }
    }

    /// The capsule of no length.
    #[inline]
    pub const fn sphere(center: Vec3, radius: f32) -> Self {
        Self::new(center, center, radius)
    }

    /// The capsule along Y, round the origin, that is `height` from tip to tip, or a ball if that
    /// is too short.
    pub fn upright(radius: f32, height: f32) -> Self {
        let end = Vec3::Y * (0.5 * height - radius).max(0.0);
        Self::new(-end, end, radius)
    }

    /// The least box that holds it.
    #[inline]
    pub fn bounds(self) -> Aabb {
        Aabb::of([self.start, self.end]).grown(self.radius)
    }

    /// Moved by `travel`.
    #[inline]
    #[must_use]
    pub fn moved(self, travel: Vec3) -> Self {
        Self::new(self.start + travel, self.end + travel, self.radius)
    }

    /// This local capsule of a body at `pose`, in world space.
    #[inline]
    #[must_use]
    pub fn placed(self, pose: Pose) -> Self {
        Self::new(pose.point(self.start), pose.point(self.end), self.radius)
    }

    #[inline]
    pub(crate) fn axis(self) -> Segment {
        Segment::new(self.start, self.end)
    }

    /// Whether `other` is inside it with `margin` metres to spare, end for end.
    #[inline]
    pub(crate) fn holds(self, other: Self, margin: f32) -> bool {
        let spare = self.radius - other.radius - margin;
        let is_near = |end: Vec3, own: Vec3| end.distance_squared(own) <= spare * spare;
        spare >= 0.0 && is_near(other.start, self.start) && is_near(other.end, self.end)
    }

    /// Where its skin comes nearest to `segment`.
    #[inline]
    pub(crate) fn approach(self, segment: Segment) -> ClosestPoint {
        let bridge = self.axis().shortest_to(segment);
        let core = ClosestPoint::between(bridge.start, bridge.end, || {
            let sideways =
                self.axis().span().try_normalize().map(|axis| axis.any_orthonormal_vector());
            sideways.unwrap_or_else(|| segment.span().normalize_or(Vec3::X))
        });
        ClosestPoint {
            point: core.point + core.normal * self.radius,
            gap: core.gap - self.radius,
            ..core
        }
    }

    /// How far along `ray` it is entered. A ray from inside meets it at once.
    pub(crate) fn cast(self, ray: Ray) -> Option<f32> {
        if self.axis().nearest(ray.origin).distance(ray.origin) <= self.radius {
            return Some(0.0);
        }
        let ends = [self.start, self.end]
            .map(|end| enter_ball(ray.origin - end, ray.direction, self.radius));
        let side = self.axis().span().try_normalize().and_then(|axis| {
            let offset = flatten(ray.origin - self.start, axis);
            let distance = enter_ball(offset, flatten(ray.direction, axis), self.radius)?;
            let along = (ray.at(distance) - self.start).dot(axis);
            (0.0..=self.axis().span().length()).contains(&along).then_some(distance)
        });
        let first = ends.into_iter().chain([side]).flatten().reduce(f32::min);
        first.filter(|&distance| distance <= ray.length)
    }
}

/// When a point that starts at `offset` from a ball's centre and moves at `velocity` enters it.
fn enter_ball(offset: Vec3, velocity: Vec3, radius: f32) -> Option<f32> {
    let speed_squared = velocity.length_squared();
    let nearest = -offset.dot(velocity) / speed_squared;
    let depth = radius * radius - (offset + velocity * nearest).length_squared();
    let time = nearest - (depth / speed_squared).sqrt();
    // A miss makes NaN, which fails the comparison.
    (time >= 0.0).then_some(time)
}
