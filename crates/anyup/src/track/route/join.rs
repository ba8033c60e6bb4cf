//! Making one route from stretches of others.

use glam::Vec3;

use super::{Route, Slice};
use crate::track::TrackError;

/// A route between two distances, which may lie in its first three laps.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    pub(super) route: &'a Route,
    pub(super) from: f32,
    pub(super) to: f32,
}

impl Stretch<'_> {
    /// Its two ends, and the `marks` of each lap that lie between them.
    fn among(self, marks: impl Iterator<Item = f32> + Clone) -> impl Iterator<Item = f32> {
        /// A mark that is nearer to an end than this share of the route would only add a kink.
        const APART: f32 = 1e-5;
        let (lap, Self { from, to, .. }) = (self.route.length(), self);
        let all = [0.0, lap, 2.0 * lap]
            .into_iter()
            .flat_map(move |start| marks.clone().map(move |mark| start + mark));
        let inner = all.filter(move |&at| from + APART * lap < at && at < to - APART * lap);
        [from].into_iter().chain(inner).chain([to])
    }
}

/// The route along each of the `stretches` in turn. It knows its deck if all of them do.
pub(super) fn join(stretches: &[Stretch], closed: bool) -> Result<Route, TrackError> {
    let (mut points, mut profile, mut start) = (Vec::<Vec3>::new(), Vec::new(), 0.0);
    for &stretch in stretches {
        let Stretch { route, from, to } = stretch;
        start += points.last().map_or(0.0, |last| last.distance(route.point(from)));
        let corners = route.distances[..route.distances.len() - 1].iter().copied();
        points.extend(stretch.among(corners).map(|at| route.point(at)));
        profile.extend(stretch.among(route.profile.iter().map(|slice| slice.distance)).map(|at| {
            let slice =
                Slice { distance: start + (at - from), up: Vec3::ZERO, edges: route.edges(at) };
            (!route.profile.is_empty())
                .then(|| Slice { up: route.up(at).unwrap_or_default(), ..slice })
        }));
        start += to - from;
    }
    // A circuit ends where it began, but for rounding.
    points.truncate(points.len().saturating_sub(closed.into()));
    let profile = profile.into_iter().collect::<Option<_>>().unwrap_or_default();
    Ok(Route::new(&points, closed)?.with_profile(profile))
}

impl Route {
    /// Its main line between the distances `from` and `to`, or all of it if those hold nothing.
    pub(crate) fn part(&self, from: f32, to: f32, closed: bool) -> Self {
        join(&[Stretch { route: self, from, to }], closed).unwrap_or_else(|_| self.clone())
    }
}
