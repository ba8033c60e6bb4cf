//! What a driver has seen of the track ahead: its bends, its jumps and its open lanes.

use glam::Vec3;

use super::aim::speed_to_swerve;
use super::jump::Jump;
use super::lanes::{self, Lanes, Row};
use super::{Limits, OwnShip};
use crate::frame::direction::{carry, signed_angle};
use crate::race::scout::{Scout, Spot};
use crate::track::Route;

/// Places ahead that are kept in mind.
pub(super) const PLACES: usize = 32;

/// One place on the route.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Place {
    /// How fast the route turns within the deck, in radians per metre. A loop does not count.
    pub(super) bend: f32,
    /// How fast the deck has rolled to the right since the place before, in radians per metre.
    pub(super) twist: f32,
    pub(super) open: Lanes,
    /// The lanes that have a boost pad.
    pub(super) pads: Lanes,
    /// A jump whose lip is between here and the next place.
    pub(super) jump: Option<Jump>,
}

/// Evenly spaced places ahead of a ship. Each is looked at once, as it comes into view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Survey {
    /// A ring: place `n` is `n * spacing` metres along, and is kept at `n % PLACES`.
    pub(super) places: [Place; PLACES],
    pub(super) spacing: f32,
    /// The number of the nearest place.
    pub(super) first: i64,
    /// The furthest place.
    pub(super) horizon: Spot,
}

impl Survey {
    /// Looks as far ahead of a ship at `distance` as it needs in order to stop, and out to lane
    /// `breadth`. `known` is a place near the ship.
    pub(super) fn advance(
        &mut self,
        distance: f32,
        known: Spot,
        breadth: i32,
        limits: Limits,
        scout: Scout,
    ) {
        /// The shortest and the longest look ahead, in seconds at top speed.
        const SECONDS: [f32; 2] = [1.3, 6.0];
        let top = scout.config.top_speed * scout.config.boost_factor;
        let seconds = 0.5 * top / limits.braking.max(f32::MIN_POSITIVE);
        let view = top * seconds.clamp(SECONDS[0], SECONDS[1]);
        let spacing = (view / PLACES as f32).max(0.4 * scout.stride());
        let first = i64::from(libm::floorf(distance / spacing) as i32);
        let mut next = self.first + PLACES as i64;
        if spacing != self.spacing || !(self.first - 1..next).contains(&first) {
            (self.spacing, self.horizon, self.first, next) = (spacing, known, first, first);
        }
        self.first = self.first.max(first);
        for number in next..self.first + PLACES as i64 {
            let place = self.scan(number as f32 * spacing, breadth, limits, scout);
            self.places[number.rem_euclid(PLACES as i64) as usize] = place;
        }
    }

    /// Moves the horizon to `distance`, and looks from there to the next place.
    fn scan(&mut self, distance: f32, breadth: i32, limits: Limits, scout: Scout) -> Place {
        /// Lanes are looked at in straight stretches of at most this many strides.
        const STRETCH: f32 = 2.0;
        const MOST_STRETCHES: f32 = 16.0;
        let (before, spacing) = (self.horizon, self.spacing);
        let mut deck = scout.walk(&mut self.horizon, distance);
        let [from, onward] = [before.distance, distance].map(|at| scout.route.direction(at));
        let roll = signed_angle(carry(before.up, from, onward), self.horizon.up, onward);
        let bend =
            bend(scout.route, distance, reach(scout.route, distance, spacing), self.horizon.up);
        let mut place = Place { bend, twist: roll / spacing, open: Lanes::ALL, ..Place::default() };

        let stretches = libm::ceilf(spacing / (STRETCH * scout.stride())).min(MOST_STRETCHES);
        let (length, mut spot) = (spacing / stretches, self.horizon);
        for _ in 0..stretches as u8 {
            let (here, start) = (deck, spot.distance);
            deck = scout.walk(&mut spot, start + length);
            let Some(here) = here else { continue };
            let (onward, straight) =
                (scout.route.direction(start), length.min(STRETCH * scout.stride()));
            let row = Row::scan(here, onward, straight, breadth, scout);
            (place.open, place.pads) = (place.open.and(row.open), place.pads.or(row.pads));
            place.jump =
                place.jump.or_else(|| Jump::between(here, deck, start, length, limits, scout));
        }
        place
    }

    /// How fast the deck rolls to the right at `distance`, in radians per metre.
    pub(super) fn twist(&self, distance: f32) -> f32 {
        let along = (distance / self.spacing - self.first as f32).max(0.0).min((PLACES - 2) as f32);
        self.place(self.first + along as i64 + 1).twist
    }

    fn place(&self, number: i64) -> &Place {
        &self.places[number.rem_euclid(PLACES as i64) as usize]
    }

    /// Each place, near ones first, with how many metres it is ahead of `distance`.
    pub(super) fn ahead(&self, distance: f32) -> impl Iterator<Item = (f32, &Place)> {
        (self.first..self.first + PLACES as i64).map(move |number| {
            ((number as f32 * self.spacing - distance).max(0.0), self.place(number))
        })
    }

    /// The most speed at which a ship gets over to `lane` before its own lane closes, in m/s.
    pub(super) fn speed_to_reach(&self, lane: i32, own: &OwnShip, scout: Scout) -> f32 {
        let present = lanes::nearest(own.offset, scout);
        if present == lane {
            return f32::INFINITY;
        }
        // Where its lane is closed already, slowing down would only keep it there for longer.
        let closing = self.ahead(own.distance).find(|(_, place)| !place.open.has(present));
        closing.filter(|(ahead, place)| *ahead > 0.0 && place.open.has(lane)).map_or(
            f32::INFINITY,
            |(ahead, _)| {
                let aside = (lane as f32 * scout.lane_width() - own.offset).abs();
                speed_to_swerve(aside, ahead + self.spacing, scout)
            },
        )
    }
}

/// How far to look each way, in metres, so that the corners of a coarse route read as a curve.
pub(super) fn reach(route: &Route, distance: f32, least: f32) -> f32 {
    /// Segments longer than this, in metres, are straights, and their corners are real ones.
    const STRAIGHT: f32 = 30.0;
    route.spacing(distance).min(STRAIGHT).max(least).min(0.125 * route.length())
}

/// How fast the route turns left about `up` at `distance`, in radians per metre.
pub(super) fn bend(route: &Route, distance: f32, reach: f32, up: Vec3) -> f32 {
    let [behind, here, ahead] = [-reach, 0.0, reach].map(|step| route.point(distance + step));
    let (before, after) = ((here - behind).normalize_or_zero(), (ahead - here).normalize_or_zero());
    let halfway = (before + after).length().max(1.0);
    2.0 * before.cross(after).dot(up) / (halfway * reach)
}
