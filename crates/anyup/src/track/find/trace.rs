//! Finding the route from one start, by searching with each rule for what the edge of a road is.

use glam::Vec3;

use super::search::Search;
use super::station::{CURL, Station};
use super::trail::Trail;
use super::{DeadEnd, relax};
use crate::frame::{Frame, Pose};
use crate::surface::Hit;
use crate::track::probe::{LOWEST_KERB, SHOULDER};
use crate::track::{EdgeRule, Edges, Foot, Probe, Route, Slice, TrackError};

/// The route of up to `longest` metres from one start. It looks for the edges that would stop a
/// ship, and then for those of a road that is laid on the ground.
pub(super) fn trace(start: Pose, probe: &Probe, longest: f32) -> Result<Route, TrackError> {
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
