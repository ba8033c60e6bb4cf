//! A driver that races along the route with a player's controls.

mod aim;
mod survey;
mod traffic;

use super::Sight;
use super::spot::Scout;
use crate::Context;
use crate::config::settings;
use crate::racer::{Racer, RacerConfig, RacerInput};
use aim::{Aim, turn_rate};
use survey::{Survey, lane_width};
use traffic::Traffic;

/// The share of its brakes that it plans with.
const PLANNED_BRAKING: f32 = 0.6;
/// It is done braking this many seconds before a bend, so that it turns in at a steady speed.
const REACTION: f32 = 0.15;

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

        let aim = Aim::at(lane as f32 * width, own, racer, &self.survey, scout);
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
