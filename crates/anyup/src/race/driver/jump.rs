//! Judging the speed for a jump, and flying it.

use super::survey::{bend, reach};
use super::{Limits, OwnShip};
use crate::race::scout::{Scout, Spot};
use crate::racer::{LEVELS_AFTER, Racer, RacerInput};
use crate::surface::Hit;
use crate::track::{Foot, Landing, Stop};

/// A place where the deck ends, and the speeds at which a ship lands well beyond it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Jump {
    /// The distance along the route at which it takes off.
    pub(super) lip: f32,
    /// In m/s.
    pub(super) slowest: f32,
    /// In m/s, unless it can be taken flat out.
    pub(super) fastest: Option<f32>,
}

impl Jump {
    /// The jump, if there is one that can be made, between the deck `here` at `distance` and the
    /// deck `there`, which is `length` metres on.
    pub(super) fn between(
        here: Hit,
        there: Option<Hit>,
        distance: f32,
        length: f32,
        limits: Limits,
        scout: Scout,
    ) -> Option<Self> {
        /// A deck that falls by less than this many hover heights is ridden.
        const DROP: f32 = 0.3;
        let falls_away = |there: Hit| {
            (here.point - there.point).dot(here.face_normal) > DROP * scout.config.hover_height
        };
        let is_at_the_end = !scout.route.is_closed() && distance + length >= scout.route.length();
        if is_at_the_end || !there.is_none_or(falls_away) {
            return None;
        }
        let behind = scout.route.point(distance - scout.stride());
        let heading =
            (scout.route.point(distance) - behind).normalize_or(scout.route.direction(distance));
        let run_up = scout.probe.walk(Foot::on(here, heading), length + scout.probe.step_length());
        (run_up.stop == Stop::Rim)
            .then(|| Self::judge(run_up.end, distance + run_up.length, limits, scout))?
    }

    /// Flies it at each speed, and keeps the widest range of those that land with room to brake. On
    /// a short platform none does, and then it is enough to land on the route.
    fn judge(foot: Foot, lip: f32, limits: Limits, scout: Scout) -> Option<Self> {
        /// It keeps this share of that range in hand at each end.
        const MARGIN: f32 = 0.25;
        let (mut roomy, mut on_route) = (Speeds::default(), Speeds::default());
        for speed in scout.probe.jump_speeds() {
            let landing = (scout.probe.fly(foot, speed))
                .and_then(|landing| Some((landing, place_on_route(landing, lip, scout)?)));
            on_route.note(speed, landing.is_some());
            roomy.note(speed, landing.is_some_and(|(it, at)| has_room(it, at, limits, scout)));
        }
        let SpeedRange { slowest, fastest } = roomy.widest.or(on_route.widest)?;
        let is_flat_out = fastest == scout.probe.ship.jump_speed;
        let margin = (MARGIN * (fastest - slowest)).min(0.05 * fastest);
        Some(Self {
            lip,
            slowest: slowest + margin,
            fastest: (!is_flat_out).then_some(fastest - margin),
        })
    }
}

/// Speeds in m/s at which a jump can be made.
#[derive(Clone, Copy)]
struct SpeedRange {
    slowest: f32,
    fastest: f32,
}

/// Finds the widest unbroken range of good speeds, which it is given from the fastest down.
#[derive(Default)]
struct Speeds {
    run: Option<SpeedRange>,
    widest: Option<SpeedRange>,
}

impl Speeds {
    fn note(&mut self, speed: f32, is_good: bool) {
        let fastest = self.run.map_or(speed, |run| run.fastest);
        self.run = is_good.then_some(SpeedRange { slowest: speed, fastest });
        let breadth = |range: SpeedRange| range.fastest - range.slowest;
        if self.run.is_some_and(|run| self.widest.is_none_or(|it| breadth(run) > breadth(it))) {
            self.widest = self.run;
        }
    }
}

/// The distance along the route at which a flight from `lip` comes down, if that is on the route.
fn place_on_route(landing: Landing, lip: f32, scout: Scout) -> Option<f32> {
    /// Where the deck's width is not known, it must land within this many strides of the route.
    const NEAR: f32 = 2.0;
    let (route, foot) = (scout.route, landing.foot);
    let distance = route.nearest_within(foot.point, lip, lip + 2.0 * landing.flown);
    let room = route.width(distance).map_or(NEAR * scout.stride(), |width| 0.4 * width);
    let is_along = foot.heading().dot(route.direction(distance)) > 0.8;
    (is_along && foot.point.distance(route.point(distance)) < room).then_some(distance)
}

/// Whether a landing at `distance` along the route leaves deck to brake on for what follows.
fn has_room(landing: Landing, distance: f32, limits: Limits, scout: Scout) -> bool {
    /// It looks this many seconds on from the landing, in as many steps as there are here.
    const OUTLOOK: [f32; 6] = [0.0, 0.15, 0.3, 0.5, 0.75, 1.0];
    let (route, mut spot) = (scout.route, Spot { distance, up: landing.foot.up() });
    OUTLOOK.into_iter().all(|seconds| {
        let (ahead, at) = (seconds * landing.speed, distance + seconds * landing.speed);
        let has_deck = scout.step(&mut spot, at).is_some();
        let bend = bend(route, at, reach(route, at, 2.0 * scout.stride()), spot.up);
        has_deck && landing.speed * landing.speed <= limits.bend_entry_squared(bend, ahead)
    })
}

/// What is left of `input` in the air. It coasts through a jump that must not be overshot, and does
/// not steer while it rolls upright, when left and right are up and down.
pub(super) fn fly(
    jump: Option<Jump>,
    input: RacerInput,
    racer: &Racer,
    own: &OwnShip,
    scout: Scout,
) -> RacerInput {
    /// It steers while its up is within this cosine of gravity's line.
    const LEVEL: f32 = 0.7;
    let mut input = input;
    if jump.is_some_and(|jump| jump.fastest.is_some() && own.speed >= 0.8 * jump.slowest) {
        (input.throttle, input.boost) = (0.0, false);
    }
    let is_rolling = || {
        let (gravity_up, right) =
            (scout.probe.gravity_up(own.ship.position), own.ship.frame.right());
        gravity_up.is_some_and(|up| up.dot(right).abs() > LEVEL)
    };
    if racer.air_time() > LEVELS_AFTER && is_rolling() {
        (input.steer, input.left_brake, input.right_brake) = (0.0, 0.0, 0.0);
    }
    input
}
