//! Fitting a route that was drawn by hand, or recorded, to its deck.

use glam::Vec3;

use super::noise::{is_coarse, is_noisy, smoothed};
use super::trace::trace;
use crate::Context;
use crate::frame::direction::carry;
use crate::frame::{Frame, Pose};
use crate::track::{Edges, Foot, Probe, Route, RouteConfig, Slice, Stop};

/// One place on a route, and its deck if it has one.
#[derive(Clone, Copy)]
struct Sample {
    distance: f32,
    up: Vec3,
    deck: Option<Foot>,
}

impl Route {
    /// This route and its branches, fitted to the deck that a ship at `start` rides, so that they
    /// know its [`up`](Self::up) and its [`edges`](Self::edges).
    ///
    /// A line that is smooth and stays on the deck keeps its points. One that is coarse, noisy or
    /// strays from the deck becomes the middle of the road that it stands for. On open ground,
    /// where there is no such road, and on a branch, noise is smoothed away and the rest is kept.
    #[must_use]
    pub fn fitted(&self, config: &RouteConfig, start: Pose, context: &Context) -> Self {
        if crate::config::Config::validate(config).is_err() {
            return self.clone();
        }
        let probe = Probe::new(*config, context, None);
        let main = fit(self.main_line(), start, &probe);
        let whole = self.branches().try_fold(main, |main, branch| {
            let up = main.up(main.nearest(branch.point(0.0))).unwrap_or(start.vector(Vec3::Y));
            let start =
                Pose::new(branch.point(0.0), Frame::new(up, branch.direction(0.0)).rotation());
            // The road that is found from a fork may be the main one, so a branch keeps its line.
            main.with_branch(smooth_and_measure(branch.clone(), start, &probe))
        });
        match (whole, self.carrier()) {
            (Ok(route), Some((body, pose))) => route.riding(body, pose),
            (Ok(route), None) => route,
            (Err(_), _) => self.clone(),
        }
    }
}

fn fit(route: Route, start: Pose, probe: &Probe) -> Route {
    if route.up(0.0).is_some() {
        return route;
    }
    let samples = sample_deck(&route, start, probe);
    let is_rough = is_coarse(&route) || is_noisy(&route);
    let is_sound = |pair: &[Sample]| {
        pair[0].deck.zip(pair[1].deck).is_some_and(|(from, to)| {
            let center = |foot: Foot| foot.point + foot.up() * probe.ship.hover_height;
            from.point.distance(route.point(pair[0].distance)) < probe.stride()
                && probe.is_clear(center(from), from.up(), center(to) - center(from))
        })
    };
    if (is_rough || !samples.windows(2).all(is_sound))
        && let Some(road) = road_of(&route, &samples, start, probe)
        && (is_rough
            || samples.iter().any(|sample| is_off(&road, route.point(sample.distance), probe)))
    {
        return road;
    }
    // With no deck to fit it to, it stays as it was given, so that messages speak of that line.
    if is_deckless(&samples) { route } else { smooth_and_measure(route, start, probe) }
}

fn is_deckless(samples: &[Sample]) -> bool {
    2 * samples.iter().filter(|sample| sample.deck.is_some()).count() < samples.len()
}

/// `route` with its noise smoothed away, and its deck measured.
fn smooth_and_measure(route: Route, start: Pose, probe: &Probe) -> Route {
    if route.up(0.0).is_some() {
        return route;
    }
    let route = smoothed(&route, probe).unwrap_or(route);
    with_measured_profile(&sample_deck(&route, start, probe), route, probe)
}

/// The deck under the route at even steps. The side that is ridden is carried from the `start`.
fn sample_deck(route: &Route, start: Pose, probe: &Probe) -> Vec<Sample> {
    const MOST_STEPS: f32 = 20_000.0;
    let steps = libm::ceilf(route.length() / probe.stride()).clamp(1.0, MOST_STEPS) as usize;
    let distance = |step: usize| route.length() * step as f32 / steps as f32;
    let first = (route.nearest(start.position) / route.length() * steps as f32) as usize;
    let seed =
        Sample { distance: distance(first.min(steps)), up: start.vector(Vec3::Y), deck: None };
    let mut samples = vec![seed; steps + 1];
    // A circuit is followed the way that it is driven, so that each jump is flown.
    let wraps = if route.is_closed() { first.min(steps) } else { 0 };
    let onward: Vec<usize> = (first..=steps).chain(0..wraps).collect();
    for order in [onward, (wraps..first.min(steps)).rev().collect()] {
        let (mut last, mut landing) = (seed, None);
        for step in order {
            let (at, along) = (distance(step), route.direction(distance(step)));
            let carried =
                carry(last.up, route.direction(last.distance), along).normalize_or(last.up);
            let up = landing.unwrap_or(carried);
            let deck = probe.deck_near(route.point(at), up).map(|deck| Foot::on(deck, along));
            landing = match (last.deck, deck) {
                (Some(foot), None) => up_beyond_gap(route, foot, last.distance, probe),
                (_, None) => landing,
                (_, Some(_)) => None,
            };
            last = Sample { distance: at, up: deck.map_or(up, Foot::up), deck };
            samples[step] = last;
        }
    }
    samples
}

/// Which way is up where a ship lands that leaves the deck after `foot`, at `distance`.
fn up_beyond_gap(route: &Route, foot: Foot, distance: f32, probe: &Probe) -> Option<Vec3> {
    let run_up =
        Some(probe.walk(foot, 2.0 * probe.stride())).filter(|walk| walk.stop == Stop::Rim)?;
    let mut landings = probe.jump_speeds().rev().filter_map(|speed| probe.fly(run_up.end, speed));
    landings.find_map(|landing| {
        let (point, reach) = (landing.foot.point, 2.0 * (landing.flown + probe.stride()));
        let nearest = route.nearest_within(point, distance, distance + reach);
        (route.point(nearest).distance(point) < 2.0 * probe.stride()).then(|| landing.foot.up())
    })
}

/// `route` with the up and the edges at each of its `samples`, if those can be trusted.
fn with_measured_profile(samples: &[Sample], route: Route, probe: &Probe) -> Route {
    // On a Möbius strip, each lap is ridden on the other side.
    let is_one_sided = samples.windows(2).any(|pair| {
        pair[0].deck.is_some() && pair[1].deck.is_some() && pair[0].up.dot(pair[1].up) < 0.0
    });
    if is_one_sided || is_deckless(samples) {
        return route;
    }
    let slice = |&Sample { distance, up, deck }: &Sample| {
        let edges =
            deck.map_or_else(Edges::default, |foot| probe.edges(foot, &route, probe.widest()));
        Slice { distance, up, edges }
    };
    let profile = samples.iter().map(slice).collect();
    route.with_profile(profile)
}

/// The middle of the road that `route` stands for, from its first point to its last.
fn road_of(route: &Route, samples: &[Sample], start: Pose, probe: &Probe) -> Option<Route> {
    /// The road is at most this many times as long as the route, or as short.
    const LONGER: f32 = 2.0;
    let adrift = route.points().iter().filter(|&&point| !probe.is_near_ground(point)).count();
    if 10 * adrift > route.points().len() {
        return None;
    }
    let from = if route.is_closed() { route.nearest(start.position) } else { 0.0 };
    let reach = route.spacing(from).max(4.0 * probe.stride());
    let along = route.point(from + reach) - route.point(from - reach);
    let at = |position, up| Pose::new(position, Frame::new(up, along).rotation());
    let own =
        Some(start).filter(|start| route.is_closed() && start.vector(Vec3::NEG_Z).dot(along) > 0.0);
    let mut starts = own.into_iter().chain([
        at(route.point(from), samples[0].up),
        at(route.point(from), start.vector(Vec3::Y)),
    ]);
    starts.find_map(|start| {
        let road = trace(start, probe, LONGER * route.length())
            .ok()
            .filter(|road| road.is_closed() || !route.is_closed())?;
        let [first, last] = [0.0, route.length()].map(|end| road.nearest(route.point(end)));
        let length = match route.is_closed() {
            true => road.length(),
            false if road.is_closed() => road.wrap(last - first),
            false => last - first,
        };
        let is_as_long = (LONGER.recip()..LONGER).contains(&(length / route.length()));
        let road = is_as_long.then(|| road.part(first, first + length, route.is_closed()))?;
        let is_near = |&point: &Vec3| {
            let nearest = road.nearest(point);
            let room = road.width(nearest).unwrap_or(0.0).max(3.0 * probe.stride());
            road.point(nearest).distance(point) < room
        };
        route.points().iter().all(is_near).then_some(road)
    })
}

/// Whether `point` is beyond the edges of a `road`, or well over or under its deck.
fn is_off(road: &Route, point: Vec3, probe: &Probe) -> bool {
    let nearest = road.nearest(point);
    let (apart, up) = (point - road.point(nearest), road.up(nearest).unwrap_or(Vec3::ZERO));
    let (across, edges) = (apart.dot(road.direction(nearest).cross(up)), road.edges(nearest));
    let edge = if across < 0.0 { edges.left } else { edges.right };
    let is_in_the_air = probe.deck(road.point(nearest), up, probe.step_length()).is_none();
    !is_in_the_air
        && (edge.is_some_and(|edge| across.abs() > edge - probe.ship.radius)
            || apart.dot(up).abs() > probe.stride() + across.abs())
}
