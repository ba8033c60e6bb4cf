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
mod trail;

use glam::Vec3;

use super::probe::{LOWEST_KERB, SHOULDER};
use super::{EdgeRule, Edges, Foot, Probe, Route, RouteConfig, Slice, TrackError};
use crate::Context;
use crate::frame::{Frame, Pose};
use crate::sort::Sort;
use crate::surface::Hit;
use search::Search;
use station::{CURL, Station};
use trail::Trail;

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

/// The route of up to `longest` metres from one start. It looks for the edges that would stop a
/// ship, and then for those of a road that is laid on the ground.
fn trace(start: Pose, probe: &Probe, longest: f32) -> Result<Route, TrackError> {
    /// Other edges are tried even on a circuit if they leave a road this many times narrower.
    const FAR_NARROWER: f32 = 3.0;
    /// The road between them is taken if it has this many times the merit.
    const CLEARLY: f32 = 1.5;
    let frame = Frame::from_rotation(start.rotation);
    let no_route = |position, cause| TrackError::NoRoute { position, cause };
    let deck = deck_under(start.position, frame, probe)
        .ok_or(no_route(start.position, DeadEnd::NoDeck))?;
    let foot = Foot::on(deck, frame.forward());

    let width =
        |probe: &Probe| Station::first(foot, probe, longest).map_or(f32::MAX, |it| it.width);
    let between_walls = width(probe);
    // One facet of a pipe or a trough is no road of its own.
    let is_curved = (probe.sides(foot, 0.5 * between_walls.min(8.0 * probe.widest()), CURL).iter())
        .all(|side| side.end.up().dot(foot.up()) < SHOULDER);
    let (mut trail, mut probe) = (Search::run(foot, *probe, longest), *probe);
    // Higher kerbs are tried too, for a road whose own joints are higher than the lowest.
    let [low, middling, high] = [1.0, 3.5, 9.0].map(|times| EdgeRule::Kerbs(times * LOWEST_KERB));
    let own_body = EdgeRule::Body(deck.piece.body);
    let mut fell_short = false;
    for edge_rule in [low, middling, high, own_body, EdgeRule::Shoulders, EdgeRule::Fences] {
        let other = probe.with_edge_rule(edge_rule);
        let is_a_facet = is_curved && edge_rule == EdgeRule::Shoulders;
        let is_narrower = |than: f32| !is_a_facet && width(&other) < than / FAR_NARROWER;
        let is_worth_a_try = match trail.is_a_lap() {
            true => is_narrower(width(&probe)),
            false if [middling, high].contains(&edge_rule) => {
                fell_short || is_narrower(between_walls)
            }
            false => edge_rule == low || trail.has_strayed() || is_narrower(width(&probe)),
        };
        if is_worth_a_try {
            let laid = Search::run(foot, other, longest);
            fell_short = CLEARLY * laid.length() < trail.length();
            if laid.merit() > CLEARLY * trail.merit() && laid.is_a_route(&probe) {
                (trail, probe) = (laid, other);
            }
        }
    }
    let end = trail.stations.last().map_or(start.position, |last| last.foot.point);
    if !trail.is_a_route(&probe) {
        return Err(no_route(end, trail.end.unwrap_or(DeadEnd::OpenGround)));
    }
    build(trail, &probe)
}

/// The deck that a ship at `position` rests on, even if it is right over a crack.
fn deck_under(position: Vec3, frame: Frame, probe: &Probe) -> Option<Hit> {
    /// How far under a start its deck may be, in strides.
    const DEEPEST: f32 = 100.0;
    let (up, hover) = (frame.up(), probe.ship.hover_height);
    let looks = [0.0, 0.5, -0.5].into_iter().filter_map(|ahead| {
        let from = position + frame.forward() * (ahead * hover);
        (probe.deck(from, up, 0.2 * probe.stride()))
            .or_else(|| probe.cast(from, -up, DEEPEST * probe.stride()))
    });
    let is_over = |hit: Hit, other: Hit| {
        (hit.point - other.point).dot(other.face_normal) > LOWEST_KERB * hover
    };
    (looks.reduce(|best, hit| if is_over(hit, best) { hit } else { best }))
        .or_else(|| probe.deck_near(position, up))
}

fn build(Trail { mut stations, end }: Trail, probe: &Probe) -> Result<Route, TrackError> {
    let closed = end.is_none();
    relax::relax(&mut stations, closed, probe);
    let points: Vec<Vec3> = stations.iter().map(|station| station.foot.point).collect();
    let route = Route::new(&points, closed)?;
    let slice = |station: &Station| -> (Vec3, Vec3, Edges) {
        let edges = probe.edges(station.foot, &route, station.side_reach(probe));
        (station.foot.point, station.foot.up(), edges)
    };
    let profile =
        Slice::along(stations.iter().chain(stations.first().filter(|_| closed)).map(slice));
    let route = route.with_profile(profile);
    // A ship cannot get right up to a wall, so an open road finishes a little before its end.
    Ok(if closed { route } else { route.part(0.0, route.length() - probe.stride(), false) })
}
