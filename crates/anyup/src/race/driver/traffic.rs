//! Choosing a lane, and not running into the ship in front.

use super::OwnShip;
use super::lanes::{Lanes, SIDE_LANES, USUAL_LANES};
use super::survey::Survey;
use super::wish::Wish;
use crate::race::Sight;
use crate::race::entrant::Entrant;
use crate::race::scout::Scout;

/// How far ahead walls and slower ships count, in seconds.
const FORESIGHT: f32 = 1.5;
/// The room to leave to a ship ahead or behind, in lane widths.
const ROOM: f32 = 2.0;
/// A driver minds this many ships behind it and ahead of it, so its cost does not grow with the
/// size of the race.
const BEHIND: usize = 6;
const AHEAD: usize = 18;

// What counts against a lane.
const CLOSED: f32 = 100.0;
const OUTER: f32 = 20.0;
const TAKEN: f32 = 10.0;
const BESIDE_TAKEN: f32 = 0.8;
const BESIDE_CLOSED: f32 = 0.5;
const PAD: f32 = -1.5;
const EACH_LANE_MOVED: f32 = 0.3;
const EACH_LANE_FROM_THE_ROUTE: f32 = 0.05;
const EACH_LANE_FROM_ITS_WISH: f32 = 2.5;

/// Another ship as a driver sees it.
#[derive(Clone, Copy, Default)]
struct Rival {
    /// In metres.
    ahead: f32,
    offset: f32,
    pace: f32,
}

/// The ships round one driver.
pub(super) struct Traffic<'a> {
    own: &'a OwnShip,
    scout: Scout<'a>,
    rivals: [Rival; BEHIND + 1 + AHEAD],
    count: usize,
}

impl<'a> Traffic<'a> {
    /// The ships that are near `entrant` and on its way, but for its `target_ship`.
    pub(super) fn around(
        sight: Sight,
        entrant: &Entrant,
        own: &'a OwnShip,
        target_ship: Option<u32>,
        scout: Scout<'a>,
    ) -> Self {
        let mut traffic = Self { own, scout, rivals: Default::default(), count: 0 };
        let (progress, way) = (entrant.standing.progress, sight.route.way(entrant.branch));
        let here = way.distance(progress);
        for (index, rival) in sight.race.entrants.neighbours(sight.own, BEHIND, AHEAD) {
            let there = progress + sight.route.gap(entrant.distance, rival.distance);
            let is_on_its_way = rival.branch == entrant.branch
                || (rival.branch.is_none() && way.fork_behind(there).is_none());
            if is_on_its_way && !rival.standing.retired && target_ship != Some(index as u32) {
                let ahead = way.distance(there) - here;
                traffic.rivals[traffic.count] =
                    Rival { ahead, offset: rival.offset, pace: rival.pace };
                traffic.count += 1;
            }
        }
        traffic
    }

    /// The best lane for a ship that is heading for `lane` now, and would like to go at `speed`.
    pub(super) fn choose(&self, lane: i32, wish: Option<Wish>, speed: f32, survey: &Survey) -> i32 {
        let width = self.scout.lane_width();
        let view = FORESIGHT * self.own.pace.max(0.0) + 4.0 * ROOM * width;
        let near = || survey.ahead(self.own.distance).take_while(|&(at, _)| at < view);
        let (open, pads) = near()
            .fold((Lanes::ALL, Lanes::default()), |(open, pads), (_, place)| {
                (open.and(place.open), pads.or(place.pads))
            });
        let wished = wish.map_or(0, |wish| wish.lane);
        let usual = wished.min(-USUAL_LANES)..=wished.max(USUAL_LANES);
        let is_hemmed_in = !usual.clone().any(|other| open.has(other));
        let lanes = if is_hemmed_in { -SIDE_LANES..=SIDE_LANES } else { usual.clone() };

        let mut costs = [0.0; 2 * SIDE_LANES as usize + 1];
        for (other, cost) in lanes.clone().zip(&mut costs) {
            let closes = || near().find(|(_, place)| !place.open.has(other));
            let closed = if open.has(other) { None } else { closes() };
            let pull =
                if wish.is_some() { EACH_LANE_FROM_ITS_WISH } else { EACH_LANE_FROM_THE_ROUTE };
            *cost = closed.map_or(0.0, |(ahead, _)| CLOSED * (2.0 - ahead / view))
                + if usual.contains(&other) { 0.0 } else { OUTER }
                + if open.has(other - 1) && open.has(other + 1) { 0.0 } else { BESIDE_CLOSED }
                + if pads.has(other) { PAD } else { 0.0 }
                + EACH_LANE_MOVED * (other - lane).abs() as f32
                + pull * (other - wished).abs() as f32;
        }
        for &Rival { ahead, offset, pace } in &self.rivals[..self.count] {
            let concern = ROOM * width + FORESIGHT * (speed - pace).max(0.0);
            if !(-ROOM * width..concern).contains(&ahead) {
                continue;
            }
            let is_alongside = ahead < ROOM * width;
            for (other, cost) in lanes.clone().zip(&mut costs) {
                let beyond = other as f32 * width - offset;
                let crosses = is_alongside && beyond * (self.own.offset - offset) < 0.0;
                let overlap =
                    if crosses { 1.0 } else { (2.0 - 2.0 * beyond.abs() / width).clamp(0.0, 1.0) };
                let closeness = (2.0 - beyond.abs() / width).clamp(0.0, 1.0);
                *cost += (TAKEN * overlap + BESIDE_TAKEN * closeness)
                    * (1.0 - 0.8 * ahead.abs() / concern);
            }
        }
        let best = lanes.zip(costs).min_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(lane, |(lane, _)| lane)
    }

    /// The most speed from which it can still keep off the ships straight ahead, in m/s.
    pub(super) fn safe_speed(&self, braking: f32) -> f32 {
        /// It may always creep by this much, in m/s, so that it can get round a parked ship.
        const CREEP: f32 = 3.0;
        let beam = 2.0 * self.scout.config.radius;
        self.rivals[..self.count]
            .iter()
            .filter(|rival| rival.ahead > 0.0 && (rival.offset - self.own.offset).abs() < beam)
            .map(|rival| {
                let room = (rival.ahead - 2.0 * beam).max(0.0);
                (rival.pace.max(0.0) + (2.0 * braking * room).sqrt()).max(CREEP)
            })
            .fold(f32::INFINITY, f32::min)
    }
}
