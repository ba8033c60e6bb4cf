//! Holding a line beside the route.

use super::OwnShip;
use super::survey::{Survey, bend, reach};
use crate::frame::direction::{flatten, signed_angle, turn};
use crate::race::scout::Scout;
use crate::racer::{RacerConfig, RacerInput};

/// How long a turn takes to follow the stick, in seconds.
fn response(scout: Scout) -> f32 {
    1.0 / scout.config.steer_response + scout.context.dt
}

/// How long it takes to get most of the way to its lane, in seconds.
fn lane_change(scout: Scout) -> f32 {
    const BRISKEST: f32 = 0.5;
    BRISKEST.max(4.0 * response(scout) + 0.5 / scout.config.grip.max(1.0))
}

/// The most speed, in m/s, at which it moves `aside` by so many metres within `ahead` metres.
pub(super) fn speed_to_swerve(aside: f32, ahead: f32, scout: Scout) -> f32 {
    /// It is in its lane when it is this near, in lane widths.
    const NEAR: f32 = 0.4;
    let changes = libm::logf(aside / (NEAR * scout.lane_width())).max(f32::MIN_POSITIVE);
    ((ahead / changes - 2.0 * scout.lane_width()) / lane_change(scout)).max(2.0 * scout.stride())
}

/// The fastest turn that a ship can hold without airbrakes, in radians per second.
pub(super) fn turn_rate(ship: &RacerConfig) -> f32 {
    /// The widest slide that a driver plans for, in radians.
    const MOST_SLIP: f32 = 0.45;
    ship.steer_speed.to_radians().min(MOST_SLIP * ship.grip)
}

/// How a ship must turn to hold a line beside the route.
pub(super) struct Aim {
    /// In radians per second; positive is to the left.
    turn_rate: f32,
    /// The angle between its nose and the way to go, in radians.
    astray: f32,
}

impl Aim {
    /// Works along the route, not toward a point ahead, so that a loop is no bend to it.
    pub(super) fn at(offset: f32, own: &OwnShip, survey: &Survey, scout: Scout) -> Self {
        /// How fast its course should follow the way to go, per second.
        const FOLLOW: f32 = 7.0;
        /// The steepest angle at which it crosses lanes, in radians.
        const STEEPEST: f32 = 0.8;
        let (route, ship) = (scout.route, scout.config);
        let (distance, frame, speed) = (own.distance, own.ship.frame, own.speed);
        let (up, grip, response) = (frame.up(), ship.grip.max(1.0), response(scout));
        let reach = reach(route, distance, (0.1 * speed).max(scout.lane_width()));
        let along = flatten(route.point(distance + reach) - route.point(distance - reach), up);

        let run = lane_change(scout) * speed + 2.0 * scout.lane_width();
        let crossing = libm::atanf((own.offset - offset) / run).clamp(-STEEPEST, STEEPEST);
        let astray = frame.angle_to(along) + crossing;
        let is_under_way = own.ship.velocity.dot(frame.forward()) > 0.05 * ship.top_speed;
        let slip =
            if is_under_way { signed_angle(own.ship.velocity, frame.forward(), up) } else { 0.0 };

        // It will have slowed down by the time that it gets to a bend too tight for this speed.
        let most = turn_rate(ship);
        let curve = |seconds: f32| {
            let (ahead, twist) = (seconds * speed, survey.twist(distance + seconds * speed));
            let up = turn(up, route.direction(distance), twist * ahead);
            // Beside the middle of a deck that twists, straight on leads outward.
            let bend = bend(route, distance + ahead, reach, up) + twist * twist * own.offset;
            (bend * own.pace).min(most).max(-most)
        };
        let nose = astray + curve(0.0) / grip + (astray + slip) * (FOLLOW / grip - 0.5).max(0.0);
        Self { turn_rate: curve(response + 0.5 / grip) + nose * 0.5 / response, astray }
    }

    /// Turns on the spot by `angle` radians; positive is to the left.
    pub(super) fn turning(angle: f32, scout: Scout) -> Self {
        Self { turn_rate: angle * 0.5 / response(scout), astray: angle }
    }

    /// A ship that points the wrong way turns round before it drives on.
    pub(super) fn safe_speed(&self, ship: &RacerConfig) -> f32 {
        /// It slows from this angle, in radians, to a crawl at twice that.
        const ASTRAY: f32 = 0.7;
        match self.astray.abs() / ASTRAY {
            share if share > 1.0 => ship.top_speed * (2.0 - share).max(0.03),
            _ => f32::INFINITY,
        }
    }

    /// Steers, and adds an airbrake for what steering cannot do.
    pub(super) fn steer(&self, input: RacerInput, ship: &RacerConfig) -> RacerInput {
        let rate = self.turn_rate.to_degrees();
        let airbrake =
            ((rate.abs() - ship.steer_speed) / ship.airbrake_speed.max(1.0)).clamp(0.0, 1.0);
        RacerInput {
            steer: (-rate / ship.steer_speed.max(1.0)).clamp(-1.0, 1.0),
            left_brake: if rate > 0.0 { airbrake } else { 0.0 },
            right_brake: if rate < 0.0 { airbrake } else { 0.0 },
            ..input
        }
    }
}
