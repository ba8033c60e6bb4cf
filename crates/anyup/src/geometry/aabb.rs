//! Axis-aligned bounding boxes.

use glam::Vec3;

use crate::frame::Pose;

/// A box along the axes, for finding what is near.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Aabb {
    /// The least corner.
    pub min: Vec3,
    /// The greatest corner.
    pub max: Vec3,
}

impl Aabb {
    /// Holds nothing, and overlaps nothing.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// Holds every finite point.
    pub const EVERYTHING: Self = Self { min: Vec3::MIN, max: Vec3::MAX };

    /// The least box that holds all `points`.
    #[inline]
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points
            .into_iter()
            .fold(Self::EMPTY, |all, point| all.union(Self { min: point, max: point }))
    }

    /// The least box that holds the ball of `radius` round `center`.
    #[inline]
    pub fn around(center: Vec3, radius: f32) -> Self {
        Self { min: center - radius, max: center + radius }
    }

    /// The least box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Larger by `margin` on every side.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The least box that holds this one all along a move by `travel`.
    #[inline]
    #[must_use]
    pub fn swept(self, travel: Vec3) -> Self {
        self.union(Self { min: self.min + travel, max: self.max + travel })
    }

    /// Whether the two share a point.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Whether `point` is in it or on it.
    #[inline]
    pub(crate) fn contains(self, point: Vec3) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Whether it holds no point.
    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// Its middle.
    #[inline]
    pub fn center(self) -> Vec3 {
        self.min * 0.5 + self.max * 0.5
    }

    /// Its extent along each axis.
    #[inline]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// A world box that holds this local box of a body at `pose`.
    #[inline]
    #[must_use]
    pub fn placed(self, pose: Pose) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        if !self.size().is_finite() {
            return Self::EVERYTHING;
        }
        let half = self.size() * 0.5;
        let reach = pose.vector(Vec3::X).abs() * half.x
            + pose.vector(Vec3::Y).abs() * half.y
            + pose.vector(Vec3::Z).abs() * half.z;
        let center = pose.point(self.center());
        Self { min: center - reach, max: center + reach }
    }
}
