//! The line that a race follows.

mod branch;
mod deck;
mod join;
mod profile;
mod search;
#[cfg(feature = "serde")]
mod stored;

pub(crate) use branch::Way;
pub use profile::Edges;
pub(crate) use profile::Slice;

use glam::Vec3;

use super::TrackError;
use crate::frame::{Motion, Pose};
use crate::geometry::Segment;
use crate::surface::{BodyId, Surface};
use branch::Branch;
use search::SegmentTree;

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
    closed: bool,
    /// What is known of the deck, in order of distance. It may be empty.
    profile: Vec<Slice>,
    branches: Vec<Branch>,
    /// The body that it rides, and the pose of that body for which its points are given.
    carrier: Option<(BodyId, Pose)>,
    tree: SegmentTree,
}

impl Route {
    /// A circuit through `points`. The last is joined to the first.
    pub fn closed(points: &[Vec3]) -> Result<Self, TrackError> {
        Self::new(points, true)
    }

    /// A course from the first of `points` to the last.
    pub fn open(points: &[Vec3]) -> Result<Self, TrackError> {
        Self::new(points, false)
    }

    pub(super) fn new(points: &[Vec3], closed: bool) -> Result<Self, TrackError> {
        if let Some(point) = points.iter().position(|point| !point.length_squared().is_finite()) {
            return Err(TrackError::NotFinite { point });
        }
        let (mut kept, mut distances, mut length) = (Vec::<Vec3>::new(), Vec::new(), 0.0);
        for &point in points.iter().chain(points.first().filter(|_| closed)) {
            length += kept.last().map_or(0.0, |last| last.distance(point).into());
            if distances.last().is_none_or(|&last| length as f32 > last) {
                kept.push(point);
                distances.push(f64::min(length, f32::MAX.into()) as f32);
            }
        }
        if kept.len() < 2 {
            return Err(TrackError::TooFewPoints { found: kept.len(), needed: 2 });
        }
        Ok(Self::bare(kept, distances, closed))
    }

    fn bare(points: Vec<Vec3>, distances: Vec<f32>, closed: bool) -> Self {
        let (tree, profile, branches) = (SegmentTree::new(&points), Vec::new(), Vec::new());
        Self { points, distances, closed, profile, branches, carrier: None, tree }
    }

    /// This route of a body at `pose`, in world space.
    #[must_use]
    pub fn placed(&self, pose: Pose) -> Self {
        let points = self.points.iter().map(|&point| pose.point(point)).collect();
        let turned = |slice: &Slice| Slice { up: pose.vector(slice.up), ..*slice };
        let mut placed = Self {
            profile: self.profile.iter().map(turned).collect(),
            carrier: self.carrier.map(|(body, start)| (body, pose.pose(start))),
            ..Self::bare(points, self.distances.clone(), self.closed)
        };
        placed.branches = self.branches.iter().map(|branch| branch.placed(pose, &placed)).collect();
        placed
    }

    /// This route fixed to `body`, which is at `pose` now. A race follows it wherever the body
    /// goes. Its own methods go on answering for where it is now; see [`motion`](Self::motion).
    #[must_use]
    pub fn riding(self, body: BodyId, pose: Pose) -> Self {
        Self { carrier: Some((body, pose)), ..self }
    }

    /// The body and the pose that [`riding`](Self::riding) was given.
    pub fn carrier(&self) -> Option<(BodyId, Pose)> {
        self.carrier
    }

    /// The poses that take its points to where its carrier held them at the last tick, and holds
    /// them now. It is `None` if it has no carrier, or if that is gone.
    pub fn motion(&self, surface: &dyn Surface) -> Option<Motion> {
        let (body, start) = self.carrier?;
        let Motion { before, now } = surface.motion(body)?;
        Some(Motion::new(before.pose(start.inverse()), now.pose(start.inverse())))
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
        let (index, share) = self.segment_at(distance);
        self.segment(index).at(share)
    }

    /// The unit direction of travel `distance` metres along.
    pub fn direction(&self, distance: f32) -> Vec3 {
        self.segment(self.segment_at(distance).0).span().normalize_or(Vec3::NEG_Z)
    }

    /// The shorter way from one distance to another: positive if `to` is ahead.
    pub(crate) fn gap(&self, from: f32, to: f32) -> f32 {
        let half = 0.5 * self.length();
        if self.closed { self.wrap(to - from + half) - half } else { to - from }
    }

    /// How far apart its points are `distance` metres along.
    pub(crate) fn spacing(&self, distance: f32) -> f32 {
        self.spacing_of(self.segment_at(distance).0)
    }

    /// `distance` brought within one lap.
    pub(crate) fn wrap(&self, distance: f32) -> f32 {
        let laps = if self.closed { libm::floorf(distance / self.length()) } else { 0.0 };
        (distance - laps * self.length()).max(0.0).min(self.length())
    }

    /// The segment that holds `distance`, and how far along it that is, from 0 to 1.
    fn segment_at(&self, distance: f32) -> (usize, f32) {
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
