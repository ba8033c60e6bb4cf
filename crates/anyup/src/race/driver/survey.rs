//! What a driver has seen of the track ahead: how sharply it bends, and which lanes are open.

use glam::Vec3;

use crate::frame::direction::{carry, flatten, signed_angle};
use crate::geometry::{Capsule, Ray};
use crate::race::spot::{DECK, Scout, Spot};
use crate::racer::RacerConfig;
use crate::surface::Hit;
use crate::track::Route;

/// Places ahead that are kept in mind.
const PLACES: usize = 32;
/// Lanes on each side of the one on the route.
pub(super) const SIDE_LANES: i32 = 4;

/// How far apart lanes are, in metres: a ship's width and some room.
pub(super) fn lane_width(config: &RacerConfig) -> f32 {
    2.75 * config.radius
}

/// A set of lanes, which are numbered from the route; positive is to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Lanes(u16);

impl Lanes {
    pub(super) const ALL: Self = Self(u16::MAX);

    fn add(&mut self, lane: i32) {
        self.0 |= 1 << (lane + SIDE_LANES);
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn has(self, lane: i32) -> bool {
        lane.abs() <= SIDE_LANES && self.0 & (1 << (lane + SIDE_LANES)) != 0
    }
}

/// One place on the route.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Place {
    /// How fast the route turns within the deck, in radians per metre. A loop does not count.
    pub(super) bend: f32,
    /// How fast the deck has rolled to the right since the place before, in radians per metre.
    twist: f32,
    pub(super) open: Lanes,
    /// The lanes that have a boost pad.
    pub(super) pads: Lanes,
}

/// Evenly spaced places ahead of a ship. Each is looked at once, as it comes into view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Survey {
    /// A ring: place `n` is `n * spacing` metres along, and is kept at `n % PLACES`.
    places: [Place; PLACES],
    spacing: f32,
    /// The number of the nearest place.
    first: i64,
    /// The furthest place.
    horizon: Spot,
}

impl Survey {
    /// Looks as far ahead of the ship at `own` as it needs in order to stop.
    pub(super) fn advance(&mut self, progress: f32, own: Spot, braking: f32, scout: Scout) {
        /// The shortest and the longest look ahead, in seconds at top speed.
        const SECONDS: [f32; 2] = [1.3, 6.0];
        let top = scout.config.top_speed * scout.config.boost_factor;
        let seconds = (0.5 * top / braking.max(f32::MIN_POSITIVE)).clamp(SECONDS[0], SECONDS[1]);
        let spacing = (top * seconds / PLACES as f32).max(0.4 * scout.stride());
        let first = i64::from(libm::floorf(progress / spacing) as i32);
        let mut next = self.first + PLACES as i64;
        if spacing != self.spacing || !(self.first - 1..next).contains(&first) {
            (self.spacing, self.horizon, self.first, next) = (spacing, own, first, first);
        }
        self.first = self.first.max(first);
        for number in next..self.first + PLACES as i64 {
            let distance = number as f32 * spacing;
            let before = self.horizon;
            let deck = scout.walk(&mut self.horizon, distance);
            let [from, onward] = [before.distance, distance].map(|at| scout.route.direction(at));
            let roll = signed_angle(carry(before.up, from, onward), self.horizon.up, onward);
            let reach = reach(scout.route, distance, spacing);
            let bend = bend(scout.route, distance, reach, self.horizon.up);
            let mut place = Place { bend, twist: roll / spacing, ..Place::default() };
            match deck {
                Some(deck) => place.try_lanes(deck, onward, spacing, scout),
                None => place.open = Lanes::ALL,
            }
            self.places[number.rem_euclid(PLACES as i64) as usize] = place;
        }
    }

    /// How fast the deck rolls to the right at `distance`, in radians per metre.
    pub(super) fn twist(&self, distance: f32) -> f32 {
        let along = (distance / self.spacing - self.first as f32).max(0.0).min((PLACES - 2) as f32);
        self.place(self.first + along as i64 + 1).twist
    }

    fn place(&self, number: i64) -> Place {
        self.places[number.rem_euclid(PLACES as i64) as usize]
    }

    /// Each place, near ones first, with how many metres it is ahead of `progress`.
    pub(super) fn ahead(&self, progress: f32) -> impl Iterator<Item = (f32, Place)> {
        (self.first..self.first + PLACES as i64).map(move |number| {
            ((number as f32 * self.spacing - progress).max(0.0), self.place(number))
        })
    }
}

/// How far to look each way, in metres, so that the corners of a coarse route read as a curve.
pub(super) fn reach(route: &Route, distance: f32, least: f32) -> f32 {
    /// Segments longer than this, in metres, are straights, and their corners are meant.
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

impl Place {
    /// Opens the lanes that have deck under and beside them, and nothing in their way for `length`
    /// metres `onward`. It works outward from the `middle`, so that lanes curve with a pipe.
    fn try_lanes(&mut self, middle: Hit, onward: Vec3, length: f32, scout: Scout) {
        /// On a narrow track, one lane each side needs only this many radii of deck beyond it.
        const MARGIN: f32 = 1.6;
        let middle_is_clear = is_clear(middle, onward, length, scout);
        // What stands on the route itself must not hide the way round it.
        let at = |deck, side: i32, width| {
            beside(deck, onward * side as f32, width, middle_is_clear, scout)
        };
        let beside = |deck, side| at(deck, side, lane_width(scout.config));
        let neighbours = [-1, 1].map(|side| (side, beside(middle, side)));
        if middle_is_clear && neighbours[0].1.is_some() == neighbours[1].1.is_some() {
            self.open_unless_harmful(0, middle, scout);
        }
        for (side, mut next) in neighbours {
            for lane in 1..=SIDE_LANES {
                let Some(deck) = next else { break };
                next = beside(deck, side);
                let has_room = next.is_some()
                    || (lane == 1 && at(deck, side, MARGIN * scout.config.radius).is_some());
                if has_room && is_clear(deck, onward, length, scout) {
                    self.open_unless_harmful(lane * side, deck, scout);
                }
            }
        }
    }

    fn open_unless_harmful(&mut self, lane: i32, deck: Hit, scout: Scout) {
        let terrain = scout.terrain(deck);
        if !terrain.is_harmful() {
            self.open.add(lane);
        }
        if terrain.boost > 0.0 {
            self.pads.add(lane);
        }
    }
}

/// The deck `width` metres to the right of `deck` for a ship that faces `onward`.
fn beside(deck: Hit, onward: Vec3, width: f32, minds_walls: bool, scout: Scout) -> Option<Hit> {
    let (up, config) = (deck.smooth_normal, scout.config);
    let way = Ray::new(deck.point + up * 0.5 * config.hover_height, onward.cross(up), width);
    if minds_walls
        && scout.context.surface.cast_ray(way, config.layers).is_some_and(|hit| is_wall(hit, up))
    {
        return None;
    }
    scout.deck(deck.point + way.direction * way.length, up, 0.5 * way.length)
}

/// Whether a ship could drive `length` metres on from `deck`, and meet no wall.
fn is_clear(deck: Hit, onward: Vec3, length: f32, scout: Scout) -> bool {
    let (up, config, surface) = (deck.smooth_normal, scout.config, scout.context.surface);
    let radius = config.radius.min(0.8 * config.hover_height);
    let ball = Capsule::sphere(deck.point + up * config.hover_height, radius);
    let travel = flatten(onward, up) * length.min(2.0 * scout.stride());
    !surface.sweep(ball, travel, config.layers).is_some_and(|hit| is_wall(hit, up))
}

fn is_wall(hit: Hit, up: Vec3) -> bool {
    hit.face_normal.dot(up) < DECK
}
