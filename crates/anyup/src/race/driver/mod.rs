//! A driver that races along the route with a player's controls.

mod aim;
mod escape;
mod jump;
mod lanes;
#[cfg(feature = "serde")]
mod stored;
mod stuck;
mod survey;
mod traffic;
mod wish;

use glam::Vec3;

use super::Sight;
use super::entrant::{Entrant, RouteMatch};
use super::scout::{Scout, Ship};
use crate::Context;
use crate::config::{ConfigError, settings};
use crate::racer::{Racer, RacerConfig, RacerInput};
use aim::{Aim, turn_rate};
use escape::Escape;
use jump::Jump;
use stuck::StuckTimer;
use survey::Survey;
use traffic::Traffic;
use wish::Wish;

/// The share of its brakes that it plans with.
const PLANNED_BRAKING: f32 = 0.6;
/// It is done braking this many seconds before a bend, so that it turns in at a steady speed.
const REACTION: f32 = 0.15;

settings! {
    /// How a [`Driver`] races. A game may change it from one tick to the next.
    pub struct DriverConfig {
        /// The share of the ship's steering that it plans to use in bends. Higher is faster, and
        /// leaves less for putting mistakes right.
        daring: f32 = 0.85 => 0.05..=1.5,
        /// Whether it boosts on straights.
        boosts: bool = false,
        /// How far to the right of the route it drives, in metres, where that lane is open.
        lane: Option<f32> = None => -1e4..=1e4,
        /// The branch of the route that it takes, counted from 0. Unset, it keeps to the main line.
        branch: Option<u32> = None,
        /// A point in the world that it drives through when that lies ahead, such as a pickup.
        target: Option<Vec3> = None,
        /// The index in the race of a ship that it lines up behind and runs into, if it can.
        target_ship: Option<u32> = None,
        /// How long it goes on with no progress before it asks to be respawned, in seconds. At 0
        /// it never asks.
        patience: f32 = 8.0 => 0.0..=1e6,
    }
    check target_is_finite;
}

fn target_is_finite(config: &DriverConfig) -> Result<(), ConfigError> {
    config.target.map_or(Ok(()), |target| ConfigError::unless_finite("target", target))
}

/// Drives one ship. It needs only the surface and the route, and has no power but the
/// [`RacerInput`] that it returns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Driver {
    survey: Survey,
    /// The lane that it is heading for, once it has one.
    lane: Option<i8>,
    /// The branch that it is taking, or will take next.
    branch: Option<u32>,
    /// The jump that it is about to take, or is flying.
    jump: Option<Jump>,
    stuck_timer: StuckTimer,
    escape: Option<Escape>,
}

/// A driver's own ship, on the way that it is taking.
struct OwnShip {
    ship: Ship,
    /// Along that way.
    distance: f32,
    offset: f32,
    /// Its speed along that way, in m/s.
    pace: f32,
    speed: f32,
}

/// How hard a driver plans to turn and to brake.
#[derive(Clone, Copy)]
struct Limits {
    /// In radians per second.
    turn_rate: f32,
    /// In m/s².
    braking: f32,
}

impl Limits {
    /// The square of the most speed from which it can slow to `speed` within `ahead` metres.
    fn entry_squared(self, speed: f32, ahead: f32) -> f32 {
        speed * speed + 2.0 * self.braking * ahead.max(0.0)
    }

    /// The same, for a `bend` in radians per metre.
    fn bend_entry_squared(self, bend: f32, ahead: f32) -> f32 {
        self.entry_squared(self.turn_rate / bend.abs(), ahead)
    }
}

impl Driver {
    /// What to ask of the ship in this tick.
    pub fn drive(
        &mut self,
        config: &DriverConfig,
        sight: Sight,
        racer: &Racer,
        ship: &RacerConfig,
        context: &Context,
    ) -> RacerInput {
        let Some(entrant) = sight.race.entrants.get(sight.own).filter(|_| context.advances())
        else {
            return RacerInput::default();
        };
        let scout = Scout::new(sight.route, ship, context);
        let own = self.take_way(config.branch, entrant, racer, scout);
        let (scout, width) = (scout.on(self.branch), scout.lane_width());
        let limits = Limits {
            turn_rate: config.daring * turn_rate(ship),
            braking: PLANNED_BRAKING * ship.braking * ship.top_speed,
        };
        let wish = Wish::of(config, sight, &own, scout);
        let lane = self.lane.map_or(lanes::nearest(own.offset, scout), i32::from);
        let breadth = wish.map_or(0, |wish| wish.lane.abs()).max(lane.abs());
        self.survey.advance(own.distance, entrant.spot_on(scout), breadth, limits, scout);

        let has_arrived = entrant.standing.finish_time.is_some() && !sight.route.is_closed();
        let should_move = !has_arrived && sight.race.countdown() == 0.0 && racer.stun_left() == 0.0;
        // Backing out loses ground at first, so it is given twice as long.
        let seconds = context.dt * if self.escape.is_some() { 0.5 } else { 1.0 };
        let stalled = should_move.then_some(seconds);
        let respawn = self.stuck_timer.gives_up(entrant, stalled, config.patience, scout);
        if let Some(input) = self.back_out(&own, should_move, scout) {
            return RacerInput { respawn, ..input };
        }

        let speed =
            if has_arrived { 0.0 } else { self.speed_for_track(&own, limits, scout.stride()) };
        let traffic = Traffic::around(sight, entrant, &own, config.target_ship, scout);
        // It pulls out only for a ship that it is catching, or that is holding it up.
        let (behind, eager) =
            (traffic.safe_speed(limits.braking), own.speed + 0.1 * ship.top_speed);
        let wanted = speed.min(ship.top_speed).min(if behind < eager { eager } else { own.speed });
        let lane = traffic.choose(lane, wish, wanted, &self.survey);
        self.lane = Some(lane as i8);
        let offset =
            wish.filter(|wish| wish.lane == lane).map_or(lane as f32 * width, |it| it.offset);

        let aim = Aim::at(offset, &own, &self.survey, scout);
        let speed = (speed.min(aim.safe_speed(ship)))
            .min(behind)
            .min(self.survey.speed_to_reach(lane, &own, scout));
        let boost = self.wants_boost(speed, config, racer, ship);
        let input = RacerInput { respawn, boost, ..pedals(speed, own.speed, ship) };
        match own.ship.is_grounded {
            true => aim.steer(input, ship),
            false => jump::fly(self.jump, aim.steer(input, ship), racer, &own, scout),
        }
    }

    /// Settles which way round it takes, and finds its ship on that. It changes its mind only where
    /// the two ways run together, or when it has been knocked on to another.
    fn take_way(
        &mut self,
        wanted: Option<u32>,
        entrant: &Entrant,
        racer: &Racer,
        scout: Scout,
    ) -> OwnShip {
        /// It gives up a way that is this many strides further off than the one that it is on.
        const ASTRAY: f32 = 3.0;
        let (ship, progress) = (scout.observe_before_step(racer), entrant.standing.progress);
        let [taken, wanted, actual] = [self.branch, wanted, entrant.branch].map(|it| scout.on(it));
        let mut chosen =
            if taken.way.abreast(progress, wanted.way).is_none() { wanted } else { taken };
        let mut distance = chosen.way.distance(progress);
        if chosen.way.branch() != entrant.branch
            && let Some(abreast) = actual.way.abreast(progress, chosen.way)
        {
            let near = RouteMatch::near(ship, abreast, ASTRAY * scout.stride(), chosen);
            distance = near.distance;
            if near.gap > entrant.offset.abs() + ASTRAY * scout.stride() {
                (chosen, distance) = (actual, actual.way.distance(progress));
            }
        }
        if chosen.way.branch() != self.branch {
            (self.branch, self.survey) = (chosen.way.branch(), Survey::default());
        }
        OwnShip {
            ship,
            distance,
            offset: chosen.offset(ship.position, ship.frame.up(), distance),
            pace: ship.velocity.dot(chosen.route.direction(distance)),
            speed: racer.speed(),
        }
    }

    /// The most speed from which it can slow down for every bend and jump in view, in m/s.
    fn speed_for_track(&mut self, own: &OwnShip, limits: Limits, stride: f32) -> f32 {
        /// Within this many strides of a lip, it does not slow for a bend by so much as to fall short.
        const RUN_UP: f32 = 3.0;
        let from = own.distance + REACTION * own.speed;
        let (mut least, mut next_jump) = (f32::INFINITY, None);
        let jumps = self.survey.ahead(from).filter_map(|(_, place)| place.jump);
        for jump in jumps.filter(|jump| jump.lip + self.survey.spacing > own.distance) {
            least = least
                .min(jump.fastest.map_or(least, |it| limits.entry_squared(it, jump.lip - from)));
            next_jump = next_jump.or(Some(jump));
        }
        for (ahead, place) in self.survey.ahead(from) {
            let jump = next_jump.filter(|jump| (from + ahead - jump.lip).abs() < RUN_UP * stride);
            let needed = jump.map_or(0.0, |jump| limits.entry_squared(jump.slowest, ahead));
            least = least.min(limits.bend_entry_squared(place.bend, ahead).max(needed));
        }
        if own.ship.is_grounded {
            self.jump = next_jump;
        }
        least.sqrt()
    }

    /// It boosts on a straight if it may, and for a jump that it could not clear otherwise.
    fn wants_boost(
        &self,
        speed: f32,
        config: &DriverConfig,
        racer: &Racer,
        ship: &RacerConfig,
    ) -> bool {
        /// It starts a boost on a straight only with this much in the tank.
        const TANK: f32 = 0.5;
        let has_boost = racer.is_boosting() || racer.boost_left() > TANK;
        let is_straight = speed > ship.top_speed * ship.boost_factor;
        let falls_short = self.jump.is_some_and(|jump| racer.speed() < jump.slowest.min(speed));
        racer.boost_left() > 0.0 && (falls_short || (config.boosts && has_boost && is_straight))
    }
}

/// The throttle and brake that take a ship from its `speed` to the one `wanted`.
fn pedals(wanted: f32, speed: f32, ship: &RacerConfig) -> RacerInput {
    /// Full brake is used at this share of top speed over the speed wanted.
    const FULL_BRAKE: f32 = 0.04;
    /// It asks the engine for this many times the speed that it lacks, on top of the speed wanted.
    const EAGERNESS: f32 = 8.0;
    let excess = speed - wanted;
    RacerInput {
        throttle: ((wanted - EAGERNESS * excess) / ship.top_speed.max(1.0)).clamp(0.0, 1.0),
        brake: (excess / (FULL_BRAKE * ship.top_speed.max(1.0))).clamp(0.0, 1.0),
        ..RacerInput::default()
    }
}
