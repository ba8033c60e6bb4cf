//! A driver that races along the route with a player's controls.

mod survey;
mod traffic;

use super::Sight;
use super::entrant::Entrant;
use super::spot::Scout;
use crate::Context;
use crate::config::settings;
use crate::frame::direction::{flatten, signed_angle};
use crate::racer::{Racer, RacerConfig, RacerInput};
use crate::track::Route;
use survey::{Survey, bend, lane_width, reach};
use traffic::Traffic;

/// The share of its brakes that it plans with.
const PLANNED_BRAKING: f32 = 0.6;
/// It is done braking this many seconds before a bend, so that it turns in at a steady speed.
const REACTION: f32 = 0.15;
/// How long it takes to get most of the way to its lane, in seconds.
const LANE_CHANGE: f32 = 0.5;

settings! {
    /// How a [`Driver`] races.
    pub struct DriverConfig {
        /// The share of the ship's steering that it plans to use in bends. Higher is faster, and
        /// leaves less for putting mistakes right.
        daring: f32 = 0.85 => 0.05..=1.5,
        /// Whether it boosts on straights.
        boosts: bool = false,
    }
}

/// Drives one ship. It needs only the surface and the route, and has no power but the
/// [`RacerInput`] that it returns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Driver {
    survey: Survey,
    /// The lane that it is heading for, once it has one.
    lane: Option<i8>,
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
        let Some(own) = sight.entrants.get(sight.own).filter(|_| context.advances()) else {
            return RacerInput::default();
        };
        let (progress, width) = (own.standing.progress, lane_width(ship));
        let braking = PLANNED_BRAKING * ship.braking * ship.top_speed;
        let scout = Scout { route: sight.route, config: ship, context };
        self.survey.advance(progress, own.spot, braking, scout);

        let traffic = Traffic { sight, own, config: ship };
        let speed = match own.standing.finish_time.is_some() && !sight.route.is_closed() {
            true => 0.0,
            false => {
                self.speed_for_bends(progress + REACTION * racer.speed(), config, ship, braking)
            }
        };
        let lane = self.lane.unwrap_or(libm::roundf(own.offset / width) as i8);
        let wanted = speed.min(ship.top_speed).min(racer.speed() + 0.1 * ship.top_speed);
        let lane = traffic.choose(lane.into(), wanted, &self.survey);
        self.lane = Some(lane as i8);

        let aim = Aim::at(lane as f32 * width, own, sight.route, racer, ship, context.dt);
        let speed = speed.min(traffic.safe_speed(braking)).min(aim.safe_speed(ship));
        let input = pedals(speed, config, racer, ship);
        aim.steer(input, ship)
    }

    /// The most speed from which it can slow down for every bend in view, in m/s.
    fn speed_for_bends(
        &self,
        progress: f32,
        config: &DriverConfig,
        ship: &RacerConfig,
        braking: f32,
    ) -> f32 {
        let turn_rate = config.daring * turn_rate(ship);
        let allowed = self.survey.ahead(progress).map(|(ahead, place)| {
            let speed = turn_rate / place.bend.abs();
            speed * speed + 2.0 * braking * ahead
        });
        allowed.fold(f32::INFINITY, f32::min).sqrt()
    }
}

/// The fastest turn that a ship can hold without airbrakes, in radians per second.
fn turn_rate(ship: &RacerConfig) -> f32 {
    /// The widest slide that a driver plans for, in radians.
    const MOST_SLIP: f32 = 0.45;
    ship.steer_rate.to_radians().min(MOST_SLIP * ship.grip)
}

/// The throttle, brake and boost that hold `speed`.
fn pedals(speed: f32, config: &DriverConfig, racer: &Racer, ship: &RacerConfig) -> RacerInput {
    /// Full brake is used at this share of top speed over the speed wanted.
    const FULL_BRAKE: f32 = 0.04;
    /// It asks the engine for this many times the speed that it lacks, on top of the speed wanted.
    const EAGERNESS: f32 = 8.0;
    /// It starts a boost only with this much in the tank.
    const TANK: f32 = 0.5;
    let excess = racer.speed() - speed;
    let has_boost = racer.is_boosting() || racer.boost_left() > TANK;
    let boost = config.boosts && has_boost && speed > ship.top_speed * ship.boost_factor;
    RacerInput {
        throttle: ((speed - EAGERNESS * excess) / ship.top_speed.max(1.0)).clamp(0.0, 1.0),
        brake: (excess / (FULL_BRAKE * ship.top_speed.max(1.0))).clamp(0.0, 1.0),
        boost: boost && racer.boost_left() > 0.0,
        ..RacerInput::default()
    }
}

/// How a ship must turn to hold a line beside the route.
struct Aim {
    /// In radians per second; positive is to the left.
    turn_rate: f32,
    /// The angle between its nose and the way to go, in radians.
    astray: f32,
}

impl Aim {
    /// Works along the route, not toward a point ahead, so that a loop is no bend to it.
    fn at(
        offset: f32,
        own: &Entrant,
        route: &Route,
        racer: &Racer,
        ship: &RacerConfig,
        dt: f32,
    ) -> Self {
        /// How fast its course should follow the way to go, per second.
        const FOLLOW: f32 = 7.0;
        /// The steepest angle at which it crosses lanes, in radians.
        const STEEPEST: f32 = 0.8;
        let (progress, frame, speed) = (own.standing.progress, racer.frame(), racer.speed());
        let (up, grip, response) = (frame.up(), ship.grip.max(1.0), 1.0 / ship.steer_response + dt);
        let reach = reach(route, progress, (0.1 * speed).max(lane_width(ship)));
        let along = flatten(route.point(progress + reach) - route.point(progress - reach), up);

        let run = LANE_CHANGE.max(2.5 * response) * speed + 2.0 * lane_width(ship);
        let crossing = libm::atanf((own.offset - offset) / run).clamp(-STEEPEST, STEEPEST);
        let astray = frame.angle_to(along) + crossing;
        let is_under_way = racer.velocity().dot(frame.forward()) > 0.05 * ship.top_speed;
        let slip =
            if is_under_way { signed_angle(racer.velocity(), frame.forward(), up) } else { 0.0 };

        // It will have slowed down by the time that it gets to a bend too tight for this speed.
        let most = turn_rate(ship);
        let curve = |seconds: f32| {
            (bend(route, progress + seconds * speed, reach, up) * own.pace).min(most).max(-most)
        };
        let nose = astray + curve(0.0) / grip + (astray + slip) * (FOLLOW / grip - 0.5).max(0.0);
        Self { turn_rate: curve(response + 0.5 / grip) + nose * 0.5 / response, astray }
    }

    /// A ship that points the wrong way turns round before it drives on.
    fn safe_speed(&self, ship: &RacerConfig) -> f32 {
        /// It slows from this angle, in radians, to a crawl at twice that.
        const ASTRAY: f32 = 0.7;
        match self.astray.abs() / ASTRAY {
            share if share > 1.0 => ship.top_speed * (2.0 - share).max(0.03),
            _ => f32::INFINITY,
        }
    }

    /// Steers, and adds an airbrake for what steering cannot do.
    fn steer(&self, input: RacerInput, ship: &RacerConfig) -> RacerInput {
        let rate = self.turn_rate.to_degrees();
        let airbrake =
            ((rate.abs() - ship.steer_rate) / ship.airbrake_rate.max(1.0)).clamp(0.0, 1.0);
        RacerInput {
            steer: (-rate / ship.steer_rate.max(1.0)).clamp(-1.0, 1.0),
            left_brake: if rate > 0.0 { airbrake } else { 0.0 },
            right_brake: if rate < 0.0 { airbrake } else { 0.0 },
            ..input
        }
    }
}
