//! The line that a race follows.

use glam::Vec3;

use super::TrackError;
use crate::frame::Pose;
use crate::geometry::Segment;

/// A line near the middle of a deck, in driving order. Places on it are distances from its first
/// point, in metres. On a closed route they wrap round; on an open one they stop at the ends.
///
/// ```
/// use anyup::{glam::Vec3, track::Route};
///
/// let corners = [Vec3::ZERO, Vec3::X * 300.0, Vec3::new(300.0, 0.0, 400.0)];
/// let route = Route::closed(&corners)?;
/// assert_eq!(route.length(), 1200.0);
/// assert_eq!(route.nearest(Vec3::new(100.0, 1.0, -2.0)), 100.0);
/// # Ok::<(), anyup::track::TrackError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// A closed route ends with its first point once more.
    points: Vec<Vec3>,
    /// The distance to each point.
    distances: Vec<f32>,
    /// The deck's normal at each point, or nothing if that is not known.
    ups: Vec<Vec3>,
    closed: bool,
}

impl Route {
    /// A circuit through `points`. The last is joined to the first.
    pub fn closed(points: &[Vec3]) -> Result<Self, TrackError> {
        Self::new(points, &[], true)
    }

    /// A course from the first of `points` to the last.
    pub fn open(points: &[Vec3]) -> Result<Self, TrackError> {
        Self::new(points, &[], false)
    }

    pub(super) fn new(points: &[Vec3], ups: &[Vec3], closed: bool) -> Result<Self, TrackError> {
        if let Some(point) = points.iter().position(|point| !point.length_squared().is_finite()) {
            return Err(TrackError::NotFinite { point });
        }
        let mut route = Self { points: vec![], distances: vec![], ups: vec![], closed };
        let mut length = 0.0;
        for index in (0..points.len()).chain((closed && !points.is_empty()).then_some(0)) {
            length += route.points.last().map_or(0.0, |last| last.distance(points[index]).into());
            if route.distances.last().is_none_or(|&last| length as f32 > last) {
                route.points.push(points[index]);
                route.distances.push(f64::min(length, f32::MAX.into()) as f32);
                route.ups.extend(ups.get(index));
            }
        }
        if route.points.len() < 2 {
            return Err(TrackError::TooFewPoints { found: route.points.len(), needed: 2 });
        }
        Ok(route)
    }

    /// This route of a body at `pose`, in world space.
    #[must_use]
    pub fn placed(&self, pose: Pose) -> Self {
        Self {
            points: self.points.iter().map(|&point| pose.point(point)).collect(),
            ups: self.ups.iter().map(|&up| pose.vector(up)).collect(),
            ..self.clone()
        }
    }

    /// Its points, without repeats.
    pub fn points(&self) -> &[Vec3] {
        &self.points[..self.points.len() - usize::from(self.closed)]
    }

    /// Whether it is a circuit.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The length of a lap, in metres.
    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    /// The point `distance` metres along.
    pub fn point(&self, distance: f32) -> Vec3 {
        let (index, share) = self.find(distance);
        self.segment(index).at(share)
    }

    /// The unit direction of travel `distance` metres along.
    pub fn direction(&self, distance: f32) -> Vec3 {
        self.segment(self.find(distance).0).span().normalize_or(Vec3::NEG_Z)
    }

    /// The deck's normal `distance` metres along. Only the route of a [`Track`](super::Track)
    /// knows it.
    pub fn up(&self, distance: f32) -> Option<Vec3> {
        let (index, share) = self.find(distance);
        Segment::new(*self.ups.get(index)?, self.ups[index + 1]).at(share).try_normalize()
    }

    /// The distance along it of its nearest point to `point`.
    pub fn nearest(&self, point: Vec3) -> f32 {
        self.nearest_within(point, 0.0, self.length())
    }

    /// Like [`nearest`](Self::nearest), but looks only at the segments that reach between the
    /// distances `from` and `to`, and counts on from those without wrapping.
    pub(crate) fn nearest_within(&self, point: Vec3, from: f32, to: f32) -> f32 {
        let (mut index, share) = self.find(from);
        let from = if self.closed { from } else { self.wrap(from) };
        let mut start = from - share * self.spacing_of(index);
        let (mut best, mut least) = (from, f32::INFINITY);
        for _ in 0..self.points.len() {
            let (segment, spacing) = (self.segment(index), self.spacing_of(index));
            let share = segment.nearest_share(point);
            let gap = segment.at(share).distance_squared(point);
            if gap < least {
                (best, least) = (start + share * spacing, gap);
            }
            (start, index) = (start + spacing, (index + 1) % (self.points.len() - 1));
            if start >= to || (index == 0 && !self.closed) {
                break;
            }
        }
        best
    }

    /// The shorter way from one distance to another: positive if `to` is ahead.
    pub(crate) fn gap(&self, from: f32, to: f32) -> f32 {
        let half = 0.5 * self.length();
        if self.closed { self.wrap(to - from + half) - half } else { to - from }
    }

    /// How far apart its points are `distance` metres along.
    pub(crate) fn spacing(&self, distance: f32) -> f32 {
        self.spacing_of(self.find(distance).0)
    }

    fn wrap(&self, distance: f32) -> f32 {
        let laps = if self.closed { libm::floorf(distance / self.length()) } else { 0.0 };
        (distance - laps * self.length()).max(0.0).min(self.length())
    }

    /// The segment that holds `distance`, and how far along it that is, from 0 to 1.
    fn find(&self, distance: f32) -> (usize, f32) {
        let distance = self.wrap(distance);
        let index = self.distances[1..self.points.len() - 1].partition_point(|&at| at <= distance);
        (index, (distance - self.distances[index]) / self.spacing_of(index))
    }

    fn segment(&self, index: usize) -> Segment {
        Segment::new(self.points[index], self.points[index + 1])
    }

    fn spacing_of(&self, index: usize) -> f32 {
        self.distances[index + 1] - self.distances[index]
    }
}
