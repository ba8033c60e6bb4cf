//! Line segments.

use glam::Vec3;

/// The straight line between two points, which may coincide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub(crate) start: Vec3,
    pub(crate) end: Vec3,
}

impl Segment {
    #[inline]
    pub(crate) fn new(start: Vec3, end: Vec3) -> Self {
        Self { start, end }
    }

    #[inline]
    pub(crate) fn span(self) -> Vec3 {
        self.end - self.start
    }

    #[inline]
    pub(crate) fn at(self, share: f32) -> Vec3 {
        self.start + self.span() * share
    }

    /// The vector whose dot product with an offset from the start is the share of the way along.
    #[inline(always)]
    pub(crate) fn projector(self) -> Vec3 {
        self.span() / self.span().length_squared().max(f32::MIN_POSITIVE)
    }

    /// How far along (0 to 1) it comes nearest to `point`.
    #[inline]
    pub(crate) fn nearest_share(self, point: Vec3) -> f32 {
        match self.span().length_squared() {
            length if length > 0.0 => {
                ((point - self.start).dot(self.span()) / length).clamp(0.0, 1.0)
            }
            _ => 0.0,
        }
    }

    #[inline]
    pub(crate) fn nearest(self, point: Vec3) -> Vec3 {
        self.at(self.nearest_share(point))
    }

    /// The shortest segment from this one to `other`.
    #[inline]
    pub(crate) fn shortest_to(self, other: Self) -> Self {
        // Cross products keep their precision where the two are nearly parallel; dot products cancel.
        let across = self.span().cross(other.span());
        let share = match across.length_squared() {
            area if area > 0.0 => (other.start - self.start).cross(other.span()).dot(across) / area,
            _ => 0.0,
        };
        let there = other.nearest(self.at(share.clamp(0.0, 1.0)));
        let here = self.nearest(there);
        Self::new(here, other.nearest(here))
    }
}
