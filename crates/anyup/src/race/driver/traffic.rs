//! Choosing a lane, and not running into the ship in front.

use super::survey::{Lanes, SIDE_LANES, Survey, lane_width};
use crate::race::Sight;
use crate::race::entrant::Entrant;
use crate::racer::RacerConfig;

/// How far ahead walls and slower ships count, in seconds.
const FORESIGHT: f32 = 1.5;
/// The room to leave to a ship ahead or behind, in lane widths.
const ROOM: f32 = 2.0;

// What counts against a lane.
const CLOSED: f32 = 100.0;
const TAKEN: f32 = 10.0;
const BESIDE_TAKEN: f32 = 0.8;
const BESIDE_CLOSED: f32 = 0.5;
const PAD: f32 = -1.5;
const EACH_LANE_MOVED: f32 = 0.3;
const EACH_LANE_FROM_THE_ROUTE: f32 = 0.05;

/// The other ships as one driver sees them.
pub(super) struct Traffic<'a> {
    pub(super) sight: Sight<'a>,
    pub(super) own: &'a Entrant,
    pub(super) config: &'a RacerConfig,
}

impl Traffic<'_> {
    /// Each other ship, with how many metres it is ahead.
    fn rivals(&self) -> impl Iterator<Item = (f32, &Entrant)> {
        let others = self.sight.entrants.iter().enumerate().filter(|&(at, _)| at != self.sight.own);
        others.filter(|(_, rival)| !rival.standing.retired).map(|(_, rival)| {
            (self.sight.route.gap(self.own.standing.progress, rival.standing.progress), rival)
        })
    }

    /// The best lane for a ship that is heading for `lane` now, and would like to go at `speed`.
    pub(super) fn choose(&self, lane: i32, speed: f32, survey: &Survey) -> i32 {
        let width = lane_width(self.config);
        let lanes = || -SIDE_LANES..=SIDE_LANES;
        let mut costs = [0.0; 2 * SIDE_LANES as usize + 1];
        let view = FORESIGHT * self.own.pace.max(0.0) + 4.0 * ROOM * width;
        let near = || survey.ahead(self.own.standing.progress).take_while(|&(at, _)| at < view);
        let open = near().fold(Lanes::ALL, |open, (_, place)| open.and(place.open));
        let pads = near().fold(Lanes::default(), |pads, (_, place)| pads.or(place.pads));
        for (other, cost) in lanes().zip(&mut costs) {
            let closes = || near().find(|(_, place)| !place.open.has(other));
            let closed = if open.has(other) { None } else { closes() };
            *cost = closed.map_or(0.0, |(ahead, _)| CLOSED * (2.0 - ahead / view))
                + if open.has(other - 1) && open.has(other + 1) { 0.0 } else { BESIDE_CLOSED }
                + if pads.has(other) { PAD } else { 0.0 }
                + EACH_LANE_MOVED * (other - lane).abs() as f32
                + EACH_LANE_FROM_THE_ROUTE * other.abs() as f32;
        }
        for (ahead, rival) in self.rivals() {
            let concern = ROOM * width + FORESIGHT * (speed - rival.pace).max(0.0);
            if !(-ROOM * width..concern).contains(&ahead) {
                continue;
            }
            let is_alongside = ahead < ROOM * width;
            for (other, cost) in lanes().zip(&mut costs) {
                let beyond = other as f32 * width - rival.offset;
                let crosses = is_alongside && beyond * (self.own.offset - rival.offset) < 0.0;
                let overlap =
                    if crosses { 1.0 } else { (2.0 - 2.0 * beyond.abs() / width).clamp(0.0, 1.0) };
                let closeness = (2.0 - beyond.abs() / width).clamp(0.0, 1.0);
                *cost += (TAKEN * overlap + BESIDE_TAKEN * closeness)
                    * (1.0 - 0.8 * ahead.abs() / concern);
            }
        }
        let best = lanes().zip(costs).min_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(lane, |(lane, _)| lane)
    }

    /// The most speed from which it can still keep off the ships straight ahead, in m/s.
    pub(super) fn safe_speed(&self, braking: f32) -> f32 {
        /// It may always creep by this much, in m/s, so that it can get round a parked ship.
        const CREEP: f32 = 3.0;
        let beam = 2.0 * self.config.radius;
        self.rivals()
            .filter(|(ahead, rival)| *ahead > 0.0 && (rival.offset - self.own.offset).abs() < beam)
            .map(|(ahead, rival)| {
                let room = (ahead - 2.0 * beam).max(0.0);
                (rival.pace.max(0.0) + (2.0 * braking * room).sqrt()).max(CREEP)
            })
            .fold(f32::INFINITY, f32::min)
    }
}
