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

    /// The one that holds `bounds`.
    pub(super) fn around(bounds: Aabb) -> Self {
        Self::new(bounds.center(), 0.5 * bounds.size().length())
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
