//! Finding a route on a bare mesh.
//!
//! A [`Station`](station::Station) walks along the middle of the deck, and a search strings
//! stations together: over jumps, and back out of dead ends, until it meets its own trail. The
//! result is then smoothed, and measured.

mod fit;
mod jump;
mod noise;
mod relax;
mod search;
mod station;
mod trace;
mod trail;

use glam::Vec3;

use super::{Probe, Route, RouteConfig, TrackError};
use crate::Context;
use crate::frame::Pose;
use crate::sort::Sort;
use trace::trace;

/// Why no route goes on from a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeadEnd {
    /// There is nothing under the ship.
    #[error("there is no deck under the ship")]
    NoDeck,
    /// The deck is not a road: it has no edges to follow.
    #[error("the deck is open ground, with no edges to follow")]
    OpenGround,
    /// A wall stands across the deck.
    #[error("a wall stands across the deck")]
    Wall,
    /// The deck ends, and no jump reaches another.
    #[error("the deck runs out, and no jump reaches another")]
    Rim,
}

impl Route {
    /// Finds the route along the middle of the deck that ships start on, the way that they face:
    /// round a circuit, or else to the end of the longest road. It goes through loops and pipes,
    /// straight over crossings, and over jumps that the ship can make.
    ///
    /// A circuit begins at the foremost of the `starts`, and an open road at the hindmost.
    ///
    /// ```
    /// use anyup::track::{Route, RouteConfig, Track, TrackConfig, TrackPoint};
    /// use anyup::{Context, frame::Pose, glam::Vec3, surface::Bodies};
    ///
    /// let corners = [Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z];
    /// let track = Track::new(&TrackConfig::default(), &corners.map(|at| TrackPoint::at(at * 100.0)))?;
    /// let (mut bodies, gravity) = (Bodies::default(), Vec3::NEG_Y * 9.81);
    /// track.bodies(Pose::IDENTITY).for_each(|body| _ = bodies.add(body));
    ///
    /// let start = Pose::at(Vec3::new(100.0, 1.0, 0.0));
    /// let context = Context::new(&bodies, &gravity, 1.0 / 60.0);
    /// let route = Route::find(&RouteConfig::default(), &[start], &context)?;
    /// assert!(route.is_closed() && (route.length() - 628.0).abs() < 3.0);
    /// # Ok::<(), anyup::track::TrackError>(())
    /// ```
    pub fn find(
        config: &RouteConfig,
        starts: &[Pose],
        context: &Context,
    ) -> Result<Self, TrackError> {
        /// How many of the starts are tried before it gives up.
        const TRIES: usize = 4;
        crate::config::Config::validate(config)?;
        let probe = Probe::new(*config, context, None);
        let grid = grid(starts, &probe);
        let mut failure = None;
        for &start in grid.iter().chain(starts.iter().filter(|it| !grid.contains(it))).take(TRIES) {
            match trace(start, &probe, f32::INFINITY) {
                Ok(route) if route.is_closed() => {
                    let line = route.nearest(grid.last().unwrap_or(&start).position);
                    return Ok(route.part(line, line + route.length(), true));
                }
                Ok(route) => return Ok(route),
                Err(error) => _ = failure.get_or_insert(error),
            }
        }
        Err(failure.unwrap_or(TrackError::TooFewPoints { found: 0, needed: 1 }))
    }
}

/// The `starts` that stand on one grid with the first, from the hindmost to the foremost.
fn grid(starts: &[Pose], probe: &Probe) -> Vec<Pose> {
    /// The longest grid, in strides.
    const LONGEST: f32 = 60.0;
    let Some(&first) = starts.first() else { return Vec::new() };
    let forward = |start: &Pose| start.vector(Vec3::NEG_Z);
    let is_with_first = |start: &&Pose| {
        start.position.distance(first.position) < LONGEST * probe.stride()
            && forward(start).dot(forward(&first)) > 0.7
    };
    let mut grid: Vec<Pose> = starts.iter().filter(is_with_first).copied().collect();
    let ahead = |start: &Pose| (start.position - first.position).dot(forward(&first));
    grid.sort_stably_by(|a, b| ahead(a).total_cmp(&ahead(b)));
    grid
}
