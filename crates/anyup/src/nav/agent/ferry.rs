//! Going out of the way for a lift or a ferry, waiting for it, and riding it.

use glam::Vec3;

use super::deck::{Deck, Stop};
use super::follow::Target;
use super::follow::slack;
use super::{Agent, Aim, Situation};
use crate::Scratch;
use crate::frame::direction::flatten;
use crate::nav::Status;
use crate::nav::graph::NodeId;
use crate::nav::ground_point::GroundPoint;
use crate::nav::level::IslandId;
use crate::nav::route::Ending;
use crate::nav::router::Router;
use crate::sort::Sort;
use crate::surface::{BodyId, Hit};

/// How long it waits for a ferry, and how long it rides one, in seconds.
const PATIENCE: f32 = 90.0;

/// How long it waits before it looks again, in seconds: after finding no ferry, and after giving
/// one up.
const FERRY_SEARCH_SECONDS: f32 = 3.0;
const FERRY_RETRY_SECONDS: f32 = 20.0;

/// How many moving bodies it weighs: those that are least out of its way.
const CANDIDATES: usize = 4;

/// A ride from one piece of ground at rest to another. Its points are in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Trip {
    pub(super) ferry: BodyId,
    /// Where it waits.
    pub(super) dock: Vec3,
    /// Where it gets off. With none, its goal is on board.
    pub(super) exit: Option<Vec3>,
    pub(super) goal: Vec3,
    pub(super) has_boarded: bool,
    /// The seconds until it gives up.
    pub(super) patience: f32,
}

impl Agent {
    /// Takes the next step of its trip. Returns `false` if it has none, or that is over.
    pub(super) fn travel(
        &mut self,
        goal: Vec3,
        router: &mut Router,
        scratch: &mut Scratch,
        now: Situation,
    ) -> bool {
        let Some(mut trip) = self.trip else { return false };
        let island = now.island_of(trip.ferry);
        let is_aboard = now.walker.ground().is_some_and(|ground| ground.body == trip.ferry)
            || (island != IslandId::STILL && island == self.island);
        let is_wanted = match trip.exit {
            Some(_) => is_aboard || trip.goal.distance(goal) < slack(goal, now),
            None => !is_aboard && island != IslandId::STILL && now.island_under(goal) == island,
        };
        let is_on_course = is_aboard || (!trip.has_boarded && self.island == IslandId::STILL);
        let deck =
            Deck::of(trip.ferry, now).filter(|_| is_wanted && is_on_course && trip.patience > 0.0);
        let Some(deck) = deck else {
            self.rest(Status::Moving);
            self.scouting = if trip.patience > 0.0 { 0.0 } else { FERRY_RETRY_SECONDS };
            return false;
        };
        if is_aboard && !trip.has_boarded {
            (trip.has_boarded, trip.patience) = (true, PATIENCE);
        }
        self.trip = Some(trip);
        match trip.exit.filter(|_| is_aboard) {
            Some(exit) => self.ride(deck, exit, trip.ferry, scratch, now),
            None => self.meet(deck, trip, router, scratch, now),
        }
        self.status = Status::Moving;
        true
    }

    /// Goes to the dock, and boards when it can.
    fn meet(
        &mut self,
        deck: Deck,
        trip: Trip,
        router: &mut Router,
        scratch: &mut Scratch,
        now: Situation,
    ) {
        let is_ferry = |hit: &Hit| hit.piece.body == trip.ferry;
        if !self.cross(deck.top, is_ferry, scratch, now) {
            self.walk_to(trip.dock, Target::Waypoint, router, scratch, now);
            if self.plan.is_some_and(|plan| plan.dead_end.is_some()) {
                self.trip = Some(Trip { patience: 0.0, ..trip });
            }
        }
    }

    /// Stands on the side of the deck that faces `exit`, and gets off when it can.
    fn ride(
        &mut self,
        deck: Deck,
        exit: Vec3,
        ferry: BodyId,
        scratch: &mut Scratch,
        now: Situation,
    ) {
        /// It keeps this many radii from the deck's edge.
        const INSET: f32 = 2.5;
        let config = now.config;
        let is_exit = |hit: &Hit| {
            let miss = hit.point - exit;
            let is_level = miss.dot(deck.up).abs() < config.step_height.max(config.radius);
            hit.piece.body != ferry && is_level && miss.length() < INSET * config.radius
        };
        if !self.cross(exit, is_exit, scratch, now) {
            let way = flatten(exit - deck.top, deck.up).normalize_or_zero();
            // The box reaches furthest toward its corners, where a line from its middle leaves it sooner.
            let room = (0.7 * deck.extent(way)).min(deck.extent(way) - INSET * config.radius);
            let place = deck.top + way * room.max(0.0);
            self.aim = Aim::Onto(GroundPoint::loose(now.island_frame.pose.local_point(place)));
        }
    }

    /// Plans a trip, if its goal is on the `wanted` moving island or there is no other way to it.
    pub(super) fn look_for_ferry(
        &mut self,
        goal: Vec3,
        wanted: IslandId,
        router: &mut Router,
        now: Situation,
    ) {
        let dead_end = self.plan.and_then(|plan| plan.dead_end);
        let is_needed = wanted != IslandId::STILL || dead_end.is_some();
        if !is_needed || self.island != IslandId::STILL || self.scouting > 0.0 || self.aim.is_leap()
        {
            return;
        }
        let travellers = now.navigator.level.chart.bodies.values().filter(|body| {
            body.heading != Vec3::ZERO && (wanted == IslandId::STILL || body.island == wanted)
        });
        let mut decks: Vec<_> =
            travellers.filter_map(|it| Some((it.id, Deck::of(it.id, now)?))).collect();
        let detour = |deck: &Deck| deck.top.distance(now.position()) + deck.top.distance(goal);
        decks.sort_stably_by(|a, b| detour(&a.1).total_cmp(&detour(&b.1)));

        let trip = decks.into_iter().take(CANDIDATES).find_map(|(ferry, deck)| {
            let stops = deck.stops(now);
            let exit = match dead_end.filter(|_| wanted == IslandId::STILL) {
                Some(end) => Some(find_exit(&stops, goal, end.distance(goal), router)?),
                None => None,
            };
            let dock = find_dock(&stops, router.graph.locate(now.ground_point())?, router)?;
            Some(Trip { ferry, dock, exit, goal, has_boarded: false, patience: PATIENCE })
        });
        if router.graph.meter.clear_over_budget() {
            // It cannot yet say that there is no way.
            self.status = Status::Moving;
        } else if trip.is_some() {
            self.rest(Status::Moving);
            self.trip = trip;
        } else {
            self.scouting = FERRY_SEARCH_SECONDS;
        }
    }
}

/// A stop from which the way leads to `goal`, or nearer to it than the `gap` that is left from here.
fn find_exit(stops: &[Stop], goal: Vec3, gap: f32, router: &mut Router) -> Option<Vec3> {
    nearest_of_each(stops, goal).find(|&exit| {
        let from = router.graph.locate(GroundPoint::loose(exit));
        from.and_then(|from| router.route(from, goal, false)).is_some_and(|route| {
            let left = route.end(&router.graph).distance(goal);
            route.ending != Ending::Short || left < gap - 2.0 * router.graph.spacing()
        })
    })
}

/// A stop that can be reached from `here`.
fn find_dock(stops: &[Stop], here: NodeId, router: &mut Router) -> Option<Vec3> {
    nearest_of_each(stops, router.graph.node(here).position)
        .find(|&dock| router.route(here, dock, false).is_some_and(|it| it.ending != Ending::Short))
}

fn nearest_of_each(stops: &[Stop], to: Vec3) -> impl Iterator<Item = Vec3> {
    let by_distance = move |a: &Vec3, b: &Vec3| a.distance(to).total_cmp(&b.distance(to));
    stops.iter().filter_map(move |stop| stop.points.iter().copied().min_by(by_distance))
}
