//! The bound of a patch of grass, which is alike in every orientation.

use glam::Vec3;

use crate::geometry::Aabb;

/// A ball that holds some roots.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ball {
    pub(super) center: Vec3,
    pub(super) radius: f32,
}

impl Ball {
    /// A little larger than asked, so that rounding never hides the root that is furthest out.
    #[inline]
    pub(super) fn new(center: Vec3, radius: f32) -> Self {
        Self { center, radius: 1.001 * radius + 4.0 * f32::EPSILON * center.abs().max_element() }
    }

    #[inline]
    pub(super) fn around(points: &[Vec3]) -> Self {
        let center = Aabb::of(points.iter().copied()).center();
        let furthest = points.iter().map(|it| it.distance_squared(center)).fold(0.0, f32::max);
        Self::new(center, furthest.sqrt())
    }

    #[inline]
    pub(super) fn meets(self, bounds: Aabb) -> bool {
        let nearest = self.center.max(bounds.min).min(bounds.max);
        nearest.distance_squared(self.center) <= self.radius * self.radius
    }

    /// Whether some of it is within `reach` of `point`.
    #[inline]
    pub(super) fn is_within(self, reach: f32, point: Vec3) -> bool {
        self.center.distance(point) <= self.radius + reach
    }

    /// A box that holds it, and `margin` metres round it.
    #[inline]
    pub(super) fn bounds(self, margin: f32) -> Aabb {
        Aabb::around(self.center, self.radius + margin)
    }
}
